package history

import (
	"errors"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
	"github.com/sfnx/sfnx/workflow/internal/stencil"
	"github.com/sfnx/sfnx/workflow/load"
)

// A director steers one run along the record.
type director struct {
	matcher
	replay *Replay
	mocks  *workflow.Mocks
	cutter *stencil.Cutter

	deadline   float64         // see [deadlineOf]
	horizon    float64         // the latest time until which a lane has gone to sleep
	madeUpFail *workflow.Error // the latest failure of a Fail state whose cause is made up
	damage     error           // the first payload that is not JSON
	text       []byte          // a buffer for comparisons
	reader     value.Reader    // likewise
}

func (h *History) newDirector(m *load.Machine, o Options) *director {
	r := &Replay{History: h, machine: m, mocks: o.Mocks, facts: newFacts(h, o.Context), outdated: map[*attempt]bool{}, mocked: map[string]bool{}}
	return &director{matcher: newMatcher(h), replay: r, mocks: o.Mocks, cutter: stencil.NewCutter(m.Model()), deadline: deadlineOf(h, m.Model())}
}

// Enter finds the state's record, and waits for its time.
func (d *director) Enter(s workflow.Scene) error {
	l := d.enter(s)
	if !l.begun {
		d.compareStart(l)
	}
	var err error
	if l.visit != nil {
		err = d.arrive(s, l, l.visit.entered)
	} else if l.atCut {
		err = d.passCut(s, l)
	}
	if err == nil && !l.begun && l.outer != nil {
		err = d.takeInput(s, l)
	}
	if err == nil && l.visit != nil {
		d.replay.Matched++
		d.compareResource(l)
	}
	return err
}

// Take takes a step with what the record says of it.
func (d *director) Take(s workflow.Scene, step *asl.Step) (data value.Value, err error) {
	l := d.lanes[s.Branch()]
	if l.state.ReadsContext && !isChild(s) {
		s.Env().Context = d.replay.facts.over(s.Env().Context)
	}
	switch step.Op {
	case asl.Call:
		data, err = d.call(s, l, step)
	case asl.Fork, asl.Iterate:
		data, err = d.branch(s, l, step)
	case asl.Choose:
		err = d.choose(s, l, step)
	case asl.Throw:
		err = d.throw(s, l, step)
	case asl.GetItems:
		data, err = d.getItems(s, l, step)
	case asl.SelectItems:
		data, err = d.selectItems(s, l, step)
	case asl.Evaluate, asl.Assign:
		data, err = d.evaluate(s, l, step)
	default:
		data, err = s.Take(step)
	}
	if failure, ok := errors.AsType[*workflow.Error](err); ok {
		l.knownCause = failure.Message == "" && failure != d.madeUpFail
	} else if err == nil && step.To == asl.Output && l.visit != nil && l.visit.exited != nil {
		err = d.arrive(s, l, l.visit.exited)
	}
	if d.damage != nil {
		return data, d.damage
	}
	return data, err
}

func isChild(s workflow.Scene) bool { return s.Branch() != nil && s.Branch().Child }

// Leave compares the end of a state with the record.
func (d *director) Leave(s workflow.Scene, failure *workflow.Error) {
	l := d.lanes[s.Branch()]
	if failure != nil && failure.State == l.state.Name {
		d.stopAt(s)
	}
	// A run counts all of a task's events at its start, so it may meet the quota a few states early.
	isFull := failure != nil && d.history.End.isAtQuota() && isQuota(failure.Name, failure.Cause)
	if l.visit != nil && !isFull && (failure == nil || !failure.NoAnswer()) {
		d.compareExit(s, l, failure)
	}
	d.replay.interrupted = d.replay.interrupted || failure != nil && l.outer != nil
	d.leave(s, failure)
}

// stopAt notes the state in which the run may be about to end.
func (d *director) stopAt(s workflow.Scene) {
	l, env := d.lanes[s.Branch()], s.Env()
	stop := &Stop{State: l.state.Name, Input: env.Data[asl.Input], Context: s.Context(), Vars: env.Vars, Mocks: value.Object()}
	if !isChild(s) {
		stop.Context = d.replay.facts.over(stop.Context)
	}
	var outcomes []value.Value
	for i := 0; l.state.Type == asl.Task && l.visit.attempt(i) != nil && l.visit.attempt(i).ended != nil; i++ {
		if outcome, err := l.visit.attempt(i).outcome(); err == nil {
			outcomes = append(outcomes, outcome)
		}
	}
	if outcomes != nil {
		stop.Mocks = stop.Mocks.With(stop.State, value.Array(rerun.Shortest(outcomes)...))
	}
	d.replay.Stop = stop
}

// data returns the payload of an event. One that is not JSON ends the replay.
func (d *director) data(e *event, text string) value.Value {
	v, err := e.parse(text)
	if d.damage == nil {
		d.damage = err
	}
	return v
}
