package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// commonPrefix returns the whole characters that all the words start with.
func commonPrefix(words []string) string {
	prefix := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}

// listing lays out as many candidates as fit in a few rows, and counts the rest.
func listing(candidates []string, width int) string {
	const mostRows, mostColumns = 12, 20
	shown := candidates[:min(len(candidates), mostColumns*mostRows)]
	cell := 0 // a column's width, with the gap after it
	for _, c := range shown {
		cell = max(cell, min(display.Width(c), width-3)+2)
	}
	perRow := max(width/max(cell, 1), 1)
	shown = shown[:min(len(shown), perRow*mostRows)]
	var b strings.Builder
	for i, c := range shown {
		c = display.Cut(c, max(cell-2, 1))
		b.WriteString(c)
		if (i+1)%perRow == 0 || i == len(shown)-1 {
			b.WriteString("\n")
		} else {
			b.WriteString(strings.Repeat(" ", max(cell-display.Width(c), 1)))
		}
	}
	if left := len(candidates) - len(shown); left > 0 {
		b.WriteString("… and " + wording.Count(left, "other") + "\n")
	}
	return b.String()
}
