package history

import (
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A matcher pairs the visits of a run with those of the record, by their scope, their
// state's name and their turn. So a state keeps its record when others are added or moved.
type matcher struct {
	history *History
	lanes   map[*workflow.Branch]*lane
	taken   map[visitKey]int
}

// A lane is the top level, a branch or an iteration of a run.
type lane struct {
	outer *lane
	scope *scope // nil if the record lacks it
	begun bool

	cut     *event  // that stopped its record before its end, if one did
	atCut   bool    // the state before was the last in its record
	reached float64 // the recorded time that it has come to

	madeUp []string // the variables whose recorded values are not known
	stay
}

// A stay is a lane's visit to one state.
type stay struct {
	state    *asl.State
	visit    *visit // nil if the record lacks it
	attempts int    // so far
	attempt  *attempt

	stencils   map[asl.Stage]value.Value // of the stages that have made-up parts
	excused    error                     // the failure of a made-up part, which stands unless the record has that part
	knownCause bool                      // the latest error's cause is what a task or a Fail state gave
}

func newMatcher(h *History) matcher {
	return matcher{h, map[*workflow.Branch]*lane{}, map[visitKey]int{}}
}

// enter starts a stay in the scene's lane.
func (m *matcher) enter(s workflow.Scene) *lane {
	l := m.lanes[s.Branch()]
	if l == nil {
		l = m.newLane(s.Branch())
		m.lanes[s.Branch()] = l
	} else {
		l.begun, l.atCut = true, l.visit != nil && l.visit.next == nil
	}
	l.stay = stay{state: s.State()}
	key := visitKey{l.scope, l.state.Name}
	if visits, turn := m.history.visits[key], m.taken[key]; turn < len(visits) {
		l.visit, m.taken[key] = visits[turn], turn+1
		if !l.visit.outcomesFit(l.state) {
			other := *l.visit
			other.attempts, l.visit = nil, &other
		}
	}
	return l
}

func (m *matcher) newLane(b *workflow.Branch) *lane {
	h := m.history
	if b == nil {
		l := &lane{scope: h.root, atCut: h.root.first == nil}
		if h.End.Status != Succeeded && h.End.Status != Failed || h.End.isAtQuota() {
			l.cut = h.last
		}
		return l
	}
	outer := m.lanes[b.Outer]
	l := &lane{outer: outer, reached: outer.reached, madeUp: outer.madeUp}
	a, isParallel := outer.attempt, outer.state.Type == asl.Parallel
	switch {
	case isParallel && outer.visit == nil: // an edit has put it around recorded states
		l.scope, l.cut = outer.scope, outer.cut
	case a == nil:
	case isParallel:
		l.scope = a.scopes[0]
	default:
		l.scope = a.scopes[b.Index]
	}
	if a != nil && !a.succeeded() && (l.scope == nil || !l.scope.complete) {
		l.cut, l.atCut = a.ended, isParallel || l.scope == nil || l.scope.first == nil
		for around := outer; l.cut == nil && around != nil; around = around.outer {
			l.cut = around.cut
		}
		if l.cut == nil {
			l.cut = h.last
		}
	}
	return l
}

// leave forgets a lane that has come to its end.
func (m *matcher) leave(s workflow.Scene, failure *workflow.Error) {
	if s.Branch() != nil && (failure != nil || s.Next() == "") {
		delete(m.lanes, s.Branch())
	}
}

// nextAttempt goes on to the next recorded attempt, which is nil if there is none.
func (l *lane) nextAttempt() *attempt {
	l.attempt = l.visit.attempt(l.attempts)
	l.attempts++
	return l.attempt
}
