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
		return e.Domain.want()
	}
	return lineage.Want{}
}

func (d *Domain) want() lineage.Want {
	want := lineage.Want{Types: shape.TypeOf(d.kind)}
	if d.timestamp {
		want.Like = execution.Timestamp(execution.FixedTime())
	}
	return want
}

// want returns what a comparison needs of its subject or its operand.
func (c *comparison) want(side *Expr) lineage.Want {
	if c.test == isPresent {
		return lineage.Want{Optional: true}
	}
	want := c.domain.want()
	switch literal := c.operand.Raw; {
	case c.test == hasType && c.domain.kind == value.KindNull:
		return lineage.Want{}
	case c.test == hasType:
		want.Types = 0 // any type is an answer
		if !c.domain.timestamp {
			want.Like = map[value.Kind]value.Value{value.KindNumber: value.Int(1), value.KindBool: value.Bool(true)}[c.domain.kind]
		}
	case side == c.operand || !c.operand.IsLiteral():
	case c.test == matches:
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

func (f *formula) lineage(r *lineage.Reader, want lineage.Want) lineage.Source {
	parts := map[string]lineage.Source{}
	f.compiled.Inspect(func(site diag.Site, root tree.Expr) {
		parts[site.Pointer] = r.JSONata(f.site(site), root, wantAt(site, want))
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
		} else if _, around := place.CutPrefix(path); around {
			return nil
		}
		return input(path)
	}
}
