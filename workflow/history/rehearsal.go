package history

import (
	"context"
	"math"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// rehearse gives a script its mocks. It runs the machine as a case would, with the recorded
// outcomes, and notes them in the order in which they are asked for.
func (r *Replay) rehearse(ctx context.Context, script *Script, scrub *scrubber, timed bool) error {
	d := &rehearsal{matcher: newMatcher(r.History), replay: r, scrub: scrub, timed: timed, calls: map[string][]*call{}}
	_, err := r.machine.Machine.Run(ctx, workflow.Env{Input: script.Input, Context: script.Context, Mocks: r.mocks,
		Rand: execution.Seeded(script.Seed), Director: d})
	if err != nil && workflow.Errors(err) == nil {
		return err
	}
	var mocks []value.Member
	for _, name := range d.names {
		outcomes := mockOf(d.calls[name])
		script.Outcomes += len(outcomes)
		mock := outcomes[0]
		if len(outcomes) > 1 {
			mock = value.Array(outcomes...)
		}
		mocks = append(mocks, value.Member{Key: name, Value: mock})
	}
	script.Mocks = value.Object(mocks...)
	return nil
}

// A rehearsal is the director of such a run.
type rehearsal struct {
	matcher
	replay *Replay
	scrub  *scrubber
	timed  bool     // each outcome has its recorded duration
	names  []string // of the mocks, in the order of their first calls
	calls  map[string][]*call
}

func (d *rehearsal) Enter(s workflow.Scene) error {
	d.enter(s)
	return nil
}

func (d *rehearsal) Leave(s workflow.Scene, failure *workflow.Error) { d.leave(s, failure) }

func (d *rehearsal) Pause(s workflow.Scene, seconds, _ float64) error { return s.Sleep(seconds) }

func (d *rehearsal) Take(s workflow.Scene, step *asl.Step) (value.Value, error) {
	l, mocks := d.lanes[s.Branch()], d.replay.mocks
	name, a := l.state.Name, l.visit.attempt(l.attempts)
	switch {
	case step.Op == asl.GetItems && l.state.Map.Reader != nil && l.ranChildren(a):
		return s.Answer(step, noItems()) // the state has a mock, so its reader needs none
	case step.Op == asl.GetItems && l.state.Map.Reader != nil && mocks.Has(name+asl.ReaderSuffix):
		name += asl.ReaderSuffix
	case step.Op != asl.Call && step.Op != asl.Fork && step.Op != asl.Iterate:
		return s.Take(step)
	default:
		l.nextAttempt()
		if step.Op != asl.Call && !l.ranChildren(a) && !mocks.Has(name) {
			return s.Take(step)
		}
	}
	c := &call{input: s.Env().Data[step.From], inIteration: isInMap(l)}
	if d.calls[name] == nil {
		d.names = append(d.names, name)
	}
	d.calls[name] = append(d.calls[name], c)
	isRecorded := a != nil && a.ended != nil && !d.replay.outdated[a]
	if step.Op == asl.Call && (isRecorded || !d.replay.mocked[name]) || step.Op != asl.Call && !mocks.Has(name) {
		var err error
		if c.outcome, err = d.outcome(a, isRecorded); err != nil {
			return value.Value{}, err
		}
		return s.Answer(step, c.outcome)
	}
	// The user's mocks answer it.
	result, err := s.Take(step)
	if failures := workflow.Errors(err); len(failures) > 0 {
		c.outcome = throwing(failures[0].Name, failures[0].Cause)
	} else if err == nil {
		c.outcome = value.Object().With("Return", result)
	}
	return result, err
}

// outcome returns the mock for an attempt. A call that was stopped gets one that takes longer than the whole run.
func (d *rehearsal) outcome(a *attempt, isRecorded bool) (value.Value, error) {
	r := d.replay
	if !isRecorded {
		never := throwing("sfnx.NotRecorded", "the execution stopped this call before it had an outcome")
		return never.With("Seconds", value.Float(math.Ceil(r.Seconds)+slack)), nil
	}
	outcome, err := a.outcome()
	if a.distributed && a.succeeded() {
		outcome = noItems()
		if result, ok := r.facts.children[a]; ok {
			outcome = outcome.With("Return", result)
		}
	}
	if d.timed || a.ended.verb == timedOut {
		outcome = outcome.With("Seconds", value.Float(toMillis(a.seconds())))
	}
	return d.scrub.value(outcome), err
}

func throwing(name, cause string) value.Value {
	return value.Object().With("Throw", value.Object().With("Error", nameOrNull(name)).With("Cause", nameOrNull(cause)))
}

func isInMap(l *lane) bool {
	return l.outer != nil && (l.outer.state.Type == asl.Map || isInMap(l.outer))
}
