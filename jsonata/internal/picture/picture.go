// Package picture writes and reads numbers and times as JSONata's picture
// strings describe them, such as "#,##0.00", "w;o" and "[D1o] [MNn] [Y]".
//
// The rules are those of fn:format-number, fn:format-integer and
// fn:format-dateTime in XPath Functions and Operators 3.1, in English. Where
// JSONata departs from them on purpose, so does this package.
//
// Every error is an [*Error]. Nothing here reads the clock or keeps state.
package picture

import "fmt"

// An Error is a mistake in a picture, or a value that a picture cannot show.
type Error struct {
	Code    string // JSONata's, such as "D3130"
	Message string
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// codeOther is for mistakes that JSONata has no code for. AWS uses it so in
// the functions that it adds.
const codeOther = "D3137"

func errorf(code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
