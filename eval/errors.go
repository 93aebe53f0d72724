package eval

import (
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/parser"
)

// The names that an [Error] can have.
const (
	Runtime           = "States.Runtime"     // it fails when it runs
	InvalidDefinition = "InvalidDefinition"  // AWS refuses to create the state machine
	LimitExceeded     = "sfnx.LimitExceeded" // it is past one of sfnx's own [Limits]
)

// The specification's names for what AWS reports as [Runtime].
const (
	IntrinsicFailure     = "States.IntrinsicFailure"
	ParameterPathFailure = "States.ParameterPathFailure"
)

// A Site identifies an expression.
type Site struct {
	Source  string // its text
	Pointer string // in a template, the JSON Pointer of its field
}

// A Diagnostic is a warning, or the substance of an [Error].
type Diagnostic struct {
	Site
	Span    parser.Span // the blamed part of Source
	Code    string      // the kind of problem, such as "missing-path"
	Message string
	Hints   []string
	Fails   bool // of a warning: evaluation is sure to fail
}

// String returns the place and the message, on one line.
func (d Diagnostic) String() string { return d.place() + display.Safe(d.Message) }

func (d Diagnostic) place() (s string) {
	if d.Pointer != "" {
		s = display.Safe(display.Cut(d.Pointer, 120)) + ": "
	}
	if d.Source != "" {
		line, column := diag.Position(d.Source, d.Span.Start)
		s += fmt.Sprintf("%d:%d: ", line, column)
	}
	return s
}

// Detail returns the lines to print after the message: the expression cut to
// the given width, carets under the blamed range, and the hints.
func (d Diagnostic) Detail(columns int) string {
	var b strings.Builder
	if d.Source != "" {
		line, carets := display.Excerpt(d.Source, d.Span.Start, d.Span.End, columns-2)
		fmt.Fprintf(&b, "  %s\n  %s\n", line, carets)
	}
	for _, hint := range d.Hints {
		fmt.Fprintf(&b, "  hint: %s\n", display.Safe(hint))
	}
	return b.String()
}

// An Error is a refusal to compile, or a failure to evaluate.
type Error struct {
	Name     string // what AWS reports, and what Catch would have to match
	SpecName string // the specification's name, if it has another
	Diagnostic

	cause error
}

// Error returns one line. [Diagnostic.Detail] gives the rest.
func (e *Error) Error() string {
	name := e.Name
	if e.SpecName != "" {
		name += " (" + e.SpecName + ")"
	}
	return e.place() + display.Safe(name+": "+e.Message)
}

// Unwrap returns value.ErrLimit, a custom function's error, or nil.
func (e *Error) Unwrap() error { return e.cause }

// Errors returns each [*Error] that err is or joins.
func Errors(err error) []*Error { return diag.All[*Error](err) }

func diagnose(site *Site, span parser.Span, code, message string, hints ...string) Diagnostic {
	d := Diagnostic{Site: *site, Span: span, Code: code, Message: message}
	for _, hint := range hints {
		if hint != "" {
			d.Hints = append(d.Hints, hint)
		}
	}
	return d
}
