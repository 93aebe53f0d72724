// Package diag is the one form in which sfnx says that something is wrong.
package diag

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// Position returns the line and column of a byte offset. Both count from 1,
// and columns count runes.
func Position(src string, offset int) (line, column int) {
	before := src[:min(max(offset, 0), len(src))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[lineStart:]) + 1
}

// All returns each error of type E that err is, wraps or joins, the outermost
// only.
func All[E error](err error) (all []E) {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range several.Unwrap() {
			all = append(all, All[E](err)...)
		}
	} else if one, ok := errors.AsType[E](err); ok {
		all = append(all, one)
	}
	return all
}
