package display

import (
	"strings"
	"unicode/utf8"
)

// DefaultColumns is the width assumed where there is no terminal to ask.
const DefaultColumns = 100

// Excerpt returns the line of src that holds the byte range [start, end), and
// carets to print beneath it. A line wider than columns is cut to a window
// around the start of the range.
func Excerpt(src string, start, end, columns int) (line, carets string) {
	columns = max(columns, 20)
	start = min(max(start, 0), len(src))
	end = min(max(end, start), len(src))

	// Look no further than a window can reach, so that a huge line costs nothing.
	from, to := max(start-utf8.UTFMax*columns, 0), min(start+utf8.UTFMax*(columns+1), len(src))
	from += strings.LastIndexByte(src[from:start], '\n') + 1
	if i := strings.IndexAny(src[start:to], "\r\n"); i >= 0 {
		to = start + i
	}
	end = min(end, to)
	before := strings.TrimLeft(visible(src[from:start]), " ")
	blamed, after := visible(src[start:end]), visible(src[end:to])

	if room := columns - min(Width(blamed+after), columns*2/3); Width(before) > room {
		for Width(before) >= room {
			_, size := utf8.DecodeRuneInString(before)
			before = before[size:]
		}
		before = "…" + before
	}
	indent := Width(before)
	line = before + Cut(blamed+after, columns-indent)
	return line, strings.Repeat(" ", indent) + strings.Repeat("^", max(min(Width(blamed), columns-indent), 1))
}

func visible(s string) string { return Safe(strings.ReplaceAll(s, "\t", " ")) }
