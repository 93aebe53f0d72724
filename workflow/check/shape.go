package check

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A shape is what is certain about a value. Nil means nothing. Shapes never change.
type shape struct {
	kinds    intrinsics.Type
	constant *value.Value // a scalar's

	fields   map[string]*shape // keys that an object surely has
	optional map[string]bool   // keys that it has on some routes
	closed   bool              // and it has no others

	elements []*shape // of an array whose length is known
	each     *shape   // of every element of any other array

	origin origin
	hash   uint64 // of all the above
}

// An origin says what made a value, and how its maker could keep the input.
type origin struct{ what, fix string }

var shapeSeed = maphash.MakeSeed()

func (s *shape) id() uint64 {
	if s == nil {
		return 0
	}
	return s.hash
}

func seal(s shape) *shape {
	type part struct {
		name  string
		index int
		hash  uint64
	}
	s.hash = maphash.Comparable(shapeSeed, part{s.origin.what, int(s.kinds), s.each.id()})
	if s.closed {
		s.hash++
	}
	if s.constant != nil {
		s.hash += maphash.String(shapeSeed, s.constant.String())
	}
	for key, field := range s.fields {
		s.hash += maphash.Comparable(shapeSeed, part{key, -1, field.id()})
	}
	for key := range s.optional {
		s.hash += maphash.Comparable(shapeSeed, part{key, -2, 0})
	}
	for i, element := range s.elements {
		s.hash += maphash.Comparable(shapeSeed, part{"", i, element.id()})
	}
	return &s
}

func ofKinds(kinds intrinsics.Type, from origin) *shape {
	if kinds == 0 {
		return nil
	}
	return seal(shape{kinds: kinds, origin: from})
}

func closedObject(fields map[string]*shape, from origin) *shape {
	return seal(shape{kinds: intrinsics.Object, fields: fields, closed: true, origin: from})
}

func (s *shape) mayBe(kinds intrinsics.Type) bool { return s == nil || s.kinds.Overlaps(kinds) }

// from returns s with another origin.
func (s *shape) from(o origin) *shape {
	if s == nil {
		return nil
	}
	out := *s
	out.origin = o
	return seal(out)
}

func (s *shape) keys() []string { return slices.Sorted(maps.Keys(s.fields)) }

// A presence is whether a path selects anything.
type presence uint8

const (
	perhaps presence = iota
	present
	absent
)

// follow applies definite steps. If they surely fail, it returns the failing
// step and the shape that it was applied to.
func (s *shape) follow(steps []parser.Step) (_ *shape, _ presence, failing int) {
	sure := present
	for i, step := range steps {
		switch {
		case s == nil || step.Kind != parser.KeyStep && step.Kind != parser.IndexStep:
			return nil, perhaps, 0
		case step.Kind == parser.KeyStep:
			field, has := s.fields[step.Key]
			if !has && (s.closed && !s.optional[step.Key] || !s.mayBe(intrinsics.Object)) {
				return s, absent, i
			}
			if !has {
				sure = perhaps
			}
			s = field
		case !s.mayBe(intrinsics.Array):
			return s, absent, i
		case 0 <= step.Index && step.Index < len(s.elements):
			s = s.elements[step.Index]
		case i == len(steps)-1: // it may be outside the array, and so null
			return nil, perhaps, 0
		case len(s.elements) > 0:
			what := "past the " + wording.Count(len(s.elements), "element") + " of " + s.origin.what
			s, sure = ofKinds(intrinsics.Null, origin{what: what}), perhaps
		default:
			s, sure = s.each, perhaps
		}
	}
	return s, sure, 0
}

// with returns s with a result put at the steps of a ResultPath. If they surely
// do not fit, it returns the failing step and the shape in its way.
func (s *shape) with(steps []parser.Step, result *shape, from origin) (_ *shape, failing int) {
	if len(steps) == 0 {
		return result, -1
	}
	if step := steps[0]; step.Kind == parser.IndexStep && s.mayBe(intrinsics.Array) {
		return ofKinds(intrinsics.Array, from), -1
	} else if step.Kind == parser.IndexStep || !s.mayBe(intrinsics.Object) {
		return s, 0
	}
	out := shape{kinds: intrinsics.Object, fields: map[string]*shape{}, origin: from}
	if s != nil {
		maps.Copy(out.fields, s.fields)
		out.closed, out.optional, out.origin = s.closed, s.optional, s.origin
	}
	inner, has := out.fields[steps[0].Key]
	if !has && out.closed && !out.optional[steps[0].Key] {
		inner = closedObject(nil, from)
	}
	inner, failing = inner.with(steps[1:], result, from)
	if failing >= 0 {
		return inner, failing + 1
	}
	out.fields[steps[0].Key] = inner
	return seal(out), -1
}
