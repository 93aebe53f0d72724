package jsonata

import (
	"math"
	"slices"

	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// This file works out which parts of the input and the context a program can read.

// sources are the places in the documents that the items of a value may come from. If
// the value at a place is an array, the place also stands for its elements, at any depth.
type sources []*value.Selection

// mostSources keeps a long chain of conditions from taking quadratic time.
const mostSources = 8

type selector struct {
	*expression
	documents *[2]value.Selection
	params    map[string]sources // of the functions that $map and $filter are given
}

func (p *Program) selectReads() {
	for _, e := range p.exprs {
		s := selector{e, &p.selections, map[string]sources{}}
		s.use(e.tree, nil)
	}
}

func (all sources) whole() {
	for _, source := range all {
		source.Whole()
	}
}

// field selects a key and, if that is an array, as many of its elements as head says.
func (all sources) field(key string, head int) (fields sources) {
	for _, source := range all {
		fields = append(fields, source.FieldHead(key, head))
	}
	return fields
}

// headOf returns how many of its items a step can pass on: items[2] needs the first three.
func headOf(step *syntax.Step) int {
	if step.Focus == nil && step.Stages != nil {
		if l, ok := step.Stages[0].Test.(*syntax.Literal); ok && l.Value.Kind() == value.KindNumber && l.Value.Float64() >= 0 {
			return literal(l.Value).int() + 1
		}
	}
	return math.MaxInt
}

// use selects all of an expression's value.
func (s *selector) use(e syntax.Expr, context sources) { s.of(e, context).whole() }

// of selects what an expression looks at, and returns the places that it may pass on.
func (s *selector) of(e syntax.Expr, context sources) (passed sources) {
	switch e := e.(type) {
	case *syntax.Variable:
		return s.variable(e.Name, context)
	case *syntax.Name:
		return context.field(e.Key, math.MaxInt)
	case *syntax.Wildcard:
		context.whole()
	case *syntax.Parent:
		sources{&s.documents[inputDocument], &s.documents[contextDocument]}.whole()
	case *syntax.Path:
		return s.path(e, context)
	case *syntax.Filter:
		passed = s.of(e.Operand, context)
		for _, test := range e.Tests {
			s.use(test, passed)
		}
	case *syntax.KeepArray:
		return s.of(e.Operand, context)
	case *syntax.Group:
		s.use(e.By, s.of(e.Operand, context))
	case *syntax.Block:
		for _, part := range e.Exprs {
			passed = s.of(part, context)
		}
	case *syntax.Condition:
		s.use(e.If, context)
		if e.Else != nil {
			passed = s.of(e.Else, context)
		}
		if passed = slices.Concat(passed, s.of(e.Then, context)); len(passed) > mostSources {
			passed.whole()
			return nil
		}
	case *syntax.Call:
		return s.call(e, context)
	default:
		if b, ok := e.(*syntax.Binary); ok && b.Op == syntax.Chain {
			context.whole() // a call after it may take the context item
		}
		for _, child := range syntax.Children(e) {
			s.use(child, context)
		}
	}
	return passed
}

func (s *selector) variable(name string, context sources) sources {
	switch name {
	case "":
		return context
	case "states":
		sources{&s.documents[inputDocument], &s.documents[contextDocument]}.whole()
	case "now", "millis", "toMillis":
		s.documents[contextDocument].Field("State").Field("EnteredTime").Whole()
	}
	if !s.bound[name] && builtins()[name].isNothing() { // if it is unset, a hint tells of an input's key of that name
		s.documents[inputDocument].Field(name)
	}
	return s.params[name]
}

func (s *selector) path(e *syntax.Path, items sources) sources {
	name := statesMember(e)
	for i, step := range e.Steps {
		before := items
		switch key, isKey := step.Expr.(*syntax.Name); {
		case name != nil && !s.bound["states"] && e.Steps[1].Focus == nil && i <= 1:
			items = map[member]sources{inputMember: {&s.documents[inputDocument]}, contextMember: {&s.documents[contextDocument]}}[member(name.Key)]
		case isKey:
			items = items.field(key.Key, headOf(step))
		case step.Expr != nil:
			items = s.of(step.Expr, items)
		}
		for _, source := range items {
			source.Outline()
		}
		if step.Focus != nil {
			items.whole()
			items = before
		}
		for _, term := range step.Order {
			s.use(term.Key, items)
		}
		for _, stage := range step.Stages {
			if stage.Test != nil {
				s.use(stage.Test, items)
			}
		}
	}
	if e.Group != nil {
		s.use(e.Group, items)
		return nil
	}
	return items
}

func (s *selector) call(e *syntax.Call, context sources) sources {
	var f *function
	if v, ok := e.Func.(*syntax.Variable); ok && !s.bound[v.Name] {
		f = builtins()[v.Name].function()
	}
	s.use(e.Func, context)
	if f == nil || slices.ContainsFunc(f.signature.Params, func(p syntax.Param) bool { return p.FromContext }) && len(e.Args) < len(f.params) {
		context.whole()
	}
	if f != nil && len(e.Args) == 1 && (f.name == "$count" || f.name == "$exists") {
		s.of(e.Args[0], context)
		return nil
	}
	if f != nil && len(e.Args) == 2 && (f.name == "$map" || f.name == "$filter") {
		// With one parameter, the function sees no more than an item.
		if l, ok := e.Args[1].(*syntax.Lambda); ok && len(l.Params) == 1 {
			name, items := l.Params[0].Name, s.of(e.Args[0], context)
			outer := s.params[name]
			s.params[name] = items
			s.use(l.Body, context)
			s.params[name] = outer
			if f.name == "$filter" {
				return items
			}
			return nil
		}
	}
	for _, arg := range e.Args {
		s.use(arg, context)
	}
	return nil
}
