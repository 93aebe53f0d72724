// Package value holds immutable JSON values that keep their key order, the
// spelling of their numbers, and integers of any size.
//
// Start with [Parse] or [FromGo]. The zero [Value] is null. Values are small,
// share their parts and never change, so copy them freely and share them
// between goroutines. No method panics: asked of the wrong kind of value, each
// returns its zero result. A value may be or hold an [Unknown], which a deployment
// has yet to fill in.
package value

import (
	"math"
	"strconv"
	"unsafe"
)

// A Kind is one of the six JSON types.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindBool
	KindNumber
	KindString
	KindArray
	KindObject
)

// IsContainer reports whether k is [KindArray] or [KindObject].
func (k Kind) IsContainer() bool { return k >= KindArray }

// String returns the JSON name of the kind, such as "boolean".
func (k Kind) String() string {
	names := [...]string{"null", "boolean", "number", "string", "array", "object"}
	if int(k) >= len(names) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return names[k]
}

// A Value is a JSON value. Compare two with [Value.Equal].
type Value struct {
	_ [0]func() // == would compare addresses

	// A scalar points at its JSON text, a string's without the quotes; an array
	// or object at its container; and an unknown string at its unknown. As in
	// log/slog, one pointer serves all, which keeps a Value to two words. Only
	// this file reads it.
	ptr  unsafe.Pointer
	meta meta
}

// Is reports whether v and w are copies of one Value, in constant time. Equal values that
// were made apart are not.
func (v Value) Is(w Value) bool { return v.ptr == w.ptr && v.meta == w.meta }

// meta packs, from the low bits up: the kind, two flags, the depth, and
// the length of the compact JSON text. The last two saturate. The length is
// stored XOR that of "null", so that the zero meta needs no special case.
type meta uint64

const (
	kindMask    meta = 7
	escapedFlag meta = 8  // the JSON text holds a backslash
	unknownFlag meta = 16 // it is or holds an unknown
	depthShift       = 5
	sizeShift        = 24
	maxDepth         = 1<<(sizeShift-depthShift) - 1
	maxSize          = min(math.MaxInt, 1<<(64-sizeShift)-1)
)

// A container holds an array's elements, or an object's keys and values in turn.
type container struct {
	items []Value
	text  string    // its compact JSON text, if the source had it
	index *keyIndex // of a wide object, or one with unknown keys
}

// containerWith returns a container that is allocated together with its n items.
func containerWith[Room [3]Value | [5]Value | [9]Value | [13]Value](n int) *container {
	both := new(struct {
		container
		room Room
	})
	both.items = unsafe.Slice(&both.room[0], len(both.room))[:n]
	return &both.container
}

func sized(size int) meta { return meta(size^len("null")) << sizeShift }

func scalar(kind Kind, text string) Value {
	return Value{ptr: unsafe.Pointer(unsafe.StringData(text)), meta: meta(kind) | sized(len(text))}
}

// quoted returns the string whose JSON text, less its quotes, is body. Body
// must escape only what JSON requires, so that equal strings have equal text.
func quoted(body string, escaped bool) Value {
	v := Value{ptr: unsafe.Pointer(unsafe.StringData(body)), meta: meta(KindString) | sized(len(body)+2)}
	if escaped {
		v.meta |= escapedFlag
	}
	return v
}

// seal returns the array or object held by c, whose items are final. Source is
// the text that c was read from, if any.
func seal(kind Kind, c *container, source string) Value {
	var all meta                                     // the union of the items' bits: it shows whether any is escaped, unknown or nested
	size, depth := uint64(max(len(c.items)+1, 2)), 0 // brackets and separators
	for _, item := range c.items {
		size, all = size+uint64(item.Size()), all|item.meta
	}
	for i := 0; all>>depthShift&maxDepth != 0 && i < len(c.items); i++ {
		depth = max(depth, c.items[i].Depth())
		if c.items[i].Size() == maxSize {
			size = uint64(maxSize) // the sum may have wrapped
		}
	}
	if size == uint64(len(source)) {
		c.text = source
	}
	if c.index != nil && c.index.unknown != nil {
		all |= unknownFlag
	}
	depth, size = min(depth+1, maxDepth), min(size, uint64(maxSize))
	return Value{ptr: unsafe.Pointer(c), meta: meta(kind) | all&(escapedFlag|unknownFlag) | meta(depth)<<depthShift | sized(int(size))}
}

func unknownString(u *unknown) Value {
	return Value{ptr: unsafe.Pointer(u), meta: u.shown.meta | unknownFlag}
}

// unknown returns what an unknown string points at, or nil for any other value.
func (v Value) unknown() *unknown {
	if v.meta&(kindMask|unknownFlag) != meta(KindString)|unknownFlag {
		return nil
	}
	return (*unknown)(v.ptr)
}

// shown returns an unknown string's text as a plain string, and any other value as it is.
func (v Value) shown() Value {
	if u := v.unknown(); u != nil {
		return u.shown
	}
	return v
}

// body returns a plain string's JSON text without the quotes.
func (v Value) body() string { return unsafe.String((*byte)(v.ptr), v.Size()-2) }

// literal returns the JSON text of a number or boolean.
func (v Value) literal() string { return unsafe.String((*byte)(v.ptr), v.Size()) }

// container returns what an array or object holds.
func (v Value) container() *container { return (*container)(v.ptr) }

// asString views bytes that will not change while the string is in use.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// asBytes views a string as bytes that must not be written.
func asBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// overlap reports whether a and b share any memory.
func overlap(a, b []byte) bool {
	return len(a) > 0 && len(b) > 0 &&
		uintptr(unsafe.Pointer(&a[0])) <= uintptr(unsafe.Pointer(&b[len(b)-1])) &&
		uintptr(unsafe.Pointer(&b[0])) <= uintptr(unsafe.Pointer(&a[len(a)-1]))
}

// Kind returns the JSON type of v.
func (v Value) Kind() Kind { return Kind(v.meta & kindMask) }

// Size returns the length in bytes of v's compact JSON text, in constant time.
func (v Value) Size() int { return int(v.meta>>sizeShift) ^ len("null") }

// Depth returns how deeply arrays and objects nest in v, in constant time. A
// scalar has depth 0.
func (v Value) Depth() int { return int(v.meta >> depthShift & maxDepth) }

// Text returns the content of a string, or the JSON text of any other value.
func (v Value) Text() string {
	switch v.meta & (kindMask | escapedFlag | unknownFlag) {
	case meta(KindString):
		return v.body()
	case meta(KindString) | escapedFlag:
		return unescape(v.body())
	case meta(KindNumber):
		return v.literal()
	}
	if u := v.unknown(); u != nil {
		return u.shown.Text()
	}
	return v.String()
}

// Bool reports whether v is true.
func (v Value) Bool() bool { return v.Kind() == KindBool && v.Size() == len("true") }

// IsInteger reports whether v is a number written without a fraction or an
// exponent. Step Functions tells 1 from 1.0.
func (v Value) IsInteger() bool {
	if v.Kind() != KindNumber {
		return false
	}
	for _, c := range asBytes(v.literal()) {
		if c == '.' || c > '9' {
			return false
		}
	}
	return true
}
