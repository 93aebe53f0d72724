package asl

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A syntax is what a field may hold. The comments are JSONPath's; to JSONata, all but a
// literal may be {% %}.
type syntax uint8

const (
	template      syntax = iota
	constant             // any value, in which nothing is evaluated
	literal              // a fixed setting
	nullablePath         // any path, or null for {}
	choiceSubject        // any path
	choiceOperand        // a reference path, which names one value
	itemsPath            // the same
	settingPath          // the same
	textPath             // the same, or a call
	resultPath           // a place in the input, or null
)

// An Expr is a field that gives a value, in either query language.
type Expr struct {
	Field, Pointer string
	Raw            value.Value // as written
	From           Stage       // the data that it searches
	Searched       string      // that data, in words
	Domain         *Domain     // of a setting
	Reads          []Read

	state     *State // nil for a field of the machine
	syntax    syntax
	program   program
	isLenient bool        // it has a read that does not fail on a missing key
	compared  *comparison // that has it as a side
}

// A program is the meaning of an expression, to the runner, to the checker and to a trail.
type program interface {
	// eval returns the value. The error is a *diag.Error, or the context's.
	eval(*Env) (value.Value, error)

	// infer returns the shape of the value on the routes where there is one, and
	// reports the others.
	infer(*Shapes) shape.Shape

	// lineage returns where the value comes from, and tells the reader what it uses.
	lineage(*lineage.Reader, lineage.Want) lineage.Source
}

// A Read is a use of a variable or of the context object.
type Read struct {
	Variable string   // "" for the context
	Keys     []string // those that lead the path; what follows them may be any
	Site     diag.Site
	Span     diag.Span
	Optional bool // AWS creates the machine even if nothing assigns the variable
}

// An Env is one attempt at a state, as its expressions see it.
type Env struct {
	Frame[value.Value]
	Ctx   context.Context
	Rand  rand.Source
	Now   func() time.Time
	Steps *int // the work of the run so far
	Warn  func(diag.Diagnostic)
}

// IsTemplate reports whether the field is data in which expressions may stand at any depth.
func (e *Expr) IsTemplate() bool {
	return e.syntax == template || e.syntax == itemsPath && e.Raw.Kind().IsContainer()
}

// IsConstant reports whether the field is a Pass state's Result.
func (e *Expr) IsConstant() bool { return e.syntax == constant }

// IsLiteral reports whether the field is a setting that is given as it is, in
// place of a twin whose name ends in Path.
func (e *Expr) IsLiteral() bool { return e.syntax == literal }

// Eval returns the field's value. That of a setting is in its Domain.
func (e *Expr) Eval(env *Env) (value.Value, error) {
	v, err := e.program.eval(env)
	if err != nil || e.Domain == nil {
		return v, err
	}
	if unknown := e.Domain.require(v); unknown != nil {
		return v, e.undecided(unknown)
	}
	if e.IsLiteral() {
		return v, nil
	}
	return e.state.language.admit(e, v)
}

// Infer returns the shape of the field's value, and reports the failures that it foresees.
func (e *Expr) Infer(shapes *Shapes) shape.Shape {
	given := e.inferWithDoubts(shapes).OrUnknown()
	if e.Domain == nil || e.IsLiteral() {
		return given
	}
	breaks := func(v *shape.Variant) bool { return e.state.language.brokenRule(e.Domain, v) != "" }
	return shapes.Judge(given, diag.SelectedType, breaks, func(v *shape.Variant) diag.Diagnostic {
		hint := ""
		if e.syntax == textPath {
			hint = "select a string inside it, or use States.JsonToString"
		}
		return e.Blame(diag.SelectedType, "the value of "+e.Field+" "+e.state.language.brokenRule(e.Domain, v)+", but is "+v.Describe(), hint)
	}).OrUnknown()
}

// Blame returns the diagnostic of a failure for which the whole field is to blame.
func (e *Expr) Blame(code diag.Code, message string, hints ...string) diag.Diagnostic {
	site := diag.Site{Pointer: e.Pointer}
	if e.Raw.Kind() == value.KindString {
		site.Source = e.Raw.Text()
	}
	return diag.New(diag.Fails, code, message, hints...).In(site, diag.Span{End: len(site.Source)})
}

// site moves a site from the field's own program to the definition.
func (e *Expr) site(own diag.Site) diag.Site {
	return diag.Site{Pointer: e.Pointer + own.Pointer, Source: own.Source}
}

func (e *Expr) failure(code diag.Code, message string, hints ...string) *diag.Error {
	return &diag.Error{Name: eval.Runtime, Diagnostic: e.Blame(code, message, hints...)}
}

func (e *Expr) undecided(unknown error) *diag.Error { return Undecided(e.Pointer, unknown) }

// Undecided returns the error of a field whose answer depends on a value.Placeholder.
func Undecided(pointer string, unknown error) *diag.Error {
	return &diag.Error{Name: eval.MissingValue, Diagnostic: diag.New(diag.Unchecked, diag.Placeholder, unknown.Error()).At(pointer), Err: unknown}
}

// fixed is the program of a field that always has one value.
type fixed struct {
	value value.Value
	what  string
}

func (p *fixed) eval(*Env) (value.Value, error) { return p.value, nil }

func (p *fixed) infer(shapes *Shapes) shape.Shape {
	shapes.Work += p.value.Size() / 16
	return shape.Of(p.value, shapes.MadeBy(p.what))
}

// opaque is the program, or the condition, of which the checker can tell nothing. It is
// never run: its field is refused, or its whole state is unknown.
type opaque struct{}

func (opaque) eval(*Env) (value.Value, error)         { return value.Value{}, errors.ErrUnsupported }
func (opaque) infer(*Shapes) shape.Shape              { return shape.Unknown() }
func (opaque) Holds(*Env) (bool, error)               { return false, errors.ErrUnsupported }
func (opaque) Split(shapes *Shapes) (yes, no *Shapes) { return shapes, shapes }

// expr compiles a field that reads the data at a stage. It returns nil if there is no such field.
func (f *fields) expr(name string, kind syntax, from Stage) *Expr {
	raw, ok := f.any(name)
	if !ok || kind == constant && raw.Kind() == value.KindNull { // a null Result is as if absent
		return nil
	}
	e := &Expr{Field: name, Pointer: f.at(name), Raw: raw, From: from, Searched: f.words[from], state: f.state, syntax: kind, program: opaque{}}
	if kind == literal || kind == constant {
		e.program = &fixed{raw, "built by " + name}
	} else if !f.isTrial {
		f.state.language.compile(f.compiler, e, kind)
	}
	if f.state != nil {
		f.state.Exprs = append(f.state.Exprs, e)
		f.state.ReadsContext = f.state.ReadsContext || slices.ContainsFunc(e.Reads, func(r Read) bool { return r.Variable == "" })
	}
	return e
}
