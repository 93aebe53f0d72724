package workflow

import (
	"errors"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// The names of errors that are not AWS's: sfnx cannot tell how the run goes on.
const (
	MissingMock  = "sfnx.MissingMock"  // a task has no outcome
	MissingValue = "sfnx.MissingValue" // a placeholder has no value
	Unsupported  = "sfnx.Unsupported"  // the state is written in JSONata
)

// An Error is a refusal of a definition, or the failure of a state.
type Error struct {
	Name  string // what AWS reports and Catch matches; it may be empty
	Cause string // a task's own, AWS's text for a quota, or else Message

	SpecName string // the specification's name, if it has another
	State    string
	Searched string      // what $ was, such as "the input after InputPath"
	Input    value.Value // its value

	// Placeholder is the name of the one that a [MissingValue] lacks.
	Placeholder string

	// Diagnostic blames a field, whose Pointer starts at the definition. It is
	// empty for an error that a task throws.
	eval.Diagnostic

	emptyCause bool      // the cause is "" and not absent
	heartbeat  bool      // a timeout is a missed heartbeat
	ends       *timeline // the execution that it ends, if nothing can catch it
	wrapped    error
}

// Error returns one line. [eval.Diagnostic.Detail] gives the rest.
func (e *Error) Error() string {
	var parts []string
	if e.State != "" {
		parts = append(parts, "state "+wording.Quote(e.State))
	}
	if field := e.Field(); field != "" {
		parts = append(parts, display.Cut(field, 120))
	}
	switch {
	case e.Name == "":
		parts = append(parts, "an error without a name")
	case e.SpecName != "":
		parts = append(parts, e.Name+" ("+e.SpecName+")")
	default:
		parts = append(parts, display.Cut(e.Name, 256))
	}
	if e.Message != "" {
		parts = append(parts, e.Message)
	} else if e.Cause != "" {
		parts = append(parts, display.Cut(e.Cause, 1000))
	}
	return display.Safe(strings.Join(parts, ": "))
}

// Field returns the blamed field's place within its state, such as "Parameters/id.$".
func (e *Error) Field() string {
	inState := asl.Join("/States", e.State)
	if i := strings.LastIndex(e.Pointer+"/", inState+"/"); i >= 0 {
		return strings.TrimPrefix(e.Pointer[i+len(inState):], "/")
	}
	return strings.TrimPrefix(e.Pointer, "/")
}

// Unwrap returns the error of the expression that failed, or value.ErrLimit.
func (e *Error) Unwrap() error { return e.wrapped }

// Errors returns each [*Error] that err is or joins.
func Errors(err error) []*Error { return diag.All[*Error](err) }

// object returns what a catcher hands on.
func (e *Error) object() value.Value {
	var name, cause value.Value
	if e.Name != "" {
		name = value.String(e.Name)
	}
	if e.Cause != "" || e.emptyCause || e.Name == asl.Timeout {
		cause = value.String(e.Cause)
	}
	return value.Object(value.Member{Key: "Error", Value: name}, value.Member{Key: "Cause", Value: cause})
}

// NoAnswer reports whether the error is sfnx's own, and has no counterpart on AWS.
func (e *Error) NoAnswer() bool { return e.Code != "" && strings.HasPrefix(e.Name, "sfnx.") }

// catchable returns err if a retrier or catcher may take it.
func catchable(err error) (*Error, bool) {
	e, ok := errors.AsType[*Error](err)
	return e, ok && e.ends == nil && e.Name != eval.Runtime && !e.NoAnswer()
}

// fieldError blames a field of a state.
func fieldError(name string, s *asl.State, pointer, code, message string, hints ...string) *Error {
	d := eval.Diagnostic{Site: eval.Site{Pointer: pointer}, Code: code, Message: message, Hints: hints}
	return &Error{Name: name, Cause: message, State: s.Name, Diagnostic: d}
}

func missingValue(s *asl.State, pointer, unknown string) *Error {
	e := fieldError(MissingValue, s, pointer, "placeholder", "the answer depends on "+display.Cut(unknown, 200)+", which has no value")
	e.Placeholder = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(unknown, "${"), "}"))
	return e
}
