package history

import (
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A history holds the time of each visit, so a Choice rule that rests only on the time can be tested.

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
// tested it. $$.State.EnteredTime is tried both as recorded and as that time.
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

// timesOf returns the first milliseconds of a visit, which must have a next one. A Choice state
// takes only a few. AWS's clocks may differ a little, so it adds some times before and after.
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
