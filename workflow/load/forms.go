package load

import (
	"errors"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// JSON parses the text of a file or an argument. The error is a *diag.Error, placed under the given name.
func JSON(name, text string) (value.Value, error) {
	v, err := value.Limits{}.ParseString(text)
	if refusal, ok := errors.AsType[*value.ParseError](err); ok {
		d := diag.New(diag.Refused, diag.Unreadable, refusal.Message)
		d.File = &diag.Place{Name: name, Text: text, Span: diag.Span{Start: refusal.Offset, End: refusal.Offset}}
		return v, &diag.Error{Diagnostic: d, Err: err}
	}
	return v, err
}

// Set reads NAME=VALUE, which fills a placeholder. Written as ${NAME}, the name may hold a =.
func Set(pair string) (name, given string, ok bool) {
	if end := strings.LastIndex(pair, "}="); strings.HasPrefix(pair, "${") && end > 0 {
		return strings.TrimSpace(pair[len("${"):end]), pair[end+len("}="):], true
	}
	return strings.Cut(pair, "=")
}

// Throw returns the mock that throws NAME[=CAUSE].
func Throw(text string) value.Value { return throw(strings.Cut(text, "=")) }

func throw(name, cause string, hasCause bool) value.Value {
	thrown := value.Object()
	if name != "" {
		thrown = thrown.With("Error", value.String(name))
	}
	if hasCause {
		thrown = thrown.With("Cause", value.String(cause))
	}
	return value.Object().With("Throw", thrown)
}
