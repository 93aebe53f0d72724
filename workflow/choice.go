package workflow

import (
	"cmp"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/errname"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// choose sets the next state, and returns the Assign that goes with it.
func (v *visit) choose(in data) (*asl.Expr, error) {
	for i := range v.s.Choices {
		rule := &v.s.Choices[i]
		if holds, err := v.holds(&rule.Rule, in); err != nil || holds {
			if holds {
				v.step.Rule, v.next = i, &rule.Next
			}
			return rule.Assign, err
		}
	}
	if v.s.Next.Pointer == "" {
		err := fieldError(eval.Runtime, v.s, v.s.Pointer+"/Choices", "no-choice", "no rule matched, and the state has no Default")
		err.SpecName = errname.NoChoiceMatched
		return nil, v.blame(nil, in, err)
	}
	return v.s.Assign, nil
}

// holds evaluates a rule. And and Or stop early, so IsPresent can guard a test.
func (v *visit) holds(r *asl.Rule, in data) (bool, error) {
	if r.Needs != "" {
		return false, missingValue(v.s, v.s.Pointer+"/Choices", r.Needs)
	}
	switch r.Operator {
	case "Not":
		holds, err := v.holds(&r.Rules[0], in)
		return !holds && err == nil, err
	case "And", "Or":
		for i := range r.Rules {
			if holds, err := v.holds(&r.Rules[i], in); err != nil || holds == (r.Operator == "Or") {
				return holds, err
			}
		}
		return r.Operator == "And", nil
	}
	return v.compare(r, in)
}

func (v *visit) compare(r *asl.Rule, in data) (bool, error) {
	operand, err := v.setting(&r.Operand, in)
	if r.Operator == "IsPresent" && err == nil && r.Variable.Needs == "" {
		present, err := r.Variable.Program.Has(v.ctx, v.evalEnv(in))
		return present == operand.Bool(), cmp.Or(err, v.spend(v.s, 2))
	}
	subject, subjectErr := v.present(r.Variable, in)
	if subjectErr == nil && err == nil && r.Operand.Path != nil {
		operand, err = v.present(r.Operand.Path, in)
	}
	if err = cmp.Or(subjectErr, err); err != nil {
		return false, err
	}
	unknowns := v.definition.Unknowns
	if placeholder := cmp.Or(unknowns.In(subject), unknowns.In(operand)); placeholder != "" {
		return false, missingValue(v.s, r.Variable.Pointer, placeholder)
	}
	v.steps += 2
	if subject.Kind() == value.KindString {
		v.steps += (subject.Size() + operand.Size()) / 16
	}
	if subject.Kind() != operand.Kind() {
		v.warnOfQuotes(r, subject, operand)
	}
	holds, err := r.Compare(subject, operand)
	if err != nil {
		return false, fieldError(eval.Runtime, v.s, r.Operand.Pointer, "field-value", err.Error())
	}
	return holds, nil
}

// warnOfQuotes notices a comparison such as that of "5" with 5, which is false
// only because one side is a string.
func (v *visit) warnOfQuotes(r *asl.Rule, subject, operand value.Value) {
	text, other := subject, operand
	if other.Kind() == value.KindString {
		text, other = other, text
	}
	if strings.HasPrefix(r.Operator, "Is") || text.Kind() != value.KindString || text.Size() > 32 || other.Kind() == value.KindNull || other.Kind().IsContainer() {
		return
	}
	if parsed, err := (value.Limits{}).ParseString(text.Text()); err == nil && parsed.Kind() == other.Kind() {
		v.warn(v.s, eval.Diagnostic{Site: eval.Site{Pointer: r.Operand.Pointer}, Code: "choice-type",
			Message: r.Operand.Field + " compares " + subject.Describe() + " with " + operand.Describe() + ", and values of different types never match",
			Hints:   []string{"States.StringToJson turns a string into a number or a boolean, and States.Format does the reverse"}})
	}
}

// present evaluates a path that must select something. Unlike in a template, an
// index outside its array is missing and not null.
func (v *visit) present(e *asl.Expr, in data) (value.Value, error) {
	const guard = "only IsPresent tolerates a missing value; put it first in an And"
	out, err := v.apply(e, in, "")
	if failures := Errors(err); len(failures) > 0 && failures[0].Code == "missing-path" {
		failures[0].Hints = append(failures[0].Hints, guard)
	}
	if err != nil || out.Kind() != value.KindNull {
		return out.Value, err
	}
	if e.Path.Root == parser.Input && len(e.Path.Steps) == 0 {
		return out.Value, v.blame(e, in, fieldError(eval.Runtime, v.s, e.Pointer, "missing-path", "a Choice rule cannot read $ when the input is null"))
	}
	if has, err := e.Program.Has(v.ctx, v.evalEnv(in)); has || err != nil {
		return out.Value, err
	}
	return out.Value, v.blame(e, in, fieldError(eval.Runtime, v.s, e.Pointer, "missing-path", "the index is outside its array", guard))
}
