package jsonata

import "github.com/sfnx/sfnx/value"

// This file takes the steps of a compiled path.

func (p *path) run(r *run, items datum, sc *scope) datum {
	for i, s := range p.steps {
		if v, ok := s.shortCut(r, items); ok {
			items = datum{typ: 1 << v.Kind(), marks: items.marks & lone, json: v}
			continue
		}
		single, last := items.typ != arrayType || i == 0 && (p.once || s.buildsArray), i == len(p.steps)-1
		if i > 0 || !p.once && !s.buildsArray { // the step is taken for each item
			r.needStructure(items)
		}
		switch {
		case s.binds && i == 0 && p.inStates:
			return p.finishInTuples(r, p.steps, r.allStates(), true, sc)
		case s.binds:
			return p.finishInTuples(r, p.steps[i:], items, single, sc)
		case s.op == nil:
			items = s.filter(r, r.sortItems(items, s.order, sc), sc)
		case i == 0 && s.buildsArray: // its elements are the items
			items = s.apply(r, items, sc)
			items.marks &^= unsplit
			if items.typ == arrayType && items.len() == 0 && p.group == nil {
				return items // as in JSONata, [].a is []
			}
		case single:
			items = s.flattenOne(r, s.apply(r, items, sc), last).marked(items.marks & lone)
		default:
			items = s.applyToEach(r, items, sc, last)
		}
		if items.isNothing() {
			break
		}
	}
	if p.keepArray && items.has(unsplit) {
		items = r.sequence([]datum{items})
	}
	if p.keepArray {
		items = r.asArray(items).marked(kept)
	}
	if p.group != nil {
		return p.group.ofItems(r, items, sc)
	}
	return items
}

// shortCut takes the commonest step by far: a key of one plain object, whose value is no array.
func (s *step) shortCut(r *run, item datum) (v value.Value, ok bool) {
	if !s.isKey || s.binds || item.typ != objectType || item.more != nil || r.unknowns || r.depth >= mostDepth {
		return v, false
	}
	if v, ok = item.json.Get(s.name); !ok || v.Kind() == value.KindArray {
		return v, false
	}
	r.steps += 1 + len(s.name)/(4*bytesPerStep)
	return v, true
}

// apply evaluates the step on one item.
func (s *step) apply(r *run, item datum, sc *scope) datum {
	d := r.eval(s.op, item, sc)
	if s.buildsArray {
		d.marks |= unsplit
	}
	if s.stages != nil {
		return s.filter(r, d, sc)
	}
	return d
}

// flattenOne returns the sequence that comes of a step's only result. At the end of a
// path, an array stays an array, even if it is empty or has one element.
func (s *step) flattenOne(r *run, d datum, last bool) datum {
	switch {
	case d.typ != arrayType, last && !d.has(sequence):
		return d
	case d.has(unsplit):
		return r.sequence([]datum{d})
	}
	r.needStructure(d)
	d.marks = d.marks&^kept | sequence
	return d
}

func (s *step) applyToEach(r *run, items datum, sc *scope, last bool) datum {
	var all []datum
	var first, missed datum
	results := 0
	for i, item := range items.items() {
		if all != nil {
			if v, ok := s.shortCut(r, item); ok {
				all = push(all, fromJSON(v))
				continue
			}
		}
		d := s.apply(r, item, sc)
		if d.isNothing() {
			if r.err != nil {
				return d
			}
			if i == 0 {
				missed = d
			}
			continue
		}
		results++
		if results == 1 {
			first = d
			continue
		}
		if results == 2 {
			all = r.spill(make([]datum, 0, items.len()-i+1), first)
		}
		all = r.spill(all, d)
	}
	switch {
	case results > 1:
		return r.array(all).marked(sequence)
	case results == 1 && first.typ != arrayType:
		return first.marked(lone)
	case results == 1:
		return s.flattenOne(r, first, last)
	case missed.more == nil || missed.miss() == &s.miss:
		return s.from(items)
	}
	return missed
}

// spill appends one result of a step to the sequence of them all.
func (r *run) spill(all []datum, d datum) []datum {
	if d.has(unsplit) {
		return push(all, d)
	}
	r.needStructure(d)
	return r.extend(all, d)
}
