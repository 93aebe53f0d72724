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
	if a != nil {
		if a.scheduled.verb == scheduled {
			d.compare(l, TaskInput, a.scheduled, s.Env().Data[step.From])
		}
		if err := d.reach(s, l, a.began(), min(a.scheduled.at-l.reached, slack)+a.began().at-a.scheduled.at); err != nil {
			return value.Value{}, err
		}
	}
	if a != nil && a.ended != nil && d.hasMoreTime(s, l, a) {
		d.replay.outlasted[a] = true
	}
	if a == nil || a.ended == nil || d.replay.outlasted[a] {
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
	outcome, err := a.outcome()
	if err != nil {
		return value.Value{}, err
	}
	d.horizon = max(d.horizon, s.Now()+a.seconds())
	result, err := s.Answer(step, outcome.With("Seconds", value.Float(a.seconds())))
	if err == nil || workflow.Errors(err) != nil {
		l.advance(a.ended.at)
	}
	return result, err
}

func whyUnrecorded(l *lane, a *attempt) string {
	switch {
	case l.visit == nil:
		return "the recorded execution never got here"
	case a == nil:
		return "the recorded execution did not make this attempt"
	case a.ended == nil:
		return "the recorded call was stopped before it had an outcome"
	}
	return "the recorded call timed out, and the history cannot tell what more time would have brought"
}
