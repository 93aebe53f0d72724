package invent

import (
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// routes is what the transitions of one scope say about the ways to succeed.
type routes struct {
	before map[*asl.State][]*asl.State // the states that lead to each without an error
	ends   []*asl.State                // that succeed
	best   map[*asl.State][]int        // of each Choice state, once asked for
}

func (s *search) routesOf(scope *asl.Scope) *routes {
	if s.routes[scope] != nil {
		return s.routes[scope]
	}
	r := &routes{before: map[*asl.State][]*asl.State{}, best: map[*asl.State][]int{}}
	for _, state := range scope.States {
		for _, exit := range exitsWithoutCatch(state) {
			r.before[exit.Next.State] = append(r.before[exit.Next.State], state)
		}
		if state.Succeeds() {
			r.ends = append(r.ends, state)
		}
	}
	s.routes[scope] = r
	return r
}

// exitsWithoutCatch returns a state's exits, less its catchers. They have the same indexes as in Exits.
func exitsWithoutCatch(s *asl.State) []*asl.Exit { return s.Exits()[:len(s.Choices)+1] }

// goodExits returns the indexes of the exits by which a Choice state can succeed without coming
// back. The first is the likeliest to be the machine's main work: the one with most states
// behind it, unless the next state's name speaks of a failure.
func (s *search) goodExits(choice *asl.State) []int {
	r := s.routesOf(choice.Scope)
	if best, known := r.best[choice]; known {
		return best
	}
	s.work += len(choice.Scope.States)
	succeeds := reach(r.ends, choice, func(state *asl.State) []*asl.State { return r.before[state] })
	towardSuccess := func(state *asl.State) (after []*asl.State) {
		for _, exit := range exitsWithoutCatch(state) {
			if succeeds[exit.Next.State] {
				after = append(after, exit.Next.State)
			}
		}
		return after
	}
	var good []int
	rank := map[int]int{}
	for i, exit := range exitsWithoutCatch(choice) {
		next := exit.Next.State
		if !succeeds[next] {
			continue
		}
		good = append(good, i)
		rank[i] = len(reach([]*asl.State{next}, choice, towardSuccess))
		if soundsBad(next.Name) {
			rank[i] -= math.MaxInt16
		}
	}
	slices.SortStableFunc(good, func(a, b int) int { return rank[b] - rank[a] })
	r.best[choice] = good
	return good
}

// reach returns the states that can be reached from some, without passing through one.
func reach(from []*asl.State, avoid *asl.State, neighbours func(*asl.State) []*asl.State) map[*asl.State]bool {
	reached := map[*asl.State]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		if state := pending[0]; state != nil && state != avoid && !reached[state] {
			reached[state] = true
			pending = append(pending, neighbours(state)...)
		}
	}
	return reached
}

// soundsBad reports whether a state's name says that things have gone wrong. Only the
// name tells a route that reports a failure, and succeeds, from the machine's main work.
func soundsBad(name string) bool {
	return slices.ContainsFunc([]string{"fail", "error", "reject", "declin", "denied", "cancel", "invalid"}, func(word string) bool {
		return strings.Contains(strings.ToLower(name), word)
	})
}
