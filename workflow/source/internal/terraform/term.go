package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A term is the value of an expression, as far as it is known, with the place of each
// of its parts. It is a scalar, a text, a list, an object or an *unknown. Terms never
// change, so they share their parts, and a walk over one must count its steps.
type term interface {
	place() tree.Text
}

// written is the source text that a term comes from.
type written struct{ at tree.Text }

func (w written) place() tree.Text { return w.at }

// A scalar is null, a boolean or a number.
type scalar struct {
	written
	cty.Value
}

func null(at tree.Text) term { return scalar{written{at}, cty.NullVal(cty.DynamicPseudoType)} }

func boolean(at tree.Text, b bool) term { return scalar{written{at}, cty.BoolVal(b)} }

func integer(at tree.Text, n int) term { return scalar{written{at}, cty.NumberIntVal(int64(n))} }

func isNull(t term) bool {
	s, ok := t.(scalar)
	return ok && s.IsNull()
}

// A spread stands in a list or an object for any number of elements or members.
type spread struct{ *unknown }

// A list is a tuple, a list or a set.
type list struct {
	written
	items  []term
	isSet  bool
	isOpen bool // one of the items is a spread
}

func newList(at tree.Text, items []term) list {
	return list{written: written{at}, items: items, isOpen: slices.ContainsFunc(items, isSpread)}
}

func isSpread(t term) bool {
	_, ok := t.(spread)
	return ok
}

// An object is an object or a map.
type object struct {
	written
	members []member // in the order of their keys
	isOpen  bool     // one of the keys has a hole
}

type member struct {
	key   text
	value term
}

// moreMembers stands for the members of an unknown object.
func moreMembers(u *unknown) member { return member{u.text(u.at), spread{u}} }

// newObject takes over the members. Of those with the same key, the last counts.
func newObject(at tree.Text, members []member) object {
	slices.Reverse(members)
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(a.key.S, b.key.S) })
	members = slices.CompactFunc(members, func(a, b member) bool { return a.key.S == b.key.S })
	return object{written{at}, members, slices.ContainsFunc(members, func(m member) bool { return m.key.holes != nil })}
}

// get returns the value of a key, or nil.
func (o object) get(key string) term {
	if i, ok := slices.BinarySearchFunc(o.members, key, func(m member, key string) int { return strings.Compare(m.key.S, key) }); ok {
		return o.members[i].value
	}
	return nil
}

// missing returns the hints for a key that o lacks. Plural says what its keys are.
func (o object) missing(key, plural string) []string {
	return wording.Missing(key, func(yield func(string) bool) {
		for _, m := range o.members {
			if !yield(m.key.S) {
				return
			}
		}
	}, len(o.members), plural)
}

// kindOf names the type of a term, for a message.
func kindOf(t term) string {
	switch t := t.(type) {
	case text:
		return "a string"
	case list:
		return "a list"
	case object:
		return "an object"
	case scalar:
		if t.IsNull() {
			return "null"
		}
		return "a " + t.Type().FriendlyName()
	}
	return "an unknown"
}
