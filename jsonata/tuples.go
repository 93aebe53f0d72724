package jsonata

import (
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/diag"
)

// A path that has @, # or a % must remember something about each item. From the first
// step that binds a variable, it works on tuples. A % is such a variable too, with a
// made-up name, which the step that selects from the parent binds.

// A tuple is a context item, with the variables that earlier steps bound for it.
type tuple struct {
	item  datum
	bound []binding
}

func (t tuple) scope(outer *scope) *scope { return &scope{outer, slices.Clip(t.bound)} }

// bind adds a variable, unless its name is "".
func (t *tuple) bind(name string, d datum) {
	if name != "" {
		t.bound = append(slices.Clip(t.bound), binding{name, d})
	}
}

func tuplesOf(items datum, single bool) []tuple {
	if single {
		return []tuple{{item: items}}
	}
	tuples := make([]tuple, items.len())
	for i, item := range items.items() {
		tuples[i].item = item
	}
	return tuples
}

// finishInTuples takes the rest of a path's steps.
func (p *path) finishInTuples(r *run, steps []*step, from datum, single bool, sc *scope) datum {
	tuples, sawArray := tuplesOf(from, single), from.typ == arrayType || from.has(lone)
	for _, s := range steps {
		if !r.spend(1 + len(s.stages)) {
			return datum{}
		}
		if s.op == nil {
			tuples = r.sortTuples(tuples, s.order, sc)
			r.bindIndexes(tuples, s.index)
		} else {
			tuples = s.expand(r, tuples, sc, &sawArray)
		}
		for _, st := range s.stages {
			r.bindIndexes(tuples, st.index)
			if st.test != nil {
				tuples = st.filterTuples(r, tuples, sc)
			}
		}
	}
	if p.group != nil {
		return p.group.ofTuples(r, tuples, sc)
	}
	if len(tuples) == 1 && !sawArray && !p.keepArray && !p.exports {
		return tuples[0].item // it is no lone match, since there could not have been more
	}
	items := make([]datum, len(tuples))
	for i, t := range tuples {
		items[i] = t.item
	}
	d := r.sequence(items)
	if l := d.list(); l != nil && p.exports {
		l.tuples = tuples
	}
	if p.keepArray || p.exports {
		d.marks |= kept
	}
	return d
}

// stepsPerBinding pays for the memory of one variable in a tuple.
const stepsPerBinding = 4

func (r *run) bindIndexes(tuples []tuple, name string) {
	for i := 0; name != "" && i < len(tuples) && r.spend(stepsPerBinding*(len(tuples[i].bound)+1)); i++ {
		tuples[i].bind(name, number(i))
	}
}

// expand applies the step to each tuple, and returns a tuple for each item that comes of it.
// It sets sawArray if the items came from one.
func (s *step) expand(r *run, tuples []tuple, sc *scope, sawArray *bool) (next []tuple) {
	const stepsPerTuple = 5 * stepsPerItem
	for _, outer := range tuples {
		d := r.eval(s.op, outer.item, outer.scope(sc))
		r.needStructure(d)
		if !r.fits(len(next)+d.len(), mostItems) || !r.spend((stepsPerTuple+stepsPerBinding*len(outer.bound))*min(d.len(), mostItems)) {
			return nil
		}
		exported := d.list()
		if d.has(lone) || d.len() > 1 || d.typ == arrayType && (exported == nil || exported.tuples == nil || d.at(0).typ == arrayType) {
			*sawArray = true
		}
		if d.len() > 0 {
			outer.bind(s.parent, outer.item)
		}
		for i, item := range d.items() {
			t := tuple{item, outer.bound}
			if exported != nil && exported.tuples != nil {
				t.bound = slices.Concat(t.bound, exported.tuples[i].bound)
				r.spend(len(t.bound))
			}
			t.bind(s.focus, item)
			if s.focus != "" {
				t.item = outer.item
			}
			t.bind(s.index, number(i))
			next = push(next, t)
		}
	}
	return next
}

func (st stage) filterTuples(r *run, tuples []tuple, sc *scope) (matches []tuple) {
	for i, t := range tuples {
		for range r.timesSelected(r.eval(st.test, t.item, t.scope(sc)), i, len(tuples)) {
			matches = push(matches, t)
		}
		if !r.fits(len(matches), mostItems) {
			return nil
		}
	}
	return matches
}

// An origin says, at compile time, which step selected an item. It is nil if no step did.
type origin struct {
	// remember makes the step bind the item's parent, and returns that variable's name.
	remember func() string
	outer    func() *origin // of that parent; made on demand, or a long path would take quadratic time
}

// detached is the origin inside a function or a grouping, where a % gives nothing.
var detached = new(origin)

func (c *compiler) selectedBy(s *step, context *origin) *origin {
	return &origin{outer: func() *origin { return context }, remember: func() string {
		if s.parent == "" {
			c.labels++
			s.parent, s.binds = "%"+strconv.Itoa(c.labels), true
		}
		return s.parent
	}}
}

// through returns o as it is seen from outside a step or a path. If a % refers to it, or
// to an origin further out, then also is called, so that the tuples are passed on.
func (o *origin) through(also func()) *origin {
	if o == nil || o == detached {
		return o
	}
	return &origin{outer: func() *origin { return o.outer().through(also) }, remember: func() string {
		also()
		return o.remember()
	}}
}

// export returns the origin of a path's items, as a % outside the path sees it.
func (p *path) export(items *origin) *origin { return items.through(func() { p.exports = true }) }

// mostParents bounds the time to compile, since each % visits the origins of those before it.
const mostParents = 256

func (c *compiler) parent(o *op, context *origin) {
	if c.parents++; c.parents == mostParents+1 {
		c.problems = append(c.problems, diag.New(diag.Unchecked, diag.Limit, "the expression has more than the limit of "+strconv.Itoa(mostParents)+" % steps").In(c.site, o.Span))
	}
	if c.parents > mostParents {
		context = detached
	}
	switch context {
	case nil:
		c.refuse(o.Span, "no earlier step of the path selects the object that this % would stand for")
	case detached:
		o.origin, o.run = detached, constant(datum{})
	default:
		name := context.remember()
		o.origin, o.run = context.outer(), func(r *run, _ datum, s *scope) datum {
			d, _ := r.find(s, name)
			return d
		}
	}
}
