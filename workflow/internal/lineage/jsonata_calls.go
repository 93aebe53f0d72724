package lineage

import (
	"slices"

	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// lambda reads a function whose leading parameters are bound to values, and returns the source of its result.
func (s scope) lambda(e *tree.Lambda, args ...Source) Source {
	inner := s.nested()
	for i, param := range e.Params {
		inner.hide(param)
		if i < len(args) {
			inner.bound[param.Name] = args[i]
		}
	}
	return inner.read(e.Body, Want{})
}

// A call is a call of a function by a name that the expression does not bind, with at least one argument.
type call struct {
	name string
	args []tree.Expr
	want Want // of its result
}

// second returns the second argument if it is a literal, or else null.
func (c call) second() (v value.Value) {
	if len(c.args) > 1 {
		v, _ = literalOf(c.args[1])
	}
	return v
}

func (s scope) call(callee tree.Expr, exprs []tree.Expr, want Want) Source {
	variable, ok := callee.(*tree.Variable)
	if !ok || s.bound[variable.Name] != nil || len(exprs) == 0 {
		s.readAll(exprs)
		return None
	}
	c := call{variable.Name, exprs, want}
	args := make([]Source, len(exprs))
	for i, e := range exprs {
		lambda, isLambda := e.(*tree.Lambda)
		inner := s
		inner.inFilter = c.name == "filter" || c.name == "single" || c.name == "sift"
		switch {
		case !isLambda || i == 0:
			args[i] = s.argument(c, i)
		case c.name == "reduce":
			args[i] = inner.lambda(lambda, None, args[0].below(each))
		case c.name == "each" || c.name == "sift":
			args[i] = inner.lambda(lambda, args[0].below(anyMember), args[0].below(anyName))
		default:
			args[i] = inner.lambda(lambda, args[0].below(each))
		}
	}
	return s.resultOf(c, args)
}

// argument reads argument i of a call, and the items in it that the function goes through.
func (s scope) argument(c call, i int) Source {
	e, want, elements := c.args[i], c.wantOf(i), shape.Types(c.parameter(i).Elements&tree.JSON)
	if elements != 0 && isProjection(e) {
		want = Want{Types: elements, OrMany: true}
	}
	source := s.read(e, want)
	switch {
	case elements != 0:
		s.use(source.below(each), Want{Types: elements}, e.Range())
	case i == 0 && slices.Contains([]string{"keys", "each", "sift", "spread"}, c.name):
		s.use(source.below(anyMember), Want{}, e.Range())
	}
	return source
}

// isProjection reports whether an expression may take one value from each item of a list, as $lines.price does.
func isProjection(e tree.Expr) bool {
	path, ok := e.(*tree.Path)
	if !ok {
		return false
	}
	steps := len(path.Steps)
	if variable, _ := path.LeadingKeys(); variable == "states" {
		steps -= 2 // $states.input is no list
	}
	return steps > 1
}

// resultOf returns the source of a built-in function's result.
func (s scope) resultOf(c call, args []Source) Source {
	switch second := c.second(); c.name {
	case "parse":
		return args[0].below(Move{Kind: Parse})
	case "base64decode":
		return args[0].below(Move{Kind: Decode})
	case "count":
		return args[0].below(Move{Kind: Length})
	case "partition":
		return listOf(func(int) Source { return args[0] })
	case "number", "filter", "sort", "reverse", "distinct", "shuffle", "lowercase", "uppercase", "trim":
		return args[0]
	case "append":
		return membersOf(s.either(args...))
	case "sift":
		return membersOf(args[0])
	case "keys":
		return sequenceOf(args[0].below(anyName))
	case "map", "each":
		return sequenceOf(args[len(args)-1])
	case "single", "sum", "max", "min", "average":
		return args[0].below(each)
	case "split":
		if second.Kind() == value.KindString && second.Text() != "" {
			return piecesOf(args[0], second.Text())
		}
	case "lookup":
		if second.Kind() == value.KindString {
			return args[0].below(Move{Key: second.Text(), Loose: true})
		}
		if len(args) > 1 {
			s.relate(args[0].below(anyName), relation(tree.Equal), args[1], c.args[1].Range())
			return args[0].below(anyMember)
		}
	case "merge":
		if objects, isWritten := c.args[0].(*tree.Array); isWritten {
			var lastFirst []Source
			for i := range slices.Backward(objects.Elements) {
				lastFirst = append(lastFirst, s.use(args[0].below(Move{Kind: Index, Index: i}), Want{Types: shape.Object}, objects.Span))
			}
			return membersOf(s.either(lastFirst...))
		}
		return membersOf(args[0].below(each)).vague()
	}
	return None
}
