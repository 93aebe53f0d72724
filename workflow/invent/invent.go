// Package invent makes up the data that a state machine needs: its input, its tasks'
// results and the values of placeholders.
//
// [Complete] makes up enough for one run to succeed, and [Explore] a case for each Choice
// rule and catcher. Both work in one way. They run the machine, trace each read that was not
// met and each rule that must change back to the open value that it came from, decide that
// value, and run again. A result never gets a key that its service cannot return, so what
// fails for any data still fails. The same machine always gets the same data.
//
// Inside, a sketch is what has been decided of one value, and a world holds the sketches of
// one run: its input and each reply of each task. An opening is a place in a world. A search
// runs worlds, and each run is a trial. From a trial, fill.go adds what reads lack, and
// steer.go changes an exit, by pinning the subjects of a rule or by throwing an error.
// explore.go does that for each exit that no trial has taken.
package invent

import (
	"context"
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// Given is what is not to be made up.
type Given struct {
	// Env has the mocks, context and variables, and the input if HasInput is set.
	// Its Tasks, Rand and Events are not used.
	Env      workflow.Env
	HasInput bool
	Seed     int64 // of the random numbers that the machine draws
	Hasty    bool  // give up after little work, as for a hint

	// Recompile, if set, returns the machine with more placeholders filled. Without it, none is made up.
	Recompile func(set map[string]string) (*workflow.Machine, error)
}

// Data is what was made up for one run.
type Data struct {
	Input *value.Value // nil if it was given
	Mocks value.Value  // an object, as workflow.ParseMocks reads it
	Set   map[string]string

	// Doubts has a sentence for each sign of a bug that the data leads into or works around.
	Doubts []string
	Spent  bool // the search stopped at its limit on work
}

// Env returns what was given, completed by the data. The machine must be compiled with Set.
func (d Data) Env(given Given) workflow.Env {
	env := given.Env
	mocks, _ := workflow.ParseMocks(d.Mocks, "") // this package wrote them
	env.Mocks = env.Mocks.Over(mocks)
	env.Tasks = nil
	env.Rand = execution.Seeded(given.Seed)
	if d.Input != nil {
		env.Input = *d.Input
	}
	return env
}

// Complete makes up what a run needs, and leads it to succeed if any data can.
func Complete(ctx context.Context, m *workflow.Machine, given Given) Data {
	s := newSearch(ctx, m, given)
	return s.needed(s.happyPath(s.blankWorld()))
}

// happyPath returns the world in which the machine does its main work. If that ends in a Fail
// state, it looks for another that succeeds. A field that fails may be a bug, and is not avoided.
func (s *search) happyPath(w world) witness {
	const name = "happy path"
	t := s.complete(w, 0, toMainWork)
	first := t.witness("first route")
	if t.failedField() != nil {
		return first
	}
	if t.err == nil {
		return t.witness(name)
	}
	for other := range s.explore(first) {
		if !other.failed {
			other.name = name
			return other
		}
	}
	return first
}

// needed returns the data that a run used.
func (s *search) needed(wit witness) Data {
	d := s.data(wit.world, wit.called)
	d.Doubts = slices.Concat(wit.idleDoubts, wit.doubts)
	return d
}

// called returns the names of the made-up mocks that a run needed, in the order of their first use.
func (t trial) called() (names []string) {
	seen := map[string]bool{}
	for _, v := range t.visits {
		for _, name := range []string{v.Name + asl.ReaderSuffix, v.Name} {
			if t.mocks[name] != nil && !seen[name] {
				names = append(names, name)
				seen[name] = true
			}
		}
	}
	return names
}
