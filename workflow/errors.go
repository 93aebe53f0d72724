package workflow

import (
	"cmp"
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
	MissingMock  = "sfnx.MissingMock" // a task has no outcome
	MissingValue = eval.MissingValue  // the answer depends on a value.Placeholder, which the error wraps
	Unsupported  = eval.Unsupported   // the state uses something that AWS has and sfnx lacks
)

// An Error is a refusal of a definition, or the failure of a state.
type Error struct {
	Name  string // what AWS reports and Catch matches; it may be empty
	Cause string // a task's own, AWS's text for a quota, or else Message

	SpecName string      // the specification's name, if it has another
	Searched string      // what $ was, such as "the input after InputPath"
	Input    value.Value // its value

	// Lost says what dropped a key that a read did not find. Package load works it out.
	Lost *Loss

	// Diagnostic blames a field, whose Pointer starts at the definition. Of an error
	// that a task or a Fail state throws, it has only the State.
	diag.Diagnostic

	name, cause value.Value // Name and Cause as values, if they hold a placeholder or are "" and not absent
	heartbeat   bool        // a timeout is a missed heartbeat
	ends        *timeline   // the execution that it ends, if nothing can catch it
	wrapped     error
}

// A Loss is the step at which the data last had a key. Its Diagnostic has the state, the
// place and the mend.
type Loss struct {
	// Field is the one that dropped the key, or that would have kept it. For a catcher it is "Catch".
	Field string
	diag.Diagnostic
}

// String returns one line.
func (l *Loss) String() string {
	d := l.Diagnostic
	d.Message = "state " + wording.Quote(l.State) + ": " + l.Message
	d.Pointer = ""
	return d.String()
}

// Error returns one line. [diag.Diagnostic.Detail] gives the rest.
func (e *Error) Error() string {
	var parts []string
	if e.File != nil {
		parts = append(parts, e.File.String())
	}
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
	if text := cmp.Or(e.Message, display.Cut(e.Cause, 1000)); text != "" {
		parts = append(parts, text)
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

// Unwrap returns the error of the expression or the child execution that failed, or value.ErrLimit.
func (e *Error) Unwrap() error { return e.wrapped }

// NoAnswer reports whether the error is sfnx's own, and has no counterpart on AWS.
func (e *Error) NoAnswer() bool { return e.Kind == diag.Unchecked }

// Errors returns each [*Error] that err is or joins.
func Errors(err error) []*Error { return diag.All[*Error](err) }

// ReportedName returns what AWS reports in place of the specification's name for an
// error. Most names it reports as they are.
func ReportedName(name string) string { return asl.Reported(name) }

// output returns what a catcher hands on.
func (e *Error) output() value.Value {
	name, cause := e.name, e.cause
	if e.Name != "" && name.Kind() == value.KindNull {
		name = value.String(e.Name)
	}
	if (e.Cause != "" || e.Name == asl.Timeout) && cause.Kind() == value.KindNull {
		cause = value.String(e.Cause)
	}
	return value.Object(value.Member{Key: "Error", Value: name}, value.Member{Key: "Cause", Value: cause})
}

// matchedName returns the name that ErrorEquals is matched against.
func (e *Error) matchedName() value.Value {
	if e.heartbeat {
		return value.String(asl.HeartbeatTimeout)
	}
	if !e.name.IsKnown() {
		return e.name
	}
	return value.String(e.Name)
}

// catchable returns err if a retrier or catcher may take it.
func catchable(err error) (*Error, bool) {
	e, ok := errors.AsType[*Error](err)
	return e, ok && e.ends == nil && asl.IsCatchable(e.Name) && !e.NoAnswer()
}

// newError returns the error of a state that a diagnostic describes.
func newError(name string, s *asl.State, d diag.Diagnostic) *Error {
	d.State = s.Name
	return &Error{Name: name, Cause: d.Message, Diagnostic: d}
}

// inState makes an error of the model that of a state. Other errors stay as they are.
func inState(s *asl.State, err error) error {
	failure, ok := err.(*diag.Error) //nolint:errorlint // the model never wraps them
	if !ok {
		return err
	}
	e := newError(failure.Name, s, failure.WithHints())
	e.SpecName = failure.SpecName
	e.Cause = cmp.Or(failure.Cause, e.Cause)
	e.wrapped = failure
	if unknown, ok := errors.AsType[asl.UnknownCause](failure.Err); ok {
		e.cause = unknown.Cause
	}
	return e
}

// limitError returns the error of a state that is past one of sfnx's own limits.
func limitError(s *asl.State, message string) *Error {
	e := newError(eval.LimitExceeded, s, diag.New(diag.Unchecked, diag.Limit, message).AtKey(s.Pointer))
	e.wrapped = value.ErrLimit
	return e
}
