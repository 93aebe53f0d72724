package invent

import (
	"slices"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// Made-up data can carry a run past a bug. This file notices where it may have.

// A doubt is a part of a world that a state needs only because the machine may have a bug.
type doubt struct {
	opening
	state string
	text  string
}

func (w world) doubting(d doubt) world {
	if !slices.ContainsFunc(w.doubts, func(known doubt) bool { return known.text == d.text }) {
		w.doubts = append(slices.Clip(w.doubts), d)
	}
	return w
}

// restsOn reports whether a doubt's state reads the doubtful part on its first visit.
func (t trial) restsOn(d doubt) bool {
	i := slices.IndexFunc(t.visits, func(v *trail.Visit) bool { return v.Name == d.state })
	return i >= 0 && slices.ContainsFunc(t.openingsOf(t.visits[i]), d.holds)
}

// openingsOf returns the parts of the world on which what a visit reads depends.
func (w world) openingsOf(v *trail.Visit) (all []opening) {
	for _, use := range tested(w, v.Uses()) {
		all = append(all, openings(w, use)...)
	}
	return all
}

// writerOf returns a state whose ResultPath is where a use now needs something of the input, and
// that on another route runs before the use's value is taken. The use probably means that state's
// result. It returns nil if there is none, or the input has that place already.
func (s *search) writerOf(w world, use trail.Use, o opening) *asl.State {
	if o.mock != "" || len(o.path) == 0 || slices.ContainsFunc(w.input.parts, func(p part) bool { return p.Key == o.path[0].Key }) {
		return nil
	}
	reader := use.Points[0].Taker()
	leadsTo := func(from, to *asl.State) bool {
		s.work += len(from.Scope.States)
		return reach([]*asl.State{from}, nil, nextStates)[to]
	}
	for _, state := range reader.Scope.States {
		if state != reader.State && s.placesResultAt(state, o.path) && leadsTo(state, reader.State) && !leadsTo(reader.State, state) {
			return state
		}
	}
	return nil
}

func nextStates(s *asl.State) (next []*asl.State) {
	for _, exit := range s.Exits() {
		next = append(next, exit.Next.State)
	}
	return next
}

// placesResultAt reports whether a path leads to or into a result that a state, or one of its catchers, adds to its input.
func (s *search) placesResultAt(state *asl.State, path lineage.Path) bool {
	return slices.ContainsFunc(state.Exprs, func(e *asl.Expr) bool {
		if e.Field != "ResultPath" {
			return false
		}
		refs := s.fields.Source(e)(path)
		return len(refs) == 1 && refs[0].Root == lineage.Data && len(refs[0].Path) < len(path)
	})
}

// failedField returns the first failure of one of the machine's fields, even if it was caught, or nil.
func (t trial) failedField() *workflow.Error {
	for _, v := range t.visits {
		for _, failure := range slices.Concat(workflow.Errors(v.Caught), workflow.Errors(v.Err)) {
			if failure.Pointer != "" && !failure.NoAnswer() {
				return failure
			}
		}
	}
	return nil
}

// stuckChoice returns a Choice state that tests made-up data, and that was still
// leading round a loop when the run was stopped, or nil.
func (t trial) stuckChoice() *trail.Visit {
	if t.err == nil || len(t.visits) == 0 || t.visits[len(t.visits)-1].Type == asl.Fail {
		return nil
	}
	rounds := map[*asl.State]int{}
	for _, v := range t.visits {
		rounds[v.State]++
	}
	for _, v := range slices.Backward(t.visits) {
		if v.Type == asl.Choice && v.Left && rounds[v.State] > mostSteered {
			if reach([]*asl.State{v.Exit.Next.State}, nil, nextStates)[v.State] && len(t.openingsOf(v)) > 0 {
				return v
			}
			delete(rounds, v.State) // only its last visit counts
		}
	}
	return nil
}

// allDoubts returns the doubts that bear on a run, and those of its world that bear only on other routes.
func (t trial) allDoubts() (own, others []string) {
	for _, d := range t.doubts {
		if t.restsOn(d) {
			own = append(own, d.text)
		} else {
			others = append(others, d.text)
		}
	}
	if failure := t.failedField(); failure != nil {
		own = append(own, "state "+wording.Quote(failure.State)+" fails, and sfnx found no data with which it does not: "+display.Cut(failure.Message, 200))
	} else if v := t.stuckChoice(); v != nil {
		own = append(own, "state "+wording.Quote(v.Name)+" never leaves its loop; the made-up data that it tests may be the cause, so give data that should end the loop")
	}
	return own, others
}

// placeDoubts returns the doubts that each case is to say. A doubt goes to the first case
// on which it bears, or else to the first that has its data.
func placeDoubts(cases []witness) [][]string {
	placed, said := make([][]string, len(cases)), map[string]bool{}
	place := func(i int, doubts []string) {
		for _, text := range doubts {
			if !said[text] {
				placed[i], said[text] = append(placed[i], text), true
			}
		}
	}
	for i, c := range cases {
		place(i, c.doubts)
	}
	for i, c := range cases {
		place(i, c.idleDoubts)
	}
	return placed
}
