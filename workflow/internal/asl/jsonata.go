package asl

import (
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// jsonataLanguage is the query language of {% %}. This file compiles its fields, and
// formula.go evaluates them. For the checker, guess.go works out their shapes, and guard.go
// which shapes pass a Condition.
type jsonataLanguage struct{}

func (jsonataLanguage) flow(t Type) flow {
	field := func(op Op, name string, from, to Stage, quota Quota, gives string) row {
		return row{field: name, Step: Step{Op: op, From: from, To: to, Quota: quota, Gives: gives}}
	}
	work := func(op Op, from, to Stage) row { return field(op, "", from, to, Unlimited, "the result") }
	finish := func(from Stage, quota Quota) []row {
		output := field(Evaluate, "Output", from, Output, quota, "its output")
		output.ToKeepInput = "to keep the input, give an Output such as {% $merge([$states.input, {…}]) %}, or Assign what is needed to a variable"
		if from != Input {
			output.Replaces = []Stage{Input}
		}
		return []row{output, field(Assign, "Assign", from, Input, Unlimited, "")}
	}
	arguments := field(Evaluate, "Arguments", Input, AfterArguments, Terminal, "the result of Arguments")

	f := flow{exit: finish(Input, Terminal)}
	switch t {
	case Succeed:
		f.exit = f.exit[:1]
	case Fail:
		return flow{steps: []row{work(Throw, Input, Input)}}
	case Wait:
		f.steps = []row{work(Sleep, Input, Input)}
	case Choice:
		f.steps = []row{work(Choose, Input, Input)}
		f.handler = f.exit
	case Task:
		f.steps = []row{arguments, field(Call, "", AfterArguments, Result, Catchable, "the result")}
	case Parallel:
		f.steps = []row{arguments, work(Fork, AfterArguments, Result)}
	case Map:
		f.steps = []row{
			{field: "Items", syntax: itemsPath, Step: Step{Op: GetItems, From: Input, To: AfterItemsPath}},
			work(StartMap, AfterItemsPath, Input),
			field(SelectItems, "ItemSelector", Input, AfterItemSelector, Unlimited, ""),
			work(Batch, AfterItemSelector, AfterItemBatcher),
			work(Iterate, Input, Result),
		}
	case Pass:
	}
	if t.Retries() {
		f.exit, f.handler = finish(Result, Catchable), finish(ErrorOutput, Terminal)
	}
	return f
}

func (jsonataLanguage) payloadField() string { return "Arguments" }

func (jsonataLanguage) key(written string) string { return written }

func (jsonataLanguage) isComputed(v value.Value) bool {
	return v.Kind() == value.KindString && strings.HasPrefix(v.Text(), "{%")
}

func (jsonataLanguage) foreignHint(field string) string {
	const foreign = "it belongs to JSONPath states; "
	_, isOperator := operators()[field]
	switch base, isPath := strings.CutSuffix(field, "Path"); {
	case field == "Parameters":
		return foreign + "use Arguments, or Output in a Pass state and ItemSelector in a Map state"
	case slices.Contains([]string{"Result", "ResultSelector", "ResultPath", "OutputPath"}, field):
		return foreign + "use Output, or Assign"
	case field == "InputPath":
		return foreign + "read $states.input in each expression"
	case field == "Variable", isOperator:
		return foreign + "use Condition"
	case isPath:
		return foreign + "give " + base + " a {% %} expression"
	}
	return ""
}

func (l jsonataLanguage) setting(f *fields, name string, domain *Domain) *Expr {
	// Text with a {% further in is compiled too, for the sake of the warning.
	if v, _ := f.object.Get(name); !l.isComputed(v) && (domain != text || v.Kind() != value.KindString || !strings.Contains(v.Text(), "{%")) {
		return f.literal(name, domain)
	}
	e := f.expr(name, settingPath, f.settings)
	e.Domain = domain
	return e
}

func (l jsonataLanguage) condition(f *fields) Condition {
	f.require("Condition")
	e := l.setting(f, "Condition", boolean)
	if e == nil {
		return opaque{}
	}
	return newRuleTest(e)
}

func (l jsonataLanguage) compile(c *compiler, e *Expr, kind syntax) {
	if kind == itemsPath && !e.Raw.Kind().IsContainer() && !l.isComputed(e.Raw) && !isUnknownString(e.Raw) {
		c.refuse(e.Pointer, diag.FieldType, "Items must be an array or a {% %} expression, but is "+e.Raw.Describe())
		return
	}
	limits := c.Eval.Limits
	limits.Steps = 0 // that bounds the whole run, while one expression keeps the default that stands for AWS's second
	program, err := jsonata.CompileTemplate(e.Raw, &jsonata.Config{
		Field: fieldOf(e), NoResult: e.From != Result, NoErrorOutput: e.From != ErrorOutput, Limits: limits})
	for _, refusal := range eval.Errors(err) {
		c.report(e.place(refusal.Diagnostic))
	}
	for _, warning := range program.Warnings() {
		c.report(e.place(warning))
	}
	e.program = newFormula(e, program)
}

// fieldOf returns a field's place in its state as AWS's causes have it: Catch[0]/Assign.
func fieldOf(e *Expr) (field string) {
	for token := range strings.SplitSeq(strings.TrimPrefix(e.Pointer, e.state.Pointer+"/"), "/") {
		if strings.Trim(token, "0123456789") == "" {
			field += "[" + token + "]"
		} else {
			field += "/" + token
		}
	}
	return strings.TrimPrefix(field, "/")
}

// admit, unlike JSONPath's, takes no numeral in a string for a number. The causes are AWS's own text.
func (jsonataLanguage) admit(e *Expr, v value.Value) (value.Value, error) {
	d, written := e.Domain, v.Text()
	if d.timestamp && v.Kind() == value.KindString {
		v = value.String(fullTimestamp(written))
	}
	rule := d.rule(v)
	if e.Field == "Seconds" && v.Float64() > mostSeconds {
		failure := e.failure(diag.SelectedType, "the wait is longer than AWS allows")
		failure.Cause = "Wait state delay is too long."
		return v, failure
	}
	if rule == "" {
		return v, nil
	}
	failure := &diag.Error{Name: QueryEvaluation, Diagnostic: e.Blame(diag.SelectedType, "the value "+rule+", but is "+v.Describe())}
	switch n := v.Float64(); {
	case v.Kind() != d.kind:
		failure.Cause = wrongTypeCause(e, d.kind, v)
	case d.timestamp:
		failure.Cause = "The " + e.Field + " field cannot be parsed as an ISO-8601 extended offset date-time format string: " + written
	case !d.fraction && n != math.Trunc(n):
		failure.Cause = "The " + e.Field + " field cannot be parsed as an integer: " + written
	case n < 0 && d.max >= math.MaxInt64:
		failure.Cause = e.Field + " cannot be negative but was: " + written
	case n < 0 && e.Field == "TimeoutSeconds":
		failure.Cause = "TimeoutSeconds must be between 0 and 99999999 but was: " + written
	default:
		failure.Cause = e.Field + " " + rule + " but was: " + written
	}
	return v, failure
}

// fullTimestamp spells out what a JSONata field may leave short: capitals, and the seconds.
func fullTimestamp(text string) string {
	const minutes = len("2006-01-02T15:04")
	text = strings.ToUpper(text)
	if len(text) > minutes && text[minutes] != ':' {
		return text[:minutes] + ":00" + text[minutes:]
	}
	return text
}

func wrongTypeCause(e *Expr, wanted value.Kind, v value.Value) string {
	return jsonata.Cause(e.Raw.Text(), fieldOf(e),
		"returned an unexpected result type. Expected '"+wanted.String()+"', but was '"+v.Kind().String()+"' for value: "+v.String())
}

func (jsonataLanguage) brokenRule(domain *Domain, v *shape.Variant) string {
	sample, known := v.Constant()
	if domain.timestamp && sample.Kind() == value.KindString {
		sample = value.String(fullTimestamp(sample.Text()))
	}
	if known || !v.MayBe(shape.TypeOf(domain.kind)) {
		return domain.rule(sample)
	}
	return ""
}

func (jsonataLanguage) notItems(s *State, step *Step, found value.Value) *diag.Error {
	if step.Expr == nil {
		return &diag.Error{Name: QueryEvaluation, Cause: "Map state input must be an array but was: " + found.String(),
			Diagnostic: s.NotItems(step, found.Describe(), "")}
	}
	return &diag.Error{Name: QueryEvaluation, Cause: wrongTypeCause(step.Expr, value.KindArray, found),
		Diagnostic: s.NotItems(step, found.Describe(), "if one item matched, JSONata gives it bare; end the path with [] to keep an array")}
}
