package check

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// This file takes a state's steps on shapes, as package workflow takes them on values.

// visit works out what a state hands on by each of its exits.
func (a *analysis) visit(s *asl.State, f *facts) {
	entry := asl.Shapes{Joiner: &a.Joiner, State: s, Uses: a.uses, Report: func(fault asl.Fault) { f.faults = append(f.faults, fault) }}
	entry.Data[asl.Input], entry.Vars = f.input, f.vars
	if s.Unknown != nil { // a deployment may give it any fields
		entry.Data[asl.Input], entry.Context = shape.Unknown(), shape.Unknown()
	} else if s.ReadsContext {
		entry.Context = a.context(s, false)
	}
	if s.Type == "" {
		return // its scope is open, so every state is entered with anything
	}
	worked := entry
	a.take(&worked, s.Steps)
	for _, setting := range s.Settings {
		setting.Infer(&worked)
	}
	switch {
	case s.Type == asl.Fail, s.Type == asl.Parallel && worked.Data[asl.Result] == nil: // it never succeeds
	case s.Type == asl.Choice:
		a.choose(&worked)
	default:
		a.leave(worked, &s.Exit)
	}
	for i := range s.Catch {
		from := entry.MadeBy("the error from a catcher")
		text := shape.OfTypes(shape.String|shape.Null, from)
		entry.Data[asl.ErrorOutput] = shape.NewObject([]shape.Field{{Key: "Error", Shape: text}, {Key: "Cause", Shape: text}}, true, from)
		a.leave(entry, &s.Catch[i].Exit)
	}
}

// leave takes an exit's steps, and hands the output to the next state or to the scope's end.
func (a *analysis) leave(in asl.Shapes, exit *asl.Exit) {
	s := in.State
	vars := a.take(&in, exit.Steps)
	if s.Unknown != nil || s.Garbled || exit.Next.Unknown != nil { // a deployment or a correction may add a ResultPath or an Assign
		in.Data[asl.Output], vars = shape.Unknown(), shape.Unknown()
	}
	a.arrive(exit.Next.State, in.Data[asl.Output], vars)
	if s.End && exit == &s.Exit {
		scope := a.scopes[s.Scope]
		scope.output = a.Join(scope.output, in.Data[asl.Output])
	}
}

// take fills in the stages of some steps, and returns the variables for the next state.
func (a *analysis) take(in *asl.Shapes, steps []asl.Step) (vars shape.Shape) {
	vars = in.Vars
	for i := range steps {
		step := &steps[i]
		data := in.Data[step.From]
		if step.Expr != nil && step.Shared { // choose judges it once for all exits
			data = step.Expr.Infer(quiet(in))
		} else if step.Expr != nil && step.Op != asl.SelectItems && (step.Op != asl.GetItems || in.State.Map.Reader == nil) {
			data = step.Expr.Infer(in)
		}
		switch step.Op {
		case asl.Evaluate:
			if step.ToKeepInput != "" && !data.Equal(in.Data[asl.Input]) {
				data = data.From(func(o *shape.Origin) { o.Fix = step.ToKeepInput })
			}
		case asl.Assign:
			vars = a.Merge(vars, data)
		case asl.Call:
			data = in.Result(a.samples.results[in.State.Name])
		case asl.Fork:
			data = a.fork(in, data)
		case asl.GetItems:
			data = a.getItems(in, step, data)
		case asl.SelectItems:
			data = a.selectItems(*in, step.Expr)
		case asl.Batch:
			data = a.batch(in, data)
		case asl.Iterate:
			data = a.iterate(in)
		case asl.StartMap, asl.Choose, asl.Sleep, asl.Throw: // these give no data
		}
		if step.To != asl.Input {
			in.Data[step.To] = data
		}
		a.Work += len(data)
	}
	return vars
}

// choose sends down each exit only the shapes on which it can be taken, so that a test
// such as IsPresent guards the states behind it.
func (a *analysis) choose(in *asl.Shapes) {
	s, rest := in.State, in
	var leaving *asl.Shapes
	for i := 0; i < len(s.Choices) && rest != nil; i++ {
		var matching *asl.Shapes
		matching, rest = s.Choices[i].Condition.Split(rest)
		if matching != nil {
			a.leave(*matching, &s.Choices[i].Exit)
			leaving = asl.Union(leaving, matching)
		}
	}
	switch {
	case rest == nil:
	case s.HasDefault():
		a.leave(*rest, &s.Exit)
		leaving = asl.Union(leaving, rest)
	case len(s.Choices) > 0 && s.Unknown == nil && (leaving == nil || matchesNoRule(quiet(rest))):
		in.Report(asl.Fault{Code: diag.NoChoice, Always: leaving == nil, Describe: s.NoChoice})
	}
	for _, step := range s.Exit.Steps {
		if step.Shared && step.Expr != nil && leaving != nil {
			step.Expr.Infer(leaving)
		}
	}
}

// quiet returns a copy of the shapes that reports nothing.
func quiet(in *asl.Shapes) *asl.Shapes {
	out := *in
	out.Report = func(asl.Fault) {}
	return &out
}

// matchesNoRule reports whether one of the variants that reach a Choice state's rules surely matches none.
func matchesNoRule(in *asl.Shapes) bool {
	from := in.State.Steps[len(in.State.Steps)-1].From
	return slices.ContainsFunc(in.Data[from], func(v *shape.Variant) bool {
		in.Data[from] = shape.Shape{v}
		return !slices.ContainsFunc(in.State.Choices, func(rule asl.ChoiceRule) bool {
			matching, _ := rule.Condition.Split(in)
			return matching != nil
		})
	})
}

// fork returns the result of a Parallel state, or nil if one of its branches never succeeds.
func (a *analysis) fork(in *asl.Shapes, input shape.Shape) shape.Shape {
	outputs := make([]shape.Shape, len(in.State.Branches))
	for i, branch := range in.State.Branches {
		outputs[i] = a.enter(branch, input, in.Vars)
	}
	if slices.ContainsFunc(outputs, func(output shape.Shape) bool { return output == nil }) {
		return nil
	}
	from := in.MadeBy("the array of the branches' results")
	if in.State.Unknown != nil {
		return shape.ArrayOf(nil, from)
	}
	return shape.NewArray(outputs, from)
}

// getItems returns the part of a Map state's items that it can iterate.
func (a *analysis) getItems(in *asl.Shapes, step *asl.Step, items shape.Shape) shape.Shape {
	s := in.State
	if s.Unknown != nil {
		return shape.Unknown()
	}
	if s.Map.Reader != nil {
		from := in.MadeBy("the sample items")
		return shape.Expect(shape.Outline{Of: from.What, Sample: a.samples.results[s.Name+asl.ReaderSuffix]}, from)
	}
	return in.Judge(items, diag.Items, func(v *shape.Variant) bool { return !v.MayBe(s.Map.Iterates()) }, func(v *shape.Variant) diag.Diagnostic {
		return s.NotItems(step, v.Describe(), v.Origin.Fix)
	}).OrUnknown()
}

func (a *analysis) selectItems(in asl.Shapes, selector *asl.Expr) shape.Shape {
	if selector == nil {
		return shape.ArrayOf(a.Elements(in.Data[asl.AfterItemsPath]), shape.Origin{})
	}
	if in.State.Unknown == nil {
		item := a.Elements(in.Data[asl.AfterItemsPath]).OrUnknown()
		in.Context, _ = a.Put(a.context(in.State, true), []shape.Step{{Key: "Map"}, {Key: "Item"}, {Key: "Value"}}, item, shape.Origin{})
	}
	return shape.ArrayOf(selector.Infer(&in), shape.Origin{})
}

func (a *analysis) batch(in *asl.Shapes, items shape.Shape) shape.Shape {
	from := in.MadeBy("a batch from ItemBatcher")
	fields := []shape.Field{{Key: "Items", Shape: shape.ArrayOf(a.Elements(items), from)}}
	if shared := in.State.Map.Batcher.Input; shared != nil {
		fields = append(fields, shape.Field{Key: "BatchInput", Shape: shared.Infer(in)})
	}
	return shape.ArrayOf(shape.NewObject(fields, true, from), from)
}

func (a *analysis) iterate(in *asl.Shapes) shape.Shape {
	s, m := in.State, in.State.Map
	item := a.Elements(in.Data[asl.AfterItemSelector])
	if m.Batcher != nil {
		item = a.Elements(in.Data[asl.AfterItemBatcher])
	}
	if s.Unknown != nil {
		item = shape.Unknown()
	}
	var each shape.Shape
	for _, processor := range s.Branches {
		each = a.enter(processor, item, in.Vars)
	}
	if m.Writer != nil || s.Unknown != nil {
		return shape.Unknown()
	}
	if m.ToleratedCount != nil || m.ToleratedPercent != nil {
		each = nil
	}
	return shape.ArrayOf(each, in.MadeBy("the array of the iterations' results"))
}
