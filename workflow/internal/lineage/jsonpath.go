package lineage

import (
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// JSONPath reads a path or a call, of whose value something is wanted.
func (r *Reader) JSONPath(site diag.Site, tree parser.Expr, want Want) Source {
	r.site = site
	return r.bounded(r.jsonPath(tree, want))
}

func (r *Reader) jsonPath(tree parser.Expr, want Want) Source {
	switch tree := tree.(type) {
	case *parser.Path:
		if !tree.Definite() { // it gives an array, whatever it selects
			source := r.path(tree, None)
			r.use(source.below(Move{Kind: Index}), Want{Optional: want.Optional}, tree.Span)
			return source
		}
		return r.use(r.path(tree, None), want, tree.Span)
	case *parser.Call:
		return r.use(r.intrinsic(tree), want, tree.Span)
	}
	return None
}

// path returns the source of what a path selects. Current is that of @. The first element
// that a step selects stands for them all.
func (r *Reader) path(path *parser.Path, current Source) Source {
	source := map[parser.Root]Source{parser.Input: At(Data), parser.Context: At(Context),
		parser.Variable: At(Vars, Move{Key: path.Name}), parser.Current: current}[path.Root]
	for i := range path.Steps {
		step := &path.Steps[i]
		if step.Descend {
			source = source.vague()
		}
		switch step.Kind {
		case parser.KeyStep:
			source = source.below(Move{Key: step.Key})
		case parser.KeysStep:
			for _, key := range step.Keys {
				r.use(source.below(Move{Key: key}), Want{}, step.Span)
			}
		case parser.IndexStep:
			source = source.below(Move{Kind: Index, Index: max(step.Index, 0)})
		case parser.FromEndStep, parser.IndexesStep, parser.SliceStep:
			first, least := selection(step)
			if least > first+1 {
				r.use(source, Want{Types: shape.Array, Least: least}, step.Span)
			}
			source = source.below(Move{Kind: Index, Index: first})
		case parser.WildcardStep:
			source = source.below(Move{Kind: Index})
		case parser.FilterStep: // on an object, it tests that object
			source = source.below(Move{Kind: Each})
			r.filter(step.Filter, source)
		}
	}
	if path.Definite() {
		return source
	}
	return listOf(func(int) Source { return source })
}

// selection returns the first element that a step selects by position, in the shortest array that
// it suits, and the length of that array.
func selection(step *parser.Step) (first, length int) {
	switch {
	case step.Kind == parser.FromEndStep:
		return 0, step.Index
	case step.Kind == parser.IndexesStep:
		return min(max(step.Indexes[0], 0), farthest), min(slices.Max(step.Indexes), farthest) + 1
	case !step.Slice.HasFrom && step.Slice.To < 0:
		return 0, 1 - max(step.Slice.To, -farthest)
	}
	first = min(max(step.Slice.From, 0), farthest)
	return first, first + 1
}

// filter records what an element must be like to pass a filter.
func (r *Reader) filter(terms []parser.Term, element Source) {
	for _, term := range terms {
		op, want := relation(term.Op), Want{Optional: term.Not}
		if literal, ok := term.Right.(*parser.Literal); ok {
			want.Like = op.passing(valueOf(literal))
		} else if op.orders() {
			want.Types = shape.Number
		}
		sides := [2]Source{None, None}
		for i, side := range []parser.Expr{term.Left, term.Right} {
			if path, ok := side.(*parser.Path); ok {
				sides[i] = r.use(r.path(path, element), want, path.Span)
			}
		}
		r.relate(sides[0], op, sides[1], term.Span)
	}
}

func valueOf(literal *parser.Literal) value.Value {
	if v, err := (value.Limits{}).ParseString(literal.Text); err == nil && literal.Kind != parser.String {
		return v
	}
	return value.String(literal.Text)
}

func (r *Reader) intrinsic(call *parser.Call) Source {
	f, builtIn := intrinsics.Lookup(call.Name)
	if !builtIn || f.CheckCount(len(call.Args)) != nil {
		return None
	}
	args := make([]Source, len(call.Args))
	for i, arg := range call.Args {
		args[i] = r.jsonPath(arg, Want{Types: shape.Types(f.Param(i).Type & intrinsics.Any)})
	}
	switch f.Name { // these need more of their arguments than a type
	case "States.Hash":
		r.use(args[1], Want{Like: value.String(hashAlgorithm)}, call.Args[1].Range())
	case "States.MathRandom":
		r.relate(args[0], "<", args[1], call.Span)
	}
	second := "" // as written, if it is a literal
	if len(args) > 1 {
		if literal, ok := call.Args[1].(*parser.Literal); ok {
			second = literal.Text
		}
	}
	switch f.Relation {
	case intrinsics.SearchOfArray:
		if literal, ok := call.Args[1].(*parser.Literal); ok {
			r.use(args[0].below(Move{Kind: Index}), Want{Like: valueOf(literal)}, call.Args[0].Range())
		}
	case intrinsics.ArrayOfArguments:
		return arrayOf(args)
	case intrinsics.LengthOfArray:
		return args[0].below(Move{Kind: Length})
	case intrinsics.ElementOfArray:
		r.use(args[1], Want{Like: value.Int(0)}, call.Args[1].Range())
		index, _ := strconv.Atoi(second)
		return args[0].below(Move{Kind: Index, Index: max(index, 0)})
	case intrinsics.ElementsOfArray:
		return args[0]
	case intrinsics.ChunksOfArray:
		return listOf(func(int) Source { return args[0] })
	case intrinsics.MergeOfObjects:
		return membersOf(r.either(args[1], args[0]))
	case intrinsics.JSONInText:
		return args[0].below(Move{Kind: Parse})
	case intrinsics.TextInBase64:
		return args[0].below(Move{Kind: Decode})
	case intrinsics.PiecesOfText:
		for _, first := range second { // any of its characters separates
			return piecesOf(args[0], string(first))
		}
	case intrinsics.Unrelated:
	}
	return None
}

// membersOf returns the source of a new object or array that has the members of others.
func membersOf(objects Source) Source {
	return func(path Path) []Ref {
		if len(path) == 0 {
			return nil
		}
		return objects(path)
	}
}
