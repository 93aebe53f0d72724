package jsonata

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// QueryEvaluationError is AWS's name for every failure of an expression.
const QueryEvaluationError = "States.QueryEvaluationError"

// An errorCode is JSONata's own code for an error. AWS's cause quotes it.
type errorCode string

// The codes that several places give. A function has its own beside it.
const (
	badArgument     errorCode = "T0410"
	badContext      errorCode = "T0411"
	badElements     errorCode = "T0412"
	notAFunction    errorCode = "T1006"
	numberTooLarge  errorCode = "D1001"
	thrownByProgram errorCode = "D3137"
)

// failure returns the error of the expression in hand. Outcome completes AWS's cause.
func (e *expression) failure(at diag.Span, code diag.Code, outcome, message string, hints ...string) *diag.Error {
	return &diag.Error{Name: QueryEvaluationError, Cause: Cause(e.site.Source, e.field, outcome), Diagnostic: diag.New(diag.Fails, code, message, hints...).In(e.site, at)}
}

// Cause returns AWS's words for the failure of an expression in a field, which may be
// "". Outcome is the end of the sentence, such as "returned nothing (undefined)."
func Cause(source, field, outcome string) string {
	inside := insideOf(source)
	cause := "The JSONata expression '" + strings.TrimSpace(source[inside.Start:inside.End]) + "' "
	if field != "" {
		cause += "specified for the field '" + field + "' "
	}
	return cause + outcome
}

// fail stops the run with one of JSONata's errors.
func (r *run) fail(at diag.Span, code errorCode, message string, hints ...string) datum {
	if r.err != nil {
		return datum{}
	}
	message = string(code) + ": " + message
	return r.stop(r.expr.failure(at, diag.Evaluation, "threw an error during evaluation. "+message, message, hints...))
}

// A limit is one of AWS's limits on an expression.
type limit struct{ cause, message string }

var (
	timeLimit = limit{"Expression evaluation timeout", "the expression does more work than AWS is likely to finish in the one second that it allows"}

	stackLimit = limit{"Stack overflow error: Check for non-terminating recursive function. Consider rewriting as tail-recursive",
		"the evaluation nests deeper than AWS's limit of 100, which plain recursion reaches after about 30 calls"}

	memoryLimit = limit{"Expression evaluation memory limit exceeded: Check for excessive memory usage", "a value is larger than AWS's limit of about 7 MB"}
)

func (r *run) exceed(l limit) {
	if r.err == nil {
		r.stop(r.expr.failure(r.at.Span, diag.Quota, "threw an error during evaluation: "+l.cause, l.message))
	}
}

// noAnswer stops the run with an error that is not AWS's.
// The error wraps cause: value.ErrLimit, a value.Placeholder, or nil.
func (r *run) noAnswer(cause error, message string, hints ...string) {
	name, code := eval.MissingValue, diag.Placeholder
	if errors.Is(cause, value.ErrLimit) {
		name, code = eval.LimitExceeded, diag.Limit
	}
	r.stop(&diag.Error{Name: name, Err: cause, Diagnostic: diag.New(diag.Unchecked, code, message, hints...).In(r.expr.site, r.at.Span)})
}

// undecided stops the run for a value.Placeholder, unless that is nil.
func (r *run) undecided(placeholder error) {
	if placeholder != nil {
		r.noAnswer(placeholder, placeholder.Error())
	}
}

// nests fails the run if a value is deeper than sfnx's limit.
func (r *run) nests(depth int) bool {
	if most := r.program.limits.Depth; depth > most {
		r.noAnswer(value.ErrLimit, fmt.Sprintf("a value nests deeper than the limit of %d", most))
	}
	return r.err == nil
}

// A miss is a place at which an expression can give nothing. Nothing carries its miss
// along, so a failure can point at the first step that selected nothing.
type miss struct {
	diag.Span
	why  reason
	name string    // of the key or the variable
	in   diag.Span // the path before the step
}

type reason uint8

const (
	givesNothing reason = iota
	noKey
	noVariable
	noMatch
	noIndex
	noElse
)

// from returns the nothing that comes of searching a datum here. For the explanation,
// its json is what was searched and its marks hold the number of items. Of a list it
// keeps only the first item.
func (m *miss) from(searched datum) datum {
	if searched.isNothing() && searched.more != nil {
		return searched
	}
	d := datum{json: searched.object(), marks: marks(min(searched.len(), math.MaxUint32>>countShift)) << countShift}
	switch l := searched.list(); {
	case l != nil:
		d.marks |= ofList
		if len(l.items) > 0 {
			d.json = l.items[0].object()
		}
	case searched.typ == numberType && d.json.Kind() != value.KindNumber: // it was computed
		d.json = value.Float(searched.number())
	}
	return d.because(m)
}

// searchedCount returns the number of items that were searched in vain.
func (d datum) searchedCount() int { return int(d.marks >> countShift) }

const optionalHint = "if it may be absent, write $exists(…) ? … : null"

// explain says why a datum is nothing.
func (r *run) explain(d datum) (at diag.Span, code diag.Code, message string, hints []string) {
	m := d.miss()
	if m == nil {
		m = &r.expr.root.miss
	}
	quote := func(s diag.Span, otherwise string) string {
		if s.Start == s.End {
			return otherwise
		}
		return display.Cut(r.expr.site.Source[s.Start:s.End], 100)
	}
	where, count := quote(m.in, "the context item"), d.searchedCount()
	switch m.why {
	case noKey:
		message, hints = describeMissingKey(where, m.name, d)
		return m.Span, diag.MissingPath, message, hints
	case noVariable:
		return m.Span, diag.UndefinedVariable, "there is no variable $" + m.name, []string{r.variableHint(m.name)}
	case noMatch:
		return m.Span, diag.MissingPath, "this test holds for no item of " + where + ", which has " + wording.Count(count, "item"),
			[]string{"no match is nothing, and not []; put the whole path in [ ] to get an array"}
	case noIndex:
		return m.Span, diag.MissingPath, where + " has " + wording.Count(count, "item") + ", so this index selects nothing", nil
	case noElse:
		return m.Span, diag.MissingPath, "the condition is false, and there is no value for that", []string{"add one after a colon"}
	case givesNothing:
	}
	return m.Span, diag.MissingPath, quote(m.Span, "this") + " gives nothing", nil
}

func describeMissingKey(where, key string, d datum) (message string, hints []string) {
	searched := d.json
	message = where + " has no key " + wording.Quote(key)
	switch isArray := d.has(ofList) || searched.Kind() == value.KindArray; {
	case isArray && d.searchedCount() == 0:
		return where + " is an empty array, so this step selects nothing", []string{"put the whole path in [ ] to get an array"}
	case isArray:
		message = "no item of " + where + " has the key " + wording.Quote(key)
		if !d.has(ofList) {
			searched = searched.Index(0)
		}
	case searched.Kind() == value.KindString && strings.HasPrefix(strings.TrimSpace(searched.Text()), "{"):
		return message + ": it is a string", []string{"if it holds JSON, read it with $parse(" + where + ")"}
	case searched.Kind() != value.KindObject:
		return message + ": it is " + searched.Describe(), nil
	}
	if searched.Kind() == value.KindObject {
		hints = wording.Missing(key, searched.Keys(), searched.Len(), "keys")
	}
	if len(hints) == 1 { // no key is near
		hints = append(hints, optionalHint)
	}
	return message, hints
}

func (r *run) variableHint(name string) string {
	if _, ok := r.env.Input.Get(name); ok {
		return "the input's key is $states.input." + name
	} else if slices.Contains(statesMembers(), member(name)) {
		return "did you mean $states." + name + "?"
	}
	names := slices.Concat(slices.Collect(r.env.Vars.Keys()), slices.Sorted(maps.Keys(r.expr.bound)), []string{"states"})
	if nearest, ok := wording.Nearest(name, slices.Values(names)); ok && nearest != name {
		return "did you mean $" + nearest + "?"
	}
	return ""
}

// whyNothing is explain as a hint, for an error that a missing value led to.
func (r *run) whyNothing(d datum) string {
	if !d.isNothing() || d.more == nil {
		return ""
	}
	_, _, message, _ := r.explain(d)
	return message
}

func hintIfLone(d datum) string {
	if !d.has(lone) {
		return ""
	}
	return "one item matched, and JSONata gives it bare; end the path with [] to keep an array"
}
