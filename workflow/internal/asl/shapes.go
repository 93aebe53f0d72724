package asl

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// Shapes is to the checker what Env is to the runner.
type Shapes struct {
	Frame[shape.Shape]
	*shape.Joiner
	State  *State
	Report func(Fault)
}

// A Fault is a failure that the shapes foretell.
type Fault struct {
	Code     diag.Code
	Always   bool // on every route, and not only on some
	Inferred bool // AWS's failure is not on record
	Harmless bool // nothing fails, but on every route a value is missing
	Describe func() diag.Diagnostic
}

// MadeBy returns the origin of what a part of the state makes.
func (s *Shapes) MadeBy(what string) shape.Origin {
	return shape.Origin{What: what + " in state " + wording.Quote(s.State.Name)}
}

// Judge reports the first variant that fails, if any does, and returns the others.
func (s *Shapes) Judge(given shape.Shape, code diag.Code, fails func(*shape.Variant) bool, describe func(*shape.Variant) diag.Diagnostic) shape.Shape {
	first := slices.IndexFunc(given, fails)
	if first < 0 {
		return given
	}
	rest := slices.DeleteFunc(slices.Clone(given), fails)
	s.Report(Fault{Code: code, Always: len(rest) == 0, Describe: func() diag.Diagnostic { return describe(given[first]) }})
	return rest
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

// describeMissingKey words the failure to find a key in a variant. Where is the path up to it.
func describeMissingKey(where, key string, at *shape.Variant) (message string, hints []string) {
	message = where + " has no key " + wording.Quote(key) + ": it is "
	keys, closed := at.Keys()
	if !closed {
		return message + at.Describe(), []string{at.Origin.Fix}
	}
	keys = slices.DeleteFunc(keys, func(other string) bool { return other == key }) // other routes have it
	return message + at.Origin.What, append(wording.Missing(key, slices.Values(keys), len(keys), "keys"), at.Origin.Fix)
}
