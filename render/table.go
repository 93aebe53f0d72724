package render

import (
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// A table writes rows of a label and a value, aligned. On a narrow terminal the
// value goes under its label.
type table struct {
	Printer
	margin string
	indent int // the width of the longest label
}

// lead starts a row, and returns what goes before the value and its width.
func (t table) lead(label string) (string, int) {
	painted, width := t.margin+t.Paint(Faint, label), len(t.margin)+t.indent+2
	if t.width() < 2*width+12 {
		t.Println(painted)
		return t.margin + "  ", len(t.margin) + 2
	}
	return painted + strings.Repeat(" ", max(t.indent-display.Width(label), 0)+2), width
}

func (t table) text(label, text string) {
	lead, width := t.lead(label)
	t.Wrapped(lead, width, text)
}

// value cuts a value to the terminal's width. A file or pipe gets more of it.
func (t table) value(label string, v value.Value) {
	lead, width := t.lead(label)
	room := t.Columns - width
	if t.Columns == 0 {
		room = 1000
	}
	t.Println(lead + outline(v, max(room, 10)))
}
