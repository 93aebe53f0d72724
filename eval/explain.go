package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// failure returns the run-time error of a path.
func (r *run) failure(n *node, d Diagnostic) error {
	if r.depth > 0 || n.op == opCall {
		return &Error{Name: Runtime, SpecName: IntrinsicFailure, Diagnostic: d}
	}
	return &Error{Name: Runtime, SpecName: ParameterPathFailure, Diagnostic: d}
}

func (r *run) undefinedVariable(n *node) error {
	name, start := n.path.variable, n.syntax.Range().Start
	hints := wording.Missing(name, r.env.Vars.Keys(), r.env.Vars.Len(), "variables")
	if _, ok := r.env.Input.Get(name); ok {
		hints = append(hints, "the input's key is $."+name)
	}
	return r.failure(n, diagnose(n.site, parser.Span{Start: start, End: start + 1 + len(name)},
		"undefined-variable", "the variable $"+display.Cut(name, 80)+" has no value", hints...))
}

// pathError words the miss that ended n's steps.
func (r *run) pathError(n *node) error {
	m, steps := &r.miss, n.path.steps
	var d Diagnostic
	switch {
	case r.stop != nil:
		return stopError(n, r.stop)
	case m.filter != nil:
		d = diagnose(n.site, m.filter.Span, "filter", m.filter.Message, "one such value fails the whole path")
	case m.from == badIndex:
		index := &steps[m.step-1]
		hint := negativeIndexHint(index)
		if hint == "" && r.length > 0 {
			hint = fmt.Sprintf("indexes start at 0, so the last one is %d", r.length-1)
		}
		outcome := "selects nothing"
		if index.Kind.FansOut() {
			outcome = "reaches outside it"
		}
		d = diagnose(n.site, index.Span, "missing-path",
			fmt.Sprintf("%s has %s, so %s %s", r.locate(n, m.step-1), wording.Count(r.length, "element"), display.Cut(index.String(), 60), outcome), hint)
	default:
		message, hints := r.describeMiss(n)
		d = diagnose(n.site, steps[m.step].Span, "missing-path", message, hints...)
	}
	return r.failure(n, d)
}

// locate returns a path to the value that step i was applied to.
func (r *run) locate(n *node, i int) string {
	located := parser.Path{Root: n.path.root, Name: n.path.variable, Steps: slices.Clone(n.path.steps[:i])}
	for _, c := range r.miss.trail {
		if c.step >= i || located.Steps[c.step].Descend {
			continue
		}
		located.Steps[c.step] = parser.Step{Kind: parser.IndexStep, Index: c.index}
		if c.of.Kind() == value.KindObject {
			located.Steps[c.step], _ = parser.Key(slices.Collect(c.of.Keys())[c.index])
		}
	}
	if n.op == opCall {
		return display.Cut(n.call.Name+"(…)"+located.String()[1:], 100)
	}
	return display.Cut(located.String(), 100)
}

func (r *run) describeMiss(n *node) (message string, hints []string) {
	m := &r.miss
	step, where := &n.path.steps[m.step], r.locate(n, m.step)
	if looksLikeJSON(m.at) {
		hints = append(hints, "the string holds JSON; parse it with States.StringToJson("+where+") first, in an earlier state or in ResultSelector")
	}
	is := where + " is " + m.at.Describe()
	switch {
	case step.Kind == parser.KeyStep && m.at.Kind() == value.KindObject:
		hints = wording.Missing(step.Key, m.at.Keys(), m.at.Len(), "keys")
		return where + " has no key " + wording.Quote(step.Key), append(hints, functionHint(step.Key, where), dottedKeyHint(n, m), contextHint(where, step.Key))
	case step.Kind == parser.KeysStep && m.at.Kind() == value.KindObject:
		return keysNotLast, nil
	case step.Kind == parser.KeyStep:
		hint := functionHint(step.Key, where)
		if m.at.Kind() == value.KindArray {
			hint = arrayKeyHint(step, where, hint)
		}
		return is + ", so it has no key " + wording.Quote(step.Key), append(hints, hint)
	case step.Kind == parser.KeysStep:
		return is + ", so it has no keys", hints
	case step.Kind == parser.FilterStep:
		return is + ", but a filter needs an array or an object", hints
	case m.step > 0 && n.path.steps[m.step-1].Kind == parser.FilterStep:
		hints = append(hints, indexAfterFilterHint)
	}
	return is + ", not an array", hints
}

func arrayKeyHint(step *parser.Step, where, functionHint string) string {
	switch {
	case functionHint != "":
		return functionHint
	case step.Key == "length" || step.Key == "size":
		return "use States.ArrayLength(" + where + ")"
	case step.Key != "" && strings.Trim(step.Key, "0123456789") == "":
		return "an index goes in brackets: " + where + "[" + display.Cut(step.Key, 20) + "]"
	}
	key := display.Cut(step.String(), 60)
	return "write " + where + "[0]" + key + " for the first element, or " + where + "[*]" + key + " for all"
}

// contextHint says where a field of the context object is to be had.
func contextHint(where, key string) string {
	switch {
	case where == "$" && (key == "Execution" || key == "StateMachine"):
		return "the context object starts with $$"
	case where == "$$" && key != "RetryCount", where == "$$.State" && key == "RetryCount":
		return execution.Hint(key)
	}
	return ""
}

// dottedKeyHint notices $.a.b meant for the key "a.b".
func dottedKeyHint(n *node, m *miss) string {
	if rest := n.path.steps[m.step:]; len(rest) > 1 {
		key := rest[0].Key + "." + rest[1].Key
		if _, ok := m.at.Get(key); ok {
			return "a key with a dot goes in brackets: ['" + display.Cut(key, 60) + "']"
		}
	}
	return ""
}

// A split remembers a call of States.StringSplit, to explain a later index.
type split struct {
	by               *node
	text, delimiters value.Value
	pieces           int
}

// explain is n.diagnose, with what only the run knows.
func (r *run) explain(n *node, err error) Diagnostic {
	d := n.diagnose(err)
	if problem, ok := errors.AsType[*intrinsics.Problem](err); !ok || problem.Code != "index-range" || len(n.children) == 0 || r.split.by != &n.children[0] {
		return d
	}
	delimiters, all := r.split.delimiters.Text(), 1
	for _, c := range r.split.text.Text() {
		if strings.ContainsRune(delimiters[:min(len(delimiters), 64)], c) {
			all++
		}
	}
	if dropped := all - r.split.pieces; dropped > 0 {
		d.Hints = append(d.Hints, "States.StringSplit dropped "+wording.Count(dropped, "empty piece")+", which moves the later ones down")
	}
	return d
}

// looksLikeJSON reports whether v is a string that holds an object or array.
func looksLikeJSON(v value.Value) bool {
	if v.Kind() != value.KindString {
		return false
	}
	text := strings.TrimSpace(v.Text())
	return strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") ||
		strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}
