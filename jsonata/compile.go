package jsonata

import (
	"errors"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// A compiler turns the tree of one expression into ops.
type compiler struct {
	*expression
	problems []diag.Diagnostic
	binds    int // how many := the block in hand has
	parents  int // how many % there are
	labels   int // how many steps a % refers to
}

// A position is where a node stands.
type position struct {
	context  *origin // of the context item
	isTail   bool    // its value is that of the function around it
	repeated bool    // it may be evaluated many times
}

// operand returns the position of a part of the node at p.
func (p position) operand() position { return position{context: p.context, repeated: p.repeated} }

// each returns the position of what is evaluated for each item of an origin.
func each(items *origin) position { return position{context: items, repeated: true} }

func (c *compiler) refuse(at diag.Span, message string, hints ...string) {
	c.problems = append(c.problems, diag.New(diag.Refused, diag.Syntax, message, hints...).In(c.site, at))
}

func (c *compiler) compile(e syntax.Expr, at position) *op {
	o := &op{miss: miss{Span: e.Range()}}
	switch e := e.(type) {
	case *syntax.Literal:
		o.run = constant(literal(e.Value))
	case *syntax.Unknown:
		o.run = func(r *run, _ datum, _ *scope) datum {
			r.undecided(e.Placeholder)
			return datum{}
		}
	case *syntax.Regexp:
		o.run = constant(c.regexp(e))
	case *syntax.Variable:
		c.variable(o, e.Name)
	case *syntax.Name:
		o.why, o.name = noKey, e.Key
		o.run = func(r *run, in datum, _ *scope) datum {
			r.steps += len(e.Key) / (4 * bytesPerStep)
			return r.lookup(in, e.Key, &o.miss)
		}
	case *syntax.Wildcard:
		o.run = wildcard(e.Deep)
	case *syntax.Parent:
		c.parent(o, at.context)
	case *syntax.Path:
		c.path(o, e, at.operand())
	case *syntax.Filter:
		c.filter(o, e, at.operand())
	case *syntax.KeepArray:
		c.keepArray(o, e, at.operand())
	case *syntax.Group:
		operand, g := c.compile(e.Operand, at.operand()), c.grouping(e.By, each(detached))
		o.run = func(r *run, in datum, s *scope) datum { return g.ofItems(r, operand.run(r, in, s), s) }
	case *syntax.Object:
		o.run = c.grouping(e, at.operand()).ofItems
	case *syntax.Array:
		c.array(o, e, at.operand())
	case *syntax.Block:
		c.block(o, e, at)
	case *syntax.Negation:
		c.negation(o, e, at.operand())
	case *syntax.Binary:
		c.binary(o, e, at.operand())
	case *syntax.Condition:
		c.condition(o, e, at)
	case *syntax.Bind:
		c.bind(o, e, at.operand())
	case *syntax.Call:
		c.call(o, e, nil, at)
	case *syntax.Lambda:
		c.lambda(o, e)
	case *syntax.Transform:
		c.transform(o, e)
	case *syntax.Blank: // it stands only among the arguments of a call
	}
	switch e.(type) {
	case *syntax.Variable, *syntax.Path, *syntax.Filter, *syntax.Group, *syntax.Binary, *syntax.Condition, *syntax.Call:
		o.isTraced = !at.repeated
	}
	return o
}

func (c *compiler) compileAll(exprs []syntax.Expr, at position) []*op {
	ops := make([]*op, len(exprs))
	for i, e := range exprs {
		ops[i] = c.compile(e, at)
	}
	return ops
}

func constant(d datum) func(*run, datum, *scope) datum {
	return func(*run, datum, *scope) datum { return d }
}

func literal(v value.Value) datum { return fromJSON(v).parsed() }

// variable compiles a read. A local variable hides a workflow's, and that a function.
func (c *compiler) variable(o *op, name string) {
	if name == "" {
		o.run = func(_ *run, in datum, _ *scope) datum { return in }
		return
	}
	o.why, o.name = noVariable, name
	mayBeLocal, builtIn := c.bound[name], builtins()[name]
	o.run = func(r *run, _ datum, s *scope) datum {
		if mayBeLocal {
			if d, ok := r.find(s, name); ok {
				return d
			}
		}
		if name == "states" {
			return r.allStates()
		}
		if v, ok := r.env.Vars.Get(name); ok {
			return fromJSON(v)
		}
		return builtIn
	}
}

func (c *compiler) keepArray(o *op, e *syntax.KeepArray, at position) {
	operand := c.compile(e.Operand, at)
	_, isFilter := e.Operand.(*syntax.Filter)
	o.origin = operand.origin
	o.run = func(r *run, in datum, s *scope) datum {
		d := operand.run(r, in, s)
		if isFilter {
			d = r.asArray(d)
		}
		return d.marked(kept)
	}
}

// array compiles [a, b]. The items of each element go in, unless it is written as an array itself.
func (c *compiler) array(o *op, e *syntax.Array, at position) {
	elements := c.compileAll(e.Elements, at)
	o.run = func(r *run, in datum, s *scope) datum {
		items := make([]datum, 0, len(elements))
		for i, element := range elements {
			d := r.eval(element, in, s)
			if _, nested := e.Elements[i].(*syntax.Array); nested {
				items = append(items, d)
			} else if l := d.list(); l != nil && len(elements) == 1 && l.tuples == nil {
				return d.asPlainArray()
			} else {
				r.needStructure(d)
				items = r.extend(items, d)
			}
		}
		return r.array(items)
	}
}

func (c *compiler) block(o *op, e *syntax.Block, at position) {
	outerBinds, parts := c.binds, make([]*op, len(e.Exprs))
	o.origin = detached // () selects nothing, so no % after it is evaluated
	for i, part := range e.Exprs {
		inner := at.operand()
		inner.isTail = at.isTail && i == len(parts)-1
		parts[i] = c.compile(part, inner)
		o.origin = parts[i].origin
	}
	binds := c.binds - outerBinds
	c.binds = outerBinds
	o.run = func(r *run, in datum, s *scope) (d datum) {
		if binds > 0 {
			r.spend(stepsPerBinding * min(binds, 4))
			s = newScope(s, min(binds, 4))
		}
		for _, part := range parts {
			d = r.eval(part, in, s)
		}
		return d
	}
}

func (c *compiler) bind(o *op, e *syntax.Bind, at position) {
	c.binds++
	name, bound := e.Variable.Name, c.compile(e.Value, at)
	o.run = func(r *run, in datum, s *scope) datum {
		d := r.eval(bound, in, s)
		if i := slices.IndexFunc(s.bound, func(b binding) bool { return b.name == name }); i >= 0 && at.repeated {
			// Drop the old value, so that the scope does not grow with each item. Tuples may share the slice.
			s.bound = slices.Concat(s.bound[:i], s.bound[i+1:])
		}
		r.spend(stepsPerItem + len(s.bound))
		s.bound = append(s.bound, binding{name, d})
		return d
	}
}

func (c *compiler) condition(o *op, e *syntax.Condition, at position) {
	test, then := c.compile(e.If, at.operand()), c.compile(e.Then, at)
	var otherwise *op
	o.why = noElse
	if e.Else != nil {
		otherwise = c.compile(e.Else, at)
	}
	o.run = func(r *run, in datum, s *scope) datum {
		if r.isTrue(r.eval(test, in, s)) {
			return r.eval(then, in, s)
		} else if otherwise != nil {
			return r.eval(otherwise, in, s)
		}
		return datum{}
	}
}

// compileRoot parses and compiles the expression. With a refusal among its problems, it
// cannot be evaluated.
func (c *compiler) compileRoot(cfg *Config) {
	tree, err := parse(c.written)
	if refusal, ok := errors.AsType[*diag.Error](err); ok {
		c.problems = append(c.problems, refusal.In(c.site, refusal.Span))
		return
	}
	c.tree, c.bound = tree, syntax.Bound(tree)
	c.vet(tree, setting{}, cfg)
	c.root = c.compile(tree, position{})
	c.needsScope = c.binds > 0
}
