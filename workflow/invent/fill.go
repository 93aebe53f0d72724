package invent

import (
	"slices"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// A fill is what one read needs of a world.
type fill struct {
	opening
	want lineage.Want
}

// fill traces each read that was not met back to the world, and gives it what it needs.
func (s *search) fill(t trial) (w world, changed bool) {
	w = t.world
	seen := map[*asl.State]bool{}
	// Past this many visits a run is in a loop, whose reads have been seen.
	for _, v := range t.visits[:min(len(t.visits), len(s.model.States)*3+shortRun)] {
		for _, use := range v.Uses() {
			// Later visits may compare with other values, and one value cannot match them all.
			// After a change, the two that this trial had may be out of date.
			if use.Other != nil && !seen[v.State] && !changed {
				use.Want = s.wantBeside(w, v, use)
			}
			if !isMet(use) {
				s.work++
				var now bool
				w, now = s.meet(w, v, use)
				changed = changed || now
			}
		}
		seen[v.State] = true
	}
	return w, changed
}

// wantBeside returns what a use wants, now that the value with which it is compared is known.
// A Choice state's pin may be there to keep the two apart, so it is not followed.
func (s *search) wantBeside(w world, v *trail.Visit, use trail.Use) lineage.Want {
	own, _ := s.valueOf(v, use)
	other, ok := s.valueOf(v, *use.Other)
	if !ok || v.Type == asl.Choice && slices.ContainsFunc(openings(w, *use.Other), w.isPinned) {
		return use.Want
	}
	return lineage.Want{Peer: use.Peer, Like: use.Peer.Suiting(own, other)}
}

// isMet reports whether a use has what it wants, and has no example to offer.
func isMet(use trail.Use) bool {
	for _, p := range use.Points {
		if v, ok := p.Value(); ok {
			return use.Like.Kind() == value.KindNull && v.Len() >= use.Least && (use.Types == 0 || use.Types&shape.TypeOf(v.Kind()) != 0)
		}
	}
	return use.Optional
}

// meet changes the first opening that can give a use its value. If none can, it makes as much of
// the way there as can be, so that the failure blames the right step.
func (s *search) meet(w world, v *trail.Visit, use trail.Use) (_ world, changed bool) {
	all := openings(w, use)
	for i := range all {
		o := &all[i]
		o.call = min(o.call, max(len(w.mocks[o.mock])-1, 0)) // the calls that share a reply all get it
		want := use.Want
		if want.Types == shape.Array && o.path.EndsInMatch() { // the matches make that array, and not each of them
			want = lineage.Want{}
		}
		next, possible, changed := w.edit(*o, func(part *sketch) *sketch { return part.meet(want) })
		if !possible {
			continue
		}
		if !changed {
			return w, false
		}
		if writer := s.writerOf(w, use, *o); writer != nil {
			return next.doubting(doubt{*o, v.Name, "state " + wording.Quote(v.Name) + " reads $" + display.Cut(o.path.String(), 100) +
				" on a route where state " + wording.Quote(writer.Name) + " has not put it there, so it was added to the input"}), true
		}
		s.filled = append(s.filled, fill{*o, want})
		return next, true
	}
	if len(all) == 0 {
		return w, false
	}
	for o := all[0]; len(o.path) > 1; {
		container := containerOf(o.path[len(o.path)-1])
		o.path = o.path[:len(o.path)-1]
		if next, possible, changed := w.edit(o, func(part *sketch) *sketch { return part.meet(lineage.Want{Types: container}) }); possible {
			return next, changed
		}
	}
	return w, false
}

// openings returns the parts of a world from which a use may get its value. If it has one
// now, that is the only place.
func openings(w world, use trail.Use) (all []opening) {
	points := use.Points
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

func hasValue(p trail.Point) bool {
	_, ok := p.Value()
	return ok
}
