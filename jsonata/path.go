package jsonata

import (
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata/syntax"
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
