package history

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/stencil"
)

// branch runs the branches or the iterations of one attempt.
func (d *director) branch(s workflow.Scene, l *lane, step *asl.Step) (value.Value, error) {
	a := l.nextAttempt()
	var err error
	if a != nil {
		err = d.arrive(s, l, a.scheduled)
	}
	if err == nil && l.visit.isCutShort() && (a == nil || l.isDistributed() && a.ended == nil) {
		err = d.passCut(s, l)
	}
	switch {
	case err != nil:
		return value.Value{}, err
	case d.hasChildren(l, a):
		return d.children(s, l, step, a)
	case a != nil && a.succeeded() && a.scopes != nil && !a.distributed:
		d.compareCount(l, a, s.Env().Data[asl.AfterItemSelector])
	}
	return s.Take(step)
}

func (l *lane) isDistributed() bool { return l.state.Map != nil && l.state.Map.Distributed }

// hasChildren reports whether an attempt is a distributed Map's, whose end is taken from the record.
func (d *director) hasChildren(l *lane, a *attempt) bool {
	return l.ranChildren(a) && !d.mocks.Has(l.state.Name)
}

func (l *lane) ranChildren(a *attempt) bool {
	return l.state.Type == asl.Map && a != nil && a.distributed && a.ended != nil
}

// children ends a distributed Map as recorded. The history lacks even its result, so that is one hole.
func (d *director) children(s workflow.Scene, l *lane, step *asl.Step, a *attempt) (value.Value, error) {
	outcome, err := a.outcome()
	if a.succeeded() {
		outcome = value.Object().With("Return", childrenHole.Value())
		l.setStencil(asl.Result, childrenHole.Value())
		l.excused = unanswered(l, workflow.MissingMock, "the history does not hold the result of this distributed Map",
			"add {"+value.String(l.state.Name).String()+`: {"Return": […]}} to the mocks`)
	}
	if err = cmp.Or(err, d.reach(s, l, a.ended, a.ended.at-l.reached)); err != nil {
		return value.Value{}, err
	}
	return s.Answer(step, outcome)
}

// noItems is the outcome of an ItemReader whose items do not matter.
func noItems() value.Value { return value.Object().With("Return", value.Array()) }

// getItems gives a Map state its items. If even their number is made up, the recorded one stands.
func (d *director) getItems(s workflow.Scene, l *lane, step *asl.Step) (value.Value, error) {
	a := l.visit.attempt(l.attempts)
	if l.state.Map.Reader != nil {
		if d.hasChildren(l, a) {
			return s.Answer(step, noItems())
		} else if l.visit.isCutShort() {
			if err := d.passCut(s, l); err != nil {
				return value.Value{}, err
			}
		}
		return s.Take(step)
	}
	items, err := d.evaluate(s, l, step)
	holed, varies := l.stencils[step.To]
	if err != nil || !varies || holed.Kind().IsContainer() {
		return items, err
	}
	if a == nil || a.distributed {
		delete(l.stencils, step.To)
		if !items.Kind().IsContainer() {
			return items, l.excused
		}
		return items, nil
	}
	holes := slices.Repeat([]value.Value{stencil.Any.Value()}, min(max(a.scheduled.Items, 0), workflow.MaxPayloadBytes))
	l.setStencil(step.To, value.Array(holes...))
	if items.Kind() == value.KindArray && items.Len() > 0 {
		for i := range holes {
			holes[i] = items.Index(i % items.Len())
		}
	}
	return value.Array(holes...), nil
}

// selectItems applies a Map's ItemSelector, and cuts the stencil of each iteration's input.
func (d *director) selectItems(s workflow.Scene, l *lane, step *asl.Step) (value.Value, error) {
	own, err := s.Take(step)
	if l.visit == nil {
		return own, err
	}
	items, varies := l.stencils[asl.AfterItemsPath]
	if !varies {
		items = s.Env().Data[asl.AfterItemsPath]
	}
	holed := items
	if e := step.Expr; e != nil {
		scene := d.scene(s, l, e, e.From)
		varies = varies || d.cutter.Varies(e, scene)
		if varies {
			inputs, context := make([]value.Value, items.Len()), scene.Context
			for i := range inputs {
				item := value.Object().With("Index", value.Int(int64(i))).With("Value", items.Index(i))
				scene.Context = execution.Set(context, item, "Map", "Item")
				var ok bool
				if inputs[i], ok = d.cutter.Cut(e, scene); !ok {
					inputs[i] = own.Index(i)
				}
			}
			holed = value.Array(inputs...)
		}
	}
	if !varies && err == nil && !own.IsKnown() {
		holed, varies = own, true
	}
	if !varies {
		delete(l.stencils, step.To)
		return own, err
	}
	holed = stencil.OfUnknowns(holed)
	l.setStencil(step.To, holed)
	return d.settleFailure(s, l, step, own, holed, err)
}

// takeInput compares the input of a branch or an iteration with the record, which also gives
// it its made-up parts.
func (d *director) takeInput(s workflow.Scene, l *lane) (err error) {
	outer, input := l.outer, &s.Env().Data[asl.Input]
	var first *event
	if l.scope != nil && l.scope.first != nil && outer.visit != nil {
		first = l.scope.first[0].entered // every branch has the same input
	}
	holed, varies := outer.stencils[asl.AfterItemSelector]
	if varies {
		holed = holed.Index(s.Branch().Index)
	} else if outer.state.Type == asl.Parallel {
		holed, varies = outer.stencils[outer.state.Steps[len(outer.state.Steps)-1].From]
	}
	if varies && !outer.isDistributed() {
		var recorded *value.Value
		if first != nil {
			recorded = new(d.data(first, first.Input))
		}
		*input, err = d.fill(outer, holed, *input, recorded)
	}
	if first != nil && err == nil && (outer.state.Type == asl.Map || s.Branch().Index == 0) {
		d.compare(outer, InnerInput, first, *input)
	}
	return err
}
