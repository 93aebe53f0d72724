package asl

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A key that is missing inside a filter, a projection or most of JSONata is no failure, so
// the inference of a field's shape passes over it. This file holds those reads too against
// the models and the samples.

// inferWithDoubts infers a field's shape. If that finds nothing wrong, it looks at the reads that it passed over.
func (e *Expr) inferWithDoubts(shapes *Shapes) shape.Shape {
	if !e.isLenient {
		return e.program.infer(shapes)
	}
	watched := *shapes
	faulty := false
	watched.Report = func(f Fault) {
		faulty = true
		shapes.Report(f)
	}
	given := e.program.infer(&watched)
	if !faulty {
		shapes.doubtUses(e)
	}
	return given
}

// doubtUses reports the first key that a field reads and that an outline lacks.
func (shapes *Shapes) doubtUses(e *Expr) {
	uses, known := shapes.Uses[e]
	if !known {
		_, uses = e.Lineage()
		shapes.Uses[e] = uses
	}
	for _, use := range uses {
		if use.Optional || len(use.Refs) != 1 || use.Refs[0].Vague {
			continue
		}
		ref := use.Refs[0]
		i, at := shapes.firstDoubt(shapes.rootOf(e, ref.Root), ref.Path)
		if at == nil || slices.ContainsFunc(uses, func(test lineage.Use) bool { return guards(test, ref.Root, ref.Path[:i+1]) }) {
			continue
		}
		shapes.Report(Fault{Code: diag.MissingPath, Doubtful: true, Describe: func() diag.Diagnostic {
			message, hints := describeMissingKey(display.Cut(e.written(ref.Root, ref.Path[:i]), 100), ref.Path[i].Key, at)
			return diag.New(diag.Fails, diag.MissingPath, message, hints...).In(use.Site, use.Span)
		}})
		return
	}
}

// guards reports whether a use asks if the value at a path is there.
func guards(test lineage.Use, root lineage.Root, path lineage.Path) bool {
	_, inside := test.Refs[0].Path.CutPrefix(path)
	return test.Optional && test.Refs[0].Root == root && inside
}

func (shapes *Shapes) rootOf(e *Expr, root lineage.Root) shape.Shape {
	return [...]shape.Shape{lineage.Data: shapes.Data[e.From], lineage.Input: shapes.Data[Input], lineage.Context: shapes.Context, lineage.Vars: shapes.Vars}[root]
}

// written returns a path as the field's language writes it.
func (e *Expr) written(root lineage.Root, path lineage.Path) string {
	switch {
	case root == lineage.Vars:
		return "$" + path[0].Key + path[1:].String()
	case !e.state.IsJSONata() && root == lineage.Context:
		return "$$" + path.String()
	case !e.state.IsJSONata():
		return "$" + path.String()
	case root == lineage.Context:
		return "$states.context" + path.String()
	case root == lineage.Input:
		return "$states.input" + path.String()
	}
	return "$states." + e.From.String() + path.String()
}

// firstDoubt returns the first key of a path that an outline lacks, and the variant that has that outline.
func (shapes *Shapes) firstDoubt(at shape.Shape, path lineage.Path) (move int, _ *shape.Variant) {
	for i, move := range path {
		arrays := slices.DeleteFunc(slices.Clone(at), func(v *shape.Variant) bool { return !isArray(v) })
		if move.Loose { // JSONata takes a value for an array of one, and an array for its elements
			at = shapes.Join(slices.DeleteFunc(slices.Clone(at), isArray), shapes.Elements(arrays))
		} else if move.Kind == lineage.Each || move.Kind == lineage.Index {
			at = shapes.Elements(arrays)
		}
		switch move.Kind {
		case lineage.Key:
			var misses []shape.Miss
			at, misses = shapes.Select(at, []shape.Step{{Key: move.Key}})
			if k := slices.IndexFunc(misses, func(m shape.Miss) bool { return m.At.Outline() != nil }); k >= 0 {
				return i, misses[k].At
			}
		case lineage.Each, lineage.Index:
		default:
			return 0, nil
		}
	}
	return 0, nil
}
