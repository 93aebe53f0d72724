package value

import "math"

// A Selection names the parts of a document that its reader needs, so that a
// [Reader] can validate the rest without building it. An element that is not
// selected reads as null. An object has only its selected members, unless it
// lacks one of them: then its other keys are there too, as nulls, so that a
// message can list them.
//
// The zero Selection selects nothing, and a nil one everything. Once built, a
// Selection may be shared between goroutines.
type Selection struct {
	whole    bool
	outline  bool  // its keys apply to the objects in it, through arrays at any depth
	head     int32 // if it is not 0, only so many elements of an array are selected
	elements *Selection
	keys     []selectedKey
	byKey    map[string]int // an index of keys, by their JSON text, if they are many
	keyBits  uint64         // a Bloom filter over the same
}

type selectedKey struct {
	key Value
	*Selection
}

// Whole selects the entire value.
func (s *Selection) Whole() { s.whole = true }

// Key returns the selection for one member of an object. A value that proves
// not to be an object is selected whole.
func (s *Selection) Key(key string) *Selection {
	name := String(key)
	if i := s.find(name); i >= 0 {
		return s.keys[i].Selection
	}
	child := new(Selection)
	s.keys, s.keyBits = append(s.keys, selectedKey{name, child}), s.keyBits|keyBit(name.body())
	if len(s.keys) > narrow && s.byKey == nil {
		s.byKey = map[string]int{}
	}
	for i := len(s.byKey); s.byKey != nil && i < len(s.keys); i++ {
		s.byKey[s.keys[i].key.body()] = i
	}
	return child
}

// Outline selects the value's type, and the types of the elements of its arrays at any depth.
func (s *Selection) Outline() { s.outline = true }

// Field is like Key, but the member is also that of each object in an array, at any depth.
// Do not use it on one Selection with Elements.
func (s *Selection) Field(key string) *Selection { return s.FieldHead(key, math.MaxInt) }

// FieldHead is like Field, but if the member is an array, only its first n elements are
// selected. Of several calls for one key, the largest n holds.
func (s *Selection) FieldHead(key string, n int) *Selection {
	s.Outline()
	field := s.Key(key)
	field.Outline()
	field.extendHead(n)
	return field
}

// Elements returns the selection for every element of an array. A value that
// proves not to be an array is selected whole.
func (s *Selection) Elements() *Selection { return s.Head(math.MaxInt) }

// Head is like Elements, but selects only the first n elements; n must be at least 1. The
// array keeps its length. All calls return the same Selection, and the largest n holds.
func (s *Selection) Head(n int) *Selection {
	if s.elements == nil {
		s.elements = new(Selection)
	}
	s.extendHead(n)
	return s.elements
}

func (s *Selection) extendHead(n int) { s.head = max(s.head, int32(min(n, math.MaxInt32))) }

// headLength returns how many of an array's elements are selected, at most.
func (s *Selection) headLength() int {
	if s == nil || s.head == 0 || !s.outline && !s.narrows(KindArray) {
		return math.MaxInt32
	}
	return int(s.head)
}

func (s *Selection) isEmpty() bool {
	return s != nil && !s.whole && !s.outline && s.keys == nil && s.elements == nil
}

// isBareOutline reports whether s selects no more of an object than its type.
func (s *Selection) isBareOutline() bool {
	return s != nil && s.outline && !s.whole && s.keys == nil && s.elements == nil
}

// narrows reports whether s selects less than the whole of a container.
func (s *Selection) narrows(kind Kind) bool {
	switch {
	case s == nil || s.whole:
		return false
	case kind == KindObject:
		return s.elements == nil
	}
	return s.keys == nil || s.outline
}

// find returns the index of a selected key, or -1.
func (s *Selection) find(key Value) int {
	if s.keyBits&keyBit(key.body()) == 0 {
		return -1
	}
	if s.byKey != nil {
		if i, ok := s.byKey[key.body()]; ok {
			return i
		}
		return -1
	}
	for i := range s.keys {
		if sameString(s.keys[i].key, key) {
			return i
		}
	}
	return -1
}
