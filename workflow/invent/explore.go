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
}

// Explore makes up a happy path, and a case for each further Choice rule, Default and catcher
// that it can reach. Each case changes as little as it can.
func Explore(ctx context.Context, m *workflow.Machine, given Given) Suite {
	s := newSearch(ctx, m, given)
	cases, reached := s.cases(s.blankWorld())

	// Start again with all that any route reads, so that the cases differ only where they must.
	w := s.blankWorld()
	for _, f := range s.filled {
		if f.call = 0; w.mocks[f.mock] != nil || f.mock == "" {
			w, _, _ = w.edit(f.opening, func(s *sketch) *sketch { return s.meet(f.want) })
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

// A found is a world in which a run takes a certain exit. It keeps none of the run's data.
type found struct {
	world
	name   string
	failed bool
	called []string
	edges  []edge
}

func (t trial) found(name string) found {
	f := found{world: t.world, name: name, failed: t.err != nil, called: t.called()}
	for _, v := range t.visits {
		f.edges = append(f.edges, edge{v.Name, exitOf(v)})
	}
	return f
}

// An edge is an exit of a state. It outlasts a recompilation.
type edge struct {
	state string
	exit  int
}

// cases returns a happy path and what can be reached from it, with the number of edges that they take.
func (s *search) cases(w world) (cases []found, reached int) {
	first := s.happyPath(w)
	cases = slices.AppendSeq([]found{first}, s.explore(first))
	taken := map[edge]bool{}
	for _, c := range cases {
		c.mark(taken)
	}
	return cases, len(taken)
}

func (f found) mark(taken map[edge]bool) {
	for _, e := range f.edges {
		taken[e] = true
	}
}

// mostStarts is how many routes to a state are tried for each of its exits.
const mostStarts = 4

// explore iterates over worlds in each of which a run takes an exit that none before it took.
// Each is an earlier one, diverted at one visit.
func (s *search) explore(first found) iter.Seq[found] {
	return func(yield func(found) bool) {
		taken, starts := map[edge]bool{}, map[edge]int{}
		first.mark(taken)
		isWanted := func(e edge) bool { return !taken[e] && starts[e] < mostStarts }
		for queue := []found{first}; len(queue) > 0; queue = queue[1:] {
			var from trial // it is run again only if it leads somewhere
			for i, e := range s.branchings(queue[0]) {
				if s.isSpent() {
					return
				} else if !isWanted(e) {
					continue
				}
				if starts[e]++; from.visits == nil || from.visits[0].State != s.model.ByName[from.visits[0].Name] {
					from = s.run(queue[0].world, len(queue[0].edges))
				}
				if next, ok := s.branch(from, i, e); ok {
					if next.mark(taken); !yield(next) {
						return
					}
					queue = append(queue, next)
				}
			}
		}
	}
}

// branchings iterates over the first visit to each state, with each of its rules, its Default and its catchers.
func (s *search) branchings(f found) iter.Seq2[int, edge] {
	return func(yield func(int, edge) bool) {
		seen := map[string]bool{}
		for i, taken := range f.edges {
			state := s.model.ByName[taken.state]
			if state == nil || seen[state.Name] {
				continue
			}
			seen[state.Name] = true
			for n, exit := range state.Exits() {
				isBranching := exit != &state.Exit || state.Type == asl.Choice && exit.Next.Pointer != ""
				if isBranching && !yield(i, edge{state.Name, n}) {
					return
				}
			}
		}
	}
}

// branch returns a world like t's in which visit i takes another exit, and the run has an answer.
func (s *search) branch(t trial, i int, e edge) (_ found, ok bool) {
	if len(t.visits) <= i || t.visits[i].Name != e.state || e.exit >= len(t.visits[i].Exits()) { // a placeholder has been filled since
		return found{}, false
	}
	w, ok := s.divert(t, i, e.exit)
	if !ok {
		return found{}, false
	}
	next := s.complete(w, i+1)
	if next.cutOff || slices.ContainsFunc(workflow.Errors(next.err), (*workflow.Error).NoAnswer) || next.takes(t, i) != e.exit {
		return found{}, false
	}
	return next.found(caseName(next, next.visits[i], e.exit)), true
}

func caseName(t trial, v *trail.Visit, exit int) string {
	next := v.Exits()[exit].Next.Name
	sameWay := func(other *asl.Exit) bool { return other != v.Exit && other.Next.Name == next }
	switch {
	case v.Type != asl.Choice:
		call := 0
		if len(v.Calls) > 0 {
			call = v.Calls[0]
		}
		return v.Name + " throws " + t.reply(v.Name, call).throws
	case exit == len(v.Choices):
		return v.Name + " defaults to " + next
	case slices.ContainsFunc(v.Exits()[:len(v.Choices)], sameWay):
		return v.Name + " goes to " + next + " by rule " + strconv.Itoa(exit)
	}
	return v.Name + " goes to " + next
}

// suite shares what the cases have in common. A task's shared mock is that of the first case in which it succeeds.
func (s *search) suite(cases []found) Suite {
	suite := Suite{Data: s.needed(cases[0])}
	for _, c := range cases[1:] {
		for name, mock := range s.needed(c).Mocks.Members() {
			throws := slices.ContainsFunc(c.mocks[name], func(r reply) bool { return r.throws != "" })
			if _, shared := suite.Mocks.Get(name); !shared && !throws {
				suite.Mocks = suite.Mocks.With(name, mock)
			}
		}
	}
	for _, c := range cases {
		own := s.needed(c)
		change := Case{Name: c.name, Mocks: value.Object()}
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
