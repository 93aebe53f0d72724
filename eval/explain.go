package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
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
	if unknown := r.env.Vars.RequireStructure(); unknown != nil {
		return n.stopError(unknown)
	}
	name, start := n.path.variable, n.syntax.Range().Start
	hints := wording.Missing(name, r.env.Vars.Keys(), r.env.Vars.Len(), "variables")
	if _, ok := r.env.Input.Get(name); ok {
		hints = append(hints, "the input's key is $."+name)
	}
	return r.failure(n, n.blame(diag.Fails, diag.UndefinedVariable, parser.Span{Start: start, End: start + 1 + len(name)},
		"the variable $"+display.Cut(name, 80)+" has no value", hints...))
}

// pathError words the miss that ended n's steps.
func (r *run) pathError(n *node) error {
	m, steps := &r.miss, n.path.steps
	var d Diagnostic
	switch {
	case r.stop != nil:
		return n.stopError(r.stop)
	case m.filter != nil:
		d = n.blame(diag.Fails, diag.Filter, m.filter.Span, m.filter.Message, "one such value fails the whole path")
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
		d = n.blame(diag.Fails, diag.MissingPath, index.Span,
			fmt.Sprintf("%s has %s, so %s %s", r.locate(n, m.step-1), wording.Count(r.length, "element"), display.Cut(index.String(), 60), outcome), hint)
	default:
		message, hints := r.describeMiss(n)
		d = n.blame(diag.Fails, diag.MissingPath, steps[m.step].Span, message, hints...)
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
		return where + " has no key " + wording.Quote(step.Key), append(hints, functionHint(step.Key, where), dottedKeyHint(n, m), contextHint(n, m.step, where))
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

// contextHint says where a field of the context object is to be had, for a path that fails at step i.
func contextHint(n *node, i int, where string) string {
	var keys []string
	for _, step := range n.path.steps[:i+1] {
		keys = append(keys, step.Key)
	}
	switch {
	case where == "$" && (keys[0] == "Execution" || keys[0] == "StateMachine"):
		return "the context object starts with $$"
	case n.path.root == parser.Context:
		return execution.Hint(keys...)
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

// noted is the latest call of a function that has an IndexHint.
type noted struct {
	call *node
	args []value.Value
}

// explain is n.diagnose, with a hint from the call that made the array if an index is outside it.
func (r *run) explain(n *node, kind diag.Kind, err error) Diagnostic {
	d := n.diagnose(kind, err)
	if d.Code == diag.IndexRange && len(n.children) > 0 && r.noted.call == &n.children[0] {
		return d.WithHints(r.noted.call.call.IndexHint(r.noted.args))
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
