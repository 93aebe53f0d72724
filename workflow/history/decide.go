package history

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// choose lets the record decide each Choice rule that rests on a made-up value. If that is
// only the time, the rule must be able to go that way at about the recorded time.
func (d *director) choose(s workflow.Scene, l *lane, step *asl.Step) error {
	state := l.state
	if l.visit == nil || l.visit.next == nil {
		return s.Choose(step, nil)
	}
	next := l.visit.next.name()
	return s.Choose(step, func(i int, holds bool, err error) (bool, error) {
		leadsThere := state.Choices[i].Next.Name == next
		failure, failed := errors.AsType[*diag.Error](err)
		if err == nil && holds == leadsThere || failed && !d.isInDoubt(s, l, &failure.Diagnostic) {
			return holds, err
		}
		tests := testsOf(state, i)
		recorded := leadsThere && state.Exit.Next.Name != next // the Default may be the way that it went
		switch {
		case !slices.ContainsFunc(tests, func(e *asl.Expr) bool { return d.varies(s, l, e) }):
			return holds, err
		case failed && failure.Code == diag.Placeholder, slices.ContainsFunc(tests, func(e *asl.Expr) bool { return d.variesBesidesTime(s, l, e) }):
			if err != nil || holds != recorded {
				d.replay.Overruled = cmp.Or(d.replay.Overruled, state.Name)
			}
		case !givesInTime(s, l.visit, state.Choices[i].Condition, leadsThere):
			return holds, err
		}
		return recorded, nil
	})
}

// testsOf returns the fields that the test of a Choice rule evaluates.
func testsOf(state *asl.State, i int) []*asl.Expr {
	rule := state.Pointer + "/Choices/" + strconv.Itoa(i) + "/"
	return slices.DeleteFunc(slices.Clone(state.Exprs), func(e *asl.Expr) bool {
		return !strings.HasPrefix(e.Pointer, rule) || slices.ContainsFunc(state.Choices[i].Steps, func(step asl.Step) bool { return step.Expr == e })
	})
}

// variesBesidesTime reports whether a field has a made-up part that is not a time.
func (d *director) variesBesidesTime(s workflow.Scene, l *lane, e *asl.Expr) bool {
	scene := d.scene(s, l, e, e.From)
	scene.KnownTime = true
	for _, keys := range [][]string{{"State", "EnteredTime"}, {"Execution", "StartTime"}} {
		scene.Context = execution.Set(scene.Context, value.Value{}, keys...)
	}
	return !e.IsLiteral() && d.cutter.Varies(e, scene)
}

// givesInTime reports whether a condition has an outcome at one of the times at which AWS may have
// tested it. The state's own time of entry is taken as recorded, and also as that time.
func givesInTime(s workflow.Scene, v *visit, condition asl.Condition, outcome bool) bool {
	env := *s.Env()
	env.Warn = func(diag.Diagnostic) {}
	for _, now := range timesOf(v) {
		for _, entered := range []time.Time{v.entered.time, now} {
			env.Now, env.Steps = func() time.Time { return now }, new(int)
			env.Context = execution.Set(env.Context, execution.Timestamp(entered), "State", "EnteredTime")
			if holds, err := condition.Holds(&env); err == nil && holds == outcome {
				return true
			}
		}
	}
	return false
}

// timesOf returns each millisecond of a visit that has a next one, as far as the few that a Choice state takes.
// AWS's clocks may differ a little, so it adds some times before and after.
func timesOf(v *visit) (times []time.Time) {
	const mostMillis = 200
	start, end := v.entered.time, v.next.entered.time
	for t := start; !t.After(end) && len(times) < mostMillis; t = t.Add(time.Millisecond) {
		times = append(times, t)
	}
	for off := time.Millisecond; off/2 < slack*time.Second; off *= 2 {
		times = append(times, start.Add(-off), end.Add(off))
	}
	return times
}

// throw takes the step of a Fail state. If its error or its cause is made up, the recorded one stands.
func (d *director) throw(s workflow.Scene, l *lane, step *asl.Step) error {
	_, err := s.Take(step)
	own, ok := errors.AsType[*workflow.Error](err)
	name, cause := d.varies(s, l, l.state.Error), d.varies(s, l, l.state.Cause)
	if !ok || own.NoAnswer() || l.visit == nil || !name && !cause || own.Message != "" && !d.isInDoubt(s, l, &own.Diagnostic) {
		return err
	}
	if recorded := l.visit.failure; recorded != nil {
		thrown := &workflow.Error{Name: own.Name, Cause: own.Cause}
		if own.Message != "" && own.Name == recorded.errorName() { // the field failed on AWS too
			return err
		}
		if name || own.Message != "" {
			thrown.Name = recorded.errorName()
		}
		if cause || own.Message != "" {
			thrown.Cause = orEmpty(recorded.Cause)
		}
		return thrown
	}
	d.madeUpFail = own
	return err
}
