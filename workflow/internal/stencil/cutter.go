package stencil

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/intrinsics"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A Cutter makes the stencils of one definition's fields.
type Cutter struct {
	definition *asl.Definition
	terms      map[*asl.Expr][]term
	variants   map[variantKey]*asl.Expr
}

// A term is one expression in a field. It has a tree of one of the two languages.
type term struct {
	site     diag.Site
	jsonPath parser.Expr
	jsonata  tree.Expr
}

// drawsScalar reports whether the term is only a call that makes up a string or a number.
func (t *term) drawsScalar() bool {
	if call, ok := t.jsonPath.(*parser.Call); ok {
		f, _ := intrinsics.Lookup(call.Name)
		return f.Random
	}
	call, ok := t.jsonata.(*tree.Call)
	return ok && isOneValue(call)
}

type variantKey struct {
	field *asl.Expr
	cuts  string
}

// A cut is the part of a term's text that gives way to a hole.
type cut struct {
	term *term
	diag.Span
	hole  Hole
	whole bool // it is all of the term
}

// NewCutter returns a Cutter for a definition.
func NewCutter(d *asl.Definition) *Cutter {
	return &Cutter{d, map[*asl.Expr][]term{}, map[variantKey]*asl.Expr{}}
}

// A Scene is what a field reads, with holes for what cannot be known.
type Scene struct {
	asl.Env
	HoledData bool // the data at the field's own stage may have holes; that at any other has none
	KnownTime bool // the clock is right, so what reads it does not vary
}

// Varies reports whether a field's value depends on a hole in the scene, or on chance or the clock.
func (c *Cutter) Varies(e *asl.Expr, scene *Scene) bool {
	_, varies := c.scan(e, scene, false)
	return varies
}

// Cut returns a field's stencil, and false if that would be its value.
func (c *Cutter) Cut(e *asl.Expr, scene *Scene) (stencil value.Value, varies bool) {
	for _, wholeTerms := range []bool{false, true} { // the second try is for a hole that broke what is around it
		cuts, varies := c.scan(e, scene, wholeTerms)
		field := e
		switch {
		case !varies:
			return stencil, false
		case len(cuts) == 1 && cuts[0].whole && cuts[0].term.site.Pointer == "":
			return cuts[0].hole.Value(), true
		case len(cuts) > 0:
			field = c.variant(e, cuts)
		}
		if field == nil {
			continue
		}
		env := scene.Env
		env.Steps, env.Warn = new(int), func(diag.Diagnostic) {}
		if stencil, err := field.Eval(&env); err == nil {
			return stencil, true
		}
	}
	return Any.Value(), true
}

// Doubtful returns the text of each expression in a field that has a part whose value cannot be known.
func (c *Cutter) Doubtful(e *asl.Expr, scene *Scene) (sources []string) {
	cuts, _ := c.scan(e, scene, false)
	for _, cut := range cuts {
		sources = append(sources, cut.term.site.Source)
	}
	return sources
}

// MayCause reports whether a field's failure is in a part that varies, so that it may come from a made-up value.
func (c *Cutter) MayCause(e *asl.Expr, scene *Scene, failure *diag.Diagnostic) bool {
	for _, t := range c.termsOf(e) {
		if e.Pointer+t.site.Pointer == failure.Pointer {
			s := newScanner(e, scene)
			s.fault = &failure.Span
			_, varies := s.term(&t)
			return s.faultVaries || s.fault != nil && varies
		}
	}
	return false
}

func (c *Cutter) termsOf(e *asl.Expr) []term {
	terms, ok := c.terms[e]
	if !ok {
		e.Inspect(
			func(site diag.Site, root parser.Expr) { terms = append(terms, term{site: site, jsonPath: root}) },
			func(site diag.Site, root tree.Expr) { terms = append(terms, term{site: site, jsonata: root}) })
		c.terms[e] = terms
	}
	return terms
}

// scan finds a field's cuts. With wholeTerms, each takes all of an expression that varies.
func (c *Cutter) scan(e *asl.Expr, scene *Scene, wholeTerms bool) (cuts []cut, varies bool) {
	terms := c.termsOf(e)
	if terms == nil { // a ResultPath only moves its data
		return nil, scene.HoledData
	}
	for i := range terms {
		t, s := &terms[i], newScanner(e, scene)
		root, termVaries := s.term(t)
		varies = varies || termVaries
		if termVaries && wholeTerms {
			s.cutFrom(0, root)
		}
		if s.hole == Any && t.drawsScalar() {
			s.hole = Scalar
		}
		slices.SortFunc(s.cuts, func(a, b diag.Span) int { return a.Start - b.Start })
		for _, span := range s.cuts {
			cuts = append(cuts, cut{t, span, s.hole, span == root})
		}
	}
	return cuts, varies
}

// variant returns the field with a hole at each cut, or nil.
func (c *Cutter) variant(e *asl.Expr, cuts []cut) *asl.Expr {
	var name []byte
	for _, cut := range cuts {
		name = fmt.Appendf(name, "%s %d %d %c ", cut.term.site.Pointer, cut.Start, cut.End, cut.hole)
	}
	key := variantKey{e, string(name)}
	variant, ok := c.variants[key]
	if !ok {
		byPointer := map[jsontext.Pointer][]cut{}
		for _, cut := range cuts {
			pointer := jsontext.Pointer(cut.term.site.Pointer)
			byPointer[pointer] = append(byPointer[pointer], cut)
		}
		variant = c.definition.Variant(e, rewritten(e.Raw, "", byPointer))
		c.variants[key] = variant
	}
	return variant
}

// rewritten returns the part of a field at a pointer, with the cuts made in its strings.
func rewritten(raw value.Value, at jsontext.Pointer, cuts map[jsontext.Pointer][]cut) value.Value {
	if raw.Kind().IsContainer() {
		return rebuilt(raw, func(i int, key string, part value.Value) value.Value {
			if raw.Kind() == value.KindArray {
				key = strconv.Itoa(i)
			}
			return rewritten(part, at.AppendToken(key), cuts)
		})
	}
	own := cuts[at]
	if own == nil {
		return raw
	}
	literal := "'" + string(own[0].hole) + "'"
	switch isWhole := own[0].whole || !raw.IsKnown(); {
	case isWhole && own[0].term.jsonPath != nil:
		return value.String("States.Format(" + literal + ")")
	case isWhole:
		return value.String("{% " + literal + " %}")
	}
	var text strings.Builder
	source, end := own[0].term.site.Source, 0
	for _, cut := range own {
		text.WriteString(source[end:cut.Start] + literal)
		end = cut.End
	}
	return value.String(text.String() + source[end:])
}
