package syntax

import "github.com/sfnx/sfnx/value"

// This file reads the operators that build a path. They change their left operand in place.

// pathOf returns e as a path, whose only step it is unless it is a path already.
func pathOf(e Expr) *Path {
	switch e := e.(type) {
	case *Path:
		return e
	case *KeepArray:
		path := pathOf(e.Operand)
		path.Span, path.KeepArray = e.Span, true
		return path
	}
	return &Path{Span: e.Range(), Steps: []*Step{{Span: e.Range(), Expr: e}}}
}

func (path *Path) last() *Step { return path.Steps[len(path.Steps)-1] }

// liftTests makes the tests of a step such as (a)[0] into its stages.
func (s *Step) liftTests() {
	if f, ok := s.Expr.(*Filter); ok && s.Stages == nil {
		s.Expr = f.Operand
		for _, test := range f.Tests {
			s.Stages = append(s.Stages, Stage{Test: test})
		}
	}
}

func (p *parser) join(left, right Expr) *Path {
	path, rest := pathOf(left), pathOf(right)
	rest.Steps[0].liftTests()
	p.nameStep(path.last())
	p.nameStep(rest.Steps[0])
	path.Span, path.Steps, path.KeepArray = p.since(left), append(path.Steps, rest.Steps...), path.KeepArray || rest.KeepArray
	return path
}

// nameStep makes a step that is a string into a name, and refuses any other literal.
func (p *parser) nameStep(s *Step) {
	if f, ok := s.Expr.(*Filter); ok {
		if _, ok := f.Operand.(*Literal); ok {
			s.liftTests()
		}
	}
	switch l, ok := s.Expr.(*Literal); {
	case !ok:
	case l.Value.Kind() != value.KindString:
		p.fail(l.Span, l.Value.Text()+" cannot be a step of a path", "write `"+l.Value.Text()+"` for a key of that name, or [0] for an index")
	case l.Value.IsKnown():
		s.Expr = &Name{l.Span, l.Value.Text()}
	default:
		s.Expr = p.unknownIn(Token{Span: l.Span})
	}
}

// filter reads what follows the [ after left.
func (p *parser) filter(left Expr, opening Token) Expr {
	var test Expr
	if !p.at("]") {
		test = p.expression(0)
	}
	p.expect("]")
	return p.filtered(left, test, p.since(opening))
}

// filtered returns left[test], or left[] if test is nil.
func (p *parser) filtered(left, test Expr, brackets Span) Expr {
	whole := p.since(left)
	switch left := left.(type) {
	case *Path:
		left.Span = whole
		if test == nil {
			left.KeepArray = true
		} else {
			left.last().End, left.last().Stages = whole.End, append(left.last().Stages, Stage{Test: test})
		}
		return left
	case *KeepArray:
		left.Span = whole
		if test != nil {
			left.Operand = p.filtered(left.Operand, test, brackets)
		}
		return left
	case *Filter:
		if test != nil {
			left.Span, left.Tests = whole, append(left.Tests, test)
			return left
		}
	case *Group:
		if test != nil {
			p.fail(brackets, "a filter cannot follow a grouping", "put the grouping in parentheses")
		}
	}
	if test == nil {
		return &KeepArray{whole, left}
	}
	return &Filter{whole, left, []Expr{test}}
}

func (p *parser) group(left Expr, by *Object) Expr {
	path, isPath := left.(*Path)
	if _, isGroup := left.(*Group); isGroup || isPath && path.Group != nil {
		p.fail(by.Span, "a path can have only one grouping", "put the first in parentheses")
	} else if !isPath {
		return &Group{p.since(left), left, by}
	}
	path.Span, path.Group = p.since(left), by
	return path
}

func (p *parser) sort(left Expr, caret Token) *Path {
	p.expect("(")
	if p.at(")") {
		p.unexpected("a key to sort by")
	}
	terms := list(p, ")", func() SortTerm {
		descending := !p.take("<") && p.take(">")
		return SortTerm{p.expression(0), descending}
	})
	path := pathOf(left)
	path.Span, path.Steps = p.since(left), append(path.Steps, &Step{Span: p.since(caret), Order: terms})
	return path
}

// bindStep reads the variable after @ or #.
func (p *parser) bindStep(left Expr, operator Token) *Path {
	path, variable := pathOf(left), p.variable()
	step := path.last()
	step.liftTests()
	switch isIndex := p.text(operator) == "#"; {
	case isIndex && step.Stages != nil:
		step.Stages = append(step.Stages, Stage{Index: variable})
	case isIndex:
		step.Index = variable
	case step.Stages != nil || step.Order != nil:
		p.fail(p.since(operator), "@ must come before any filter or sort of its step")
	default:
		step.Focus = variable
	}
	path.Span, step.End = p.since(left), variable.End
	return path
}
