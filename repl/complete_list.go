package repl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// A Candidate is one way to complete a line.
type Candidate struct {
	Text string

	label, doc string      // what a list shows in place of Text, and beside it
	value      value.Value // that of a key or a variable
	hasValue   bool
}

func valued(text string, v value.Value) Candidate {
	return Candidate{Text: text, value: v, hasValue: true}
}

func words(texts ...string) (candidates []Candidate) {
	for _, text := range texts {
		candidates = append(candidates, Candidate{Text: text})
	}
	return candidates
}

func intrinsicCandidate(f *intrinsics.Func, suffix string) Candidate {
	return Candidate{Text: f.Name + suffix, label: f.Signature(), doc: f.Doc}
}

func jsonataCandidate(name, suffix string) Candidate {
	f, _ := jsonata.Lookup(name)
	return Candidate{Text: name + suffix, label: f.Usage(), doc: f.Doc}
}

func withPrefix(prefix string, candidates []Candidate) []Candidate {
	return slices.DeleteFunc(candidates, func(c Candidate) bool { return !strings.HasPrefix(c.Text, prefix) })
}

// typeName returns the type of a candidate's value, with the length of an array, or "".
func (c *Candidate) typeName() string {
	switch {
	case !c.hasValue:
		return ""
	case c.value.Kind() == value.KindArray:
		return "array(" + strconv.Itoa(c.value.Len()) + ")"
	}
	return c.value.Kind().String()
}

// glimpse returns the start of a candidate's value, or of what it does.
func (c *Candidate) glimpse(columns int) string {
	if c.hasValue {
		return render.Line(c.value, columns)
	}
	return display.Cut(c.doc, columns)
}

const (
	mostListRows = 24
	leastGlimpse = 8  // a narrower one tells nothing
	leastTable   = 48 // the width of each, where tables stand side by side
	gap          = "  "
)

// List lays candidates out in rows of the given width: each with its type and a glimpse of
// its value if there is room, or else as many names as fit, and a count of the rest.
func (s *Session) List(candidates []Candidate, columns int) []string {
	tables := (len(candidates) + mostListRows - 1) / mostListRows
	described := slices.ContainsFunc(candidates, func(c Candidate) bool { return c.hasValue || c.doc != "" })
	if !described || tables > max(columns/leastTable, 1) {
		return s.listNames(candidates, columns)
	}
	height := (len(candidates) + tables - 1) / tables
	rows, width := make([]string, height), (columns+len(gap))/tables-len(gap)
	for part := range slices.Chunk(candidates, height) {
		for i, row := range s.table(part, width) {
			rows[i] += row
		}
	}
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return rows
}

// table returns a row for each candidate, padded to the width and the gap after it.
func (s *Session) table(candidates []Candidate, columns int) (rows []string) {
	names, types := 0, 0 // the widths of those columns
	for _, c := range candidates {
		names, types = max(names, display.Width(cmp.Or(c.label, c.Text))), max(types, len(c.typeName()))
	}
	names = min(names, columns)
	if types > 0 {
		names = min(names, max(columns/2, 1))
		types += len(gap)
	}
	if names+types > columns {
		types = 0
	}
	room := columns - names - len(gap) - types
	for _, c := range candidates {
		name, about := display.Cut(cmp.Or(c.label, c.Text), names), ""
		if types > 0 {
			about = padded(c.typeName(), types)
		}
		if room >= leastGlimpse {
			about += c.glimpse(room)
		}
		about = strings.TrimRight(about, " ")
		rows = append(rows, padded(name, names+len(gap))+s.faint(about)+strings.Repeat(" ", max(columns-names-display.Width(about), 0)))
	}
	return rows
}

func (s *Session) listNames(candidates []Candidate, columns int) (rows []string) {
	shown := candidates[:min(len(candidates), mostListRows*max(columns/4, 1))]
	cell := 1
	for _, c := range shown {
		cell = max(cell, display.Width(display.Cut(c.Text, columns)))
	}
	perRow := max((columns+len(gap))/(cell+len(gap)), 1)
	shown = shown[:min(len(shown), perRow*mostListRows)]
	for part := range slices.Chunk(shown, perRow) {
		var row strings.Builder
		for _, c := range part {
			row.WriteString(padded(display.Cut(c.Text, cell), cell+len(gap)))
		}
		rows = append(rows, strings.TrimRight(row.String(), " "))
	}
	if left := len(candidates) - len(shown); left > 0 {
		rows = append(rows, s.faint(display.Cut("… and "+wording.Count(left, "other"), columns)))
	}
	return rows
}

func padded(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-display.Width(text), 0))
}

func (s *Session) faint(text string) string {
	if text == "" {
		return ""
	}
	return s.out.Paint(render.Faint, text)
}
