package asl

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// Shapes is to the checker what Env is to the runner.
type Shapes struct {
	Frame[shape.Shape]
	*shape.Joiner
	State  *State
	Report func(Fault)
	Uses   map[*Expr][]lineage.Use // a cache, which all the frames of an analysis share
}

// A Fault is a failure that the shapes foretell.
type Fault struct {
	Code     diag.Code
	Always   bool // on every route, and not only on some
	Inferred bool // AWS's failure is not on record
	Harmless bool // nothing fails, but on every route a value is missing
	Doubtful bool // only a sample or the table of services speaks against it
	Describe func() diag.Diagnostic
}

// MadeBy returns the origin of what a part of the state makes.
func (shapes *Shapes) MadeBy(what string) shape.Origin {
	return shape.Origin{What: what + " in state " + wording.Quote(shapes.State.Name)}
}

// Judge reports the first variant that fails, if any does, and returns the others.
func (shapes *Shapes) Judge(given shape.Shape, code diag.Code, fails func(*shape.Variant) bool, describe func(*shape.Variant) diag.Diagnostic) shape.Shape {
	first := slices.IndexFunc(given, fails)
	if first < 0 {
		return given
	}
	rest := slices.DeleteFunc(slices.Clone(given), fails)
	shapes.Report(Fault{Code: code, Always: len(rest) == 0, Describe: func() diag.Diagnostic { return describe(given[first]) }})
	return rest
}

// missFault returns the fault of a path that has misses, and the one to describe: a sure one, if there is any.
func missFault(misses []shape.Miss) (Fault, shape.Miss) {
	miss := misses[max(slices.IndexFunc(misses, func(m shape.Miss) bool { return !m.Doubtful }), 0)]
	return Fault{Code: diag.MissingPath, Doubtful: miss.Doubtful}, miss
}

// Union returns the shapes of two parts of one frame together. Either may be nil.
func Union(a, b *Shapes) *Shapes {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	both := *a
	for stage := range both.Data {
		both.Data[stage] = a.Join(a.Data[stage], b.Data[stage])
	}
	both.Context, both.Vars = a.Join(a.Context, b.Context), a.Join(a.Vars, b.Vars)
	return &both
}
