package asl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// An inference works out the shape of one query, on one frame.
type inference struct {
	*Shapes
	query *query
	from  shape.Origin // of what the field builds
	site  diag.Site    // of the expression in hand
}

func (q *query) infer(shapes *Shapes) shape.Shape {
	if q.syntax == template {
		in := inference{Shapes: shapes, query: q, from: shapes.MadeBy("built by " + q.Field)}
		return in.template(q.Raw, &q.root)
	}
	in := inference{Shapes: shapes, query: q, from: shapes.MadeBy("the value after " + q.Field)}
	out := in.part(&q.root)
	if q.syntax == nullablePath && q.path != nil && len(q.path.Steps) > 0 {
		return out.From(func(o *shape.Origin) { *o = in.from })
	}
	return out
}

// template returns the shape of a piece of a template. P is nil if it holds no expression.
func (in *inference) template(v value.Value, p *part) shape.Shape {
	in.Work++
	switch v.Kind() {
	case value.KindArray:
		elements := make([]shape.Shape, v.Len())
		for i, element := range v.Elements() {
			elements[i] = in.template(element, p.below(strconv.Itoa(i)))
		}
		if v.RequireStructure() != nil {
			return shape.ArrayOf(nil, in.from)
		}
		return shape.NewArray(elements, in.from)
	case value.KindObject:
		fields := make([]shape.Field, 0, v.Len())
		for key, member := range v.Members() {
			if name, computed := strings.CutSuffix(key, ".$"); computed {
				fields = append(fields, shape.Field{Key: name, Shape: in.part(p.below(key))})
			} else {
				fields = append(fields, shape.Field{Key: key, Shape: in.template(member, p.below(key))})
			}
		}
		return shape.NewObject(fields, v.RequireStructure() == nil, in.from)
	}
	return shape.Of(v, in.from)
}

func (p *part) below(token string) *part {
	if p == nil {
		return nil
	}
	return p.inner[token]
}

// part returns the shape of one whole expression. P is nil if that is refused.
func (in *inference) part(p *part) shape.Shape {
	if p == nil {
		return shape.Unknown()
	}
	in.site = p.site
	if call, ok := p.tree.(*parser.Call); ok && isConstant(call) {
		if folded, ok := in.fold(call); ok {
			return folded
		}
	}
	return in.expression(p.tree, false)
}

func (in *inference) expression(tree parser.Expr, isArgument bool) shape.Shape {
	in.Work++
	switch tree := tree.(type) {
	case *parser.Path:
		return in.read(tree, isArgument).OrUnknown()
	case *parser.Call:
		return in.call(tree)
	}
	return shape.Unknown()
}

// read returns the shape that a path selects, and reports where it selects nothing.
func (in *inference) read(path *parser.Path, isArgument bool) shape.Shape {
	isFunction := func(step parser.Step) bool { return step.Dotted && strings.HasSuffix(step.Key, "()") }
	if slices.ContainsFunc(path.Steps, isFunction) || path.Root == parser.Variable && !in.State.Scope.Reaches(path.Name) {
		return nil // the compiler has reported it
	}
	root := *rootIn(path, &in.Frame, in.query.From)
	steps := stepsOf(path)
	site := in.site
	if path.Root == parser.Input && len(path.Steps) == 0 && (in.query.syntax == template || in.query.isInChoice()) {
		isNull := func(v *shape.Variant) bool { return v.Types == shape.Null }
		return in.Judge(root, diag.MissingPath, isNull, func(v *shape.Variant) diag.Diagnostic {
			return diag.New(diag.Fails, diag.MissingPath, "$ cannot be read here when it is "+v.Describe()).In(site, path.Span)
		})
	}
	found, misses := in.Select(root, steps)
	first := 0 // the index in steps of the path's first step, which follows any variable's name
	if path.Root == parser.Variable {
		first = 1
	}
	misses = slices.DeleteFunc(misses, func(m shape.Miss) bool {
		if m.Doubtful {
			return false
		}
		step := steps[m.Step]
		isOutside := step.IsIndex && m.At.MayBe(shape.Array)
		forgiven := !path.Definite() && m.Step >= first && (isOutside || !step.IsIndex && m.At.MayBe(shape.Object)) || // it gives []
			isOutside && m.Step-first == len(path.Steps)-1 && !isArgument && !in.query.isInChoice() // it gives null
		if forgiven {
			found = in.Join(found, shape.Of(value.Value{}, shape.Origin{What: "from an index outside its array"}))
		}
		return forgiven
	})
	if len(misses) > 0 {
		fault, miss := missFault(misses)
		if path.Root == parser.Context && !execution.IsInData(keysOf(steps[:miss.Step])) {
			fault.Code = diag.ContextField
		}
		fault.Always = found == nil
		fault.Describe = func() diag.Diagnostic {
			span, message, hints := describeMiss(path, miss.Step-first, miss.At, fault.Code)
			return diag.New(diag.Fails, fault.Code, message, hints...).In(site, span)
		}
		in.Report(fault)
	}
	switch {
	case !path.Definite():
		return shape.OfTypes(shape.Array, in.from)
	case !allPlain(path):
		return nil
	}
	return found
}

// describeMiss words the failure of a path's step i, or of its variable if i is -1.
func describeMiss(path *parser.Path, i int, at *shape.Variant, code diag.Code) (_ diag.Span, message string, hints []string) {
	if i < 0 {
		return diag.Span{Start: path.Start, End: path.Start + len("$"+path.Name)}, "no earlier state has assigned $" + path.Name,
			[]string{unassignedHint}
	}
	step, where := &path.Steps[i], prefix(path, i)
	switch length, sized := at.Len(); {
	case step.Kind == parser.IndexStep && sized:
		return step.Span, where + " has " + wording.Count(length, "element") + ", so " + step.String() + " selects nothing: it is " + at.Origin.What, nil
	case step.Kind == parser.IndexStep && at.Likely()&shape.Array != 0:
		return step.Span, step.String() + " selects nothing", nil
	case step.Kind == parser.IndexStep:
		return step.Span, where + " is " + at.Describe() + ", not an array", []string{at.Origin.Fix}
	}
	message, hints = describeMissingKey(where, step.Key, at)
	if code == diag.ContextField && at.MayBe(shape.Object) {
		leading := keysOf(stepsOf(path)[:i+1])
		return step.Span, where + " has no key " + wording.Quote(step.Key) + " here", append([]string{execution.Hint(leading...)}, hints...)
	}
	return step.Span, message, hints
}
