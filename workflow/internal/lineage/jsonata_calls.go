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
			args[i] = s.argument(e, name, i, second)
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

// argument reads argument i of a function, and its elements if the function needs a type of them.
func (s scope) argument(e tree.Expr, name string, i int, second value.Value) Source {
	want, elements := wantOfArgument(name, i, second), shape.Types(parameter(name, i).Elements&tree.JSON)
	if elements == 0 {
		return s.read(e, want)
	}
	if isProjection(e) {
		want = Want{Types: elements, OrMany: true}
	}
	source := s.read(e, want)
	s.use(source.below(each), Want{Types: elements}, e.Range())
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
		return args[0].below(each)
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
	}
	return Want{Types: shape.Types(parameter(name, i).Type & tree.JSON)}
}

// parameter returns parameter i of a built-in function, or the zero Param.
func parameter(name string, i int) tree.Param {
	if f, builtIn := jsonata.Lookup("$" + name); builtIn {
		if params := f.Types().Params; i < len(params) {
			return params[i]
		}
	}
	return tree.Param{}
}
