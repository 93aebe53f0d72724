package invent

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/services"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// This file says which parts a sketch can have, and what each starts as.

// containerOf returns the type of the values from which a move can be made.
func containerOf(move lineage.Move) shape.Types {
	switch move.Kind {
	case lineage.Key, lineage.Member, lineage.Name:
		return shape.Object
	case lineage.Index, lineage.Each, lineage.Length:
		return shape.Array
	default:
		return shape.String
	}
}

// newPart returns a blank part, or nil if the real value never has it, or it does not go with the other parts.
func (sk *sketch) newPart(move lineage.Move) *sketch {
	if move.Index >= longestArray {
		return nil
	}
	switch move.Kind {
	case lineage.Key:
		return sk.newMember(move.Key)
	case lineage.Length:
		return &sketch{types: shape.Number}
	case lineage.Index, lineage.Each, lineage.Member:
		return sk.newElement()
	case lineage.Name:
		if sk.hasFixedKeys() {
			return nil
		}
		return &sketch{types: shape.String}
	default:
	}
	if len(sk.parts) > 0 && (sk.parts[0].Kind != move.Kind || sk.parts[0].Key != move.Key) {
		return nil
	}
	if move.Kind != lineage.Parse {
		return &sketch{types: shape.String}
	}
	if sk.like.Kind() == value.KindNumber {
		return &sketch{types: shape.Any, like: sk.like}
	}
	return &sketch{types: shape.Any, like: value.Object()}
}

// hasFixedKeys reports whether a service decides which keys the object can have.
func (sk *sketch) hasFixedKeys() bool { return sk.keys != nil || sk.model.Kind() == services.Structure }

// firstKey returns the first key that an object with fixed keys has, or else the first that it can have.
func (sk *sketch) firstKey() (key string, ok bool) {
	if i := slices.IndexFunc(sk.parts, func(p part) bool { return !p.isAbsent() }); i >= 0 {
		return sk.parts[i].Key, true
	}
	if keys := slices.Concat(sk.keys, sk.model.Names()); len(keys) > 0 {
		return keys[0], true
	}
	return "", false
}

func (sk *sketch) newElement() *sketch {
	return cmp.Or(sk.inner, blank(sk.model.Element(), sk.settled))
}

// newMember returns a blank member of an object, or nil if the real one never has that key.
func (sk *sketch) newMember(key string) *sketch {
	member, known := sk.model.Member(key)
	hasOther := slices.ContainsFunc(sk.parts, func(p part) bool { return !p.isAbsent() })
	_, isAttribute := sk.model.Member("N") // one of DynamoDB's values, which has one type
	switch {
	case sk.keys != nil && !slices.Contains(sk.keys, key):
		return nil
	case sk.model.Kind() != services.Structure:
		return sk.newElement()
	case !known && (sk.settled || sk.model.Misspelt(key)), hasOther && (isAttribute || sk.model.IsUnion()):
		return nil
	}
	inner := blank(member.Type, sk.settled)
	inner.like, _ = sk.like.Get(key)
	if isAttribute && key == "N" { // a number, written as text
		inner.like = value.Int(1)
	}
	return inner
}
