package value

import (
	"fmt"
	"slices"
	"strings"
)

// largestBlock bounds, in items, the memory that a Reader keeps or wastes.
const largestBlock = 1 << 18

// containerItems is the memory of a container itself, in items.
const containerItems = 3

// items returns the limit on a document's memory, in items. It admits any flat array that
// fits the limit on bytes, and refuses only many millions of tiny arrays or objects. A lower
// limit on bytes does not lower it.
func (l Limits) items() int { return max(l.Bytes, DefaultMaxBytes) / 8 * 5 }

func (r *Reader) tooMany(offset int) error {
	return limitAt(r.src, offset, fmt.Sprintf("the document has more than the limit of %d keys and values, where an array or object counts as %d", r.maxItems, 1+containerItems))
}

// makeRoom grows the stack to hold as many items as the rest of the text could give. For a
// huge container, that takes less memory than doubling the stack again and again.
func (r *Reader) makeRoom(itemsPerComma int) {
	rest := r.src[r.end:]
	// Commas may be inside strings, but an item with its separator takes at least two bytes.
	r.open.values = slices.Grow(r.open.values, min(itemsPerComma*(strings.Count(rest, ",")+1), len(rest)/2))
}

// close moves the open items from base on into a container.
func (r *Reader) close(base, depth int) *container {
	r.closed += containerItems + len(r.open.values) - base
	// New blocks are sized by what ordinary JSON would need for the rest of the text.
	left := min(len(r.src)-r.end, 16<<10)
	c := &carve(&r.containers, 1, left/64+depth)[0]
	// A huge container takes over the stack's memory, and the stack starts anew. That
	// pays only if fewer items are left to copy, and little of the memory is spare.
	if n := len(r.open.values) - base; n > largestBlock && n > base && n > cap(r.open.values)/2 {
		c.items, r.open = slices.Clip(r.open.values[base:]), stack{values: slices.Clone(r.open.values[:base])}
		return c
	}
	c.items = carve(&r.items, len(r.open.values)-base, left/8+len(r.open.values)+depth)
	copy(c.items, r.open.pop(base))
	return c
}

func recycle[T any](block []T) []T {
	if cap(block) > largestBlock {
		return nil
	}
	clear(block)
	return block[:0]
}

// carve returns n items from a block, or from a new one of about size items.
func carve[T any](block *[]T, n, size int) []T {
	if cap(*block)-len(*block) < n {
		*block = make([]T, 0, max(n, min(max(size, 2*cap(*block)), largestBlock)))
	}
	start := len(*block)
	*block = (*block)[:start+n]
	return (*block)[start : start+n : start+n]
}

// A stack holds values until their container closes.
type stack struct {
	values  []Value
	highest int // length so far, and so how much there is to clear
}

func (s *stack) push(v Value) {
	if len(s.values) == cap(s.values) {
		s.values = slices.Grow(s.values, len(s.values)+16) // append's gentler growth makes more garbage
	}
	s.values = append(s.values, v)
}

// pop removes the values from an index on. They last until the next push.
func (s *stack) pop(from int) []Value {
	popped := s.values[from:]
	s.values, s.highest = s.values[:from], max(s.highest, len(s.values))
	return popped
}

func (s *stack) release() {
	s.pop(0)
	s.values, s.highest = recycle(s.values[:s.highest]), 0
}
