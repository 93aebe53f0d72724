package repl

import (
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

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

// listing lays out the first candidates in columns.
func listing(candidates []string, width int) string {
	const mostRows = 12
	shown, cell := candidates[:min(len(candidates), 20*mostRows)], 0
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
