package jsonata

import (
	"slices"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

// A grouping is {key: value, …}. It sorts the context's items by their keys, and evaluates
// each value once, on all the items that have its key. With one item, that just builds
// an object.
type grouping struct {
	pairs []pair
	fixed []string // the keys, if they are all literals that differ
}

type pair struct{ key, value *op }

func (c *compiler) grouping(e *syntax.Object, at position) *grouping {
	g, seen := new(grouping), map[string]bool{}
	for _, written := range e.Pairs {
		g.pairs = append(g.pairs, pair{c.compile(written.Key, at), c.compile(written.Value, at)})
		if l, ok := written.Key.(*syntax.Literal); ok && literal(l.Value).typ == stringType && l.Value.IsKnown() && !seen[l.Value.Text()] {
			g.fixed, seen[l.Value.Text()] = append(g.fixed, l.Value.Text()), true
		}
	}
	if len(g.fixed) < len(g.pairs) {
		g.fixed = nil
	}
	return g
}

func (g *grouping) ofItems(r *run, items datum, sc *scope) datum {
	if g.fixed == nil || items.typ == arrayType {
		r.needStructure(items)
		if !r.spend(2 * stepsPerItem * items.len()) {
			return datum{}
		}
		return g.ofTuples(r, tuplesOf(items, false), sc)
	}
	base := len(r.members)
	built := members{}
	for i, key := range g.fixed {
		d := r.eval(g.pairs[i].value, items, sc)
		built.json = r.members
		built.add(r, key, d)
		r.members = built.json
	}
	built.json = r.members[base:]
	object := r.object(&built)
	r.members = r.members[:base]
	return object
}

// A group is the tuples that have one key.
type group struct {
	key    string
	pair   int
	tuples []tuple
}

func (g *grouping) ofTuples(r *run, tuples []tuple, sc *scope) datum {
	if len(tuples) == 0 {
		tuples = []tuple{{}}
	}
	var groups []*group
	byKey := map[string]*group{}
	for _, t := range tuples {
		for i, p := range g.pairs {
			key := r.eval(p.key, t.item, t.scopeIfAny(sc))
			r.needAll(key)
			switch {
			case r.err != nil:
				return datum{}
			case key.isNothing():
				continue
			case key.typ != stringType:
				return r.fail(p.key.Span, "T1003", "a key must be a string, but this is "+key.describe(), "$string(…) makes one")
			}
			found := byKey[key.text()]
			if found == nil {
				found = &group{key: key.text(), pair: i}
				r.spend(4 * stepsPerItem)
				groups, byKey[found.key] = append(groups, found), found
			} else if found.pair != i {
				return r.fail(p.key.Span, "D1009", "another pair also gives the key "+wording.Quote(found.key))
			}
			found.tuples = push(found.tuples, t)
			r.spend(2*stepsPerItem + key.json.Size()/bytesPerStep)
		}
	}
	var built members
	for _, found := range groups {
		if !r.spend(stepsPerBinding * len(found.tuples[0].bound)) {
			break
		}
		all := r.merge(found.tuples)
		built.add(r, found.key, r.eval(g.pairs[found.pair].value, all.item, all.scopeIfAny(sc)))
	}
	return r.object(&built)
}

func (t tuple) scopeIfAny(outer *scope) *scope {
	if t.bound == nil {
		return outer
	}
	return t.scope(outer)
}

// merge returns a tuple with the items of all the tuples, and with all their values of
// each variable. The tuples of one path bind the same variables in the same order.
func (r *run) merge(tuples []tuple) tuple {
	gather := func(part func(tuple) datum) datum {
		parts := make([]datum, len(tuples))
		for i, t := range tuples {
			parts[i] = part(t)
		}
		return r.concat(parts)
	}
	all := tuple{item: gather(func(t tuple) datum { return t.item }), bound: slices.Clone(tuples[0].bound)}
	for i := range all.bound {
		all.bound[i].value = gather(func(t tuple) datum { return t.bound[min(i, len(t.bound)-1)].value })
	}
	return all
}
