// Package shape describes what is known about a value before a run.
//
// A [Shape] lists the forms that the value can take, one [Variant] for each kind of
// route that brings it. So "it has no key x" can be true of every variant, which
// is a sure failure, or of some, which is a suspect one. A [Joiner] puts two routes
// together, and keeps the list short by merging variants.
//
// Nothing here changes once it is made, so shapes share their parts.
package shape

import (
	"hash/fnv"
	"math/bits"
	"slices"

	"github.com/sfnx/sfnx/value"
)

// Types is a set of JSON types. It may also hold Absent.
type Types uint8

// The types, which combine with |.
const (
	Null   Types = 1 << value.KindNull
	Bool   Types = 1 << value.KindBool
	Number Types = 1 << value.KindNumber
	String Types = 1 << value.KindString
	Array  Types = 1 << value.KindArray
	Object Types = 1 << value.KindObject
	Absent       = Object << 1 // the key that would hold the value is not there
	Any          = Absent - 1
)

// TypeOf returns the type of the values of a kind.
func TypeOf(k value.Kind) Types { return 1 << k }

// A Shape is the variants that a value can take. Nil means that no route brings one.
type Shape []*Variant

// A Variant is what is known of a value on some routes. Several Types mean only
// that sfnx cannot tell which it has, and not that each one occurs.
type Variant struct {
	Types  Types
	Origin Origin

	constant *value.Value // the value itself, if that is known

	fields *trie // of an object
	closed bool  // it has no other keys

	sized    bool    // an array's length is known
	elements []Shape // if it is
	each     Shape   // of every element, if it is not; nil means unknown

	outline *Outline // what is expected of it, beyond its fields
	doubted bool     // the outline of its container does not have it

	hash uint64 // of all the above but Origin, so that equal variants are told at once
}

// An Origin says, for messages, what made a value.
type Origin struct {
	What string // such as `the error from a catcher in state "Charge"`
	Fix  string // how that maker could have kept its input
}

// seal returns a variant with its hash, after which it must not change.
func seal(v Variant) *Variant {
	v.hash = mix(mix(uint64(v.Types), v.fields.sum()), v.each.hash()+v.outline.hash())
	if v.closed || v.sized || v.doubted {
		v.hash = mix(v.hash, 1)
	}
	if v.constant != nil && !v.constant.Kind().IsContainer() {
		v.hash = mix(v.hash, hashText(v.constant.Text()))
	}
	for _, element := range v.elements {
		v.hash = mix(v.hash, element.hash())
	}
	return &v
}

// hash does not depend on the order of the variants.
func (s Shape) hash() (sum uint64) {
	for _, v := range s {
		sum += v.hash
	}
	return sum
}

// Equal reports whether two shapes say the same, whatever their origins.
func (s Shape) Equal(other Shape) bool { return s.hash() == other.hash() }

// mix combines two hashes with the finalizer of SplitMix64.
func mix(a, b uint64) uint64 {
	h := a*0x9E3779B97F4A7C15 + b + 1
	h = (h ^ h>>30) * 0xBF58476D1CE4E5B9
	h = (h ^ h>>27) * 0x94D049BB133111EB
	return h ^ h>>31
}

func hashText(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return mix(h.Sum64(), 0)
}

// Unknown returns the shape of a value of which nothing is known.
func Unknown() Shape { return unknown }

var (
	unknown = OfTypes(Any, Origin{})
	unseen  = OfTypes(Any|Absent, Origin{})                            // it may not even be there
	doubted = Shape{seal(Variant{Types: Any | Absent, doubted: true})} // an outline does not expect it
)

// OrUnknown returns s, or Unknown in place of nil. It lets an analysis go on past a
// place that always fails.
func (s Shape) OrUnknown() Shape {
	if s == nil {
		return Unknown()
	}
	return s
}

// OfTypes returns the shape of a value that has one of the types.
func OfTypes(types Types, from Origin) Shape { return Shape{seal(Variant{Types: types, Origin: from})} }

// NewObject returns the shape of an object. A closed one has no other keys.
func NewObject(fields []Field, closed bool, from Origin) Shape {
	return Shape{seal(Variant{Types: Object, fields: newTrie(fields), closed: closed, Origin: from})}
}

// NewArray returns the shape of an array with exactly these elements.
func NewArray(elements []Shape, from Origin) Shape {
	return Shape{seal(Variant{Types: Array, sized: true, elements: elements, Origin: from})}
}

// ArrayOf returns the shape of an array of any length. Each may be nil.
func ArrayOf(each Shape, from Origin) Shape {
	return Shape{seal(Variant{Types: Array, each: each, Origin: from})}
}

// Of returns the shape of a value, in which there may be placeholders.
func Of(v value.Value, from Origin) Shape {
	out := Variant{Types: TypeOf(v.Kind()), Origin: from}
	structured := v.RequireStructure() == nil
	switch v.Kind() {
	case value.KindArray:
		if !structured {
			return ArrayOf(nil, from)
		}
		out.sized, out.elements = true, make([]Shape, v.Len())
		for i, element := range v.Elements() {
			out.elements[i] = Of(element, from)
		}
	case value.KindObject:
		fields := make([]Field, 0, v.Len())
		for key, member := range v.Members() {
			fields = append(fields, Field{key, Of(member, from)})
		}
		out.fields, out.closed = newTrie(fields), structured
	case value.KindString:
		if !structured {
			out.Types = Any
		}
	}
	if v.IsKnown() {
		out.constant = &v
	}
	return Shape{seal(out)}
}

// From returns s with each variant's origin as edit leaves it.
func (s Shape) From(edit func(*Origin)) Shape {
	out := make(Shape, len(s))
	for i, v := range s {
		out[i] = new(*v)
		edit(&out[i].Origin)
	}
	return out
}

// Constant returns the value, if it is the same on every route.
func (s Shape) Constant() (value.Value, bool) {
	if len(s) != 1 {
		return value.Value{}, false
	}
	return s[0].Constant()
}

// Constant returns the value, if it is known.
func (v *Variant) Constant() (value.Value, bool) {
	if v.constant == nil {
		return value.Value{}, false
	}
	return *v.constant, true
}

// MayBe reports whether the value can have one of the types.
func (v *Variant) MayBe(types Types) bool { return v.Types&types != 0 }

// Keys returns, sorted, the keys that an object can have, and whether it has no others.
func (v *Variant) Keys() (keys []string, closed bool) {
	v.fields.each(func(f Field) { keys = append(keys, f.Key) })
	slices.Sort(keys)
	return keys, v.closed
}

// Outline returns what is expected of the value, or nil.
func (v *Variant) Outline() *Outline { return v.outline }

// Likely returns the types that the value has, if it is as its outline expects.
func (v *Variant) Likely() Types {
	if v.outline == nil || v.outline.Types()&v.Types == 0 {
		return v.Types
	}
	return v.outline.Types() & v.Types
}

// Len returns an array's length, if it is known.
func (v *Variant) Len() (int, bool) { return len(v.elements), v.sized }

// Describe returns a phrase such as `an array (the result of States.Array)`.
func (v *Variant) Describe() string {
	kind := value.Kind(max(bits.Len8(uint8(v.Likely()&Any)), 1) - 1) // of several, the one that is not null
	if v.Origin.What == "" {
		return kind.Describe()
	}
	return kind.Describe() + " (" + v.Origin.What + ")"
}
