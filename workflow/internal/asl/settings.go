package asl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// This file compiles the fields that steer a state's work, and give its data no stage.

// literal compiles a setting that is given as it is. It returns nil if there is none.
func (f *fields) literal(name string, domain *Domain) *Expr {
	e := f.expr(name, literal, Input)
	if e == nil {
		return nil
	}
	e.Domain = domain
	switch rule := domain.rule(e.Raw); {
	case rule == "" || isUnknownString(e.Raw):
	case e.Raw.Kind() != domain.kind:
		hint := ""
		if strings.HasPrefix(e.Raw.Text(), "$") && slices.Contains(f.allowed, name+"Path") {
			hint = "to read it from the data, use the field " + name + "Path"
		}
		f.refuse(e.Pointer, diag.FieldType, name+" must be "+domain.kind.Describe()+", but is "+e.Raw.Describe(), hint)
	case domain.timestamp:
		f.refuse(e.Pointer, diag.FieldValue, name+" "+rule+", but is "+wording.Quote(e.Raw.Text()), "write it like 2026-01-31T09:30:00Z")
	default:
		f.refuse(e.Pointer, diag.FieldValue, name+" "+rule+", but is "+display.Cut(e.Raw.Text(), 40))
	}
	return e
}

// number returns a field that can only be a literal number, or else its default.
func (f *fields) number(name string, domain *Domain, otherwise float64) float64 {
	if e := f.literal(name, domain); e != nil && f.known(e.Raw, e.Pointer) {
		return e.Raw.Float64()
	}
	return otherwise
}

// setting compiles a field that steers the state's work, fixed or computed.
func (f *fields) setting(name string, domain *Domain) *Expr {
	return f.steers(f.state.language.setting(f, name, domain))
}

// payload compiles a template that steers the state's work, such as Credentials.
func (f *fields) payload(name string) *Expr { return f.steers(f.expr(name, template, f.settings)) }

// steers adds a field, which may be nil, to the state's Settings, and returns it.
func (f *fields) steers(e *Expr) *Expr {
	if e != nil {
		f.state.Settings = append(f.state.Settings, e)
	}
	return e
}
