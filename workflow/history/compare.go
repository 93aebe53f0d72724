package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// MaxDifferences is the most that a [Replay] keeps.
const MaxDifferences = 100

// A Part is what is compared of a state.
type Part string

// The parts. Those that name a state or an error are null where there is none.
const (
	Resource   Part = "resource"
	TaskInput  Part = "task input"
	InnerInput Part = "inner input" // what a Parallel or Map state gives a branch or an iteration
	Count      Part = "count"       // of the branches or iterations
	Output     Part = "output"
	Next       Part = "next state"
	First      Part = "first state" // of the machine, or inside a Parallel or Map state
	Error      Part = "error"
)

// A Difference is a part of a state that is not as recorded.
type Difference struct {
	State              string
	Part               Part
	Event              int // the id of the one that has the recorded value
	Recorded, Replayed value.Value
}

func (d *director) differs(state string, part Part, e *event, recorded, replayed value.Value) {
	if r := d.replay; len(r.Differences) < MaxDifferences {
		r.Differences = append(r.Differences, Difference{state, part, e.id, recorded, replayed})
	} else {
		r.Omitted++
	}
}

// compare notes a difference unless a value is the payload of an event, and reports whether it did.
func (d *director) compare(l *lane, part Part, e *event, replayed value.Value) (differs bool) {
	text := e.payload()
	if text == "" {
		return false
	}
	if replayed.Size() == len(text) { // most often even the text is the same, and it need not be parsed
		d.text = replayed.AppendJSON(d.text[:0])
		if string(d.text) == text {
			return false
		}
	}
	d.text = append(d.text[:0], text...)
	if recorded, err := d.reader.Read(d.text, nil); err == nil && recorded.Equal(replayed) {
		return false
	}
	d.differs(l.state.Name, part, e, d.data(e, text), replayed) // parsed again, to be kept
	return true
}

// compareCount compares the number of branches or iterations with that of an attempt which ran them all.
func (d *director) compareCount(l *lane, a *attempt, items value.Value) {
	recorded, replayed := len(a.scopes), items.Len()
	if l.state.Type == asl.Parallel {
		recorded, replayed = len(a.scopes[0].first), len(l.state.Branches)
	}
	if recorded != replayed {
		d.differs(l.state.Name, Count, a.scheduled, value.Int(int64(recorded)), value.Int(int64(replayed)))
	}
}

// nameOrNull returns a name as a value.
func nameOrNull(name string) value.Value {
	if name == "" {
		return value.Value{}
	}
	return value.String(name)
}

// compareStart compares the first state of a lane.
func (d *director) compareStart(l *lane) {
	s, name := l.scope, l.state.Name
	if s == nil || s.first == nil || l.outer != nil && l.outer.visit == nil || l.atCut && l.visit == nil ||
		slices.ContainsFunc(s.first, func(v *visit) bool { return v.name() == name }) {
		return
	}
	blamed := name
	if l.outer != nil {
		blamed = l.outer.state.Name
	}
	// In a Parallel state, compare it with a recorded first state that no branch now starts with.
	first := s.first[max(0, slices.IndexFunc(s.first, func(v *visit) bool {
		return l.outer != nil && !slices.ContainsFunc(l.outer.state.Branches, func(b *asl.Scope) bool { return b.Start.Name == v.name() })
	}))]
	d.differs(blamed, First, first.entered, value.String(first.name()), value.String(name))
}

// compareExit compares how a recorded state has ended.
func (d *director) compareExit(s workflow.Scene, l *lane, failure *workflow.Error) {
	v, name := l.visit, l.state.Name
	switch {
	case v.exited != nil && failure != nil:
		d.differs(name, Error, v.exited, value.Value{}, value.String(failure.Name))
	case v.exited != nil:
		d.compare(l, Output, v.exited, s.Env().Data[asl.Output])
		if v.next != nil && v.next.name() != s.Next() {
			d.differs(name, Next, v.next.entered, value.String(v.next.name()), nameOrNull(s.Next()))
		} else if v.next == nil && v.scope.complete && s.Next() != "" {
			d.differs(name, Next, v.exited, value.Value{}, value.String(s.Next()))
		}
	case !v.failed:
	case failure == nil && v.failure == nil: // the history does not name every error that is caught further out
		d.differs(name, Error, v.entered, value.String(""), value.Value{})
	case failure == nil:
		d.differs(name, Error, v.failure, value.String(v.failure.errorName()), value.Value{})
	case v.failure != nil && !isSameError(v.failure.errorName(), failure.Name):
		d.differs(name, Error, v.failure, value.String(v.failure.errorName()), value.String(failure.Name))
	}
}

// isSameError compares two names of errors, of which AWS may have cut the first short.
func isSameError(recorded, name string) bool {
	start, isCut := strings.CutSuffix(recorded, "...")
	return recorded == name || isCut && strings.HasPrefix(name, start) || recorded == asl.HeartbeatTimeout && name == asl.Timeout
}

// compareEnd notes an end that is not the recorded one, if no state has shown a difference.
func (d *director) compareEnd() {
	r, end := d.replay, d.history.End
	if len(r.Differences) > 0 || end.Status == Aborted || end.Status == Running || r.Failure != nil && r.Failure.NoAnswer() || r.EndsAsRecorded() {
		return
	}
	var recorded, replayed value.Value
	if end.Status != Succeeded {
		recorded = value.String(end.errorName())
	}
	state := end.State
	if r.Failure != nil {
		state, replayed = cmp.Or(r.Failure.State, state), value.String(r.Failure.Name)
	}
	if state == "" && len(r.Entered) > 0 {
		state = r.Entered[len(r.Entered)-1]
	}
	d.differs(state, Error, d.history.last, recorded, replayed)
}

func (e *End) errorName() string {
	if e.Status == TimedOut {
		return asl.Timeout
	}
	return e.Error
}

// EndsAsRecorded reports whether the run succeeded as the execution did, or failed with the same error.
func (r *Replay) EndsAsRecorded() bool {
	end := &r.History.End
	if r.Failure == nil {
		return end.Status == Succeeded
	}
	return (end.Status == Failed || end.Status == TimedOut) && isSameError(end.errorName(), r.Failure.Name)
}
