package lineage

import (
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/jsonata"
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

func (s scope) call(callee tree.Expr, exprs []tree.Expr) Source {
	variable, ok := callee.(*tree.Variable)
	if !ok || s.bound[variable.Name] != nil || len(exprs) == 0 {
		s.readAll(exprs)
		return None
	}
	name := variable.Name
	args := make([]Source, len(exprs))
	var second value.Value // if it is a literal
	if literal, ok := exprs[min(1, len(exprs)-1)].(*tree.Literal); ok && len(exprs) > 1 && literal.Value.IsKnown() {
		second = literal.Value
	}
	for i, e := range exprs {
		lambda, isLambda := e.(*tree.Lambda)
		inner := s
		inner.inFilter = name == "filter"
		switch {
		case !isLambda || i == 0:
			args[i] = s.read(e, wantOfArgument(name, i, second))
		case name == "reduce":
			args[i] = inner.lambda(lambda, None, args[0].below(each))
		case name == "each" || name == "sift": // over an object's members
			args[i] = inner.lambda(lambda)
		default:
			args[i] = inner.lambda(lambda, args[0].below(each))
		}
	}
	return s.resultOf(name, exprs[0], args, second)
}

// resultOf returns the source of a built-in function's result.
func (s scope) resultOf(name string, first tree.Expr, args []Source, second value.Value) Source {
	switch name {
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
	case "map":
		return sequenceOf(args[len(args)-1])
	case "sum", "max", "min", "average":
		return s.use(args[0].below(each), Want{Types: shape.Number}, first.Range())
	case "split":
		if second.Kind() == value.KindString && second.Text() != "" {
			return piecesOf(args[0], second.Text())
		}
	case "lookup":
		if second.Kind() == value.KindString {
			return args[0].below(Move{Key: second.Text(), Loose: true})
		}
	case "merge":
		if objects, isWritten := first.(*tree.Array); isWritten {
			var lastFirst []Source
			for i := range slices.Backward(objects.Elements) {
				lastFirst = append(lastFirst, s.use(args[0].below(Move{Kind: Index, Index: i}), Want{Types: shape.Object}, objects.Span))
			}
			return membersOf(s.either(lastFirst...))
		}
	}
	return None
}

// wantOfArgument returns what a function wants of its argument i.
func wantOfArgument(name string, i int, second value.Value) Want {
	f, builtIn := jsonata.Lookup("$" + name)
	switch {
	case name == "exists":
		return Want{Optional: true}
	case name == "number":
		return Want{Like: value.Int(1)}
	case name == "partition" && i == 0:
		return Want{Types: shape.Array}
	case name == "contains" && i == 0:
		return Want{Types: shape.String, Like: second}
	case name == "toMillis" && i == 0:
		return Want{Types: shape.String, Like: execution.Timestamp(execution.FixedTime())}
	case !builtIn || i >= len(f.Types().Params):
		return Want{}
	}
	return Want{Types: shape.Types(f.Types().Params[i].Type & tree.JSON)}
}
