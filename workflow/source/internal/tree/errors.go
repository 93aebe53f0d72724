package tree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// ErrUnrendered is the cause of an error in text that is meant for another tool.
var ErrUnrendered = errors.New("a template that must be rendered first, or another form that sfnx does not read")

// Broken returns the error of text that is not valid.
func Broken(at Pos, message string, hints ...string) *diag.Error {
	d := diag.New(diag.Refused, diag.Unreadable, message, hints...)
	d.File = at.Place()
	return &diag.Error{Diagnostic: d}
}

// Unsupported returns the error of text that may be valid, but that sfnx cannot take.
func Unsupported(at Pos, cause error, message string, hints ...string) *diag.Error {
	err := Broken(at, message, hints...)
	err.Kind, err.Code, err.Err = diag.Unchecked, diag.Unsupported, cause
	return err
}

// PastLimit returns the error of text that is past one of sfnx's limits.
func PastLimit(at Pos, message string) *diag.Error {
	err := Unsupported(at, value.ErrLimit, message)
	err.Code = diag.Limit
	return err
}

// PastQuota returns the error of a definition that is too large for AWS.
func PastQuota(at Pos) *diag.Error {
	err := PastLimit(at, asl.PastQuota().Message)
	err.Kind = diag.Refused
	return err
}

// MostValues is far above AWS's quotas for a definition and for a template. It bounds
// memory, since each value takes some hundreds of bytes with its position.
const MostValues = 300_000

// checkCount returns an error, without reading them, if a text may have more than MostValues.
func checkCount(src Text, separators ...string) *diag.Error {
	n := 0
	for _, separator := range separators {
		n += strings.Count(src.S, separator)
	}
	if n > MostValues {
		return PastLimit(src.At(0), fmt.Sprintf("the file has more values than the limit of %d for definitions", MostValues))
	}
	return nil
}
