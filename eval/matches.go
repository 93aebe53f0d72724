package eval

import (
	"fmt"
	"slices"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// The matches of a path gather on the run's stack.

func (r *run) match(v value.Value) outcome {
	if r.matched += v.Size() + 1; r.matched > r.limits.Bytes {
		r.stop = fmt.Errorf("%w: the result is larger than the limit of %s", value.ErrLimit, wording.Bytes(r.limits.Bytes))
		return stopped
	}
	r.push(v)
	return found
}

// Past manyMatches, the stack is grown in one step, and is neither copied nor kept in the pool.
const manyMatches = 1 << 16

// expect makes room at once for the matches of a step that will visit n values. It reports
// false, and stops the run, if those visits would pass the limit on steps.
func (r *run) expect(n int) bool {
	if n <= manyMatches {
		return true
	}
	if n > r.limits.Steps-r.steps {
		return r.spend(n)
	}
	r.stack = slices.Grow(r.stack, n)
	return true
}

// collect returns an array of the matches from base on. A huge one takes over the stack's memory.
func (r *run) collect(base int) value.Value {
	matches := r.stack[base:]
	if len(matches) <= max(manyMatches, cap(r.stack)/2) {
		return value.Array(matches...)
	}
	r.stack = slices.Clone(r.stack[:base])
	return value.ArrayOf(matches)
}
