package invent

import (
	"iter"
	"slices"

	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// mostTries bounds the changes that are tried on one rule, and mostSteered the visits
// to one state that are tried in a loop.
const (
	mostTries   = 150
	mostSteered = 3
)

// exitOf returns the exit that a visit took, or -1 if it failed first. An exit is known by its
// index in State.Exits: the Choice rules, then the usual exit or the Default, then the catchers.
func exitOf(v *trail.Visit) int {
	if !v.Left && v.Exit == &v.State.Exit && (v.Type != asl.Choice || v.HasDefault()) {
		return -1
	}
	return slices.Index(v.Exits(), v.Exit)
}

// steer finds the first visit, after those to keep, that leaves the way to a good end, and
// changes the world so that it does not. It returns the number of visits to keep from then on.
func (s *search) steer(t trial, keep int, goal aim) (_ world, _ int, changed bool) {
	if goal == anywhere {
		return t.world, keep, false
	}
	type place struct {
		state *asl.State
		item  int
	}
	exits, tries := map[place][]int{}, map[*asl.State]int{}
	for i, v := range t.visits {
		here := place{v.State, v.Index}
		earlier := exits[here]
		if len(earlier) < mostSteered {
			exits[here] = append(earlier, exitOf(v))
		}
		if i < keep || tries[v.State] == mostSteered || s.isSpent() {
			continue
		}
		if len(earlier) > 0 && len(v.Calls) > 0 && t.mocks[v.Name] != nil { // a catcher may have led back to it
			if r := t.reply(v.Name, v.Calls[0]); r.thrown != nil {
				r.thrown = nil
				return t.withReply(v.Name, v.Calls[0], r), i + 1, true
			}
		}
		for _, exit := range s.betterExits(v, earlier, t.cutOff, goal) {
			if w, ok := s.divert(t, i, exit); ok {
				return w, i + 1, true
			}
		}
		tries[v.State]++
	}
	return t.world, keep, false
}

// betterExits returns the exits that a Choice state should take in place of the one that it
// took. Earlier are those that it took on the visits before.
func (s *search) betterExits(v *trail.Visit, earlier []int, isEndless bool, goal aim) []int {
	if v.Type != asl.Choice {
		return nil
	}
	good := s.goodExits(v.State)
	switch at := slices.Index(good, exitOf(v)); {
	case at < 0:
		return good
	case isEndless && slices.Contains(earlier, exitOf(v)): // another may change what keeps the loop going
		return slices.Delete(slices.Clone(good), at, at+1)
	case goal == toMainWork:
		return good[:at]
	}
	return nil
}

// divert changes a world so that visit i takes another exit, and the earlier visits the same.
func (s *search) divert(t trial, i, exit int) (_ world, ok bool) {
	v := t.visits[i]
	if exit > len(v.Choices) {
		return s.throw(t, i, exit)
	}
	// Try the rule that is wanted. While an earlier one stands in its way, get past that.
	for now := exitOf(v); now != exit && now >= 0; now = exitOf(t.visits[i]) {
		next, ok := s.changeRule(t, i, s.subjectsOf(t, t.visits[i], exit, true), func(taken int) bool { return taken == exit })
		if !ok && now < exit {
			next, ok = s.changeRule(t, i, s.subjectsOf(t, t.visits[i], now, false), func(taken int) bool { return taken > now })
		}
		if !ok {
			return t.world, false
		}
		t = next
	}
	return t.world, exitOf(t.visits[i]) == exit
}

// takes returns the exit of visit i, or -1 if the route to it is not that of another trial.
func (t trial) takes(other trial, i int) int {
	if len(t.visits) <= i || !slices.EqualFunc(t.visits[:i+1], other.visits[:i+1], func(a, b *trail.Visit) bool { return a.Name == b.Name }) {
		return -1
	}
	return exitOf(t.visits[i])
}

// throw makes the state of visit i fail on every attempt, with an error that a certain catcher takes.
func (s *search) throw(t trial, i, exit int) (_ world, ok bool) {
	v := t.visits[i]
	if s.Env.Mocks.Answers(v.Name, v.Type) {
		return t.world, false
	}
	var earlier []reply
	var r reply
	if len(v.Calls) > 0 {
		for call := range v.Calls[0] {
			earlier = append(earlier, t.reply(v.Name, call))
		}
		r = t.reply(v.Name, v.Calls[0])
	}
	for _, name := range v.Catch[exit-len(exitsWithoutCatch(v.State))].Errors {
		names := []string{name}
		if name == asl.All {
			names = []string{asl.TaskFailed, asl.Timeout, asl.QueryEvaluation}
		}
		for _, name := range names {
			w := t.withReplies(v.Name, append(slices.Clip(earlier), r.throwing(name)))
			if s.runUntil(w, i).takes(t, i) == exit {
				return w, true
			}
		}
	}
	return t.world, false
}

// changeRule tries changes to what one rule tests, the smallest first, until the exit that visit i takes will do.
func (s *search) changeRule(t trial, i int, subjects []subject, willDo func(exit int) bool) (_ trial, ok bool) {
	tries := 0
	for w := range changes(t.world, subjects) {
		tries++
		if tries > mostTries || s.isSpent() {
			break
		}
		if next := s.runUntil(w, i); willDo(next.takes(t, i)) {
			return next, true
		}
	}
	return t, false
}

// changes iterates over the worlds in which one subject has its likeliest pin, then each has, and
// then one has any pin, or two, and so on.
func changes(w world, subjects []subject) iter.Seq[world] {
	pinned := func(w world, sub subject, p *pin) (world, bool) {
		next, possible, _ := w.edit(sub.opening, func(part *sketch) *sketch { return part.pinned(p) })
		return next, possible
	}
	return func(yield func(world) bool) {
		var choose func(w world, from []subject, n int) (more bool)
		choose = func(w world, from []subject, n int) bool {
			if n == 0 {
				return yield(w)
			}
			for i, sub := range from[:max(len(from)-n+1, 0)] {
				for _, p := range sub.pins {
					if next, ok := pinned(w, sub, p); ok && !choose(next, from[i+1:], n-1) {
						return false
					}
				}
			}
			return true
		}
		all := w
		for _, sub := range subjects {
			if one, ok := pinned(w, sub, sub.pins[0]); ok && !yield(one) {
				return
			}
			all, _ = pinned(all, sub, sub.pins[0])
		}
		more := len(subjects) < 2 || yield(all)
		for n := 1; more && n <= len(subjects); n++ {
			more = choose(w, subjects, n)
		}
	}
}
