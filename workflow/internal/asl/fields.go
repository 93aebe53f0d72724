package asl

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// Join returns the JSON Pointer of a key below another pointer.
func Join(pointer, key string) string { return string(jsontext.Pointer(pointer).AppendToken(key)) }

// fields reads one object of a definition, and remembers which fields were
// asked for, so that it can refuse the rest.
type fields struct {
	*compiler
	object  value.Value
	pointer string
	allowed []string
}

func (c *compiler) fields(object value.Value, pointer string) *fields {
	return &fields{c, object, pointer, append(make([]string, 0, 24), "Comment")}
}

func (c *compiler) report(p Problem) {
	if c.state != nil {
		p.State = c.state.Name
		if !p.Refused {
			c.state.Warnings = append(c.state.Warnings, p.Diagnostic)
		}
	}
	p.Hints = slices.DeleteFunc(p.Hints, func(hint string) bool { return hint == "" })
	c.definition.Problems = append(c.definition.Problems, p)
}

func refusal(pointer, code, message string, hints ...string) Problem {
	return Problem{Refused: true, Diagnostic: eval.Diagnostic{Site: eval.Site{Pointer: pointer}, Code: code, Message: message, Hints: hints}}
}

func (c *compiler) refuse(pointer, code, message string, hints ...string) {
	c.report(refusal(pointer, code, message, hints...))
}

func (c *compiler) refuseKey(pointer, code, message string, hints ...string) {
	p := refusal(pointer, code, message, hints...)
	p.OnKey = true
	c.report(p)
}

// doubt warns of what the specification or AWS's guide forbids, where no refusal
// by the service is on record.
func (c *compiler) doubt(pointer, message string, hints ...string) {
	p := refusal(pointer, "forbidden", message, hints...)
	p.Refused, p.OnKey = false, true
	c.report(p)
}

// unknown returns what keeps v from being known: a placeholder or, in a JSONata
// state, an expression.
func (c *compiler) unknown(v value.Value) string {
	if c.state != nil && c.state.JSONata && v.Kind() == value.KindString && strings.HasPrefix(v.Text(), "{%") {
		return v.Text()
	}
	return c.definition.Unknowns.In(v)
}

// expect reports whether v is of the given kind. If it is unknown, that goes
// into needs; any other kind is refused.
func (c *compiler) expect(v value.Value, kind value.Kind, what, pointer string, needs *string) bool {
	if v.Kind() == kind {
		return true
	}
	if unknown := c.unknown(v); unknown != "" {
		*needs = cmp.Or(*needs, unknown)
	} else {
		hint := ""
		if twin := what + "Path"; strings.HasPrefix(v.Text(), "$") && (slices.Contains([]string{"Seconds", "TimeoutSeconds", "HeartbeatSeconds", "MaxConcurrency"}, what) || slices.Contains(operators(), twin)) {
			hint = "to read it from the data, use the field " + twin
		}
		c.refuse(pointer, "field-type", fmt.Sprintf("%s must be %s, but is %s", what, kind.Describe(), v.Describe()), hint)
	}
	return false
}

func (f *fields) at(name string) string { return Join(f.pointer, name) }

func (f *fields) has(name string) bool {
	_, ok := f.object.Get(name)
	return ok
}

// any allows a field, and returns it.
func (f *fields) any(name string) (value.Value, bool) {
	f.allowed = append(f.allowed, name)
	return f.object.Get(name)
}

// get allows a field, and returns it if it is there and of the given kind.
func (f *fields) get(name string, kind value.Kind, needs *string) (value.Value, bool) {
	v, ok := f.any(name)
	return v, ok && (v.Kind() == kind || f.expect(v, kind, name, f.at(name), needs))
}

func (f *fields) require(names ...string) {
	if !slices.ContainsFunc(names, f.has) {
		what := "the field " + names[0]
		if len(names) > 1 {
			what = "one of the fields " + strings.Join(names, ", ")
		}
		f.refuseKey(f.pointer, "missing-field", what+" is required")
	}
}

// exclusive refuses a second one of the named fields.
func (f *fields) exclusive(names ...string) {
	mayBeAbsent := func(name string) bool {
		v, ok := f.object.Get(name)
		return !ok || strings.HasPrefix(f.definition.Unknowns.In(v), "${If.") // Fn::If can give AWS::NoValue
	}
	if present := slices.DeleteFunc(slices.Clone(names), mayBeAbsent); len(present) > 1 {
		f.refuseKey(f.at(present[1]), "conflicting-fields", present[0]+" and "+present[1]+" cannot both be given")
	}
}

func (f *fields) text(name string) string {
	if v, ok := f.get(name, value.KindString, new(string)); ok {
		return v.Text()
	}
	return ""
}

// oneOf returns a field that must be one of the given words.
func (f *fields) oneOf(name string, needs *string, words ...string) string {
	v, ok := f.get(name, value.KindString, needs)
	if unknown := f.unknown(v); unknown != "" {
		*needs = cmp.Or(*needs, unknown)
	} else if ok && slices.Contains(words, v.Text()) {
		return v.Text()
	} else if ok {
		f.refuse(f.at(name), "field-value", fmt.Sprintf("%s must be one of %s, but is %s", name, strings.Join(words, ", "), v.Describe()),
			wording.Hint(v.Text(), words))
	}
	return ""
}

// Check returns why n is not in the range, or "".
func (r Range) Check(n float64) string {
	plain := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	switch {
	case !r.Fraction && n != math.Trunc(n):
		return "must be an integer"
	case n < r.Min:
		return "must be at least " + plain(r.Min)
	case n > r.Max:
		return "must be at most " + plain(r.Max)
	}
	return ""
}

func (f *fields) number(name string, allowed Range, otherwise float64, needs *string) float64 {
	v, ok := f.get(name, value.KindNumber, needs)
	if !ok {
		return otherwise
	}
	if problem := allowed.Check(v.Float64()); problem != "" {
		f.refuse(f.at(name), "field-value", name+" "+problem+", but is "+display.Cut(v.Text(), 40))
	}
	return v.Float64()
}

// child returns a field that must be an object.
func (f *fields) child(name string, needs *string) (*fields, bool) {
	if v, ok := f.get(name, value.KindObject, needs); ok {
		return f.fields(v, f.at(name)), true
	}
	return nil, false
}

// list iterates over a field that must be an array of objects.
func (f *fields) list(name string, needs *string) iter.Seq[*fields] {
	array, _ := f.get(name, value.KindArray, needs)
	return func(yield func(*fields) bool) {
		for i, element := range array.Elements() {
			pointer := f.at(name) + "/" + strconv.Itoa(i)
			if f.expect(element, value.KindObject, "each entry of "+name, pointer, needs) && !yield(f.fields(element, pointer)) {
				return
			}
		}
	}
}

func (f *fields) nonEmpty(name string) {
	if v, _ := f.object.Get(name); v.Kind() == value.KindArray && v.Len() == 0 {
		f.refuse(f.at(name), "field-value", name+" must not be empty")
	}
}

// done refuses the fields that nobody asked for. What names the object.
func (f *fields) done(what string) {
	f.text("Comment")
	for key := range f.object.Keys() {
		if slices.Contains(f.allowed, key) || f.definition.Unknowns.In(value.String(key)) != "" {
			continue
		}
		f.refuseKey(f.at(key), "unknown-field", what+" has no field "+wording.Quote(key), f.fieldHint(key))
	}
}

func (f *fields) fieldHint(key string) string {
	jsonata := f.state != nil && f.state.JSONata
	switch base, computed := strings.CutSuffix(key, ".$"); {
	case computed && slices.Contains(f.allowed, base+"Path"):
		return ".$ works only inside a template; write " + base + "Path"
	case computed:
		return ".$ works only inside a template, such as Parameters"
	case !jsonata && slices.Contains([]string{"Arguments", "Output", "Items", "Condition"}, key):
		return `it belongs to states with "QueryLanguage": "JSONata"`
	case jsonata && (strings.HasSuffix(key, "Path") || slices.Contains([]string{"Parameters", "Result", "ResultSelector", "Variable"}, key)):
		return "it belongs to JSONPath states, and this one is JSONata"
	}
	return wording.Hint(key, f.allowed)
}
