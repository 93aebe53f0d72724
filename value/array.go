package value

import "iter"

// Array returns an array of the given elements. It does not keep the slice.
func Array(elements ...Value) Value {
	c := newContainer(len(elements))
	copy(c.items, elements)
	return seal(KindArray, c, "")
}

// ArrayOf is like [Array], but may keep the slice, which must not change afterwards.
func ArrayOf(elements []Value) Value { return seal(KindArray, &container{items: elements}, "") }

// ArrayFunc returns an array of n elements. It calls element for each index, in order.
func ArrayFunc(n int, element func(i int) Value) Value {
	c := newContainer(max(n, 0))
	for i := range c.items {
		c.items[i] = element(i)
	}
	return seal(KindArray, c, "")
}

// newContainer returns room for n items, in one allocation when n is small.
// The lengths are those that fill the allocator's size classes.
func newContainer(n int) *container {
	switch {
	case n <= 3:
		return containerWith[[3]Value](n)
	case n <= 5:
		return containerWith[[5]Value](n)
	case n <= 9:
		return containerWith[[9]Value](n)
	case n <= 13:
		return containerWith[[13]Value](n)
	}
	return &container{items: make([]Value, n)}
}

// itemsOf returns v's items if v is of the given kind.
func (v Value) itemsOf(kind Kind) []Value {
	if v.Kind() != kind {
		return nil
	}
	return v.container().items
}

// Len returns the number of an array's elements or an object's members.
func (v Value) Len() int { return len(v.itemsOf(KindArray)) + len(v.itemsOf(KindObject))/2 }

// Index returns element i of an array, or the value of member i of an object.
// Out of range it returns null.
func (v Value) Index(i int) Value {
	if !v.Kind().IsContainer() {
		return Value{}
	}
	items := v.container().items
	if v.Kind() == KindObject && uint(i) < uint(len(items)) {
		i = 2*i + 1
	}
	if uint(i) >= uint(len(items)) {
		return Value{}
	}
	return items[i]
}

// Elements iterates over an array.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, element := range v.itemsOf(KindArray) {
			if !yield(i, element) {
				return
			}
		}
	}
}

// Slice returns the array of v's elements from index i up to j, both clamped.
func (v Value) Slice(i, j int) Value {
	items := v.itemsOf(KindArray)
	j = min(max(j, 0), len(items))
	return seal(KindArray, &container{items: items[min(max(i, 0), j):j]}, "")
}

// Chunks splits an array into arrays of the given length, of which the last may be shorter.
// A length below 1 counts as 1. Unlike a call of [Value.Slice] for each, it allocates them together.
func (v Value) Chunks(length int) Value {
	items := v.itemsOf(KindArray)
	length = max(min(length, len(items)), 1)
	chunks := make([]container, (len(items)+length-1)/length)
	return ArrayFunc(len(chunks), func(i int) Value {
		chunks[i].items = items[i*length : min((i+1)*length, len(items))]
		return seal(KindArray, &chunks[i], "")
	})
}
