package lineage

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/diag"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// JSONata reads a {% %} expression, of whose value something is wanted.
func (r *Reader) JSONata(site diag.Site, root tree.Expr, want Want) Source {
	r.site = site
	return r.bounded(scope{Reader: r, item: None, bound: map[string]Source{"states": states}}.read(root, want))
}

var (
	each      = Move{Kind: Each, Loose: true}
	anyMember = Move{Kind: Member, Loose: true}
	anyName   = Move{Kind: Name, Loose: true}
)

// states is the source of $states.
func states(path Path) []Ref {
	if len(path) == 0 {
		return nil
	}
	root, ok := map[string]Root{"input": Input, "context": Context, "result": Data, "errorOutput": Data}[path[0].Key]
	if !ok {
		return nil
	}
	return At(root)(path[1:])
}

// A scope is what the names in a part of an expression stand for.
type scope struct {
	*Reader
	item     Source // $
	bound    map[string]Source
	inFilter bool
}

func (s scope) on(item Source) scope {
	s.item = item
	return s
}

func (s scope) nested() scope {
	s.bound = maps.Clone(s.bound)
	return s
}

// hide binds a variable, which may be nil, to a value that is taken from nowhere.
func (s scope) hide(v *tree.Variable) {
	if v != nil {
		s.bound[v.Name] = None
	}
}

func (s scope) read(e tree.Expr, want Want) Source {
	switch e := e.(type) {
	case *tree.Variable, *tree.Path, *tree.Filter, *tree.Call:
		return s.use(s.source(e, want), want, e.Range())
	}
	return s.source(e, want)
}

// source is read, without a use of the value itself.
func (s scope) source(e tree.Expr, want Want) Source {
	switch e := e.(type) {
	case *tree.Variable:
		return s.variable(e.Name)
	case *tree.Name:
		return s.item.below(Move{Key: e.Key, Loose: true})
	case *tree.Wildcard:
		if !e.Deep {
			return s.item.below(anyMember)
		}
	case *tree.Path:
		return s.path(e)
	case *tree.Filter:
		return s.filtered(s.source(e.Operand, Want{}), e.Tests...)
	case *tree.KeepArray:
		return s.source(e.Operand, want)
	case *tree.Negation:
		s.read(e.Operand, Want{Types: shape.Number})
	case *tree.Array:
		elements := s.readAll(e.Elements)
		if len(elements) == 1 { // which may itself give many
			return listOf(func(int) Source { return elements[0].below(Move{Kind: Index, Loose: true}) })
		}
		return arrayOf(elements).vague() // a key is looked for in them all
	case *tree.Object:
		return s.object(e)
	case *tree.Block:
		inner, last := s.nested(), Source(None)
		for i, part := range e.Exprs {
			if i < len(e.Exprs)-1 {
				inner.read(part, Want{})
			} else {
				last = inner.read(part, want)
			}
		}
		return last
	case *tree.Bind:
		s.bound[e.Variable.Name] = s.read(e.Value, want)
		return s.bound[e.Variable.Name]
	case *tree.Condition:
		first := len(s.Uses)
		s.read(e.If, Want{Optional: true})
		for i := first; i < len(s.Uses); i++ {
			s.Uses[i].Chooses = true
		}
		if e.Else == nil {
			return s.read(e.Then, want)
		}
		return s.either(s.read(e.Then, want), s.read(e.Else, want))
	case *tree.Binary:
		return s.binary(e, want)
	case *tree.Call:
		return s.call(e.Func, e.Args, want)
	case *tree.Lambda:
		s.lambda(e)
	default:
		s.on(None).readAll(tree.Children(e))
	}
	return None
}

func (s scope) readAll(exprs []tree.Expr) []Source {
	sources := make([]Source, len(exprs))
	for i, e := range exprs {
		sources[i] = s.read(e, Want{})
	}
	return sources
}

func (s scope) variable(name string) Source {
	if bound := s.bound[name]; bound != nil {
		return bound
	}
	if name == "" {
		return s.item
	}
	if name == "$" {
		return None
	}
	return At(Vars, Move{Key: name}) // which may hide a built-in function
}

func (s scope) path(path *tree.Path) Source {
	s = s.nested()
	source := s.item
	for i, step := range path.Steps {
		context := source
		_, isName := step.Expr.(*tree.Name)
		_, isWildcard := step.Expr.(*tree.Wildcard)
		switch {
		case step.Expr == nil: // a sort
		case isName || isWildcard || i == 0:
			source = s.on(source).source(step.Expr, Want{})
		default:
			source = sequenceOf(s.on(source.below(each)).read(step.Expr, Want{}))
		}
		if step.Focus != nil {
			s.bound[step.Focus.Name], source = source.below(each), context
		}
		s.hide(step.Index)
		for _, stage := range step.Stages {
			s.hide(stage.Index)
			if stage.Test != nil {
				source = s.filtered(source, stage.Test)
			}
		}
	}
	if path.Group != nil {
		s.on(source.below(each)).object(path.Group)
		return None
	}
	return source
}

// sequenceOf returns the source of a sequence, which is one item or an array of them.
func sequenceOf(item Source) Source {
	return func(path Path) []Ref {
		if len(path) > 0 && path[0].Kind == Length {
			return nil
		}
		if _, rest, ok := path.CutElement(); ok {
			path = rest
		}
		return item(path)
	}
}

func (s scope) filtered(source Source, tests ...tree.Expr) Source {
	for _, test := range tests {
		if index, ok := firstIndex(test); ok {
			s.on(source.below(each)).read(test, Want{})
			if index < -1 {
				s.use(source, Want{Types: shape.Array, Least: -index}, test.Range())
			}
			source = source.below(Move{Kind: Index, Index: max(index, 0), Loose: true}) // the first stands for one counted from the end
			if _, many := test.(*tree.Array); many {
				source = sequenceOf(source)
			}
			continue
		}
		inner := s.on(source.below(each))
		inner.inFilter = true
		inner.read(test, Want{})
		source = sequenceOf(inner.item)
	}
	return source
}

// firstIndex returns the index that a test such as [2], [-1] or [[2..5]] selects first.
func firstIndex(test tree.Expr) (index int, ok bool) {
	switch test := test.(type) {
	case *tree.Literal:
		if test.Value.Kind() == value.KindNumber {
			return int(min(max(test.Value.Float64(), -farthest), farthest)), true
		}
	case *tree.Negation:
		index, _ = firstIndex(test.Operand)
		return -index, true
	case *tree.Array:
		if len(test.Elements) > 0 {
			return firstIndex(test.Elements[0])
		}
	case *tree.Binary:
		if test.Op == tree.Range {
			return firstIndex(test.Left)
		}
	}
	return 0, false
}

func (s scope) object(e *tree.Object) Source {
	members := map[string]Source{}
	others := Source(None)
	for _, pair := range e.Pairs {
		name, member := s.read(pair.Key, Want{Types: shape.String}), s.read(pair.Value, Want{})
		if key, ok := pair.Key.(*tree.Literal); ok {
			members[key.Value.Text()] = member
		} else if refs := s.bounded(name)(nil); len(refs) == 1 {
			others = underSameKeys(refs[0], member)
		}
	}
	return func(path Path) []Ref {
		switch {
		case len(path) == 0 || path[0].Kind != Key:
			return nil
		case members[path[0].Key] == nil:
			return others(path)
		}
		return members[path[0].Key](path[1:])
	}
}

// underSameKeys returns the source of the members of {name: member}, where name is a key of another
// object and member is made from the value of that key. It must be asked for a path that starts with a key.
func underSameKeys(name Ref, member Source) Source {
	last := len(name.Path) - 1
	if last < 0 || name.Path[last] != anyName {
		return None
	}
	object := name.Path[:last]
	return func(path Path) (refs []Ref) {
		for _, ref := range member(path[1:]) {
			if rest, ok := ref.Path.CutPrefix(slices.Concat(object, Path{anyMember})); ok && ref.Root == name.Root {
				refs = append(refs, Ref{Root: ref.Root, Path: slices.Concat(object, path[:1], rest), Vague: true})
			}
		}
		return refs
	}
}

func (s scope) binary(e *tree.Binary, want Want) Source {
	var left, right Want
	switch e.Op {
	case tree.Chain:
		if call, ok := e.Right.(*tree.Call); ok {
			return s.call(call.Func, append([]tree.Expr{e.Left}, call.Args...), want)
		}
		return s.call(e.Right, []tree.Expr{e.Left}, want)
	case tree.Add, tree.Subtract, tree.Multiply, tree.Divide, tree.Remainder, tree.Range:
		left.Types, right.Types = shape.Number, shape.Number
	case tree.And, tree.Or:
		left.Like, right.Like = value.Bool(true), value.Bool(true)
	case tree.Concat:
	default:
		s.comparison(e)
		return None
	}
	s.read(e.Left, left)
	s.read(e.Right, right)
	return None
}

// comparison reads a comparison. In a filter, its two sides are to pass it.
func (s scope) comparison(e *tree.Binary) {
	op := relation(e.Op)
	left := s.read(e.Left, s.comparedWith(op, e.Right))
	var right Source
	if want := s.comparedWith(op.flipped(), e.Left); e.Op == tree.In {
		right = s.use(s.read(e.Right, Want{Types: shape.Array, OrOne: true}).below(each), want, e.Right.Range())
	} else {
		right = s.read(e.Right, want)
	}
	if s.inFilter {
		s.relate(left, op, right, e.Span)
	}
}

// comparedWith returns what is wanted of a value that is to be in a relation to another.
func (s scope) comparedWith(op relation, other tree.Expr) (want Want) {
	if array, ok := other.(*tree.Array); ok && op == relation(tree.In) && len(array.Elements) > 0 {
		other = array.Elements[0]
	}
	if bound, ok := literalOf(other); ok {
		want.Like = bound
		want.Favours = func(v value.Value) bool { return op.holds(v, bound) }
	}
	if op.orders() && want.Like.Kind() != value.KindString {
		want.Types = shape.Number
	}
	if s.inFilter {
		want.Like = op.passing(want.Like)
	}
	return want
}

// literalOf returns the value of a literal that holds no placeholder.
func literalOf(e tree.Expr) (_ value.Value, ok bool) {
	if literal, ok := e.(*tree.Literal); ok && literal.Value.IsKnown() {
		return literal.Value, true
	}
	return value.Value{}, false
}
