package jsonata

import (
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// A path applies its steps to a sequence of items. Between the steps, a sequence of one
// item is mostly just that item, and one array's elements are that array, so a path of
// plain keys allocates nothing.
type path struct {
	steps     []*step
	once      bool // the first step is evaluated once, even if the context item is an array
	inStates  bool // the first step reads a member of $states, which spares building that object
	keepArray bool
	group     *grouping
	exports   bool // a % outside it needs its tuples
}

type step struct {
	*op         // nil in a sort
	order       []sortTerm
	stages      []stage
	buildsArray bool
	isKey       bool // it is a name, without a filter

	// The variables that it binds for each item. If there is one, or if its op
	// gives tuples, then binds is set and the path goes on in tuples.
	focus, index, parent string
	binds                bool
}

// A stage is a filter, or binds an index.
type stage struct {
	test   *op
	none   *miss
	number *float64 // if the test is a literal one
	index  string
}

func (c *compiler) path(o *op, e *syntax.Path, at position) {
	p := &path{keepArray: e.KeepArray}
	items := at.context
	for i, written := range e.Steps {
		before := diag.Span{Start: e.Start, End: e.Start}
		if i > 0 {
			before.End, at = e.Steps[i-1].End, each(items)
		}
		s, next := c.step(written, before, at, len(e.Steps) > 1)
		if i == 0 || written.Focus == nil || e.Steps[i-1].Focus == nil {
			items = next
		}
		c.stages(s, written, e.Start, items)
		p.steps = append(p.steps, s)
	}
	if name := statesMember(e); name != nil && !c.bound["states"] {
		p.steps, p.once, p.inStates = p.steps[1:], true, true
		p.steps[0].run = func(r *run, _ datum, _ *scope) datum { return r.states(member(name.Key)) }
		p.steps[0].Start, p.steps[0].why, p.steps[0].isKey = e.Start, givesNothing, false
	} else {
		first := e.Steps[0].Expr
		if f, ok := first.(*syntax.Filter); ok {
			first = f.Operand
		}
		_, p.once = first.(*syntax.Variable)
	}
	if e.Group != nil {
		p.group = c.grouping(e.Group, each(detached))
	}
	o.run, o.origin = p.run, p.export(items)
	if first := p.steps[0]; len(p.steps) == 1 && first.isKey && !p.keepArray && p.group == nil { // a bare name, as in most filters
		o.run = func(r *run, in datum, sc *scope) datum {
			if v, ok := first.shortCut(r, in); ok {
				return datum{typ: 1 << v.Kind(), marks: in.marks & lone, json: v}
			}
			return p.run(r, in, sc)
		}
	}
}

// step compiles a step without its stages, and returns the origin of its items.
func (c *compiler) step(written *syntax.Step, before diag.Span, at position, amongOthers bool) (*step, *origin) {
	s := &step{focus: nameOf(written.Focus), index: nameOf(written.Index)}
	s.binds = s.focus != "" || s.index != ""
	if written.Order != nil {
		s.order = c.sortTerms(written.Order, at)
		return s, nil
	}
	s.op = c.compile(written.Expr, at)
	s.in = before
	switch e := written.Expr.(type) {
	case *syntax.Name:
		s.isKey = written.Stages == nil
		return s, c.selectedBy(s, at.context)
	case *syntax.Wildcard:
		if !e.Deep {
			return s, c.selectedBy(s, at.context)
		}
	case *syntax.Array:
		s.buildsArray = amongOthers
	case *syntax.Variable:
		s.isTraced = false
	}
	return s, s.origin.through(func() { s.binds = true })
}

func nameOf(v *syntax.Variable) string {
	if v == nil {
		return ""
	}
	return v.Name
}

func (c *compiler) stages(s *step, written *syntax.Step, pathStart int, items *origin) {
	searched := diag.Span{Start: pathStart, End: written.End}
	if written.Expr != nil {
		searched.End = written.Expr.Range().End
	}
	for _, st := range written.Stages {
		if st.Test == nil {
			s.stages, s.binds = append(s.stages, stage{index: st.Index.Name}), true
			continue
		}
		compiled := stage{test: c.compile(st.Test, each(items)), none: &miss{Span: st.Test.Range(), why: noMatch, in: searched}}
		if l, ok := st.Test.(*syntax.Literal); ok && literal(l.Value).typ == numberType {
			compiled.number, compiled.none.why = new(l.Value.Float64()), noIndex
		}
		s.stages = append(s.stages, compiled)
	}
}

// filter compiles Operand[Test], which is a path of one step that is evaluated once.
func (c *compiler) filter(o *op, e *syntax.Filter, at position) {
	written := &syntax.Step{Span: e.Span, Expr: e.Operand}
	for _, test := range e.Tests {
		written.Stages = append(written.Stages, syntax.Stage{Test: test})
	}
	s, items := c.step(written, diag.Span{}, at, false)
	c.stages(s, written, e.Start, items)
	p := &path{steps: []*step{s}, once: true}
	o.origin = p.export(items)
	o.run = func(r *run, in datum, sc *scope) datum {
		if s.binds {
			return p.run(r, in, sc)
		}
		return s.filter(r, s.run(r, in, sc), sc)
	}
}

func (p *path) run(r *run, items datum, sc *scope) datum {
	for i, s := range p.steps {
		if v, ok := s.shortCut(r, items); ok {
			items.typ, items.json, items.marks = 1<<v.Kind(), v, items.marks&lone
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

// filter applies the step's tests.
func (s *step) filter(r *run, d datum, sc *scope) datum {
	for _, st := range s.stages {
		if d.isNothing() || !r.spend(1) {
			break
		}
		r.needStructure(d)
		if st.number != nil {
			if i, ok := indexIn(*st.number, d.len()); ok {
				d = d.at(i)
				d.marks &^= lone
			} else {
				d = st.none.from(d)
			}
			continue
		}
		selected := make([]int32, 0, 32) // indexes, which are cheaper to gather than items
		for i, n := 0, d.len(); i < n; i++ {
			for range r.timesSelected(r.eval(st.test, d.at(i), sc), i, n) {
				selected = append(selected, int32(i))
			}
			if !r.fits(len(selected), mostItems) {
				return datum{}
			}
		}
		if len(selected) == 0 {
			return st.none.from(d)
		}
		matches := make([]datum, len(selected))
		for k, i := range selected {
			matches[k] = d.at(int(i))
		}
		d = r.sequence(matches)
	}
	return d
}

// timesSelected says how often a test's value selects the item at an index: numbers
// are indexes, and anything else is cast to a boolean.
func (r *run) timesSelected(test datum, index, length int) (times int) {
	if test.typ == arrayType {
		r.needAll(test)
	}
	if test.typ == numberType || test.typ == arrayType && r.spend(test.len()/2) && test.all(numberType) {
		for _, wanted := range test.items() {
			if i, ok := indexIn(wanted.number(), length); ok && i == index {
				times++
			}
		}
	} else if r.isTrue(test) {
		times = 1
	}
	return times
}

// indexIn rounds an index down, and counts a negative one from the end.
func indexIn(index float64, length int) (_ int, ok bool) {
	if index < 0 {
		index += float64(length)
	}
	return int(index), 0 <= index && index < float64(length)
}

// lookup selects a key of an object, or of each object in an array.
func (r *run) lookup(in datum, key string, m *miss) datum {
	d := in.get(key)
	if r.unknowns && (d.isNothing() || in.json.UnknownKey(key) != "") {
		r.needStructure(in)
	}
	if in.typ == arrayType && r.spend(in.len()) {
		var all []datum
		for _, item := range in.items() {
			all = r.extend(all, r.lookup(item, key, m))
		}
		d = r.sequence(all)
	}
	if d.isNothing() {
		return m.from(in)
	}
	return d
}

func wildcard(deep bool) func(*run, datum, *scope) datum {
	return func(r *run, in datum, _ *scope) datum {
		if deep {
			return r.sequence(r.descendants(nil, in))
		}
		var all []datum
		sawArray := false
		for _, child := range r.children(in) {
			all, sawArray = r.flatten(all, child), sawArray || child.typ == arrayType
		}
		if sawArray { // as in JSONata, the result is then an array, however short
			return r.array(all)
		}
		return r.sequence(all)
	}
}

// children returns the elements of an array, or the values of an object.
func (r *run) children(d datum) (all []datum) {
	r.needStructure(d)
	if d.typ == arrayType {
		return r.extend(nil, d)
	}
	all = make([]datum, 0, d.object().Len())
	for key, member := range d.members() {
		all = append(all, member)
		r.spend(1 + len(key)/bytesPerStep)
	}
	return all
}

// flatten appends d, or the elements of the arrays in it at any depth.
func (r *run) flatten(all []datum, d datum) []datum {
	r.needStructure(d)
	if d.typ != arrayType {
		return push(all, d)
	}
	for i := 0; i < d.len() && r.spend(1) && r.fits(len(all), mostItems); i++ {
		all = r.flatten(all, d.at(i))
	}
	return all
}

// descendants appends d and all that it holds, except the arrays themselves.
func (r *run) descendants(all []datum, d datum) []datum {
	if d.isNothing() || !r.spend(1) || !r.fits(len(all), mostItems) {
		return all
	}
	if d.typ != arrayType {
		all = push(all, d)
	}
	if d.overlay() != nil { // a transform can put an object inside itself
		if !r.descend() {
			return all
		}
		defer r.ascend()
	}
	for _, child := range r.children(d) {
		all = r.descendants(all, child)
	}
	return all
}
