package repl

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

var errResultPath = errors.New("ResultPath reads nothing: it says where a result goes. Paste the whole state to see that")

// parseSubject reads an expression, a template, or a piece pasted from a
// definition, and fills in the given placeholders.
func (s *Session) parseSubject(text string, placeholders map[string]string) (explain.Subject, error) {
	field, ok := readYAMLField(text)
	switch {
	case !ok:
		return parsePiece(source.Fill(text, placeholders))
	case field.key == "ResultPath":
		return explain.Subject{}, errResultPath
	case field.err != nil:
		return explain.Subject{}, field.err
	case field.warning != "":
		s.err.Problem(render.Caution, "warning", field.warning, diag.Diagnostic{})
	}
	return fieldSubject(field.key, source.Fill(field.text, placeholders))
}

// fieldSubject returns the expression of a pasted field, unless the field's language is another.
func fieldSubject(key, text string) (explain.Subject, error) {
	what := explain.Subject{Expr: text}
	if what.IsJSONata() && (strings.HasSuffix(key, ".$") || text[0] == '$' || slices.Contains([]string{"InputPath", "OutputPath", "ItemsPath", "Variable"}, key)) {
		return what, errors.New(wording.Quote(key) + ` takes JSONPath; JSONata goes between {% and %}, in a state with "QueryLanguage": "JSONata", under a key without .$`)
	}
	return what, nil
}

// parsePiece reads an expression, or JSON: a template, a string, or members with a trailing comma.
func parsePiece(text string) (explain.Subject, error) {
	if strings.IndexAny(text, `{["`) != 0 || strings.HasPrefix(text, "{%") {
		return explain.Subject{Expr: text}, nil
	}
	text = strings.TrimSuffix(text, ",")
	v, err := load.JSON("entry", text)
	switch {
	case err == nil && v.Kind() == value.KindString:
		return explain.Subject{Expr: v.Text()}, nil
	case text[0] != '"':
		return explain.Subject{Template: v, IsTemplate: true}, err
	}
	if v, err = load.JSON("entry", "{"+text+"}"); err != nil {
		return explain.Subject{}, err
	}
	for key, member := range v.Members() {
		switch {
		case v.Len() > 1:
		case key == "ResultPath":
			return explain.Subject{}, errResultPath
		case member.Kind() == value.KindString && holdsExpression(key, member.Text()):
			return fieldSubject(key, member.Text())
		case slices.Contains([]string{"Parameters", "ResultSelector", "ItemSelector", "Assign"}, key),
			(key == "Arguments" || key == "Output") && (explain.Subject{Template: member, IsTemplate: true}).IsJSONata():
			return explain.Subject{Template: member, IsTemplate: true}, nil
		}
	}
	return explain.Subject{Template: v, IsTemplate: true}, nil
}

// holdsExpression reports whether a definition evaluates this text under this key.
func holdsExpression(key, text string) bool {
	return strings.HasSuffix(key, ".$") || key == "Variable" ||
		strings.HasSuffix(key, "Path") && strings.HasPrefix(text, "$") || strings.HasPrefix(text, "{%")
}

// asState returns the state that a pasted template really is, and its name if it has one.
func asState(what explain.Subject) (name string, state value.Value, ok bool) {
	state = what.Template
	if state.Kind() == value.KindObject && state.Len() == 1 && state.Index(0).Kind() == value.KindObject {
		name, state = slices.Collect(state.Keys())[0], state.Index(0)
	}
	return name, state, isState(state)
}

// isState tells a state from a template that has a key named Type. A state has a
// state's type, a transition, and keys like a state's. Any two of the three will do, so
// that a Fail state counts, and so that a state with a mistake is refused and not echoed.
func isState(v value.Value) bool {
	kind, _ := v.Get("Type")
	if kind.Kind() != value.KindString || !workflow.IsState(v) {
		return false
	}
	next, _ := v.Get("Next")
	end, _ := v.Get("End")
	typed := workflow.IsState(value.Object().With("Type", kind))
	leads := next.Kind() == value.KindString || end.Kind() == value.KindBool
	keyed := !slices.ContainsFunc(slices.Collect(v.Keys()), func(key string) bool {
		return isTemplateKey(key) && !isMistakenField(kind.Text(), key)
	})
	return typed && leads || keyed && (typed || leads)
}

// isMistakenField reports whether a key is a field but for its capitals or a ".$", in a
// type of state that has no transition to be known by.
func isMistakenField(kind, key string) bool {
	var fields []string
	switch kind {
	case "Fail":
		fields = []string{"Comment", "Error", "Cause", "ErrorPath", "CausePath"}
	case "Succeed":
		fields = []string{"Comment", "InputPath", "OutputPath"}
	case "Choice":
		fields = []string{"Comment", "InputPath", "OutputPath", "Choices", "Default", "Assign"}
	}
	return slices.ContainsFunc(fields, func(field string) bool { return strings.EqualFold(field, strings.TrimSuffix(key, ".$")) })
}

// isTemplateKey reports whether a key is unlike any field of a state.
func isTemplateKey(key string) bool {
	first, _ := utf8.DecodeRuneInString(key)
	return strings.HasSuffix(key, ".$") || !unicode.IsUpper(first)
}
