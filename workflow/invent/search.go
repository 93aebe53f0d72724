package invent

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/shape"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

const (
	// mostWork bounds a whole search, in states visited and mocks written. It is a count
	// and not a time, so that what is made up never depends on the computer.
	mostWork    = 1_000_000
	hastyWork   = 20_000
	keysPerStep = 30 // a state copies the keys of its input
	hopsPerStep = 20 // tracing a part back takes a hop for each stage that it has come through

	// A run is first cut off after shortRun visits more than the machine has states, since it is
	// probably in a loop that a change will end. If nothing can be changed, it may take longRun.
	shortRun = 100
	longRun  = 5_000
)

// A search runs a machine in one world after another.
type search struct {
	Given
	ctx         context.Context
	machine     *workflow.Machine
	model       *asl.Definition
	fields      *trail.Fields
	routes      map[*asl.Scope]*routes
	set         map[string]string
	work, limit int

	filled []fill // all that reads have needed
}

// A trial is one run in a world.
type trial struct {
	world
	machine *workflow.Machine
	visits  []*trail.Visit
	err     error
	cutOff  bool
}

// hasAnswer reports whether the run came to an end that a person could have meant.
func (t trial) hasAnswer() bool {
	isEndless := len(t.visits) > workflow.MaxHistoryEvents/10 && t.err != nil
	return !t.cutOff && !isEndless && !slices.ContainsFunc(workflow.Errors(t.err), (*workflow.Error).NoAnswer)
}

func newSearch(ctx context.Context, m *workflow.Machine, given Given) *search {
	s := &search{Given: given, ctx: ctx, fields: new(trail.Fields), set: map[string]string{}, limit: mostWork}
	if given.Hasty {
		s.limit = hastyWork
	}
	s.use(m)
	return s
}

// use makes m the machine to run, and forgets what was known of the last.
func (s *search) use(m *workflow.Machine) {
	s.machine = m
	s.model = m.Model()
	s.fields = &trail.Fields{Hops: s.fields.Hops}
	s.routes = map[*asl.Scope]*routes{}
}

func (s *search) isSpent() bool {
	return s.work+s.fields.Hops/hopsPerStep > s.limit || s.ctx.Err() != nil
}

// blankWorld returns a world in which nothing is decided.
func (s *search) blankWorld() world {
	w := world{mocks: map[string][]reply{}}
	if !s.HasInput {
		w.input = &sketch{types: shape.Any, like: value.Object()}
	}
	for _, state := range s.model.States {
		name := state.Name
		if state.Map != nil && state.Map.Reader != nil {
			name += asl.ReaderSuffix
		} else if state.Type != asl.Task {
			continue
		}
		if !s.Env.Mocks.Answers(name, state.Type) && !s.Env.Mocks.Has(state.Name) {
			w.mocks[name] = []reply{blankReply(state)}
		}
	}
	return w
}

// data writes out a world's input, and some of its mocks.
func (s *search) data(w world, names []string) Data {
	s.work += len(names)
	members := make([]value.Member, len(names))
	for i, name := range names {
		members[i] = value.Member{Key: name, Value: w.mock(name, s.model.StateOfMock(name))}
	}
	d := Data{Mocks: value.Object(members...), Set: s.set, Spent: s.isSpent()}
	if w.input != nil {
		d.Input = new(w.input.value("input", 1))
	}
	return d
}

// run runs the machine in a world, for at most a number of visits.
func (s *search) run(w world, visits int) trial {
	return s.runWhile(w, func(t *trail.Trail) bool { return len(t.Visits) <= visits })
}

// runUntil runs the machine until visit i has ended.
func (s *search) runUntil(w world, i int) trial {
	return s.runWhile(w, func(t *trail.Trail) bool { return len(t.Visits) <= i || !t.Visits[i].Left && len(t.Visits) <= longRun })
}

// runWhile runs the machine in a world, and cuts the run off once goesOn is false.
func (s *search) runWhile(w world, goesOn func(*trail.Trail) bool) trial {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	t := trail.New(s.machine, s.fields)
	env := s.data(w, slices.Collect(maps.Keys(w.mocks))).Env(s.Given)
	env.Events = func(e workflow.Event) {
		t.Hear(e)
		if !goesOn(t) {
			cancel()
		}
	}
	_, err := s.machine.Run(ctx, env)
	for _, v := range t.Visits {
		s.work += 1 + v.Data[asl.Input].Len()/keysPerStep
	}
	s.work++
	return trial{w, s.machine, t.Visits, err, errors.Is(err, context.Canceled)}
}

// An aim says where a run is to be led once it has what it reads.
type aim uint8

const (
	anywhere   aim = iota
	toSuccess      // by any exits that get there
	toMainWork     // by the best exits
)

// complete runs a world, and adds to it until the run has all that it reads and meets an aim,
// or nothing more can be done. It keeps the exits of the first visits as they are.
func (s *search) complete(w world, keep int, goal aim) trial {
	for visits := len(s.model.States) + shortRun; ; {
		t := s.run(w, visits+keep)
		if s.isSpent() {
			return t
		}
		var changed bool
		w, changed = s.fill(t)
		if changed || s.fillPlaceholder(t) {
			continue
		}
		if w, changed = s.double(t); changed {
			continue
		}
		w, keep, changed = s.steer(t, keep, goal)
		if changed {
			continue
		}
		if !t.cutOff || visits == longRun {
			return t
		}
		visits = longRun
	}
}
