package history

import (
	"cmp"
	"math"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// Each lane sleeps for the recorded time between its events. So with the definition that ran,
// everything happens in the recorded order, and the branch that failed first fails first. An
// edited wait moves all that follows it.

const (
	slack = 2    // seconds: the most that AWS is taken to add to a wait, or to spend between states
	tick  = 1e-6 // seconds
)

// EndOfHistory names the error of a replay that has come to the end of a history which has
// no end of its own, such as that of an aborted execution.
const EndOfHistory = "sfnx.EndOfHistory"

// toMillis rounds seconds to the precision of a history.
func toMillis(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }

// sleep lets time pass in one lane.
func (d *director) sleep(s workflow.Scene, seconds float64) error {
	d.horizon = max(d.horizon, s.Now()+seconds)
	return s.Sleep(seconds)
}

// deadlineOf returns the machine's TimeoutSeconds if the history may have ended there, and otherwise infinity.
func deadlineOf(h *History, definition *asl.Definition) float64 {
	if limit := definition.Timeout; limit != nil && (h.End.Status == TimedOut || h.End.Status == Running) && h.last.at <= limit.Raw.Float64()+slack {
		return limit.Raw.Float64()
	}
	return math.Inf(1)
}

// inTime shortens the seconds until an event that came after the deadline, so that it still
// happens. AWS may stop an execution a little late.
func (d *director) inTime(s workflow.Scene, e *event, seconds float64) float64 {
	if e.at < d.deadline {
		return seconds
	}
	return max(0, min(seconds, d.deadline-tick-s.Now()))
}

// advance notes that a lane has come to a recorded time.
func (l *lane) advance(to float64) {
	l.reached = to
	for outer := l.outer; outer != nil; outer = outer.outer {
		outer.reached = max(outer.reached, to)
	}
}

// arrive sleeps for the time that AWS took to get to an event. A long gap is not AWS's own
// time, but that of something which the replay has left out.
func (d *director) arrive(s workflow.Scene, l *lane, e *event) error {
	return d.reach(s, l, e, min(e.at-l.reached, slack))
}

func (d *director) reach(s workflow.Scene, l *lane, e *event, seconds float64) error {
	err := d.sleep(s, d.inTime(s, e, seconds))
	if err == nil {
		l.advance(e.at)
	}
	return err
}

// Pause takes the recorded time for a wait if the definition allows that, and otherwise its own.
func (d *director) Pause(s workflow.Scene, seconds, jitter float64) error {
	l := d.lanes[s.Branch()]
	least, most := max(seconds-slack, seconds/2), seconds+slack
	if jitter > 0 {
		least, most = 0, jitter+slack
	}
	var end *event
	isMadeUp := false
	if next := l.visit.attempt(l.attempts); next != nil {
		end = next.scheduled
	} else if l.visit != nil && l.state.Type == asl.Wait {
		end, isMadeUp = l.visit.exited, d.varies(s, l, cmp.Or(l.state.Seconds, l.state.Timestamp))
	}
	switch {
	case end != nil:
		if recorded := end.at - l.reached; isMadeUp || least <= recorded && recorded <= most {
			seconds = recorded
		}
		return d.reach(s, l, end, seconds)
	case l.visit.isCutShort() && l.cut != nil && (isMadeUp || l.cut.at-l.reached <= most):
		began := s.Now()
		if err := d.passCut(s, l); err != nil {
			return err
		}
		seconds -= s.Now() - began
	}
	l.reached += max(seconds, 0)
	return d.sleep(s, seconds)
}

// passCut is called when a lane needs more than its record holds. If something cut that record
// short, the lane waits until then, and until every other lane is done. So whatever stopped
// it in the execution stops it again, unless an edit has mended that.
func (d *director) passCut(s workflow.Scene, l *lane) error {
	cut := l.cut
	if cut == nil {
		return nil
	}
	status, rest := d.history.End.Status, cut.at-l.reached
	if cut == d.history.last && status == TimedOut {
		rest += slack
	}
	err := d.sleep(s, rest)
	for err == nil && s.Now() <= d.horizon {
		err = s.Sleep(d.horizon - s.Now() + tick)
	}
	l.cut = nil
	if err != nil || cut != d.history.last || d.mocks != nil {
		return err
	}
	stop := &workflow.Error{Diagnostic: diag.Diagnostic{State: l.state.Name}}
	switch end := &d.history.End; {
	case status == Aborted || status == Running:
		stop = unanswered(l, EndOfHistory, "the history goes no further", "to go on from here, give mocks for the tasks that follow")
	case end.isAtQuota() && len(d.replay.Differences) == 0:
		stop.Name, stop.Cause = end.Error, end.Cause
	default:
		return nil
	}
	d.stopAt(s)
	return stop
}

// unanswered returns the error of a state from which a replay cannot go on.
func unanswered(l *lane, name, message, hint string) *workflow.Error {
	d := diag.New(diag.Unchecked, diag.Mock, message, hint).AtKey(l.state.Pointer)
	d.State = l.state.Name
	return &workflow.Error{Name: name, Cause: message, Diagnostic: d}
}
