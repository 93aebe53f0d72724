// Package diag is the one form in which sfnx says that something is wrong.
//
// A [Diagnostic] has a [Code] for what is wrong, a [Kind] for how sure that is, a
// range and hints. It starts out placed in an expression or a field. Package
// source can then place it in a file as well. An [Error] is a Diagnostic that
// stops the work.
package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/display"
)

// A Kind is the severity of a diagnostic.
type Kind string

// The kinds of diagnostic.
const (
	Refused   Kind = "refused"   // AWS will not create the state machine
	Fails     Kind = "fails"     // it fails when it is reached
	Suspect   Kind = "suspect"   // it is probably not what was meant
	Unchecked Kind = "unchecked" // sfnx cannot tell
)

// A Span is the byte range [Start, End) of a text.
type Span struct{ Start, End int }

// Range returns s, so that a node which embeds a Span reports its own.
func (s Span) Range() Span { return s }

// A Site is a field of a template or a definition, an expression, or both.
type Site struct {
	Pointer string // the field's JSON Pointer
	Source  string // the expression's text, if one is to blame
}

// A Place is a range of a file.
type Place struct {
	Name string // it may be empty
	Text string // all of the file
	Span
}

// Position returns the line and column at which the range starts.
func (p *Place) Position() (line, column int) { return Position(p.Text, p.Start) }

// String returns "name:line:column", less any empty name.
func (p *Place) String() string {
	line, column := p.Position()
	position := strconv.Itoa(line) + ":" + strconv.Itoa(column)
	if p.Name == "" {
		return position
	}
	return p.Name + ":" + position
}

// Position returns the line and column of a byte offset. Both count from 1,
// and columns count runes.
func Position(text string, offset int) (line, column int) {
	before := text[:min(max(offset, 0), len(text))]
	breaks := strings.Count(before, "\n")
	if breaks > 0 { // the search is slow, and a whole document may be one line
		before = before[strings.LastIndexByte(before, '\n')+1:]
	}
	return breaks + 1, utf8.RuneCountInString(before) + 1
}

// A Diagnostic is a refusal, a failure, a warning or a finding.
type Diagnostic struct {
	Kind    Kind
	Code    Code
	Message string
	Hints   []string

	State string // the state that it is about, if any
	Site
	Span  Span   // the blamed part of Source
	OnKey bool   // the field's name is to blame, and not its value
	File  *Place // where all that is in a file, once that is known
}

// New returns a diagnostic without a place. Empty hints are left out.
func New(kind Kind, code Code, message string, hints ...string) Diagnostic {
	return Diagnostic{Kind: kind, Code: code, Message: message}.WithHints(hints...)
}

// WithHints returns d with more hints. Empty ones are left out.
func (d Diagnostic) WithHints(hints ...string) Diagnostic {
	d.Hints = slices.Clip(d.Hints)
	for _, hint := range hints {
		if hint != "" {
			d.Hints = append(d.Hints, hint)
		}
	}
	return d
}

// In returns d blaming a span of an expression.
func (d Diagnostic) In(site Site, span Span) Diagnostic {
	d.Site, d.Span = site, span
	return d
}

// At returns d blaming the value of a field.
func (d Diagnostic) At(pointer string) Diagnostic { return d.In(Site{Pointer: pointer}, Span{}) }

// AtKey returns d blaming the name of a field.
func (d Diagnostic) AtKey(pointer string) Diagnostic {
	d.OnKey = true
	return d.At(pointer)
}

// String returns the place and the message, on one line.
func (d Diagnostic) String() string { return display.Safe(d.place() + d.Message) }

func (d Diagnostic) place() (s string) {
	if d.File != nil {
		return d.File.String() + ": "
	}
	if d.Pointer != "" {
		s = display.Cut(d.Pointer, 120) + ": "
	}
	if excerpt := d.Excerpt(); excerpt != nil {
		s += excerpt.String() + ": "
	}
	return s
}

// Excerpt returns the text to show with the message, and the range to mark in it:
// that of the file, or else that of the expression. It is nil if there is neither.
func (d Diagnostic) Excerpt() *Place {
	if d.File != nil || d.Source == "" {
		return d.File
	}
	return &Place{Text: d.Source, Span: d.Span}
}

// Detail returns the lines to print after the message: the excerpt cut to the
// given width, carets under the blamed range, and the hints.
func (d Diagnostic) Detail(columns int) string {
	var b strings.Builder
	if at := d.Excerpt(); at != nil && at.Text != "" {
		line, carets := display.Excerpt(at.Text, at.Start, at.End, columns-2)
		fmt.Fprintf(&b, "  %s\n  %s\n", line, carets)
	}
	for _, hint := range d.Hints {
		fmt.Fprintf(&b, "  hint: %s\n", display.Safe(hint))
	}
	return b.String()
}

// An Error is a refusal to read or to compile, or a failure to evaluate.
type Error struct {
	Name     string // what AWS reports, and what Catch would have to match
	SpecName string // the specification's name, if it has another
	Cause    string // AWS's own text, where sfnx gives it
	Diagnostic

	Err error // what it wraps, such as value.ErrLimit
}

// Error returns one line. [Diagnostic.Detail] gives the rest.
func (e *Error) Error() string {
	switch {
	case e.Name == "":
		return e.String()
	case e.SpecName == "":
		return display.Safe(e.place() + e.Name + ": " + e.Message)
	}
	return display.Safe(e.place() + e.Name + " (" + e.SpecName + "): " + e.Message)
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// All returns each error of type E that err is, wraps or joins, the outermost only.
func All[E error](err error) (all []E) {
	switch err := err.(type) { //nolint:errorlint // errors.As would stop at the first
	case E:
		return []E{err}
	case interface{ Unwrap() error }:
		return All[E](err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, joined := range err.Unwrap() {
			all = append(all, All[E](joined)...)
		}
	}
	return all
}
