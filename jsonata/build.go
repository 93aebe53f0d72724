package jsonata

import (
	"math"

	"github.com/sfnx/sfnx/value"
)

// This file makes values, and holds them to AWS's limit on memory.

// AWS allows about 7 MB for a value. These are the largest that it is known to take.
const (
	mostItems = 873_782
	mostBytes = 8 * mostItems
)

const (
	stepsPerItem = 2
	bytesPerStep = 16
)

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
	l, d := &list{items: items}, datum{typ: arrayType}
	for i := range items {
		if d.marks |= items[i].marks & rich; items[i].typ == arrayType {
			if inner, built := items[i].more.(*list); built {
				l.depth = max(l.depth, inner.depth+1)
			}
		}
	}
	if d.more = l; !r.fits(len(items), mostItems) || !r.spend(stepsPerItem*len(items)) || !r.nests(l.depth) {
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
	if d.typ == arrayType || d.isNothing() {
		return d
	}
	return r.sequence([]datum{d})
}

// extend appends the items of d.
func (r *run) extend(items []datum, d datum) []datum {
	if d.typ != arrayType && !d.isNothing() {
		return append(items, d)
	}
	if !r.fits(len(items)+d.len(), mostItems) || !r.spend(1) {
		return nil
	}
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
	if m.json = append(m.json, value.Member{Key: key}); m.rich == nil {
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
	case !r.fits(v.Size(), mostBytes) || !r.nests(v.Depth()):
		return datum{}
	case len(m.rich) > 0:
		return datum{typ: objectType, marks: rich, more: &overlay{v, m.rich}}
	}
	return fromJSON(v)
}

// toJSON returns a datum as JSON, in which a function is an empty string.
func (r *run) toJSON(d datum) value.Value {
	switch more := d.more.(type) {
	case *function:
		return value.String("")
	case *list:
		if !r.spend(len(more.items)) {
			return value.Value{}
		}
		elements := make([]value.Value, len(more.items))
		for i, item := range more.items {
			elements[i] = r.toJSON(item)
		}
		return value.Array(elements...)
	case *overlay:
		if !r.descend() { // a transform can put an object inside itself
			return value.Value{}
		}
		defer r.ascend()
		values := make([]value.Value, 0, more.json.Len())
		for _, member := range d.members() {
			values = append(values, r.toJSON(member))
		}
		return more.json.WithValues(values)
	}
	if d.typ != numberType || d.json.Kind() == value.KindNumber {
		return d.json
	}
	switch n := d.float; {
	case n == math.Trunc(n) && math.Abs(n) < 1<<63:
		return value.Int(int64(n))
	case !isFinite(n): // as on AWS
		return value.String(numberText(d))
	}
	return value.Float(d.float)
}

func isFinite(n float64) bool { return n-n == 0 }
