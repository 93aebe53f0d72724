package terminal

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rivo/uniseg"
)

// An emulator is as much of a terminal as the editor may use. It panics at any other
// control sequence, and at all of them if it is dumb.
type emulator struct {
	mu              sync.Mutex
	columns, height int
	dumb            bool
	rows            []row // the scrollback, and then the screen
	x, y            int   // the cursor; x is past the last column when a row has just been filled
	written         strings.Builder
}

type row struct {
	cells []string // a wide character's second cell is ""
	wraps bool     // it goes on in the next row
}

var sequence = regexp.MustCompile(`^\x1b\[(\??[\d;]*)([A-Za-z])`)

func (e *emulator) size() (columns, rows int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.columns, e.height
}

func (e *emulator) Write(p []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.written.Write(p)
	for text := string(p); text != ""; {
		match := sequence.FindStringSubmatch(text)
		switch {
		case match != nil && !e.dumb:
			e.obey(match[1], match[2])
			text = text[len(match[0]):]
		case text[0] == '\r':
			e.x, text = 0, text[1:]
		case text[0] == '\n':
			e.newRow()
			text = text[1:]
		case text[0] < ' ':
			panic(fmt.Sprintf("unexpected %q", text))
		default:
			var character string
			character, text, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
			e.put(character)
		}
	}
	return len(p), nil
}

func (e *emulator) obey(parameter, command string) {
	n, _ := strconv.Atoi(parameter)
	top := max(len(e.rows)-e.height, 0)
	switch command {
	case "A":
		e.y = max(e.y-n, top)
	case "C":
		e.x = min(e.x+n, e.columns-1)
	case "H": // as in tmux, what is then erased stays in the scrollback
		e.x, e.y = 0, len(e.rows)
		e.rows = append(e.rows, make([]row, e.height)...)
	case "J":
		e.rows[e.y].cells = e.rows[e.y].cells[:min(e.x, len(e.rows[e.y].cells))]
		clear(e.rows[e.y+1:])
	case "K":
		e.rows[e.y] = row{}
	case "m", "h", "l":
	default:
		panic("unexpected command " + command)
	}
}

func (e *emulator) newRow() {
	if e.x, e.y = 0, e.y+1; e.y == len(e.rows) {
		e.rows = append(e.rows, row{})
	}
}

func (e *emulator) put(character string) {
	cells := []string{character, ""}[:max(uniseg.StringWidth(character), 1)]
	if e.x+len(cells) > e.columns {
		e.rows[e.y].wraps = true
		e.newRow()
	}
	r := &e.rows[e.y]
	for len(r.cells) < e.x+len(cells) {
		r.cells = append(r.cells, " ")
	}
	e.x += copy(r.cells[e.x:], cells)
}

// resize wraps the text anew, and keeps the cursor on its character.
func (e *emulator) resize(columns int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	old, oldX, oldY := e.rows, e.x, e.y
	e.columns, e.rows, e.x, e.y = columns, []row{{}}, 0, 0
	var x, y int
	for i, r := range old {
		for j, cell := range r.cells {
			if cell != "" {
				e.put(cell)
			}
			if i == oldY && j == oldX {
				x, y = e.x-uniseg.StringWidth(cell), e.y
			}
		}
		if !r.wraps {
			e.newRow()
		}
	}
	e.x, e.y = x, y
	for len(e.rows) > y+1 && len(e.rows[len(e.rows)-1].cells) == 0 {
		e.rows = e.rows[:len(e.rows)-1]
	}
}

// String returns the scrollback and the screen, with | before the cursor's cell.
func (e *emulator) String() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	var b strings.Builder
	for y, r := range e.rows {
		cells := slices.Clone(r.cells)
		if y == e.y {
			cells = slices.Insert(cells, min(e.x, len(cells)), "|")
		}
		b.WriteString(strings.TrimRight(strings.Join(cells, ""), " ") + "\n")
	}
	return strings.TrimRight(b.String(), "\n")
}

// output returns all that has been written.
func (e *emulator) output() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.written.String()
}
