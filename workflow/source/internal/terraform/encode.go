package terraform

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

func jsonEncode(c *call) term {
	if _, isUnknown := c.args[0].(*unknown); isUnknown {
		return c.unknown()
	}
	return c.encode(c.args[0], c.at)
}

// encode writes a term as jsonencode does. An unknown is written as a string, and
// a spread in a list without quotes.
func (e *evaluation) encode(t term, at tree.Text) text {
	w := &encoder{evaluation: e}
	w.term(t)
	return e.concat(at, w.parts...)
}

type encoder struct {
	*evaluation
	parts []text
}

func (w *encoder) write(at tree.Text, s string) {
	if w.spend(at, 1) {
		w.parts = append(w.parts, plain(at, s))
	}
}

func (w *encoder) term(t term) {
	defer w.leave()
	if !w.enter(t.place()) {
		return
	}
	switch t := t.(type) {
	case scalar:
		w.write(t.at, w.spell(t))
	case text:
		w.quoted(t)
	case *unknown:
		w.quoted(t.text(t.at))
	case spread:
		w.parts = append(w.parts, t.text(t.at))
	case list:
		w.write(t.at, "[")
		for i, item := range t.items {
			if i > 0 {
				w.write(t.at, ",")
			}
			w.term(item)
		}
		w.write(t.at, "]")
	case object:
		w.write(t.at, "{")
		for i, m := range t.members {
			if i > 0 {
				w.write(t.at, ",")
			}
			w.term(m.key)
			w.write(t.at, ":")
			w.term(m.value)
		}
		w.write(t.at, "}")
	}
}

func (w *encoder) quoted(t text) {
	w.spend(t.Text, len(t.S)/bytesPerStep)
	w.write(t.Slice(0, 0), `"`)
	done := 0
	for i, r := range t.S {
		if (r < ' ' || strings.ContainsRune("\"\\<>&\u2028\u2029", r)) && t.holeAround(i) == nil {
			if !w.spend(t.Text, 4) {
				return
			}
			escaped, _ := json.Marshal(string(r)) // which is what Terraform calls
			end := i + utf8.RuneLen(r)
			w.parts = append(w.parts, t.slice(done, i))
			done = end
			w.write(t.Slice(i, end), string(escaped[1:len(escaped)-1]))
		}
	}
	w.parts = append(w.parts, t.slice(done, len(t.S)))
	w.write(t.Slice(len(t.S), len(t.S)), `"`)
}
