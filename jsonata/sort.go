package jsonata

import (
	"slices"

	"github.com/sfnx/sfnx/jsonata/syntax"
)

type sortTerm struct {
	*op
	descending bool
}

func (c *compiler) sortTerms(terms []syntax.SortTerm, at position) (order []sortTerm) {
	for _, term := range terms {
		order = append(order, sortTerm{c.compile(term.Key, at), term.Descending})
	}
	return order
}

func (r *run) sortItems(items datum, order []sortTerm, sc *scope) datum {
	if !r.spend(1) || items.len() < 2 {
		return items
	}
	sorted := make([]datum, items.len())
	for i, from := range r.arrange(items.len(), order, func(i int) (datum, *scope) { return items.at(i), sc }) {
		sorted[i] = items.at(from)
	}
	return r.array(sorted)
}

func (r *run) sortTuples(tuples []tuple, order []sortTerm, sc *scope) []tuple {
	sorted := make([]tuple, len(tuples))
	for i, from := range r.arrange(len(tuples), order, func(i int) (datum, *scope) { return tuples[i].item, tuples[i].scope(sc) }) {
		sorted[i] = tuples[from]
	}
	return sorted
}

// arrange returns the indexes of n items in the order of their keys. Equal items keep
// their order, and those without a key go last. A key is evaluated when it is first needed.
func (r *run) arrange(n int, order []sortTerm, item func(int) (datum, *scope)) []int {
	r.spend(n + len(order))
	keys := make([][]datum, len(order))
	key := func(term, i int) datum {
		if keys[term] == nil && r.spend(stepsPerItem*n) {
			keys[term] = make([]datum, n)
		}
		if r.err != nil {
			return datum{}
		}
		if k := &keys[term][i]; k.isNothing() && k.more == nil {
			in, s := item(i)
			*k = r.eval(order[term].op, in, s).parsed()
			r.needAll(*k)
		}
		return keys[term][i]
	}
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortFunc(indexes, func(i, j int) int {
		for term := 0; term < len(order) && r.spend(1); term++ {
			if outcome := r.compareKeys(order[term], key(term, i), key(term, j)); outcome != 0 {
				return outcome
			}
		}
		return i - j
	})
	return indexes
}

func (r *run) compareKeys(term sortTerm, a, b datum) int {
	switch {
	case a.isNothing() || b.isNothing():
		return int(min(b.typ, 1)) - int(min(a.typ, 1))
	case (a.typ|b.typ)&^(numberType|stringType) != 0:
		r.fail(term.Span, "T2008", "a key to sort by must be a number or a string, but these are "+a.describe()+" and "+b.describe())
	case a.typ != b.typ:
		r.fail(term.Span, "T2007", "the keys to sort by must be of one type, but these are "+a.describe()+" and "+b.describe())
	case term.descending:
		return r.compare(b, a)
	default:
		return r.compare(a, b)
	}
	return 0
}

// mergeSort is a stable sort that asks only whether one item must follow another, which
// is all that the function given to $sort tells.
func (r *run) mergeSort(items, spare []datum, follows func(a, b datum) bool) {
	if len(items) < 2 || r.err != nil {
		return
	}
	middle := len(items) / 2
	r.mergeSort(items[:middle], spare, follows)
	r.mergeSort(items[middle:], spare, follows)
	left, right := spare[:copy(spare, items[:middle])], items[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && follows(left[0], right[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
