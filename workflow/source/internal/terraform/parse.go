package terraform

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// HCL's parser has no limits of its own, so these are checked first.
const (
	largestSource = 1 << 20
	mostTokens    = 300_000
	mostRecursive = 10_000  // tokens at which the parser may call itself without a bracket
	mostCopied    = 3 << 30 // bytes that it moves to join the lines of templates, which is quadratic
)

// newFile normalizes the text as Terraform does each string, so that their offsets agree.
func newFile(name, content string) *tree.File {
	return &tree.File{Name: name, Text: cty.NormalizeString(content)}
}

func parseConfig(source tree.Text) (*hclsyntax.Body, *diag.Error) {
	if err := vet(source, hclsyntax.LexConfig); err != nil {
		return nil, err
	}
	parsed, problems := hclsyntax.ParseConfig([]byte(source.S), "", hcl.InitialPos)
	return parsed.Body.(*hclsyntax.Body), syntaxError(source, problems)
}

func parseTemplate(source tree.Text) (hclsyntax.Expression, *diag.Error) {
	if err := vet(source, hclsyntax.LexTemplate); err != nil {
		return nil, err
	}
	x, problems := hclsyntax.ParseTemplate([]byte(source.S), "", hcl.InitialPos)
	return x, syntaxError(source, problems)
}

func syntaxError(source tree.Text, problems hcl.Diagnostics) *diag.Error {
	for _, problem := range problems {
		if problem.Severity == hcl.DiagError {
			offset := 0
			if problem.Subject != nil {
				offset = min(problem.Subject.Start.Byte, len(source.S))
			}
			return tree.Broken(source.At(offset), "this is not valid HCL: "+problem.Summary, display.Cut(strings.Join(strings.Fields(problem.Detail), " "), 400))
		}
	}
	return nil
}

// vet returns an error if parsing a text would take too much time or stack.
func vet(source tree.Text, lex func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)) *diag.Error {
	if len(source.S) > largestSource {
		return tree.PastLimit(source.At(0), "this is larger than the limit of "+wording.Bytes(largestSource)+" for HCL")
	}
	if isSmall(source.S) {
		return nil
	}
	if wordsAndMarks(source.S) > mostTokens {
		return tree.PastLimit(source.At(0), fmt.Sprintf("this has more words and marks than the limit of %d for HCL", mostTokens))
	}
	tokens, _ := lex([]byte(source.S), "", hcl.InitialPos)
	var closers []hclsyntax.TokenType
	var (
		recursive int64 // tokens at which the parser may call itself
		parts     int64 // literals and interpolations of templates
		run       int64 // bytes of the literals that stand in a row
		joins     int64 // times that the parser joins such a literal to those before it
		copied    int64 // bytes that it copies to do so
	)
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenStringLit && token.Type != hclsyntax.TokenQuotedLit {
			run = 0
		} else {
			isJoined := run > 0
			run += int64(len(token.Bytes))
			parts++
			if isJoined {
				joins++
				copied += run
			}
		}
		switch token.Type {
		case hclsyntax.TokenQuestion, hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenTemplateControl:
			recursive++
		case hclsyntax.TokenTemplateInterp:
			parts++
		}
		if closer, opens := closerOf(token.Type); opens {
			closers = append(closers, closer)
		} else if last := len(closers) - 1; last >= 0 && token.Type == closers[last] {
			closers = closers[:last]
		}
		switch offset := min(token.Range.Start.Byte, len(source.S)); {
		case len(closers) > deepest:
			return tooDeep(source.At(offset))
		case recursive > mostRecursive:
			return tree.PastLimit(source.At(offset), fmt.Sprintf("there are more conditions, directives and signs than the limit of %d for HCL", mostRecursive))
		case token.Type == hclsyntax.TokenNumberLit && len(token.Bytes) > mostDigits:
			return tree.PastLimit(source.At(offset), fmt.Sprintf("the number has more digits than the limit of %d", mostDigits))
		case copied+joins*parts*8 > mostCopied:
			return tree.PastLimit(source.At(offset), "the heredocs or the template have more lines than the limit for HCL")
		}
	}
	return nil
}

// isSmall reports whether a text is surely harmless, which spares most files a second lexing.
func isSmall(s string) bool {
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(s, mark)
		}
		return n
	}
	return len(s) <= 64<<10 && count("{", "[", "(") <= deepest && count("?", "!", "-", "*", "\n", "\r", "$", "%") <= mostRecursive/2
}

// wordsAndMarks estimates the number of tokens in a text.
func wordsAndMarks(s string) (n int) {
	inWord := false
	for _, r := range s {
		isWordy := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		if r != ' ' && (!isWordy || !inWord) {
			n++
		}
		inWord = isWordy
	}
	return n
}

func closerOf(opener hclsyntax.TokenType) (_ hclsyntax.TokenType, opens bool) {
	switch opener {
	case hclsyntax.TokenOBrace:
		return hclsyntax.TokenCBrace, true
	case hclsyntax.TokenOBrack:
		return hclsyntax.TokenCBrack, true
	case hclsyntax.TokenOParen:
		return hclsyntax.TokenCParen, true
	case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		return hclsyntax.TokenTemplateSeqEnd, true
	}
	return opener, false
}
