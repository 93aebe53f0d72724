package render

import (
	"errors"
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// Placed is an error at a place in a file, or in an argument.
type Placed struct {
	Name string
	eval.Diagnostic
}

func (e *Placed) Error() string { return e.Name + ":" + e.String() }

// ParseJSON parses text, and places any error in the named file.
func ParseJSON(name, text string) (value.Value, error) {
	v, err := value.Limits{}.ParseString(text)
	if refusal, ok := errors.AsType[*value.ParseError](err); ok {
		placed := &Placed{name, eval.Diagnostic{Site: eval.Site{Source: text}, Message: refusal.Message}}
		placed.Span.Start, placed.Span.End = refusal.Offset, refusal.Offset
		if text == "" {
			placed.Message = "1:1: " + refusal.Message
		}
		return v, placed
	}
	return v, err
}

// A Definition is a definition and the name of its file.
type Definition struct {
	File string
	*source.Definition
}

// ReadDefinition picks a definition from the text of a file.
func ReadDefinition(file, text, machine string, set map[string]string) (Definition, error) {
	definitions, err := source.Parse(text, set)
	d := Definition{File: file}
	if err == nil {
		d.Definition, err = source.Select(definitions, machine)
	}
	if unreadable, ok := errors.AsType[*source.Error](err); ok {
		if unreadable.Source == "" {
			unreadable.Source = "\n" // an empty file still has a first line
		}
		return d, &Placed{file, unreadable.Diagnostic}
	} else if err != nil {
		return d, fmt.Errorf("%s: %w", file, err)
	}
	return d, nil
}

// place moves a diagnostic into the file, and returns "file:line:column: ".
// Without a pointer it has no place, unless it is a refusal of the outermost object.
func (d Definition) place(diagnostic eval.Diagnostic, refusal bool) (string, eval.Diagnostic) {
	if diagnostic.Pointer == "" && !refusal {
		return "", diagnostic
	}
	onKey := diagnostic.Code == "unknown-field" || diagnostic.Code == "conflicting-fields" || diagnostic.Code == "duplicate-key"
	located := d.Locate(diagnostic, onKey)
	line, column := diag.Position(located.Source, located.Span.Start)
	return fmt.Sprintf("%s:%d:%d: ", d.File, line, column), located
}
