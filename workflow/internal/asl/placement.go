package asl

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A placement is the program of a ResultPath. It puts a result into the state's input.
type placement struct {
	*Expr
	path      *parser.Path // nil if the field is null, which drops the result
	result    Stage
	mostDepth int
}

// describeResultPath completes the step of a ResultPath, which searches the state's
// input and not the result.
func (f *fields) describeResultPath(step *Step) {
	step.Replaces = []Stage{Input}
	step.DiscardsInput = step.Expr == nil
	if step.Expr != nil {
		step.Expr.From, step.Expr.Searched = Input, f.words[Input]
		if p, ok := step.Expr.program.(*placement); ok {
			p.result = step.From
			step.DiscardsInput = p.path != nil && len(p.path.Steps) == 0
			if p.path == nil {
				step.Replaces = []Stage{step.From}
			}
			if p.path == nil && step.To != Output {
				step.Gives = f.words[Input]
			}
		}
	}
	if step.DiscardsInput && step.From == ErrorOutput {
		step.ToKeepInput = `to keep the input, give that catcher a ResultPath such as "$.error"`
	} else if step.DiscardsInput {
		step.ToKeepInput = "to keep the input, give state " + wording.Quote(f.state.Name) + ` a ResultPath such as "$.result"`
	}
}

func (p *placement) eval(env *Env) (value.Value, error) {
	if p.path == nil {
		return env.Data[Input], nil
	}
	merged, err := p.put(env, 0, env.Data[Input])
	if err == nil && merged.Depth() > p.mostDepth {
		message := fmt.Sprintf("the output nests deeper than the limit of %d", p.mostDepth)
		err = &diag.Error{Name: eval.LimitExceeded, Diagnostic: diag.New(diag.Unchecked, diag.Limit, message).At(p.Pointer), Err: value.ErrLimit}
	}
	return merged, err
}

// put returns target with the result at the path's steps from i on. It copies only
// the containers on the way.
func (p *placement) put(env *Env, i int, target value.Value) (value.Value, error) {
	if i == len(p.path.Steps) {
		return env.Data[p.result], nil
	}
	*env.Steps += target.Len() / 2
	step := plainStep(p.path.Steps[i])
	inner, ok := child(target, step)
	if isLastKey := target.Kind() == value.KindObject && i == len(p.path.Steps)-1; !ok && !isLastKey {
		if unknown := target.RequireStructure(); unknown != nil {
			return target, p.undecided(unknown)
		}
	}
	if !ok && (step.IsIndex || target.Kind() != value.KindObject) {
		return target, p.conflict(env, i, target)
	}
	if !ok {
		inner = value.Object()
	}
	inner, err := p.put(env, i+1, inner)
	if !step.IsIndex {
		return target.With(step.Key, inner), err
	}
	elements := make([]value.Value, target.Len())
	for k, element := range target.Elements() {
		elements[k] = element
	}
	elements[step.Index] = inner
	return value.Array(elements...), err
}

// child returns what one key or index leads to.
func child(v value.Value, step shape.Step) (value.Value, bool) {
	if step.IsIndex {
		return v.Index(step.Index), v.Kind() == value.KindArray && 0 <= step.Index && step.Index < v.Len()
	}
	return v.Get(step.Key)
}

// blameStep words the failure of step i, which meets something that it does not fit.
func (p *placement) blameStep(i int, found, hint string) diag.Diagnostic {
	d := p.Blame(diag.ResultPath, "the result cannot go there, because "+prefix(p.path, i)+" is "+found, hint)
	d.Span = p.path.Steps[i].Span
	return d
}

func (p *placement) conflict(env *Env, i int, target value.Value) error {
	hint := ""
	if target.Kind() == value.KindArray && i == 0 {
		hint = "a Parallel or Map state without a ResultPath replaces the input with its array of results"
	}
	failure := &diag.Error{SpecName: ResultPathMatchFailure, Diagnostic: p.blameStep(i, target.Describe(), hint)}
	nameConflict(failure, env, p.Expr, plainStep(p.path.Steps[i]), target)
	return failure
}

// An UnknownCause is wrapped by an error whose Cause quotes a placeholder.
type UnknownCause struct{ Cause value.Value }

func (UnknownCause) Error() string { return "the cause holds a placeholder" }

// nameConflict gives a failure AWS's name and text for a reference path with a step that does not fit.
func nameConflict(failure *diag.Error, env *Env, e *Expr, step shape.Step, target value.Value) {
	const longestCause = 32_768
	*env.Steps += target.Size() / 8
	what := "ReferencePath " + e.Raw.Text()
	if target.Kind().IsContainer() && step.IsIndex {
		what = "step " + strconv.Itoa(step.Index)
	} else if target.Kind().IsContainer() {
		what = "step " + value.String(step.Key).String()
	}
	failure.Name = ReferencePathConflict
	failure.Cause = display.Cut("Unable to apply "+what+" to input "+target.String(), longestCause)
	if !target.IsKnown() {
		failure.Err = UnknownCause{execution.Text(failure.Cause, target)}
	}
}

func (p *placement) infer(shapes *Shapes) shape.Shape {
	if p.path == nil {
		return shapes.Data[Input]
	}
	merged, misses := shapes.Put(shapes.Data[Input], stepsOf(p.path), shapes.Data[p.result], shapes.MadeBy("the value after ResultPath"))
	if len(misses) > 0 {
		recorded := shape.String | shape.Array | shape.Object // the types on which AWS is known to fail
		if p.result != ErrorOutput {
			recorded |= shape.Number
		}
		unrecorded := func(m shape.Miss) bool { return !m.At.MayBe(recorded) }
		shapes.Report(Fault{Code: diag.ResultPath, Always: merged == nil, Inferred: slices.ContainsFunc(misses, unrecorded), Describe: func() diag.Diagnostic {
			return p.blameStep(misses[0].Step, misses[0].At.Describe(), misses[0].At.Origin.Fix)
		}})
	}
	return merged
}
