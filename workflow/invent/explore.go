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
	Spent bool   // the search stopped at its limit on work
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
	if again, n := s.cases(w); !s.isSpent() && n >= reached && (again[0].err == nil || cases[0].err != nil) {
		cases = again
	}
	suite := s.suite(cases)
	suite.Spent = spent
	return suite
}

// A found is a trial that was made to take a certain exit.
type found struct {
	trial
	name string
}

// An edge is an exit of a state. It outlasts a recompilation.
type edge struct {
	state string
	exit  int
}

// cases returns a happy path and what can be reached from it, with the number of edges that they take.
func (s *search) cases(w world) (cases []found, reached int) {
	first := found{s.happyPath(w), "happy path"}
	if first.err != nil {
		first.name = "first route"
	}
	cases = slices.AppendSeq([]found{first}, s.explore(first.trial))
	taken := map[edge]bool{}
	for _, c := range cases {
		c.mark(taken)
	}
	return cases, len(taken)
}

func (t trial) mark(taken map[edge]bool) {
	for _, v := range t.visits {
		if exit := exitOf(v); exit >= 0 {
			taken[edge{v.Name, exit}] = true
		}
	}
}

// mostStarts is how many routes to a state are tried for each of its exits.
const mostStarts = 4

// explore iterates over trials that each take an exit that none before it took. Each is an
// earlier one, diverted at one visit.
func (s *search) explore(first trial) iter.Seq[found] {
	return func(yield func(found) bool) {
		taken, starts := map[edge]bool{}, map[edge]int{}
		first.mark(taken)
		for queue := []trial{first}; len(queue) > 0; queue = queue[1:] {
			for i, exit := range branchings(queue[0]) {
				v := queue[0].visits[i]
				e := edge{v.Name, exit}
				if s.isSpent() {
					return
				} else if taken[e] || starts[e] == mostStarts {
					continue
				}
				starts[e]++
				t, ok := s.branch(queue[0], i, exit)
				if !ok {
					continue
				}
				if t.mark(taken); !yield(found{t, caseName(t, t.visits[i], exit)}) {
					return
				}
				queue = append(queue, t)
			}
		}
	}
}

// branchings iterates over the first visit to each state, with each of its rules, its Default and its catchers.
func branchings(t trial) iter.Seq2[int, int] {
	return func(yield func(visit, exit int) bool) {
		seen := map[string]bool{}
		for i, v := range t.visits {
			if seen[v.Name] {
				continue
			}
			seen[v.Name] = true
			for n, exit := range v.Exits() {
				isBranching := exit != &v.State.Exit || v.Type == asl.Choice && exit.Next.Pointer != ""
				if isBranching && !yield(i, n) {
					return
				}
			}
		}
	}
}

// branch returns a trial like t in which visit i takes another exit, and that has an answer.
func (s *search) branch(t trial, i, exit int) (_ trial, ok bool) {
	if t.visits[i].State != s.model.ByName[t.visits[i].Name] { // a placeholder has been filled since
		if t = s.run(t.world, len(t.visits)); len(t.visits) <= i || exit >= len(t.visits[i].Exits()) {
			return t, false
		}
	}
	w, ok := s.divert(t, i, exit)
	if !ok {
		return t, false
	}
	next := s.complete(w, i+1)
	hasAnswer := !next.cutOff && !slices.ContainsFunc(workflow.Errors(next.err), (*workflow.Error).NoAnswer)
	return next, hasAnswer && len(next.visits) > i && next.visits[i].Name == t.visits[i].Name && exitOf(next.visits[i]) == exit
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
	suite := Suite{Data: s.needed(cases[0].trial)}
	for _, c := range cases[1:] {
		for name, mock := range s.needed(c.trial).Mocks.Members() {
			throws := slices.ContainsFunc(c.mocks[name], func(r reply) bool { return r.throws != "" })
			if _, shared := suite.Mocks.Get(name); !shared && !throws {
				suite.Mocks = suite.Mocks.With(name, mock)
			}
		}
	}
	for _, c := range cases {
		own := s.needed(c.trial)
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
