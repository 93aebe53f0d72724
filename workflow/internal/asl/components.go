package asl

import (
	"math"
	"slices"
)

// Components returns the states that can be entered, in groups: the states of a loop
// together, and any other state alone. Each group comes before those that it leads
// to, and starts with the state by which it is entered. This is Tarjan's algorithm.
func (scope *Scope) Components() (groups [][]*State) {
	const done = math.MaxInt
	number := map[*State]int{nil: done} // in the order of discovery
	var finished []*State               // those not yet in a group
	var visit func(*State) (lowest int)
	visit = func(state *State) (lowest int) {
		if n, seen := number[state]; seen {
			return n
		}
		own, first := len(number), len(finished)
		number[state], lowest = own, own
		for _, exit := range slices.Backward(state.Exits()) {
			lowest = min(lowest, visit(exit.Next.State))
		}
		finished = append(finished, state)
		if lowest < own {
			return lowest
		}
		group := slices.Clone(finished[first:])
		slices.Reverse(group)
		for _, member := range group {
			number[member] = done
		}
		groups = append(groups, group)
		finished = finished[:first]
		return done
	}
	visit(scope.Start.State)
	if scope.Open {
		for _, state := range scope.States {
			visit(state)
		}
	}
	slices.Reverse(groups)
	return groups
}
