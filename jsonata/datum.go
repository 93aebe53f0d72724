package jsonata

import (
	"iter"
	"math"
	"unsafe"

	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

const (
	nullType     = syntax.NullType
	booleanType  = syntax.BooleanType
	numberType   = syntax.NumberType
	stringType   = syntax.StringType
	arrayType    = syntax.ArrayType
	objectType   = syntax.ObjectType
	functionType = syntax.FunctionType
)

// A datum is what an expression gives: a JSON value, a function, or nothing, which
// JSONata calls undefined. The zero datum is nothing.
//
// It is kept to four fields in four words, the most that the compiler holds in registers.
// For the same reason, hot code does not take a datum's address.
type datum struct {
	typ   syntax.Type
	marks marks

	// json is the value, unless more holds it. If the datum is nothing, json is what was
	// searched in vain.
	json value.Value

	// more is nil, or points at what typ implies: a float64, a list, an overlay, a function
	// or, if the datum is nothing, a miss. An interface would take two words.
	// Only more.go converts it.
	more unsafe.Pointer
}

// marks are flags. In a datum that is nothing, the bits from countShift up hold the
// number of items that were searched.
type marks uint32

const (
	sequence marks = 1 << iota // an array of matches: empty it is nothing, and with one item it is that item
	kept                       // a sequence that stays an array, because of []
	unsplit                    // an array that a step has built, which its path does not flatten
	lone                       // it was the only item of a sequence
	rich                       // it is or holds a function or an overlay, which JSON cannot hold
	ofList                     // it is nothing, and a list was searched, of which json is the first item
	tailCall                   // it stands for the call in run.tail, which is yet to be made

	countShift = iota
)

// A list is an array that the expression has built.
type list struct {
	items  []datum
	depth  int
	tuples []tuple // if a % further on needs to know where each item came from
}

// An overlay is an object that has rich members, or that a transform may change.
type overlay struct {
	json value.Value // all its members, as far as JSON can hold them
	rich map[string]datum
}

func fromJSON(v value.Value) datum { return datum{typ: 1 << v.Kind(), json: v} }

func boolean(b bool) datum { return datum{typ: booleanType, json: value.Bool(b)} }

func number[N int | int64 | float64](n N) datum {
	return fromFloat(float64(n))
}

func (d datum) isNothing() bool { return d.typ == 0 }

func (d datum) has(m marks) bool { return d.marks&m != 0 }

func (d datum) marked(m marks) datum {
	d.marks |= m
	return d
}

func (d datum) number() float64 {
	if n := d.float(); n != nil {
		return *n
	}
	return d.json.Float64()
}

func (d datum) isNaN() bool { return d.float() != nil && math.IsNaN(*d.float()) }

// int returns a number without its fraction, clamped to a range that fits any int.
func (d datum) int() int {
	if n := d.number(); !math.IsNaN(n) {
		return int(max(min(n, 1<<30), -1<<30))
	}
	return 0
}

func (d datum) text() string { return d.json.Text() }

// len returns the number of an array's elements. Any other value counts as an array
// of one, here and in at and items, and nothing as an empty one.
func (d datum) len() int {
	switch l := d.list(); {
	case l != nil:
		return len(l.items)
	case d.typ == arrayType:
		return d.json.Len()
	case d.isNothing():
		return 0
	}
	return 1
}

func (d datum) at(i int) datum {
	if l := d.list(); l != nil {
		return l.items[i]
	} else if d.typ == arrayType {
		return fromJSON(d.json.Index(i))
	}
	return d
}

func (d datum) items() iter.Seq2[int, datum] {
	return func(yield func(int, datum) bool) {
		for i := range d.len() {
			if !yield(i, d.at(i)) {
				return
			}
		}
	}
}

// all reports whether every item has one of the types.
func (d datum) all(types syntax.Type) bool {
	for _, item := range d.items() {
		if item.typ&types == 0 {
			return false
		}
	}
	return true
}

// object returns the JSON of an object. Its rich members have stand-ins there.
func (d datum) object() value.Value {
	if o := d.overlay(); o != nil {
		return o.json
	}
	return d.json
}

// get returns a member of an object, or nothing.
func (d datum) get(key string) datum {
	if o := d.overlay(); o != nil {
		if member, ok := o.rich[key]; ok {
			return member
		}
	}
	if member, ok := d.object().Get(key); ok && d.typ == objectType {
		return fromJSON(member)
	}
	return datum{}
}

// members iterates over an object. Any other value has none.
func (d datum) members() iter.Seq2[string, datum] {
	return func(yield func(string, datum) bool) {
		if d.typ != objectType {
			return
		}
		for key, v := range d.object().Members() {
			member := fromJSON(v)
			if d.more != nil {
				member = d.get(key)
			}
			if !yield(key, member) {
				return
			}
		}
	}
}

// asPlainArray returns an array without the marks that say where it came from.
func (d datum) asPlainArray() datum {
	d.marks &= rich
	return d
}

// collapse turns an empty sequence into nothing, and one of one item into that item.
func (d datum) collapse() datum {
	switch n := d.len(); {
	case !d.has(sequence) || n > 1 || n == 1 && d.has(kept):
		return d
	case n == 1:
		return d.at(0).marked(lone)
	}
	return datum{}
}

func (d datum) describe() string {
	switch {
	case d.isNothing():
		return "nothing"
	case d.typ == functionType:
		return "a function"
	case d.typ == arrayType && d.more != nil:
		return value.ArrayOf(make([]value.Value, d.len())).Describe()
	case d.typ == numberType:
		return "the number " + numberText(d)
	}
	return d.object().Describe()
}
