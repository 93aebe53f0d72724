package history

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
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

	// Overruled is the first Choice state with a rule that goes another way on made-up values, where the record was followed.
	Overruled string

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
	var d *director // of the first run; a second one only explains its failure
	newDirector := func() workflow.Director {
		fresh := h.newDirector(m, o)
		d = cmp.Or(d, fresh)
		return fresh
	}
	env := workflow.Env{Input: h.Input, Start: h.Start, Mocks: o.Mocks, Rand: o.Rand}
	if o.Events != nil {
		env.Events = func(e workflow.Event) {
			e.Seconds = toMillis(e.Seconds)
			o.Events(e)
		}
	}
	execution, err := m.Direct(ctx, env, newDirector, isAboutData(h.End.Error))
	failure, failed := errors.AsType[*workflow.Error](err)
	if d.damage != nil || err != nil && !failed {
		return nil, cmp.Or(d.damage, err)
	}
	r := d.replay
	r.Execution, r.Failure = execution, failure
	r.Seconds = toMillis(r.Seconds)
	if failure == nil || r.Stop != nil && r.Stop.State != failure.State {
		r.Stop = nil
	}
	d.compareEnd()
	return r, nil
}
