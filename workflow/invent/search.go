package invent

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

const (
	// mostWork bounds a whole search, in states visited and mocks written. It is a count
	// and not a time, so that what is made up never depends on the computer.
	mostWork    = 1_000_000
	hastyWork   = 20_000
	keysPerStep = 30 // a state copies the keys of its input

	// A run is first cut off after shortRun visits more than the machine has states, since it is
	// probably in a loop that a change will end. If nothing can be changed, it may take longRun.
	shortRun = 100
	longRun  = 20_000
)

// A search runs a machine in one world after another.
type search struct {
	Given
	ctx     context.Context
	machine *workflow.Machine
	model   *asl.Definition
	fields  *trail.Fields
	routes  map[*asl.Scope]*routes
	set     map[string]string
	work    int

	// seeksBest has a Choice state take the best exit that it can, and not just a good one.
	seeksBest bool

	filled []fill // all that reads have needed
}

// A fill is what one read needs of a world.
type fill struct {
	opening
	want lineage.Want
}

// A trial is one run in a world.
type trial struct {
	world
	visits []*trail.Visit
	err    error
	cutOff bool
}

func newSearch(ctx context.Context, m *workflow.Machine, given Given) *search {
	s := &search{Given: given, ctx: ctx, set: map[string]string{}}
	if s.use(m); given.Hasty {
		s.work = mostWork - hastyWork
	}
	return s
}

func (s *search) use(m *workflow.Machine) {
	s.machine, s.model, s.fields, s.routes = m, m.Model(), new(trail.Fields), map[*asl.Scope]*routes{}
}

func (s *search) isSpent() bool { return s.work > mostWork || s.ctx.Err() != nil }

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
		if !s.Env.Mocks.Answers(state, name) && !s.Env.Mocks.Has(state.Name) {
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
		members[i] = value.Member{Key: name, Value: w.mock(name, stateOf(s.model, name))}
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

func (s *search) runWhile(w world, goesOn func(*trail.Trail) bool) trial {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	t, env := trail.New(s.machine, s.fields), s.data(w, slices.Collect(maps.Keys(w.mocks))).Env(s.Given)
	env.Events = func(e workflow.Event) {
		if t.Hear(e); !goesOn(t) {
			cancel()
		}
	}
	_, err := s.machine.Run(ctx, env)
	for _, v := range t.Visits {
		s.work += 1 + v.Data[asl.Input].Len()/keysPerStep
	}
	s.work++
	return trial{w, t.Visits, err, errors.Is(err, context.Canceled)}
}

// complete runs a world, and adds to it until the run has all that it reads and comes to a
// good end, or nothing more can be done. It keeps the exits of the first visits as they are.
func (s *search) complete(w world, keep int) trial {
	for visits := len(s.model.States) + shortRun; ; {
		t := s.run(w, visits+keep)
		var changed bool
		if s.isSpent() {
			return t
		} else if w, changed = s.fill(t); changed || s.fillPlaceholder(t) {
			continue
		}
		if w, keep, changed = s.steer(t, keep); changed {
			continue
		}
		if !t.cutOff || visits == longRun {
			return t
		}
		visits = longRun
	}
}

// fill traces each read that was not met back to the world, and gives it what it needs.
func (s *search) fill(t trial) (w world, changed bool) {
	w = t.world
	for _, v := range t.visits[:min(len(t.visits), len(s.model.States)*3+shortRun)] { // the rest repeat
		for _, use := range v.Uses() {
			if !isMet(use) {
				s.work++
				var now bool
				w, now = s.meet(w, use)
				changed = changed || now
			}
		}
	}
	return w, changed
}

// isMet reports whether a use has what it wants, and has no example to offer.
func isMet(use trail.Use) bool {
	for _, p := range use.Points {
		if v, ok := p.Value(); ok {
			return use.Like.Kind() == value.KindNull && (use.Types == 0 || use.Types&shape.TypeOf(v.Kind()) != 0)
		}
	}
	return use.Optional
}

// meet changes the first opening that can give a use its value.
func (s *search) meet(w world, use trail.Use) (_ world, changed bool) {
	for _, o := range openings(w, use) {
		o.call = min(o.call, max(len(w.mocks[o.mock])-1, 0)) // the calls that share a reply all get it
		if next, possible, changed := w.edit(o, func(s *sketch) *sketch { return s.meet(use.Want) }); possible {
			if changed {
				s.filled = append(s.filled, fill{o, use.Want})
			}
			return next, changed
		}
	}
	return w, false
}

// openings returns the parts of a world from which a use may get its value. If it has one
// now, that is the only place.
func openings(w world, use trail.Use) (all []opening) {
	points := use.Points
	hasValue := func(p trail.Point) bool { _, ok := p.Value(); return ok }
	if i := slices.IndexFunc(points, hasValue); i >= 0 {
		points = points[i : i+1]
	}
	for _, p := range points {
		origins := p.Origins()
		if i := slices.IndexFunc(origins, hasValue); i >= 0 && hasValue(p) {
			origins = origins[i : i+1]
		}
		for _, origin := range origins {
			if o, ok := w.opening(origin); ok {
				all = append(all, o)
			}
		}
	}
	return all
}
