package jsonata

import (
	"math"
	"slices"

	"github.com/sfnx/sfnx/value"
)

// This file makes values, and holds them to AWS's limit on memory.

// AWS allows about 7 MB for a value. These are the largest that it is known to take.
const (
	mostItems = 873_782
	mostBytes = 8 * mostItems
)

// Making a value costs steps in proportion to its memory, so the limit on steps also
// bounds all that a run can hold: to about 160 MB.
const (
	stepsPerItem = 3
	bytesPerStep = 16
)

// stepsPerFraction pays for writing a number that is not whole.
const stepsPerFraction = 6

func (r *run) text(s string) datum {
	if !r.fits(len(s), mostBytes) || !r.spend(len(s)/bytesPerStep) {
		return datum{}
	}
	return fromJSON(value.String(s))
}

// fits fails the run if a size is past a limit on memory.
func (r *run) fits(size, limit int) bool {
	if size > limit {
		r.exceed(memoryLimit)
	}
	return r.err == nil
}

// array returns an array that keeps the slice.
func (r *run) array(items []datum) datum {
	l := &list{items: items}
	d := fromList(l)
	for i := range items {
		d.marks |= items[i].marks & rich
		if inner := items[i].list(); inner != nil {
			l.depth = max(l.depth, inner.depth+1)
		}
	}
	if !r.fits(len(items), mostItems) || !r.spend(stepsPerItem*(len(items)+1)) || !r.nests(l.depth) {
		return datum{}
	}
	return d
}

func (r *run) sequence(items []datum) datum {
	if len(items) == 0 {
		return datum{}
	}
	return r.array(items).marked(sequence)
}

// asArray returns an array as it is, and any other value in a sequence of its own.
func (r *run) asArray(d datum) datum {
	r.needStructure(d)
	if d.typ == arrayType || d.isNothing() {
		return d
	}
	return r.sequence([]datum{d})
}

// grow makes room for n more items. It doubles the slice, since append's gentler growth
// leaves five times a long slice's size in garbage.
func grow[T any](items []T, n int) []T {
	if n <= cap(items)-len(items) || len(items) > mostItems {
		return slices.Grow(items, n)
	}
	return append(make([]T, 0, max(len(items)+n, min(2*len(items), mostItems+1))), items...)
}

func push[T any](items []T, item T) []T { return append(grow(items, 1), item) }

// extend appends the items of d.
func (r *run) extend(items []datum, d datum) []datum {
	if d.typ != arrayType && !d.isNothing() {
		return push(items, d)
	}
	if !r.fits(len(items)+d.len(), mostItems) || !r.spend(1+d.len()/4) {
		return nil
	}
	items = grow(items, d.len())
	for _, item := range d.items() {
		items = append(items, item)
	}
	return items
}

// concat returns an array of the items of all the parts, or the only part as it is.
func (r *run) concat(parts []datum) datum {
	if len(parts) == 1 {
		return parts[0]
	}
	items := make([]datum, 0, len(parts))
	for _, part := range parts {
		items = r.extend(items, part)
	}
	return r.array(items)
}

// members collects the members of an object. A repeated key keeps its first place
// and its last value.
type members struct {
	json []value.Member
	rich map[string]datum
}

// add leaves out a member that is nothing.
func (m *members) add(r *run, key string, d datum) {
	if d.isNothing() {
		return
	}
	r.spend(stepsPerItem + len(key)/bytesPerStep)
	if !d.has(rich) {
		m.json = append(m.json, value.Member{Key: key, Value: r.toJSON(d)})
		delete(m.rich, key)
		return
	}
	m.json = append(m.json, value.Member{Key: key})
	if m.rich == nil {
		m.rich = map[string]datum{}
	}
	m.rich[key] = d
}

func (m *members) addAll(r *run, object datum) {
	for key, member := range object.members() {
		m.add(r, key, member)
	}
}

func (r *run) object(m *members) datum {
	v := value.Object(m.json...)
	switch {
	case !r.holds(v) || !r.spend(2*stepsPerItem):
		return datum{}
	case len(m.rich) > 0:
		r.spend(stepsPerOverlay)
		return fromOverlay(&overlay{v, m.rich})
	}
	return fromJSON(v)
}

// stepsPerOverlay pays for an overlay's map.
const stepsPerOverlay = 12 * stepsPerItem

// holds fails the run if a value is too large or too deep.
func (r *run) holds(v value.Value) bool { return r.fits(v.Size(), mostBytes) && r.nests(v.Depth()) }

// plain returns a datum as JSON holds it.
func (r *run) plain(d datum) datum {
	if v := r.toJSON(d); r.holds(v) {
		return fromJSON(v)
	}
	return datum{}
}

// toJSON returns a datum as JSON, in which a function is an empty string.
func (r *run) toJSON(d datum) value.Value {
	switch {
	case d.more == nil:
		return d.json
	case d.typ == functionType:
		return value.String("")
	case d.typ == arrayType:
		items := d.list().items
		if !r.spend(2 * (stepsPerItem + len(items))) {
			return value.Value{}
		}
		return value.ArrayFunc(len(items), func(i int) value.Value { return r.toJSON(items[i]) })
	case d.typ == objectType:
		object := d.object()
		if !r.descend() { // a transform can put an object inside itself
			return value.Value{}
		}
		defer r.ascend()
		r.spend(2*stepsPerItem + stepsPerItem*object.Len() + object.Size()/(4*bytesPerStep))
		values := make([]value.Value, 0, object.Len())
		for _, member := range d.members() {
			values = append(values, r.toJSON(member))
		}
		return object.WithValues(values)
	}
	if d.typ != numberType || d.json.Kind() == value.KindNumber {
		return d.json
	}
	switch n := d.number(); {
	case n == math.Trunc(n) && math.Abs(n) < 1<<63:
		return value.Int(int64(n))
	case !isFinite(n): // as on AWS
		return value.String(numberText(d))
	}
	r.spend(stepsPerFraction)
	return value.Float(d.number())
}

func isFinite(n float64) bool { return n-n == 0 }
