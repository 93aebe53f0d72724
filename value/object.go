package value

import (
	"hash/maphash"
	"iter"
	"math/bits"
)

// A Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value Value
}

// Object returns an object of the given members, in order. A repeated key
// keeps its first place and its last value. It does not keep the slice.
func Object(members ...Member) Value {
	c := newContainer(2 * len(members))
	for i, m := range members {
		c.items[2*i], c.items[2*i+1] = String(m.Key), m.Value
	}
	c.indexKeys()
	return seal(KindObject, c, "")
}

// Get returns the value of an object's key, in constant time.
func (v Value) Get(key string) (member Value, ok bool) {
	member, i := v.Find(key)
	return member, i >= 0
}

// Find is like [Value.Get], but also gives the member's place among the keys, or -1 if there is none.
func (v Value) Find(key string) (member Value, index int) {
	if v.Kind() != KindObject {
		return Value{}, -1
	}
	c := v.container()
	plain := quoted(key, false) // it matches only keys that need no escapes
	var i int
	if c.index == nil {
		i = search(c.items, plain)
	} else {
		i = c.find(plain)
	}
	if i < 0 && v.meta&escapedFlag != 0 && !isVerbatim(key) {
		i = c.find(String(key))
	}
	if i < 0 {
		return Value{}, -1
	}
	return c.items[i+1], i / 2
}

// Members iterates over an object in order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		items := v.itemsOf(KindObject)
		for i := 0; i+1 < len(items); i += 2 {
			if !yield(items[i].Text(), items[i+1]) {
				return
			}
		}
	}
}

// Keys iterates over an object's keys in order.
func (v Value) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range v.Members() {
			if !yield(key) {
				return
			}
		}
	}
}

// With returns an object like v in which key has the given value. A key that
// is there keeps its place, and a new one goes last. Anything but an object
// counts as {}.
func (v Value) With(key string, member Value) Value {
	items, name, at := v.itemsOf(KindObject), String(key), -1
	if len(items) > 0 {
		at = v.container().find(name)
	}
	if at >= 0 {
		c := newContainer(len(items))
		copy(c.items, items)
		c.items[at+1], c.index = member, v.container().index
		return seal(KindObject, c, "")
	}
	items = intact(items)
	c := newContainer(len(items) + 2)
	n := copy(c.items, items)
	c.items[n], c.items[n+1] = name, member
	c.indexKeysWith(v.unknownKeys())
	return seal(KindObject, c, "")
}

// intact returns an object's items, or none if they are not keys and values in turn,
// as those of a [Reader]'s stale result need not be.
func intact(items []Value) []Value {
	for i := 0; i < len(items); i += 2 {
		if items[i].Kind() != KindString || i+1 == len(items) {
			return nil
		}
	}
	return items
}

// WithValues returns an object with v's keys and, in order, the given values.
// Keys beyond the values get null.
func (v Value) WithValues(values []Value) Value {
	items := v.itemsOf(KindObject)
	c := newContainer(len(items))
	for i := 0; i+1 < len(items); i += 2 {
		c.items[i] = items[i]
		if i/2 < len(values) {
			c.items[i+1] = values[i/2]
		}
	}
	if len(items) > 0 {
		c.index = v.container().index
	}
	return seal(KindObject, c, "")
}

// narrow is the most keys that are searched one by one.
const narrow = 24

// A keyIndex is an open-addressing table of the positions of an object's values.
type keyIndex struct {
	seed  maphash.Seed
	slots []uint32 // 0 is empty

	unknown map[string]Placeholder // kept here so that other objects do not pay for it
}

// slot returns the slot that holds key, or the empty one where it belongs.
func (x *keyIndex) slot(items []Value, key Value) *uint32 {
	mask := uint64(len(x.slots) - 1)
	for h := maphash.String(x.seed, key.body()); ; h++ {
		if slot := &x.slots[h&mask]; *slot == 0 || sameString(items[*slot-1], key) {
			return slot
		}
	}
}

func sameString(a, b Value) bool { return a.meta == b.meta && a.body() == b.body() }

// find returns the position of key among the items, or -1.
func (c *container) find(key Value) int {
	if c.index != nil {
		return int(*c.index.slot(c.items, key)) - 1
	}
	return search(c.items, key)
}

func search(items []Value, key Value) int {
	for i := 0; i+1 < len(items); i += 2 {
		if sameString(items[i], key) {
			return i
		}
	}
	return -1
}

// indexKeys merges repeated keys and, if the object is wide, indexes it.
func (c *container) indexKeys() { c.indexKeysWith(nil) }

func (c *container) indexKeysWith(unknown map[string]Placeholder) {
	items := c.items
	if len(items) > 2*narrow || unknown != nil {
		c.index = &keyIndex{maphash.MakeSeed(), make([]uint32, 1<<bits.Len(uint(len(items)*3/4))), unknown}
	}
	var seen uint64 // a Bloom filter, which spares most keys the search
	n := 0
	for i := 0; i < len(items); i += 2 {
		key, at := items[i], -1
		if c.index != nil {
			slot := c.index.slot(items, key)
			if at = int(*slot) - 1; at < 0 {
				*slot = uint32(n + 1)
			}
		} else if bit := keyBit(key.body()); seen&bit == 0 {
			seen |= bit
		} else {
			at = search(items[:n], key)
		}
		if at < 0 {
			at = n
			n += 2
		}
		if at != i {
			items[at], items[at+1] = key, items[i+1]
		}
	}
	c.items = items[:n]
}

// keyBit is a one-bit hash of a key.
func keyBit(key string) uint64 {
	if key == "" {
		return 1
	}
	return 1 << ((uint(key[0])*5 + uint(key[len(key)-1]) + uint(len(key))*11) % 64)
}
