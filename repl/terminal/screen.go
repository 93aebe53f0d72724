package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/sfnx/sfnx/internal/display"
)

const (
	cursorUp, cursorRight = "\x1b[%dA", "\x1b[%dC"
	wrapOff, wrapOn       = "\x1b[?7l", "\x1b[?7h"
	clearScreen           = "\x1b[H\x1b[J"

	// eraseDown erases the cursor's row and all under it. It starts from the second column,
	// because some terminals copy the screen to the scrollback when it is erased from its corner.
	eraseDown = "\r \x1b[J\x1b[2K\r"
)

// A screen draws the line that is being edited, and the preview under it. Readline's own
// drawing is not used: it miscounts wide characters, and knows nothing of rows under the line.
type screen struct {
	device
	dumb bool // it obeys no escape sequence, so it gets one row of the line and no more

	drawn  string // without its colours
	cursor int    // an offset of drawn
}

// A picture is what a screen shows.
type picture struct {
	plain, colored string // the prompt and the line
	cursor         int    // an offset of plain
	under          []string
}

// draw replaces the last picture. Of a line that is taller than the screen it shows the
// rows up to the cursor's, since what scrolls off the top can never be erased.
func (s *screen) draw(p picture) {
	columns, rows := s.size()
	if s.dumb {
		columns, rows = columns-1, 1
	}
	p.plain, p.colored = p.plain+" ", p.colored+" " // a cell for the cursor at the end
	p.under = p.under[:min(len(p.under), rows-1)]
	starts := rowStarts(p.plain, columns)
	if room := rows - len(p.under); len(starts) > room {
		first := max(rowOf(starts, p.cursor)-room+1, 0)
		p.plain = p.plain[starts[first]:append(starts, len(p.plain))[first+room]]
		p.colored, p.cursor = p.plain, p.cursor-starts[first]
		starts = rowStarts(p.plain, columns)
	}
	text := s.erasure() + p.colored
	if s.dumb {
		text += "\r" + p.plain[:p.cursor]
	} else {
		// A terminal may take an emoji to be wider than we do. The preview still must not wrap.
		text += wrapOff + strings.Join(append([]string{""}, p.under...), "\r\n") + wrapOn
		row := rowOf(starts, p.cursor)
		text += "\r" + move(cursorUp, len(starts)-1-row+len(p.under)) + move(cursorRight, display.Width(p.plain[starts[row]:p.cursor]))
	}
	s.write(text)
	s.drawn, s.cursor = p.plain, p.cursor
}

// print replaces the picture with rows that stay.
func (s *screen) print(rows ...string) {
	s.write(s.erasure() + strings.Join(rows, "\r\n") + "\r\n")
	s.drawn = ""
}

// clear erases the picture, and then the rest of the screen.
func (s *screen) clear() {
	if !s.dumb {
		s.write(s.erasure() + clearScreen)
		s.drawn = ""
	}
}

// setMode sends an escape sequence that shows nothing.
func (s *screen) setMode(sequence string) {
	if !s.dumb {
		s.write(sequence)
	}
}

func (s *screen) write(text string) { _, _ = io.WriteString(s.out, text) }

// erasure returns what erases the picture and leaves the cursor where that began. It counts
// rows at the present width, because a terminal wraps the line anew when it is resized.
func (s *screen) erasure() string {
	if s.dumb {
		return "\r" + strings.Repeat(" ", display.Width(s.drawn)) + "\r"
	}
	columns, _ := s.size()
	return move(cursorUp, rowOf(rowStarts(s.drawn, columns), s.cursor)) + eraseDown
}

func move(direction string, cells int) string {
	if cells == 0 { // a terminal would move by one
		return ""
	}
	return fmt.Sprintf(direction, cells)
}

// rowStarts returns the offset at which each row begins when a terminal wraps the text.
func rowStarts(text string, columns int) []int {
	starts, used := []int{0}, 0
	for rest, state := text, -1; rest != ""; {
		at := len(text) - len(rest)
		var width int
		_, rest, width, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if used += width; used > columns && at > 0 {
			starts, used = append(starts, at), width
		}
	}
	return starts
}

func rowOf(starts []int, offset int) int {
	next, _ := slices.BinarySearch(starts, offset+1)
	return next - 1
}
