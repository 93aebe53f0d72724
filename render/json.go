package render

import (
	"iter"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// A Color is the parameters of an ANSI colour code.
type Color string

// The colours, by what they mark.
const (
	Key      Color = "34"
	Text     Color = "32"
	Number   Color = "36"
	Keyword  Color = "35"
	Faint    Color = "2"
	Strong   Color = "1"
	Failure  Color = "1;31"
	Caution  Color = "1;33"
	Function Color = "33"
)

// A Style says whether colours are on.
type Style bool

// Paint returns s in a colour.
func (on Style) Paint(c Color, s string) string {
	if !on || s == "" {
		return s
	}
	return "\x1b[" + string(c) + "m" + s + "\x1b[0m"
}

// Lines iterates over the lines of v, indented, without control characters. A
// string or key wider than longest columns is cut, unless longest is 0.
func (on Style) Lines(v value.Value, longest int) iter.Seq[string] {
	return func(yield func(string) bool) {
		w := writer{on, longest, yield}
		w.write(v, 0, "", "")
	}
}

// indented returns v indented, ending in a line break.
func indented(v value.Value) string {
	var b strings.Builder
	for line := range Style(false).Lines(v, 0) {
		b.WriteString(line + "\n")
	}
	return b.String()
}

type writer struct {
	Style
	longest int
	yield   func(string) bool
}

func (w *writer) token(c Color, v value.Value) string {
	if w.longest > 0 {
		return w.Paint(c, Line(v, w.longest))
	}
	return w.Paint(c, display.Safe(v.String()))
}

func (w *writer) write(v value.Value, depth int, before, after string) bool {
	indent := strings.Repeat("  ", depth)
	if v.Len() == 0 {
		colors := [...]Color{Keyword, Keyword, Number, Text, Faint, Faint} // by kind
		return w.yield(indent + before + w.token(colors[v.Kind()], v) + after)
	}
	brackets, left := bracketsOf(v), v.Len()
	item := func(before string, item value.Value) bool {
		left--
		if left == 0 {
			return w.write(item, depth+1, before, "")
		}
		return w.write(item, depth+1, before, ",")
	}
	if !w.yield(indent + before + brackets[:1]) {
		return false
	}
	for _, element := range v.Elements() {
		if !item("", element) {
			return false
		}
	}
	for key, member := range v.Members() {
		if !item(w.token(Key, value.String(key))+": ", member) {
			return false
		}
	}
	return w.yield(indent + brackets[1:] + after)
}
