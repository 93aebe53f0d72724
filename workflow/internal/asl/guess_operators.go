package asl

import (
	"slices"

	"github.com/sfnx/sfnx/jsonata"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// This file guesses the shapes that JSONata's constructors, operators and functions give.

// doubt reports an operand that is nothing on every route. That is no failure, but it
// is seldom meant.
func (g *guesser) doubt(operands ...tree.Expr) {
	for _, operand := range operands {
		if side := g.of(operand); side.shape == nil && side.miss != nil && !g.guarded {
			side.miss.Harmless = true
			g.Report(*side.miss)
		}
	}
}

// object gives the shape of {…} at the top level. A member that is nothing is left out.
func (g *guesser) object(e *tree.Object) guess {
	var fields []shape.Field
	for _, pair := range e.Pairs {
		key, ok := pair.Key.(*tree.Literal)
		if !ok || key.Value.Kind() != value.KindString || !key.Value.IsKnown() {
			return g.typed(shape.Object)
		}
		member := g.of(pair.Value).shape
		if mayBeNothing(pair.Value) {
			member = member.Or(shape.Absent)
		}
		if len(member) > 0 {
			fields = append(fields, shape.Field{Key: key.Value.Text(), Shape: member})
		}
	}
	return guess{shape: shape.NewObject(fields, true, g.from)}
}

// mayBeNothing reports whether an expression's form leaves it open that there is no value.
func mayBeNothing(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.Literal, *tree.Object, *tree.Array:
		return false
	case *tree.Binary:
		return e.Op != tree.Concat
	}
	return true
}

func (g *guesser) binary(e *tree.Binary) guess {
	types := shape.Number
	switch e.Op {
	case tree.Concat:
		g.doubt(e.Left, e.Right)
		return g.typed(shape.String)
	case tree.Equal, tree.NotEqual, tree.In:
		g.doubt(e.Left, e.Right)
		return g.typed(shape.Bool)
	case tree.And, tree.Or: // to test an operand may be to ask whether it is there
		g.of(e.Left)
		g.of(e.Right)
		return g.typed(shape.Bool)
	case tree.Chain, tree.Range:
		return guess{shape: shape.Unknown()}
	case tree.Less, tree.LessEqual, tree.Greater, tree.GreaterEqual:
		types = shape.Bool
	default:
	}
	left, right := g.of(e.Left), g.of(e.Right)
	if left.shape != nil && right.miss != nil {
		left = right
	}
	return left.gives(shape.OfTypes(types, g.from))
}

func (g *guesser) call(e *tree.Call) guess {
	v, ok := e.Func.(*tree.Variable)
	isPartial := slices.ContainsFunc(e.Args, func(arg tree.Expr) bool { _, blank := arg.(*tree.Blank); return blank })
	if !ok || !g.isBuiltIn(v) || isPartial {
		return guess{shape: shape.Unknown()}
	}
	f, _ := jsonata.Lookup("$" + v.Name)
	result := shape.Unknown()
	if types := f.Types().Result; types&^(tree.BooleanType|tree.NumberType|tree.StringType) == 0 {
		result = shape.OfTypes(shape.Types(types), shape.Origin{What: "the result of " + f.Name})
	}
	if len(e.Args) == 0 || !f.PassesNothing() {
		return guess{shape: result}
	}
	if objects, ok := e.Args[0].(*tree.Array); ok && v.Name == "merge" {
		return guess{shape: g.merge(objects.Elements)}
	}
	return g.of(e.Args[0]).gives(result)
}

// merge gives the shape of $merge([a, b, …]), where all but the first are written as objects.
func (g *guesser) merge(objects []tree.Expr) (merged shape.Shape) {
	notObject := func(v *shape.Variant) bool { return v.Likely() != shape.Object }
	for i, object := range objects {
		next := g.of(object)
		_, isWritten := object.(*tree.Object)
		switch {
		case next.miss != nil, slices.ContainsFunc(next.shape, notObject), i > 0 && !isWritten:
			return shape.OfTypes(shape.Object, g.from)
		case i == 0:
			merged = next.shape
		default:
			merged = g.Merge(merged, next.shape)
		}
	}
	return merged.OrUnknown()
}
