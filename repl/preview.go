package repl

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// These keep a preview within a few milliseconds.
const (
	mostPreviewSteps = 100_000
	longestPreviewed = 2 << 10 // the bytes of an entry
)

// Preview returns up to two rows, no wider than columns, to show under a half-typed line
// whose cursor is at a byte offset: the signature of the call that the cursor is in, and the
// value so far. It changes nothing in the session, and its work is bounded.
func (s *Session) Preview(line string, cursor, columns int) (rows []string) {
	if s.pending.text.Len()+len(line) > longestPreviewed || columns < leastGlimpse || s.Pending() && !s.pending.takes(line, typed) {
		return nil
	}
	cursor = min(max(cursor, 0), len(line))
	whole := s.pending.with(line)
	p := preview{probe: s.probe(mostPreviewSteps), line: line, cursor: cursor, columns: columns, continues: !whole.isComplete(typed)}
	var text string
	switch f, isField := fieldOf(line); {
	case strings.TrimSpace(line) == "":
		if s.Pending() && !s.pending.open {
			text = "a blank line ends the block"
		}
	case isField && p.continues && !whole.open && f.startsValueBelow():
	default:
		var isExpression bool
		text, isExpression = p.ofEntry(strings.TrimRight(whole.text.String(), " \t\n"))
		if call, ok := s.draftAt(line[:cursor]).signature(); ok && isExpression {
			rows = append(rows, call.row(s.out.Style, columns))
		}
	}
	if text != "" {
		rows = append(rows, s.faint(display.Cut(display.Safe(text), columns)))
	}
	return rows
}

// A preview works out the row of text for one line.
type preview struct {
	*probe
	line            string
	cursor, columns int
	continues       bool // Enter would only ask for another line
}

// ofEntry gives the text for the entry that the line ends, and reports whether that has an expression.
func (p preview) ofEntry(entry string) (text string, isExpression bool) {
	name, argument := splitCommand(strings.TrimSpace(entry))
	switch {
	case isRemark(name):
		return "", false
	case name[0] != ':':
		return p.ofExpression(entry), true
	case name == ":explain" && argument != "":
		return p.ofExpression(argument), true
	case name == ":let":
		switch a, err := parseAssignment(argument); {
		case errors.Is(err, errUsage):
		case err != nil:
			return note(err), false
		case a.code == "":
			return p.ofValue("= ", a.constant), false
		default:
			p.placeholders = nil // :let fills none
			return p.ofExpression(a.code), true
		}
	}
	if p.Pending() {
		return "", false
	}
	return p.ofCommand(), false
}

// ofCommand tells how a command is used, or which ones a name may become.
func (p preview) ofCommand() string {
	name, argument := splitCommand(strings.TrimSpace(p.line))
	if c := findCommand(name); c != nil {
		return strings.TrimSpace(c.name+" "+c.usage) + gap + c.doc
	} else if argument != "" || name[0] != ':' {
		return ""
	}
	return p.ofCandidates()
}

// ofExpression gives the value of a whole entry. Failing that it gives the first of these:
// what a half-typed name may become, why a whole entry fails, and the value so far.
func (p preview) ofExpression(entry string) string {
	what, err := p.read(entry)
	if what.states != nil {
		return ""
	}
	var v value.Value
	if err == nil {
		v, err = p.try(what.Subject)
	}
	switch {
	case err == nil && p.continues:
		return p.ofValue("so far: ", v)
	case err == nil:
		return p.ofValue("= ", v)
	case errors.Is(err, errTooSlow):
		return err.Error()
	}
	if names := p.ofCandidates(); names != "" {
		return names
	}
	if !isUnfinished(err) {
		return note(err)
	}
	return p.soFar(p.draftAt(p.line))
}

// soFar gives the value of the longest repair that is well formed. If that is a call which
// cannot succeed yet, it gives the value of the latest argument.
func (p preview) soFar(d draft) string {
	for isArgument := false; ; isArgument = true {
		v, err := p.tryRepairs(d)
		open := d.openings(len(d.tokens))
		switch {
		case err == nil && isArgument:
			return p.ofValue("argument: ", v)
		case err == nil:
			return p.ofValue("so far: ", v)
		case errors.Is(err, errTooSlow):
			return err.Error()
		case len(open) > 0:
			if _, isCall := d.signatureOf(open[0]); !isCall {
				return ""
			}
			d = d.from(open[0].latest)
		case isUnfinished(err), d.isJSONata && isArgument: // a JSONata argument may need what is around it
			return ""
		default:
			return note(err)
		}
	}
}

var errUnfinished = errors.New("the expression is not finished")

func (p preview) tryRepairs(d draft) (value.Value, error) {
	for what := range d.repairs() {
		what.Expr = source.Fill(what.Expr, p.placeholders)
		if v, err := p.try(what); !isUnfinished(err) {
			return v, err
		}
	}
	return value.Value{}, errUnfinished
}

// isUnfinished reports whether an error is one of form, which more typing may mend.
func isUnfinished(err error) bool {
	failure, ok := errors.AsType[*diag.Error](err)
	return errors.Is(err, errUnfinished) || ok && (failure.Code == diag.Syntax || failure.Code == diag.Unreadable)
}

func note(err error) string {
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		return "fails: " + strings.Join(append([]string{failure.Message}, failure.Hints[:min(len(failure.Hints), 1)]...), "; ")
	}
	return "fails: " + err.Error()
}

func (p preview) ofValue(lead string, v value.Value) string {
	if p.chance {
		lead = "for example: "
	}
	text := render.Line(v, max(p.columns-len(lead), 1))
	if v.Kind() == value.KindArray && v.Len() > 1 && strings.HasSuffix(text, "…") {
		lead += "(" + wording.Count(v.Len(), "element") + ") "
	}
	return lead + text
}

// ofCandidates tells what Tab could make of a half-typed name at the cursor.
func (p preview) ofCandidates() string {
	if last, _ := utf8.DecodeLastRuneInString(p.line[:p.cursor]); !isNameRune(last) && last != ':' {
		return ""
	}
	start, candidates := p.complete(p.line, p.cursor)
	if slices.ContainsFunc(candidates, func(c Candidate) bool { return strings.HasPrefix(p.line[start:], c.Text) }) || len(candidates) == 0 {
		return "" // the name is whole, or is none
	}
	text := "Tab:"
	if c := &candidates[0]; len(candidates) == 1 {
		return strings.TrimSpace(text + " " + cmp.Or(c.label, c.Text) + gap + c.glimpse(p.columns))
	}
	for _, c := range candidates[:min(len(candidates), p.columns)] {
		text += " " + c.Text
	}
	return text
}
