package workflow

import (
	"math"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// AWS's limits on how long an execution lasts.
const (
	expressSeconds = 5 * 60
	expressLimit   = "five minutes, the longest that an Express execution lasts"
	yearSeconds    = 365 * 24 * 60 * 60
)

// sleep lets virtual time pass. It fails if a limit on time comes first, or another branch fails meanwhile.
func (t *thread) sleep(seconds float64) error {
	if seconds <= 0 {
		return nil
	}
	return t.sleepUntil(t.run.now + seconds)
}

// limited returns t with a time limit, from now, on its execution. Limit names it in the error.
func (t *thread) limited(seconds float64, limit string) *thread {
	deadline := t.run.now + seconds
	out := *t
	out.sleepUntil = func(wake float64) error {
		if err := t.sleepUntil(min(wake, deadline)); err != nil || wake <= deadline {
			return err
		}
		return &Error{Name: asl.Timeout, Cause: "the execution ran past " + limit, ends: t.line}
	}
	return &out
}

// withTimeout returns t with the limit on the whole execution's time.
func (t *thread) withTimeout() *thread {
	seconds, limit := float64(yearSeconds), "a year, the longest that an execution lasts"
	if t.run.machine.IsExpress() {
		seconds, limit = expressSeconds, expressLimit
	}
	if t.line.unknownType != nil {
		t = t.undecidedAfter(expressSeconds, t.line.unknownType)
	}
	own := t.run.machine.definition.Timeout
	switch {
	case own == nil:
	case !own.Raw.IsKnown(): // it matters only once time passes
		return t.undecidedAfter(0, asl.Undecided(own.Pointer, own.Raw.RequireAll()))
	case 0 < own.Raw.Float64() && own.Raw.Float64() <= seconds:
		seconds, limit = own.Raw.Float64(), "its TimeoutSeconds, "+own.Raw.Text()
	}
	return t.limited(seconds, limit)
}

// undecidedAfter returns a thread that has no answer once more than some seconds have
// passed, because a placeholder decides its limit on time.
func (t *thread) undecidedAfter(seconds float64, unknown *diag.Error) *thread {
	bounded := *t
	end := t.run.now + seconds
	bounded.sleepUntil = func(wake float64) error {
		if wake > end {
			return unknown
		}
		return t.sleepUntil(wake)
	}
	return &bounded
}

// timeAt returns the time some seconds into the run. It stops at about 146 years, which a time.Duration still holds.
func (r *run) timeAt(seconds float64) time.Time {
	return r.env.Start.Add(time.Duration(min(seconds, math.MaxInt64/2e9) * 1e9))
}
