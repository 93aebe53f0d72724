package history

import (
	"cmp"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// outcome returns how an attempt ended, written as in a mock.
func (a *attempt) outcome() (value.Value, error) {
	e := a.ended
	if e.verb == succeeded {
		result, err := e.data()
		return value.Object().With("Return", result), err
	}
	thrown := value.Object()
	if e.verb == timedOut {
		thrown = thrown.With("Error", value.String(cmp.Or(e.errorName(), asl.Timeout)))
	} else if e.Error != nil {
		thrown = thrown.With("Error", value.String(*e.Error))
	}
	if e.Cause != nil {
		thrown = thrown.With("Cause", value.String(*e.Cause))
	}
	return value.Object().With("Throw", thrown), nil
}

// began returns the event from which a task's limits on time count.
func (a *attempt) began() *event { return cmp.Or(a.started, a.scheduled) }

// seconds returns how long a task took, on the clock of its limit.
func (a *attempt) seconds() float64 {
	seconds, limit := max(a.ended.at-a.began().at, 0), a.scheduled.Timeout
	if limit > 0 && (seconds > limit || a.ended.verb == timedOut && !a.missedHeartbeat()) {
		return limit
	}
	return seconds
}

// missedHeartbeat reports whether a task that timed out did so before its TimeoutSeconds.
func (a *attempt) missedHeartbeat() bool {
	limits := a.scheduled
	return limits.Heartbeat > 0 && (limits.Timeout == 0 || a.ended.at-limits.at < limits.Timeout-slack)
}

// hasMoreTime reports whether a task that timed out now has a longer limit. Its outcome
// is then not known.
func (d *director) hasMoreTime(s workflow.Scene, l *lane, a *attempt) bool {
	if a.ended.verb != timedOut {
		return false
	}
	field, recorded := l.state.Timeout, a.scheduled.Timeout
	if a.missedHeartbeat() {
		field, recorded = l.state.Heartbeat, a.scheduled.Heartbeat
	}
	if recorded == 0 || field == nil {
		return recorded > 0 && !l.state.Resource.IsHTTP()
	}
	limit, err := field.Eval(s.Env())
	return err == nil && limit.Float64() > recorded && !d.varies(s, l, field)
}

// call gives a task its recorded outcome. One that has none is left to the mocks.
func (d *director) call(s workflow.Scene, l *lane, step *asl.Step) (value.Value, error) {
	a := l.nextAttempt()
	if a == nil {
		return d.mock(s, l, step, nil)
	}
	changed := a.scheduled.verb == scheduled && d.compare(l, TaskInput, a.scheduled, s.Env().Data[step.From]) || l.visit.callsAnother(l.state)
	if err := d.reach(s, l, a.began(), min(a.scheduled.at-l.reached, slack)+a.began().at-a.scheduled.at); err != nil {
		return value.Value{}, err
	}
	// The change may be the very fix for the call's error.
	last := l.visit.latest()
	mayBeMended := changed && last.ended != nil && !last.succeeded()
	switch {
	case a.ended == nil:
		return d.mock(s, l, step, a)
	case d.hasMoreTime(s, l, a), mayBeMended && d.mocks.Has(l.state.Name):
		d.replay.outdated[a] = true
		return d.mock(s, l, step, a)
	case mayBeMended:
		d.replay.Presumed = cmp.Or(d.replay.Presumed, l.state.Name)
	}
	return d.answer(s, l, step, a)
}

// answer ends a call as its attempt ended.
func (d *director) answer(s workflow.Scene, l *lane, step *asl.Step, a *attempt) (value.Value, error) {
	outcome, err := a.outcome()
	if err != nil {
		return value.Value{}, err
	}
	seconds := d.inTime(s, a.ended, a.seconds())
	d.horizon = max(d.horizon, s.Now()+seconds)
	result, err := s.Answer(step, outcome.With("Seconds", value.Float(seconds)))
	if err != nil && workflow.Errors(err) == nil {
		return result, err
	}
	// AWS records a timeout a little after the limit.
	if late := a.ended.at - a.began().at - a.seconds(); late > 0 {
		if err := d.reach(s, l, a.ended, min(late, slack)); err != nil {
			return value.Value{}, err
		}
	}
	l.advance(a.ended.at)
	return result, err
}

// mock leaves a call to the mocks. Its attempt may be nil.
func (d *director) mock(s workflow.Scene, l *lane, step *asl.Step, a *attempt) (value.Value, error) {
	if l.visit.isCutShort() {
		if err := d.passCut(s, l); err != nil {
			return value.Value{}, err
		}
	}
	result, err := s.Take(step)
	if failures := workflow.Errors(err); len(failures) > 0 && failures[0].Name == workflow.MissingMock {
		failures[0].Hints = append(failures[0].Hints, whyUnrecorded(l, a))
	} else if d.mocks.Answers(l.state.Name, l.state.Type) {
		d.replay.Mocked++
		d.replay.mocked[l.state.Name] = true
	}
	return result, err
}

func whyUnrecorded(l *lane, a *attempt) string {
	switch {
	case l.visit == nil:
		return "the recorded execution never got here"
	case l.visit.callsAnother(l.state):
		return "the recorded execution called another resource"
	case a == nil:
		return "the recorded execution did not make this attempt"
	case a.ended == nil:
		return "the recorded call was stopped before it had an outcome"
	case a.ended.verb != timedOut:
		return "the recorded call had another input"
	}
	return "the recorded call timed out, and the history cannot tell what more time would have brought"
}
