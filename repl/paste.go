package repl

import (
	"errors"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// entryName stands for a file's name in the places of an entry's mistakes.
const entryName = "entry"

// A piece is what an entry turns out to be.
type piece struct {
	explain.Subject
	states  *states // nil unless the template is really one or more states, or a part of one
	warning string
}

var errResultPath = errors.New("ResultPath reads nothing: it says where a result goes. Paste the whole state to see that")

// parsePiece is readPiece, and prints the warning.
func (s *Session) parsePiece(text string, placeholders map[string]string) (piece, error) {
	p, err := readPiece(text, placeholders, source.ParseFragment)
	if err == nil && p.warning != "" {
		s.err.Problem(render.Caution, "warning", p.warning, diag.Diagnostic{})
	}
	return p, err
}

// A fragmentParser is source.ParseFragment, or for a preview source.ParseSmallFragment.
type fragmentParser func(name, text string, set map[string]string) (*source.Definition, error)

// readPiece reads an expression, a template, or anything pasted from a definition, and
// fills in the given placeholders.
func readPiece(text string, placeholders map[string]string, parse fragmentParser) (piece, error) {
	trimmed := strings.TrimSpace(text)
	firstLine, _, _ := strings.Cut(trimmed, "\n")
	first, isField := fieldOf(firstLine)
	if !isField && !isQuotedOrBracketed(trimmed) {
		return piece{Subject: explain.Subject{Expr: source.Fill(trimmed, placeholders)}}, nil
	}
	if !isField && trimmed[0] != '"' { // plain JSON may be larger than any definition, and has no functions
		if v, err := load.JSON(entryName, source.Fill(trimmed, placeholders)); err == nil && statesIn(&source.Definition{Value: v}, false) == nil {
			return piece{Subject: explain.Subject{Template: v, IsTemplate: true}}, nil
		}
	}
	d, err := parse(entryName, text, placeholders)
	if err != nil && first.isBareExpression() && !hasFields(trimmed[len(firstLine):]) {
		p, err := fieldPiece(first.key, source.Fill(first.written+trimmed[len(firstLine):], placeholders))
		if firstLine == trimmed { // else its indentation may be lost
			p.warning = "YAML cannot read this value as it stands; in a file, put it in double quotes"
		}
		return p, err
	} else if err != nil {
		return piece{}, err
	}
	p, err := fragmentPiece(d, isField)
	if depth, last := nesting(p.Expr); (depth > 0 || last.Unclosed) && strings.HasPrefix(first.written, p.Expr+" #") {
		return p, errors.New(`to YAML " #" starts a comment, so the value is only ` + display.Cut(p.Expr, 60) + "; put all of it in double quotes")
	}
	return p, err
}

// isQuotedOrBracketed reports whether text starts as a value of JSON, YAML or HCL does, and no expression.
func isQuotedOrBracketed(text string) bool {
	starts := func(start string) bool { return strings.HasPrefix(text, start) }
	return !starts("{%") && slices.ContainsFunc([]string{"{", "[", `"`, "'$", "'{%", "'States.", "!Sub ", "jsonencode("}, starts)
}

func hasFields(lines string) bool {
	for line := range strings.Lines(lines) {
		if _, ok := fieldOf(line); ok {
			return true
		}
	}
	return false
}

// fragmentPiece tells what a fragment is. It is cut out if its members came without their braces.
func fragmentPiece(d *source.Definition, isCutOut bool) (piece, error) {
	v, err := load.JSON(entryName, d.Value.String()) // in an expression or a template, an unfilled placeholder is text
	if err != nil {
		return piece{}, err
	}
	if v.Kind() == value.KindString {
		return piece{Subject: explain.Subject{Expr: v.Text()}}, nil
	}
	whole := piece{Subject: explain.Subject{Template: v, IsTemplate: true}}
	if isCutOut && v.Kind() == value.KindArray && v.Len() == 1 && v.Index(0).Len() == 1 { // such as "- Variable: $.id"
		v = v.Index(0)
	}
	for key, member := range v.Members() {
		template := explain.Subject{Template: member, IsTemplate: true}
		switch {
		case !isCutOut || v.Len() > 1:
		case key == "ResultPath":
			return piece{}, errResultPath
		case member.Kind() == value.KindString && holdsExpression(key, member.Text()):
			return fieldPiece(key, member.Text())
		case slices.Contains([]string{"Parameters", "ResultSelector", "ItemSelector", "Assign"}, key),
			(key == "Arguments" || key == "Output") && template.IsJSONata():
			return piece{Subject: template}, nil
		}
	}
	whole.states = statesIn(d, isCutOut)
	return whole, nil
}

// fieldPiece returns the expression of a pasted field, unless the field's language is another.
func fieldPiece(key, text string) (piece, error) {
	p := piece{Subject: explain.Subject{Expr: text}}
	if p.IsJSONata() && (strings.HasSuffix(key, ".$") || text[0] == '$' || slices.Contains([]string{"InputPath", "OutputPath", "ItemsPath", "Variable"}, key)) {
		return p, errors.New(wording.Quote(key) + ` takes JSONPath; JSONata goes between {% and %}, in a state with "QueryLanguage": "JSONata", under a key without .$`)
	}
	return p, nil
}

// holdsExpression reports whether a definition evaluates this text under this key.
func holdsExpression(key, text string) bool {
	return strings.HasSuffix(key, ".$") || key == "Variable" || strings.HasPrefix(text, "{%") ||
		strings.HasSuffix(key, "Path") && (strings.HasPrefix(text, "$") || strings.HasPrefix(text, "States."))
}
