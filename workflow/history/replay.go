package history

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
	"github.com/sfnx/sfnx/workflow/internal/stencil"
	"github.com/sfnx/sfnx/workflow/load"
)

// Options adjusts a replay. Its zero value is ready to use.
type Options struct {
	// Context gives fields of $$ that the history lacks, such as Execution.Id. What is made
	// from them is then compared, and no longer taken from the record.
	Context value.Value

	// Mocks answers the calls that have no recorded outcome. With them, a replay also goes
	// on past the end of a history that is cut off or aborted.
	Mocks *workflow.Mocks

	Rand   rand.Source          // for what the record lacks; nil means unpredictable
	Events func(workflow.Event) // as in a workflow.Env
}

// A Replay is the account of a run on a history.
type Replay struct {
	History *History
	*workflow.Execution
	Failure *workflow.Error // nil if the run succeeded
	Stop    *Stop           // where it failed, if that was in a state

	Differences []Difference // in order, at most [MaxDifferences]
	Omitted     int          // those past that limit
	Matched     int          // the visits to states that were compared with the record
	Mocked      int          // the calls that mocks answered

	// Presumed is the first state whose call has changed, and was still given the error that ended the recorded one.
	Presumed string

	// Excused is the first state with a field that fails on made-up values, whose recorded value was taken instead.
	Excused string

	machine *load.Machine
	mocks   *workflow.Mocks
	facts   facts

	outdated    map[*attempt]bool // those whose outcomes an edit has put in doubt, and left to the mocks
	mocked      map[string]bool   // the states whose calls mocks answered
	interrupted bool              // a branch or an iteration failed
}

// Err returns the run's failure as an error, which is nil if it succeeded.
func (r *Replay) Err() error {
	if r.Failure == nil {
		return nil
	}
	return r.Failure
}

// IsMocked reports whether mocks answered any call of a state.
func (r *Replay) IsMocked(state string) bool { return r.mocked[state] }

// A Stop is a state as it was entered.
type Stop struct {
	State                string
	Input, Context, Vars value.Value
	Mocks                value.Value // an object, with its recorded outcomes if it is a task
}

// Isolate returns what the failed state needs to fail by itself, as [load.Machine.Isolate] does for a run.
func (r *Replay) Isolate(ctx context.Context) *load.Isolated {
	stop := r.Stop
	if stop == nil || r.Failure.NoAnswer() {
		return nil
	}
	given := load.Isolated{State: stop.State, Input: stop.Input, Vars: stop.Vars, Context: stop.Context, Mocks: stop.Mocks}
	return r.machine.IsolateVisit(ctx, given, r.History.Start, r.Failure)
}

// Replay runs a machine on the history. A failure of the run is part of the account. The
// error is a [*DataError], or ctx's.
func (h *History) Replay(ctx context.Context, m *load.Machine, o Options) (*Replay, error) {
	r := &Replay{History: h, machine: m, mocks: o.Mocks, facts: newFacts(h, o.Context), outdated: map[*attempt]bool{}, mocked: map[string]bool{}}
	d := &director{matcher: newMatcher(h), replay: r, mocks: o.Mocks, cutter: stencil.NewCutter(m.Model()), deadline: deadlineOf(h, m.Model())}
	env := workflow.Env{Input: h.Input, Start: h.Start, Mocks: o.Mocks, Rand: o.Rand}
	if o.Events != nil {
		env.Events = func(e workflow.Event) {
			e.Seconds = toMillis(e.Seconds)
			o.Events(e)
		}
	}
	execution, err := m.Direct(ctx, env, d)
	failure, failed := errors.AsType[*workflow.Error](err)
	if d.damage != nil || err != nil && !failed {
		return nil, cmp.Or(d.damage, err)
	}
	r.Execution, r.Failure = execution, failure
	r.Seconds = toMillis(r.Seconds)
	if failure == nil || r.Stop != nil && r.Stop.State != failure.State {
		r.Stop = nil
	}
	d.compareEnd()
	return r, nil
}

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
