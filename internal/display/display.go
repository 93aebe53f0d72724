// Package display makes text fit for a terminal: safe to print, and no wider than
// the room for it.
package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Safe writes as escapes the characters that a terminal would obey. Those that
// can occur in JSON text become JSON escapes, so JSON stays JSON.
func Safe(s string) string { return escape(s, "") }

// SafeLines is [Safe] for text whose line breaks and tabs are meant.
func SafeLines(s string) string { return escape(s, "\n\t") }

func escape(s, keep string) string {
	if isPrintableASCII(s) || !strings.ContainsFunc(s, isControl) && utf8.ValidString(s) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !isControl(r) || strings.ContainsRune(keep, r):
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

func isPrintableASCII(s string) bool {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Width returns the number of terminal columns that s takes.
func Width(s string) int { return uniseg.StringWidth(s) }

// Cut shortens s to the given number of columns, the last being an ellipsis. A
// character with no width, or with a pile of accents, is charged for its bytes,
// so that the result is short in memory too.
func Cut(s string, columns int) string {
	if len(s) <= columns {
		return s
	}
	const bytesPerColumn = 32
	used, fits := 0, 0
	for rest, state := s, -1; rest != ""; {
		if used < columns {
			fits = len(s) - len(rest)
		}
		var character string
		var width int
		character, rest, width, state = uniseg.FirstGraphemeClusterInString(rest, state)
		used += max(width, 1, len(character)/bytesPerColumn)
		if used > columns {
			return s[:fits] + "…"
		}
	}
	return s
}
