package asl

import (
	"github.com/sfnx/sfnx/diag"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// Inspect calls the function of the field's language for each expression in the field. A
// site's Pointer starts at the field.
func (e *Expr) Inspect(jsonPath func(diag.Site, parser.Expr), jsonata func(diag.Site, tree.Expr)) {
	switch p := e.program.(type) {
	case *query:
		p.compiled.Inspect(jsonPath)
	case *formula:
		p.compiled.Inspect(jsonata)
	}
}

// Variant compiles another text for a field. It returns nil if that is refused.
func (d *Definition) Variant(e *Expr, raw value.Value) *Expr {
	variant := *e
	variant.Raw = raw
	variant.Reads = nil
	variant.program = opaque{}
	c := &compiler{Options: d.options, definition: new(Definition)}
	e.state.language.compile(c, &variant, e.syntax)
	if c.definition.isRefused() {
		return nil
	}
	return &variant
}

// Giving returns a field in the same place that always gives one value.
func (e *Expr) Giving(v value.Value) *Expr {
	constant := *e
	constant.program = &fixed{value: v}
	return &constant
}
