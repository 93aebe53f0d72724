package invent

import (
	"slices"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// double gives a second item to a JSONata Map state that fails with one, since a path that
// matches once gives no array. It tries each list on the way to what the state reads, the innermost first.
func (s *search) double(t trial) (_ world, changed bool) {
	i := slices.IndexFunc(t.visits, lacksItems)
	if i < 0 {
		return t.world, false
	}
	v := t.visits[i]
	for _, o := range t.openingsOf(v) {
		for len(o.path) > 0 && !s.isSpent() {
			move := o.path[len(o.path)-1]
			o.path = o.path[:len(o.path)-1]
			w, _, changed := t.edit(o, func(part *sketch) *sketch { return part.doubled(move) })
			if changed && s.runUntil(w, i).getsItems(v.State, i) {
				return w.doubting(doubt{o, v.Name, "the Items of state " + wording.Quote(v.Name) + " fail if only one item matches, so there are two; end the path with [] to keep an array"}), true
			}
		}
	}
	return t.world, false
}

// lacksItems reports whether a visit is to a JSONata Map state that failed before it had its items.
func lacksItems(v *trail.Visit) bool {
	return v.Type == asl.Map && v.IsJSONata() && (v.Err != nil || v.Caught != nil) && !v.Reached(asl.AfterItemsPath)
}

// getsItems reports whether visit i is to a certain Map state, and has its items.
func (t trial) getsItems(state *asl.State, i int) bool {
	return i < len(t.visits) && t.visits[i].State == state && t.visits[i].Reached(asl.AfterItemsPath)
}

// doubled returns sk with two items, if a move goes through its items. Otherwise it returns sk.
func (sk *sketch) doubled(move lineage.Move) *sketch {
	switch {
	case sk.types == shape.Array, sk.loose && move.Kind == lineage.Each:
		return sk.meet(lineage.Want{Types: shape.Array, Least: 2})
	case move.Kind == lineage.Member, move.Kind == lineage.Name:
		return sk.meet(lineage.Want{Least: 2})
	}
	return sk
}
