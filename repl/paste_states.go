package repl

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// states is a paste that package workflow evaluates: a machine, a state, or a state that is
// made around a part of one.
type states struct {
	definition *source.Definition
	isMachine  bool
	name       string   // of the state, if it has one
	throws     string   // the error with which to try its catchers and retriers, if it has no task of its own
	notes      []string // what was taken for granted
}

// statesIn returns nil if a fragment is only a template. It is cut out if its members came without their braces.
func statesIn(d *source.Definition, isCutOut bool) *states {
	v := d.Value
	var s *states
	switch {
	case has(v, "StartAt") && get(v, "States").Kind() == value.KindObject:
		s = &states{definition: d, isMachine: true}
		if has(v, "ProcessorConfig") {
			d.Value = without(v, "ProcessorConfig")
		}
	case isState(v) && !isCutOut:
		s = &states{definition: d}
	case isState(v), isCutOut && hasStateFields(v):
		s = completed(d)
	case isOrLists(v, isRule):
		s = completed(d.ListedUnder("Choices"))
	case isOrLists(v, isHandler) && (has(v, "Next") || has(v.Index(0), "Next")):
		s = completed(d.ListedUnder("Catch"))
	case isOrLists(v, isHandler):
		s = completed(d.ListedUnder("Retry"))
	case v.Len() == 1 && slices.ContainsFunc([]string{"States", "ItemProcessor", "Iterator"}, func(key string) bool { return has(v, key) }) && !isState(v.Index(0)):
		return statesIn(d.Part(0), false)
	case v.Kind() == value.KindObject && isState(v.Index(0)) && (v.Len() == 1 || isCutOut || isState(v.Index(1))):
		s = &states{definition: d.Part(0), name: slices.Collect(v.Keys())[0]}
		if v.Len() > 1 {
			s.notes = []string{"only the first of these " + wording.Count(v.Len(), "state") + " is evaluated; with StartAt and States, a paste loads a machine"}
		}
	default:
		return nil
	}
	if state := &s.definition.Value; !has(*state, "QueryLanguage") && isInJSONata(*state) {
		*state = state.With("QueryLanguage", value.String("JSONata"))
		s.notes = append(s.notes, `this is JSONata only if it or its machine has "QueryLanguage": "JSONata"`)
	}
	return s
}

// isInJSONata reports whether a state or a machine has expressions or fields of JSONata, and none of JSONPath.
func isInJSONata(state value.Value) bool {
	if hasKey(state, func(key string) bool { return strings.HasSuffix(key, "Path") || key == "Parameters" || key == "Result" }) {
		return false
	}
	own := state
	for _, inner := range []string{"Branches", "ItemProcessor", "Iterator", "States"} {
		if strings.Contains(get(state, inner).String(), `"QueryLanguage"`) {
			own = without(own, inner)
		}
	}
	return has(state, "Arguments") || has(state, "Output") || explain.Subject{Template: own, IsTemplate: true}.IsJSONata()
}

// isState tells a state from a template that has a key named Type. A state has a
// state's type, a transition, and keys like a state's. Any two of the three will do, so
// that a Fail state counts, and so that a state with a mistake is refused and not echoed.
func isState(v value.Value) bool {
	kind := get(v, "Type")
	if kind.Kind() != value.KindString || !workflow.IsState(v) {
		return false
	}
	typed := workflow.IsState(value.Object().With("Type", kind))
	leads := get(v, "Next").Kind() == value.KindString || get(v, "End").Kind() == value.KindBool
	keyed := !hasKey(v, func(key string) bool { return isTemplateKey(key) && !isMistakenField(kind.Text(), key) })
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

func isRule(v value.Value) bool {
	tests := v.Len() > 1 && strings.HasPrefix(get(v, "Variable").Text(), "$") || has(v, "Condition") && has(v, "Next")
	for _, operator := range []string{"And", "Or", "Not"} {
		tests = tests || has(v, operator) && isOrLists(get(v, operator), isRule)
	}
	return tests && !hasKey(v, isTemplateKey)
}

func isHandler(v value.Value) bool { return has(v, "ErrorEquals") && !hasKey(v, isTemplateKey) }
