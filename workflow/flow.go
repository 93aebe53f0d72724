package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/errname"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

var emptyObject = value.Object()

// apply evaluates a path or template field, and gives the result a description.
// An absent field passes its input on, and a null one gives {}.
func (v *visit) apply(e *asl.Expr, in data, what string) (data, error) {
	switch {
	case e == nil:
		return in, nil
	case e.Null:
		return data{emptyObject, what}, nil
	case e.Needs != "":
		return in, missingValue(v.s, e.Pointer, e.Needs)
	}
	env := v.evalEnv(in)
	var needs *string
	if e.Path == nil { // only a call can warn, or compute with a placeholder
		env.Warn, needs = v.warner(e), v.watchPlaceholders(&env)
	}
	out, err := e.Program.Eval(v.ctx, env)
	if needs != nil && *needs != "" {
		return in, missingValue(v.s, e.Pointer, *needs)
	}
	if failure, ok := errors.AsType[*eval.Error](err); ok {
		d := e.Place(failure.Diagnostic, v.definition.Unknowns)
		err := &Error{Name: failure.Name, Cause: d.Message, SpecName: failure.SpecName, State: v.s.Name, Diagnostic: d, wrapped: failure}
		if d.Code == "undefined-variable" && !v.oneState {
			err.Hints = []string{"no state on the route so far has assigned it; a state does not see its own Assign"}
		}
		if e.Path != nil {
			err.SpecName = "" // the specification's names are for templates
		}
		return in, v.blame(e, in, err)
	}
	if err == nil && v.steps > v.maxSteps { // one state may have thousands of expressions
		err = v.spend(v.s, 0)
	}
	return data{out, what}, err
}

func (v *visit) evalEnv(in data) eval.Env {
	return eval.Env{Input: in.Value, Context: v.context, Vars: v.vars, Rand: v.env.Rand, Steps: &v.steps}
}

func (v *visit) warner(e *asl.Expr) func(eval.Diagnostic) {
	r, s := v.runner, v.s
	return func(d eval.Diagnostic) {
		r.warn(s, e.Place(d, r.definition.Unknowns))
	}
}

// watchPlaceholders traces an evaluation for a placeholder's text going into a
// function whose result would then be wrong, and not merely incomplete.
func (v *visit) watchPlaceholders(env *eval.Env) *string {
	unknowns := v.definition.Unknowns
	if len(unknowns) == 0 {
		return nil
	}
	needs := new(string)
	var among [16]string         // by depth: a placeholder in the arguments so far
	var containers []value.Value // arguments that may hold one
	env.Trace = func(e eval.Event) {
		if call, ok := e.Expr.(*parser.Call); ok {
			for _, arg := range call.Args {
				if literal, ok := arg.(*parser.Literal); ok && among[e.Depth+1] == "" {
					among[e.Depth+1] = unknowns.In(value.String(literal.Text))
				}
			}
			if *needs == "" && !slices.Contains([]string{"States.Format", "States.Array", "States.JsonToString", "States.UUID"}, call.Name) {
				*needs = among[e.Depth+1]
			}
			if slices.Contains([]string{"States.ArrayContains", "States.ArrayUnique", "States.Hash"}, call.Name) {
				for _, container := range containers {
					*needs = cmp.Or(*needs, unknowns.In(value.String(container.String())))
				}
			}
			among[e.Depth+1], containers = "", containers[:0]
		}
		if e.Depth > 0 && e.Value.Len() > 0 {
			containers = append(containers, e.Value)
		}
		if among[e.Depth] == "" {
			among[e.Depth] = unknowns.In(e.Value)
		}
	}
	return needs
}

// blame adds to an error the field's text, and what its $ was. A failure on a
// placeholder is no answer, since that may stand for a value of any type.
func (v *visit) blame(e *asl.Expr, in data, err *Error) *Error {
	if unknown := v.definition.Unknowns.In(value.String(err.Message)); unknown != "" && strings.Contains(err.Message, `"`+unknown+`"`) {
		return missingValue(v.s, err.Pointer, unknown)
	}
	if err.Source == "" && e != nil && e.Raw.Kind() == value.KindString {
		err.Source = e.Raw.Text()
		err.Span = parser.Span{End: len(err.Source)}
	}
	err.Searched, err.Input = in.what, in.Value
	return err
}

// setting returns a field's literal, or the value that its path selects.
func (v *visit) setting(s *asl.Setting, in data) (value.Value, error) {
	if s.Needs != "" {
		return value.Value{}, missingValue(v.s, s.Pointer, s.Needs)
	}
	if s.Path == nil {
		return s.Literal, nil
	}
	out, err := v.apply(s.Path, in, "")
	return out.Value, err
}

// number returns a numeric setting.
func (v *visit) number(s *asl.Setting, in data, otherwise float64) (float64, error) {
	if !s.IsSet() {
		return otherwise, nil
	}
	given, err := v.setting(s, in)
	if err != nil || s.Path == nil {
		return given.Float64(), err
	}
	number, ok := asl.SelectedNumber(given)
	if !ok {
		return 0, v.badSetting(s, in, "must be a number", given)
	}
	if rule := s.Range.Check(number); rule != "" {
		return 0, v.badSetting(s, in, rule, given)
	}
	return number, nil
}

// badSetting blames a ...Path field for the value that it selects.
func (v *visit) badSetting(s *asl.Setting, in data, rule string, given value.Value) error {
	if placeholder := v.definition.Unknowns.In(given); placeholder != "" {
		return missingValue(v.s, s.Pointer, placeholder)
	}
	return v.blame(s.Path, in, fieldError(eval.Runtime, v.s, s.Pointer, "field-value", "the value "+rule+", but is "+given.Describe()))
}

// place puts a result into the state's raw input, as ResultPath says.
func (v *visit) place(e *asl.Expr, result data) (data, error) {
	switch {
	case e == nil:
		return result, nil
	case e.Null:
		return v.input, nil
	case e.Needs != "":
		return result, missingValue(v.s, e.Pointer, e.Needs)
	}
	merged, err := v.set(e, 0, v.input.Value, result.Value)
	if err == nil && merged.Depth() > v.maxDepth {
		err = limitError(v.s, fmt.Sprintf("the output nests deeper than the limit of %d", v.maxDepth))
	}
	return data{merged, "the value after ResultPath"}, err
}

// set returns target with the result at the path's steps from i on. It copies
// only the containers on the way.
func (v *visit) set(e *asl.Expr, i int, target, result value.Value) (value.Value, error) {
	if i == len(e.Path.Steps) {
		return result, nil
	}
	v.steps += target.Len() / 2
	switch step := &e.Path.Steps[i]; {
	case step.Kind == parser.KeyStep && target.Kind() == value.KindObject:
		inner, ok := target.Get(step.Key)
		if !ok {
			inner = emptyObject
		}
		inner, err := v.set(e, i+1, inner, result)
		return target.With(step.Key, inner), err
	case step.Kind == parser.IndexStep && target.Kind() == value.KindArray && 0 <= step.Index && step.Index < target.Len():
		elements := make([]value.Value, target.Len())
		for k, element := range target.Elements() {
			elements[k] = element
		}
		var err error
		elements[step.Index], err = v.set(e, i+1, elements[step.Index], result)
		return value.Array(elements...), err
	}
	where := parser.Path{Reference: true, Steps: e.Path.Steps[:i]}
	err := fieldError(errname.ReferencePathConflict, v.s, e.Pointer, "result-path",
		"the result cannot go there, because "+display.Cut(where.String(), 100)+" is "+target.Describe())
	if target.Kind() == value.KindArray && i == 0 {
		err.Hints = []string{"a Parallel or Map state without a ResultPath replaces the input with its array of results"}
	}
	err.SpecName, err.Source, err.Span = errname.ResultPathMatchFailure, e.Raw.Text(), e.Path.Steps[i].Span
	err.Cause = v.conflictCause(e, i, target)
	return value.Value{}, v.blame(e, v.input, err)
}

// conflictCause is AWS's text for a reference path that does not fit at step i.
func (v *visit) conflictCause(e *asl.Expr, i int, target value.Value) string {
	const longestCause = 32_768
	v.steps += target.Size() / 8
	what := "ReferencePath " + e.Raw.Text()
	if step := &e.Path.Steps[i]; target.Kind().IsContainer() && step.Kind == parser.KeyStep {
		what = "step " + value.String(step.Key).String()
	} else if target.Kind().IsContainer() {
		what = "step " + strconv.Itoa(step.Index)
	}
	return display.Cut("Unable to apply "+what+" to input "+target.String(), longestCause)
}
