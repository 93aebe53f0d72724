package shape

import (
	"cmp"
	"slices"
)

const (
	// mostAlike is how many variants of one class a shape keeps apart. Apart, they
	// show which keys come together. Merged, each key that one lacks becomes optional.
	mostAlike = 8

	// An object with more keys than this is merged at once, which keeps the cost of a
	// long machine that adds a key in every state in proportion to its length.
	mostKeysApart = 100

	// widenedDepth is how far down Widen keeps what two variants disagree on.
	widenedDepth = 8
	anyDepth     = -1
)

// A Joiner joins shapes. It remembers its merges, so that routes which share most
// of their keys cost little to join. Its zero value is ready to use.
type Joiner struct {
	// Work counts the parts that were looked at or made, so that a caller can bound it.
	Work int

	merged map[tries]*trie
}

// tries identifies a merge of the fields of two objects.
type tries struct {
	a, b   uint64 // their hashes
	bit    int    // how far down they stand, which the hashes do not tell
	depth  int
	closed bool
}

// alike reports whether two variants are of one class. Only those are ever merged,
// so an object known to lack a key stays apart from one that may have any.
func alike(a, b *Variant) bool { return a.Types == b.Types && a.closed == b.closed }

// Join returns the shape of a value that has either shape.
func (j *Joiner) Join(a, b Shape) Shape {
	out := slices.Clip(a)
	for _, v := range b {
		j.Work++
		if slices.ContainsFunc(out, func(kept *Variant) bool { return kept.hash == v.hash }) {
			continue
		}
		out = append(out, v)
		most := mostAlike
		if v.fields.len() > mostKeysApart {
			most = 1
		}
		if len(out) <= most {
			continue
		}
		if class := slices.DeleteFunc(slices.Clone(out), func(kept *Variant) bool { return !alike(kept, v) }); len(class) > most {
			out = append(slices.DeleteFunc(out, func(kept *Variant) bool { return alike(kept, v) }), j.merge(class, nil, anyDepth)...)
		}
	}
	return out
}

// Widen is like Join, but merges every class and forgets deep differences. A shape
// that is widened again and again, as at the head of a loop, soon stops changing.
func (j *Joiner) Widen(a, b Shape) Shape { return j.merge(a, b, widenedDepth) }

// merge returns one variant for each class in two shapes.
func (j *Joiner) merge(a, b Shape, depth int) (out Shape) {
	if a.Equal(b) {
		return a
	}
	if depth == 0 {
		return unseen
	}
	for _, v := range slices.Concat(a, b) {
		if i := slices.IndexFunc(out, func(kept *Variant) bool { return alike(kept, v) }); i >= 0 {
			out[i] = j.mergeAlike(out[i], v, max(depth-1, anyDepth))
		} else {
			out = append(out, v)
		}
	}
	return out
}

// mergeAlike returns one variant for two of the same class. It forgets differences below a depth.
func (j *Joiner) mergeAlike(a, b *Variant, depth int) *Variant {
	j.Work++
	if a.hash == b.hash {
		return a
	}
	out := Variant{Types: a.Types, Origin: a.Origin, closed: a.closed, fields: j.mergeFields(a, b, a.fields, b.fields, 0, depth)}
	if a.outline.hash() == b.outline.hash() {
		out.outline = a.outline
	} else if a.outline != nil && b.outline != nil && a.outline.Model != nil && a.outline.Model.ID() == b.outline.Model.ID() {
		out.outline = new(*a.outline)
		out.outline.Sample = nil
	}
	if a.sized && b.sized && len(a.elements) == len(b.elements) {
		out.sized, out.elements = true, make([]Shape, len(a.elements))
		for i := range out.elements {
			out.elements[i] = j.merge(a.elements[i], b.elements[i], depth)
		}
		j.Work += len(out.elements)
	} else if a.Types == Array {
		out.each = j.merge(j.Elements(Shape{a}), j.Elements(Shape{b}), depth)
	}
	return seal(out)
}

// mergeFields merges the parts x and y of the fields of the objects a and b.
func (j *Joiner) mergeFields(a, b *Variant, x, y *trie, bit, depth int) *trie {
	if x.sum() == y.sum() {
		return x
	}
	key := tries{x.sum(), y.sum(), bit, depth, a.closed}
	out, done := j.merged[key]
	if done {
		return out
	}
	j.Work++
	if one := cmp.Or(x, y); one.leaf != nil && (x == nil || y == nil || y.leaf != nil && x.keyHash == y.keyHash) {
		out = newLeaf(Field{one.leaf.Key, j.merge(a.field(one.leaf.Key), b.field(one.leaf.Key), depth)})
	} else {
		xs, ys := x.split(bit), y.split(bit)
		out = newBranch(j.mergeFields(a, b, xs[0], ys[0], bit+1, depth), j.mergeFields(a, b, xs[1], ys[1], bit+1, depth))
	}
	if j.merged == nil {
		j.merged = map[tries]*trie{}
	}
	if a.fields.len()+b.fields.len() > mostKeysApart { // not for small objects: the key ignores origins, so a hit may name another state
		j.merged[key] = out
	}
	return out
}

// Elements returns the shape of any one element of an array. It is nil if the
// array is surely empty.
func (j *Joiner) Elements(array Shape) (each Shape) {
	for _, v := range array {
		if !v.sized && v.MayBe(Array|Object) { // a distributed Map takes an object's values
			each = j.Join(each, v.each.OrUnknown())
		}
		for _, element := range v.elements {
			each = j.Join(each, element)
		}
	}
	return each
}
