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

func (w world) doubting(doubt string) world {
	if !slices.Contains(w.doubts, doubt) {
		w.doubts = append(slices.Clip(w.doubts), doubt)
	}
	return w
}

// writerOf returns a state that comes before a visit on another route, and whose ResultPath
// is where the visit now needs something of the input. The reader probably means that state's
// result. It returns nil if there is none, or the input has that place already.
func (s *search) writerOf(w world, reader *trail.Visit, o opening) *asl.State {
	if o.mock != "" || len(o.path) == 0 || slices.ContainsFunc(w.input.parts, func(p part) bool { return p.Key == o.path[0].Key }) {
		return nil
	}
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

// allDoubts returns the world's doubts, and one for a field that failed.
func (t trial) allDoubts() []string {
	failure := t.failedField()
	if failure == nil {
		return t.doubts
	}
	return append(slices.Clip(t.doubts), "state "+wording.Quote(failure.State)+" fails, and sfnx found no data with which it does not: "+display.Cut(failure.Message, 200))
}
