package invent

import (
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/services"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A sketch is what has been decided about a value that is made up. It is never changed:
// an edit makes a new one, which shares the other parts.
type sketch struct {
	model   *services.Type
	settled bool // the model has all the keys that there are

	types shape.Types   // that its uses can take
	like  value.Value   // what it is, if that has one of the types and nothing else decides
	peer  *lineage.Peer // from whose value like was worked out, if from any
	pin   *pin
	parts []part // those that are read
	least int    // the fewest elements that it has, or members with made-up keys
	loose bool   // its type was settled by a read that would take an array of it as well
	lone  bool   // it was made an array by a read that would take its element as well

	keys  []string // if it has no model, all that it can have; nil means any
	inner *sketch  // what each of its parts starts as; nil means blank
}

// A pin fixes a value, so that a Choice state takes a certain exit.
type pin struct {
	value  value.Value
	absent bool
	weak   bool // it only has to differ from something, so it gives way to what a later read needs
}

type part struct {
	lineage.Move
	*sketch
}

// These bound the elements of one array, and the values in one input or result.
const (
	longestArray = 200
	mostValues   = 10_000
)

func blank(model *services.Type, settled bool) *sketch {
	return &sketch{model: model, settled: settled, types: allowed(model)}
}

// allowed returns the types that a model allows.
func allowed(model *services.Type) shape.Types {
	if model.Kind() == services.Open {
		return shape.Any
	}
	return (&shape.Outline{Model: model}).Types()
}

// edit returns sk with the part at a path changed, and made if need be. It returns sk itself
// if that changes nothing, and nil if the value cannot have such a part, or change gives nil.
func (sk *sketch) edit(path lineage.Path, change func(*sketch) *sketch) *sketch {
	if len(path) == 0 {
		return change(sk)
	}
	move, rest, isArray := path[0], path[1:], sk.types&shape.Array != 0
	// JSONata takes a value for an array of one, and looks for a key in an array's elements.
	switch {
	case sk.loose && needsArray(move):
		return sk.inArray().edit(path, change)
	case !isArray && move.TakesOne():
		return sk.edit(rest, change)
	case move.LooksInElements() && isArray && sk.types&shape.Object == 0:
		move, rest = lineage.Move{Kind: lineage.Index}, path
	case move.Kind == lineage.Each:
		move.Kind = lineage.Index
	case move.Kind == lineage.Member && sk.hasFixedKeys():
		key, ok := sk.firstKey()
		if !ok {
			return nil
		}
		move = lineage.Move{Key: key}
	}
	loose := move.LooksInElements() && (isArray || sk.loose)
	move.Loose = false
	i := sk.indexOf(move)
	inner, container := sk.newPart(move), containerOf(move)
	if i >= 0 {
		inner = sk.parts[i].sketch
	}
	if inner == nil || sk.types&container == 0 || sk.pin != nil && !sk.pin.weak {
		return nil
	}
	changed := inner.edit(rest, change)
	if changed == nil {
		return nil
	}
	if changed == inner && i >= 0 {
		return sk
	}
	out := *sk
	out.types, out.loose = container, loose
	out.pin = nil
	out.parts = slices.Clone(sk.parts)
	if i >= 0 {
		out.parts[i].sketch = changed
	} else {
		out.parts = append(out.parts, part{move, changed})
	}
	return &out
}

// needsArray reports whether a move finds nothing in a value that is no array.
func needsArray(move lineage.Move) bool {
	isElement := move.Kind == lineage.Index || move.Kind == lineage.Each
	return move.Kind == lineage.Length || isElement && (!move.Loose || move.Index > 0)
}

// inArray returns an array whose one element is sk.
func (sk *sketch) inArray() *sketch {
	element := *sk
	element.loose = false
	return &sketch{types: shape.Array, parts: []part{{lineage.Move{Kind: lineage.Index}, &element}}}
}

// firstElement returns the first element of the array sk, to stand in its place.
func (sk *sketch) firstElement() *sketch {
	element := *sk.partOr(lineage.Move{Kind: lineage.Index}, sk.newElement())
	element.loose = true
	return &element
}

// indexOf returns the index of the part that a move leads to, or -1.
func (sk *sketch) indexOf(move lineage.Move) int {
	return slices.IndexFunc(sk.parts, func(p part) bool { return p.Move == move })
}

// meet returns sk as a use wants it, as far as the earlier uses allow.
func (sk *sketch) meet(want lineage.Want) *sketch {
	if sk.loose && want.Types == shape.Array && !want.OrOne {
		sk = sk.inArray()
	} else if sk.lone && want.Types != 0 && want.Types&shape.Array == 0 && !want.OrMany {
		sk = sk.firstElement()
	}
	types, like, least := sk.types, sk.like, max(sk.least, min(want.Least, longestArray))
	if types&want.Types != 0 {
		types &= want.Types
	}
	peer := sk.peer
	if sk.takesExample(want) {
		like, peer = want.Like, want.Peer
	}
	if types == sk.types && like.Equal(sk.like) && least == sk.least {
		return sk
	}
	out := *sk
	out.types, out.like, out.peer, out.least = types, like, peer, least
	out.loose = sk.loose || want.OrMany && (sk.types&^types)&shape.Array != 0
	out.lone = sk.lone || want.OrOne && types != sk.types
	if sk.pin != nil && sk.pin.weak && types&shape.String == 0 {
		out.pin = nil
	}
	return &out
}

// takesExample reports whether a use's example is to replace the one that sk has. The first
// scalar stands, unless it is the copy of a value that has changed since.
func (sk *sketch) takesExample(want lineage.Want) bool {
	switch has, offered := sk.like.Kind(), want.Like.Kind(); {
	case offered == value.KindNull:
		return false
	case has == value.KindNull || has.IsContainer():
		return has != offered
	}
	return sk.peer != nil && sk.peer == want.Peer && sk.peer.IsEqual()
}

// pinned returns sk with another pin, which may be nil. It returns nil if its model forbids that.
func (sk *sketch) pinned(p *pin) *sketch {
	if p != nil && !p.absent && allowed(sk.model)&shape.TypeOf(p.value.Kind()) == 0 {
		return nil
	}
	out := *sk
	out.pin = p
	out.loose = sk.loose && (p == nil || !p.absent && p.value.Kind() != value.KindArray)
	return &out
}

func (sk *sketch) isAbsent() bool { return sk.pin != nil && sk.pin.absent }

// isBlank reports whether nothing has been wanted of the value but that it is there.
func (sk *sketch) isBlank() bool {
	return sk.types == allowed(sk.model) && sk.parts == nil && sk.pin == nil && sk.least == 0 && sk.like.Kind() == value.KindNull
}
