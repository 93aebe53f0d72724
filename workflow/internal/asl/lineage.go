package asl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"

	tree "github.com/sfnx/sfnx/jsonata/syntax"
)

// Lineage returns where the field's value comes from, and the values that it reads. For
// a ResultPath the root lineage.Data is the result; for any other field, the stage From.
func (e *Expr) Lineage() (lineage.Source, []lineage.Use) {
	var r lineage.Reader
	source := e.program.lineage(&r, e.want())
	return source, r.Uses
}

// want returns what the state needs of the field's value.
func (e *Expr) want() lineage.Want {
	switch {
	case e.compared != nil:
		return e.compared.want(e)
	case e.syntax == itemsPath:
		return lineage.Want{Types: shape.Array}
	case e.Domain != nil:
		return lineage.Want{Types: shape.TypeOf(e.Domain.kind), Like: e.Domain.example()}
	}
	return lineage.Want{}
}

// example returns a value of the domain, or null if any text will do.
func (domain *Domain) example() value.Value {
	switch {
	case domain.timestamp:
		return execution.Timestamp(execution.FixedTime())
	case domain.kind == value.KindNumber:
		return value.Int(1)
	case domain.kind == value.KindBool:
		return value.Bool(true)
	}
	return value.Value{}
}

// want returns what a comparison needs of its subject or its operand. A value of the
// wrong type only makes it false, so the type is offered in an example.
func (comp *comparison) want(side *Expr) (want lineage.Want) {
	literal := comp.operand.Raw
	if comp.operand.IsLiteral() && literal.IsKnown() {
		want.Favours = func(v value.Value) bool {
			holds, _ := comp.apply(v, literal)
			return holds != comp.negated
		}
	}
	switch {
	case comp.test == isPresent:
		want.Optional = true
	case comp.test == hasType || side == comp.operand || want.Favours == nil:
		want.Like = comp.domain.example()
	case comp.test == matches:
		want.Like = value.String(strings.NewReplacer(`\\`, `\`, `\*`, "*", "*", "x").Replace(literal.Text()))
	default:
		want.Like = literal
	}
	return want
}

func (*fixed) lineage(*lineage.Reader, lineage.Want) lineage.Source { return lineage.None }
func (opaque) lineage(*lineage.Reader, lineage.Want) lineage.Source { return lineage.None }

func (q *query) lineage(r *lineage.Reader, want lineage.Want) lineage.Source {
	parts := map[string]lineage.Source{}
	q.compiled.Inspect(func(site diag.Site, tree parser.Expr) {
		parts[strings.TrimSuffix(site.Pointer, ".$")] = r.JSONPath(q.site(site), tree, wantAt(site, want))
	})
	return lineage.Template(parts)
}

func (form *formula) lineage(r *lineage.Reader, want lineage.Want) lineage.Source {
	parts := map[string]lineage.Source{}
	form.compiled.Inspect(func(site diag.Site, root tree.Expr) {
		parts[site.Pointer] = r.JSONata(form.site(site), root, wantAt(site, want))
	})
	return lineage.Template(parts)
}

// wantAt returns what is wanted of one expression in a field, given what is wanted of the whole.
func wantAt(site diag.Site, whole lineage.Want) lineage.Want {
	if site.Pointer != "" {
		return lineage.Want{}
	}
	return whole
}

func (p *placement) lineage(r *lineage.Reader, _ lineage.Want) lineage.Source {
	input := lineage.At(lineage.Input)
	if p.path == nil {
		return input
	}
	var place lineage.Path
	for _, step := range stepsOf(p.path) {
		move, container := lineage.Move{Key: step.Key}, shape.Object
		if step.IsIndex {
			move, container = lineage.Move{Kind: lineage.Index, Index: step.Index}, shape.Array
		}
		r.Uses = append(r.Uses, lineage.Use{Refs: input(place), Want: lineage.Want{Types: container, Optional: true}})
		place = append(slices.Clip(place), move)
	}
	return func(path lineage.Path) []lineage.Ref {
		if rest, inResult := path.CutPrefix(place); inResult {
			return lineage.At(lineage.Data)(rest)
		}
		if _, around := place.CutPrefix(path); around {
			return nil
		}
		return input(path)
	}
}
