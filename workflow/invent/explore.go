package invent

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// A Suite is cases that together reach as much of a machine as could be reached.
type Suite struct {
	Data         // which all the cases share
	Cases []Case // the first changes nothing
}

// A Case is a change to the shared data, which leads a run to something that no earlier case reaches.
type Case struct {
	Name  string
	Input *value.Value // nil if it is the shared one
	Mocks value.Value  // an object of those that differ from the shared ones

	Doubts []string // as in [Data]; only the first case on which one bears says it
}

// Explore makes up a happy path, and a case for each further Choice rule, Default and catcher
// that it can reach. Each case changes as little as it can.
func Explore(ctx context.Context, m *workflow.Machine, given Given) Suite {
	s := newSearch(ctx, m, given)
	cases, reached := s.cases(s.blankWorld())

	// Start again with all that any route reads, so that the cases differ only where they must.
	w := s.blankWorld()
	for _, f := range s.filled {
		f.call = 0
		if w.mocks[f.mock] != nil || f.mock == "" {
			w, _, _ = w.edit(f.opening, func(part *sketch) *sketch { return part.meet(f.want) })
		}
	}
	spent := s.isSpent()
	if again, n := s.cases(w); !s.isSpent() && n >= reached && (!again[0].failed || cases[0].failed) {
		cases = again
	}
	suite := s.suite(cases)
	suite.Spent = spent
	return suite
}

// A witness is a world that shows that a run can take a certain exit. It keeps none of the run's data.
type witness struct {
	world
	name   string
	failed bool
	called []string
	edges  []edge

	doubts     []string // that bear on the run
	idleDoubts []string // of data that only other routes need
}

// witness returns what is worth keeping of a trial, under the name of a case.
func (t trial) witness(name string) witness {
	wit := witness{world: t.world, name: name, failed: t.err != nil, called: t.called()}
	wit.doubts, wit.idleDoubts = t.allDoubts()
	for _, v := range t.visits {
		wit.edges = append(wit.edges, edge{v.Name, exitOf(v)})
	}
	return wit
}

// An edge is an exit of a state. It outlasts a recompilation.
type edge struct {
	state string
	exit  int
}

// cases returns a happy path and what can be reached from it, with the number of edges that they take.
func (s *search) cases(w world) (cases []witness, reached int) {
	first := s.happyPath(w)
	cases = slices.AppendSeq([]witness{first}, s.explore(first))
	taken := map[edge]bool{}
	for _, c := range cases {
		c.mark(taken)
	}
	return cases, len(taken)
}

// mark adds the run's edges to a set, and reports whether any is new.
func (wit witness) mark(taken map[edge]bool) bool {
	before := len(taken)
	for _, e := range wit.edges {
		if e.exit >= 0 {
			taken[e] = true
		}
	}
	return len(taken) > before
}

// mostStarts is how many routes to a state are tried for each of its exits.
const mostStarts = 4

// explore iterates over worlds in each of which a run takes an exit that none before it took.
// Each is an earlier one, diverted at one visit.
func (s *search) explore(first witness) iter.Seq[witness] {
	return func(yield func(witness) bool) {
		taken, starts := map[edge]bool{}, map[edge]int{}
		first.mark(taken)
		isWanted := func(e edge) bool { return !taken[e] && starts[e] < mostStarts }
		for queue := []witness{first}; len(queue) > 0; queue = queue[1:] {
			var from trial // the run of queue[0], once it is needed
			for i, e := range s.branchings(queue[0]) {
				if s.isSpent() {
					return
				}
				if !isWanted(e) {
					continue
				}
				starts[e]++
				if from.machine != s.machine { // there is no run yet, or a placeholder has been filled since
					from = s.run(queue[0].world, len(queue[0].edges))
				}
				for _, next := range s.branch(from, i, e) {
					if next.mark(taken) {
						if !yield(next) {
							return
						}
						queue = append(queue, next)
					}
				}
			}
		}
	}
}

// branchings iterates over the first visit to each state, with each of its rules, its Default and its catchers.
func (s *search) branchings(wit witness) iter.Seq2[int, edge] {
	return func(yield func(int, edge) bool) {
		seen := map[string]bool{}
		for i, taken := range wit.edges {
			state := s.model.ByName[taken.state]
			if state == nil || seen[state.Name] {
				continue
			}
			seen[state.Name] = true
			for n, exit := range state.Exits() {
				isBranching := exit != &state.Exit || state.HasDefault()
				if isBranching && !yield(i, edge{state.Name, n}) {
					return
				}
			}
		}
	}
}

// branch returns worlds like t's in which visit i takes another exit, and the run has an answer.
// If that exit leads round a loop, there may be two: one that leaves the loop at once, and one
// that goes round until the machine itself gives up.
func (s *search) branch(t trial, i int, e edge) (worlds []witness) {
	if len(t.visits) <= i || t.visits[i].Name != e.state || e.exit >= len(t.visits[i].Exits()) { // a placeholder has changed the route
		return nil
	}
	w, ok := s.divert(t, i, e.exit)
	if !ok {
		return nil
	}
	next := s.complete(w, i+1, toSuccess)
	if !next.hasAnswer() || next.takes(t, i) != e.exit {
		return nil
	}
	name := caseName(next, next.visits[i], e.exit)
	worlds = append(worlds, next.witness(name))
	if slices.ContainsFunc(next.visits[i+1:], func(v *trail.Visit) bool { return v.Name == e.state }) {
		if again := s.complete(w, i+1, anywhere); again.hasAnswer() && again.takes(t, i) == e.exit {
			worlds = append(worlds, again.witness(name+" every time"))
		}
	}
	return worlds
}

// caseName names a case after the exit that it makes a visit take.
func caseName(t trial, v *trail.Visit, exit int) string {
	next := v.Exits()[exit].Next.Name
	sameWay := func(other *asl.Exit) bool { return other != v.Exit && other.Next.Name == next }
	switch {
	case v.Type != asl.Choice:
		call := 0
		if len(v.Calls) > 0 {
			call = v.Calls[0]
		}
		name, _ := t.reply(v.Name, call).thrown.value("error", 1).Get("Error")
		return v.Name + " throws " + name.Text()
	case exit == len(v.Choices):
		return v.Name + " defaults to " + next
	case slices.ContainsFunc(v.Exits()[:len(v.Choices)], sameWay):
		return v.Name + " goes to " + next + " by rule " + strconv.Itoa(exit)
	}
	return v.Name + " goes to " + next
}

// suite shares what the cases have in common. A task's shared mock is that of the first case in which it succeeds.
func (s *search) suite(cases []witness) Suite {
	suite := Suite{Data: s.needed(cases[0])}
	for _, c := range cases[1:] {
		for name, mock := range s.needed(c).Mocks.Members() {
			throws := slices.ContainsFunc(c.mocks[name], func(r reply) bool { return r.thrown != nil })
			if _, shared := suite.Mocks.Get(name); !shared && !throws {
				suite.Mocks = suite.Mocks.With(name, mock)
			}
		}
	}
	doubts := placeDoubts(cases)
	for i, c := range cases {
		own := s.needed(c)
		change := Case{Name: c.name, Mocks: value.Object(), Doubts: doubts[i]}
		if own.Input != nil && own.Input.String() != suite.Input.String() {
			change.Input = own.Input
		}
		for name, mock := range own.Mocks.Members() {
			if shared, _ := suite.Mocks.Get(name); shared.String() != mock.String() {
				change.Mocks = change.Mocks.With(name, mock)
			}
		}
		suite.Cases = append(suite.Cases, change)
	}
	return suite
}
