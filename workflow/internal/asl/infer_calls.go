package asl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// This file infers the shapes that the intrinsic functions give, and judges their arguments.

// call returns the shape of a function's result, and reports the arguments that it cannot take.
func (in *inference) call(call *parser.Call) shape.Shape {
	f, builtIn := intrinsics.Lookup(call.Name)
	fits := builtIn && f.CheckCount(len(call.Args)) == nil
	args := make([]shape.Shape, len(call.Args))
	for i, arg := range call.Args {
		args[i] = in.expression(arg, true)
		if fits && passedCompiler(&f, i, arg) {
			in.argument(&f, call, i, args[i])
		}
	}
	if !fits || len(call.Steps) > 0 {
		return shape.Unknown()
	}
	from, inner := shape.Origin{What: "the result of " + f.Name}, shape.Origin{What: "an element from " + f.Name}
	switch {
	case f.Relation == intrinsics.ArrayOfArguments:
		return shape.NewArray(args, from)
	case f.Relation == intrinsics.ElementOfArray:
		return in.Elements(args[0]).OrUnknown().Or(shape.Null)
	case f.Relation == intrinsics.ElementsOfArray:
		return shape.ArrayOf(in.Elements(args[0]), from)
	case f.Relation == intrinsics.MergeOfObjects && in.isWritten(args[1]):
		return in.Merge(args[0], args[1]).OrUnknown()
	case f.Relation == intrinsics.ChunksOfArray:
		return shape.ArrayOf(shape.ArrayOf(in.Elements(args[0]), shape.Origin{What: "a chunk from " + f.Name}), from)
	case f.Elements != 0:
		return shape.ArrayOf(shape.OfTypes(typesOf(f.Elements), inner), from)
	}
	return shape.OfTypes(typesOf(f.Returns), in.from)
}

// isWritten reports whether a shape is one object, whose keys are all known and all there.
func (in *inference) isWritten(s shape.Shape) bool {
	if len(s) != 1 {
		return false
	}
	keys, closed := s[0].Keys()
	return closed && !slices.ContainsFunc(keys, func(key string) bool {
		_, misses := in.Select(s, []shape.Step{{Key: key}})
		return misses != nil
	})
}

func typesOf(t intrinsics.Type) shape.Types {
	return shape.Types(cmp.Or(t, intrinsics.Any) & intrinsics.Any)
}

// passedCompiler reports whether the compiler has left an argument's type open, or found it right.
func passedCompiler(f *intrinsics.Func, i int, arg parser.Expr) bool {
	switch arg := arg.(type) {
	case *parser.Call:
		inner, _ := intrinsics.Lookup(arg.Name)
		return f.CheckType(i, inner.Returns) == nil
	case *parser.Path:
		return arg.Definite() || f.CheckType(i, intrinsics.Array) == nil
	}
	return false
}

func (in *inference) argument(f *intrinsics.Func, call *parser.Call, i int, given shape.Shape) {
	arg, site := call.Args[i], in.site
	problem := func(v *shape.Variant) error {
		if err := f.CheckType(i, intrinsics.Type(v.Types)); err != nil || v.MayBe(typesOf(f.Param(i).OnAWS)) {
			return err
		}
		return fmt.Errorf("on AWS the %s of %s must be a %s", f.Param(i).Name, f.Name, f.Param(i).OnAWS)
	}
	in.Judge(given, diag.ArgumentType, func(v *shape.Variant) bool { return problem(v) != nil }, func(v *shape.Variant) diag.Diagnostic {
		return diag.New(diag.Fails, diag.ArgumentType, problem(v).Error(), display.Cut(arg.String(), 100)+" is "+v.Describe()).In(site, arg.Range())
	})
}

// isConstant reports whether a call has the same arguments in every run.
func isConstant(call *parser.Call) bool {
	return !slices.ContainsFunc(call.Args, func(arg parser.Expr) bool {
		switch arg := arg.(type) {
		case *parser.Literal:
			return len(arg.Holes) > 0
		case *parser.Call:
			f, _ := intrinsics.Lookup(arg.Name)
			return f.Random || !isConstant(arg)
		}
		return true
	})
}

// fold evaluates the expression in hand, whose arguments are constant. It is not ok
// if that gives no value, or one that may differ in a run.
func (in *inference) fold(call *parser.Call) (_ shape.Shape, ok bool) {
	program, err := eval.Compile(in.site.Source, &eval.Config{Limits: eval.Limits{Steps: 10_000}})
	if err != nil || len(program.Warnings()) > 0 { // the compiler has reported it
		return nil, false
	}
	v, err := program.Eval(context.Background(), eval.Env{Steps: &in.Work})
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Name == eval.Runtime {
		d := diag.New(diag.Fails, diag.ArgumentValue, failure.Message, failure.Hints...).In(in.site, failure.Span)
		in.Report(Fault{Code: d.Code, Always: true, Describe: func() diag.Diagnostic { return d }})
		return shape.Unknown(), true
	}
	f, _ := intrinsics.Lookup(call.Name)
	return shape.Of(v, in.from), err == nil && !f.Random
}
