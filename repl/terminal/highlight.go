package terminal

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/render"
)

const colors = render.Style(true)

// highlight colours a line that may be half typed, given its ranges of JSONata. It changes no character.
func highlight(line string, inJSONata []diag.Span) string {
	var b strings.Builder
	at := 0
	if strings.HasPrefix(line, ":") {
		command, _, _ := strings.Cut(line, " ")
		if len(inJSONata) == 0 || inJSONata[0].Start >= len(command) {
			b.WriteString(colors.Paint(render.Keyword, command))
			at = len(command)
		}
	}
	if len(inJSONata) == 0 {
		highlightJSONPath(&b, line[at:])
		return b.String()
	}
	marks := strings.NewReplacer("{%", colors.Paint(render.Faint, "{%"), "%}", colors.Paint(render.Faint, "%}"))
	for _, code := range inJSONata {
		b.WriteString(marks.Replace(line[at:code.Start]))
		highlightJSONata(&b, line[code.Start:code.End])
		at = code.End
	}
	return b.String() + marks.Replace(line[at:])
}

func highlightJSONata(b *strings.Builder, code string) {
	at := 0
	for token := range syntax.Tokens(code) {
		if text := code[token.Start:token.End]; token.Kind != syntax.SymbolToken {
			b.WriteString(code[at:token.Start] + colors.Paint(jsonataColor(token.Kind, text), text))
			at = token.End
		}
	}
	b.WriteString(code[at:])
}

func jsonataColor(kind syntax.TokenKind, text string) render.Color {
	switch _, isFunction := jsonata.Lookup(text); {
	case isFunction:
		return render.Function
	case kind == syntax.CommentToken:
		return render.Faint
	case kind == syntax.StringToken, kind == syntax.RegexpToken:
		return render.Text
	case kind == syntax.NumberToken:
		return render.Number
	case kind == syntax.ConstantToken, slices.Contains([]string{"and", "or", "in", "function"}, text):
		return render.Keyword
	}
	return render.Key
}

func highlightJSONPath(b *strings.Builder, line string) {
	for token := range parser.Tokens(line) {
		if color, ok := colorOf(token, line); ok {
			b.WriteString(colors.Paint(color, token.Text))
		} else {
			b.WriteString(token.Text)
		}
	}
}

// colorOf returns the colour of one of a line's tokens, if it has one.
func colorOf(token parser.Token, line string) (_ render.Color, ok bool) {
	switch token.Kind {
	case parser.RootToken, parser.KeyToken:
		return render.Key, true
	case parser.StringToken, parser.JSONStringToken:
		return render.Text, true
	case parser.NumberToken:
		return render.Number, true
	case parser.WordToken:
		switch _, isFunction := intrinsics.Lookup(token.Text); {
		case strings.HasSuffix(line[:token.Start], "@"): // @FILE
			return render.Key, true
		case isFunction:
			return render.Function, true
		case strings.HasPrefix(line[token.End:], "("): // a call of no known function
			return render.Failure, true
		case slices.Contains([]string{"true", "false", "null"}, token.Text):
			return render.Keyword, true
		}
	}
	return "", false
}
