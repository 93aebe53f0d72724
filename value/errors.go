package value

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
)

// ErrLimit is wrapped by every error that reports one of sfnx's own limits,
// here and in the packages built on this one.
var ErrLimit = errors.New("limit exceeded")

// A ParseError says where and why a document was refused.
type ParseError struct {
	Offset       int // in bytes, from 0
	Line, Column int // from 1; columns count runes
	Message      string

	limit bool
}

func (e *ParseError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Is reports whether target is [ErrLimit] and the document was past a limit.
func (e *ParseError) Is(target error) bool { return e.limit && target == ErrLimit }

func errorAt(src string, offset int, message string) *ParseError {
	line, column := diag.Position(src, offset)
	return &ParseError{Offset: offset, Line: line, Column: column, Message: message}
}

func limitAt(src string, offset int, message string) error {
	err := errorAt(src, offset, message)
	err.limit = true
	return err
}

func encodingError(src string) error {
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(src[offset:])
		if r == utf8.RuneError && size <= 1 {
			return errorAt(src, offset, fmt.Sprintf("byte 0x%02X is not UTF-8; save the text as UTF-8", src[offset]))
		}
		offset += size
	}
}

// trailingError blames the text at offset, which follows a value that stops at end.
func trailingError(src string, end, offset int) error {
	if gap := src[end:offset]; strings.Contains(gap, "\r") && !strings.Contains(gap, "\n") {
		return errorAt(src, offset, "found more text after the JSON value and a lone CR, which does not end a line")
	}
	return errorAt(src, offset, "found more text after the JSON value")
}

// errorOffset returns where the decoder failed.
func errorOffset(src string, err error) int {
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return min(int(syntactic.ByteOffset), len(src))
	}
	return len(src)
}

// syntaxError words jsontext's error, naming the slips that people often make.
func syntaxError(src string, err error) error {
	syntactic, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case strings.TrimSpace(src) == "":
		return errorAt(src, 0, "found no JSON value")
	case !ok || errors.Is(err, io.ErrUnexpectedEOF):
		return errorAt(src, len(strings.TrimRight(src, space)), "the text ends before the value does")
	}
	offset := errorOffset(src, err)
	message, rest := syntactic.Err.Error(), src[offset:]
	switch afterComma := strings.TrimLeft(strings.TrimPrefix(rest, ","), space); {
	case strings.HasPrefix(rest, "\uFEFF"):
		message = "found a byte order mark, which JSON does not allow"
	case strings.HasPrefix(rest, "\x00"):
		message = "found a NUL byte; if the text is UTF-16, save it as UTF-8"
	case strings.HasPrefix(rest, "'"), strings.HasPrefix(rest, "“"):
		message += `; JSON strings take straight double quotes (")`
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		message = "found a comment, which JSON does not allow"
	case strings.HasPrefix(rest, ",") && strings.IndexAny(afterComma, "]}") == 0:
		message = "found a comma after the last item, which JSON does not allow"
	}
	return errorAt(src, offset, message)
}
