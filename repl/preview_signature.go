package repl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/render"
)

// A signature is that of the call which the cursor is in.
type signature struct {
	usage, doc string // usage is as in $pad(text, width, [filler])
	current    int    // the index of the parameter that is being given
	wants      string // its type, or "" if the call has too many arguments
}

// signature returns that of the innermost unfinished call of a built-in function.
func (d draft) signature() (s signature, ok bool) {
	for _, open := range slices.Backward(d.openings(len(d.tokens))) {
		if s, ok = d.signatureOf(open); ok {
			break
		}
	}
	return s, ok
}

// signatureOf reports false unless a bracket opens a call of a built-in function.
func (d draft) signatureOf(open opening) (_ signature, ok bool) {
	if open.at == 0 || d.tokens[open.at].text != "(" {
		return signature{}, false
	}
	name, i := d.tokens[open.at-1].text, open.argument
	if f, ok := intrinsics.Lookup(name); ok && !d.isJSONata {
		s, last := signature{usage: f.Signature(), doc: f.Doc}, len(f.Params)-1
		if i <= last || last >= 0 && f.Params[last].Variadic {
			s.current, s.wants = min(i, last), f.Param(i).Type.String()
		}
		return s, true
	}
	if f, ok := jsonata.Lookup(name); ok && d.isJSONata {
		if open.at > 1 && d.tokens[open.at-2].text == "~>" { // that gives the first argument
			i++
		}
		s, params := signature{usage: f.Usage(), doc: f.Doc}, f.Types().Params
		if last := len(params) - 1; i <= last || last >= 0 && params[last].Repeats {
			s.current, s.wants = min(i, last), params[min(i, last)].Type.String()
		}
		return s, true
	}
	return signature{}, false
}

// split returns the usage before the current parameter, that parameter with its type if
// the type tells something, and the rest.
func (s signature) split() (before, current, after string) {
	const longestType = len("string or function")
	start := strings.Index(s.usage, "(") + 1
	for range s.current {
		start += strings.Index(s.usage[start:], " ") + 1
	}
	start += strings.IndexFunc(s.usage[start:], isNameRune)
	end := start + strings.IndexAny(s.usage[start:], ",[])")
	current = s.usage[start:end]
	if len(s.wants) <= longestType && !slices.Contains([]string{"any", "value", current}, s.wants) {
		current += ": " + s.wants
	}
	return s.usage[:start], current, s.usage[end:]
}

// row writes the signature with its current parameter marked. That stays in sight however
// narrow the row: first the function's description goes, then the start of the signature.
func (s signature) row(style render.Style, columns int) string {
	if s.wants == "" {
		return style.Paint(render.Faint, display.Cut(s.usage+gap+s.doc, columns))
	}
	before, current, after := s.split()
	current = display.Cut("‹"+current+"›", columns-2)
	room := columns - display.Width(current)
	if len(before) >= room {
		before = "…" + before[len(before)-(room-2):]
	}
	if room -= display.Width(before); room >= display.Width(after+gap)+2*leastGlimpse {
		after += gap + s.doc
	}
	return style.Paint(render.Faint, before) + style.Paint(render.Strong, current) + style.Paint(render.Faint, display.Cut(after, room))
}
