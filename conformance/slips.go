package conformance

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
)

// A slip is a line that is probably not what its author meant, such as a mistyped marker. If
// the line cannot be data, it fails its case. Otherwise it is shown only to explain a failure.
// Either way, an update leaves the case alone.
type slip struct {
	line    int
	message string
}

var (
	// nearMarker matches a marker with any mistake in its dashes or spaces.
	nearMarker = lazy.Regexp("(?i)" + strings.NewReplacer("DASHES", "(?:--|[–—−])", "NAME", "(?:"+strings.Join(known, "|")+")").
			Replace(`^(?:DASHES[-\pZ\s]*(?:case|NAME)\b|[-=]*\s*(?:case\b.*|NAME)\s*[-=–—]+$|DASHES.*\pL.*DASHES$)`))

	// dashedWords cuts a line into its opening dashes, first word, other words and closing dashes.
	dashedWords = lazy.Regexp(`^([-–—−]*)[\pZ\s]*(\pL+(?:-\pL+)?)([\pZ\s].*?)??[\pZ\s]*(?:([-–—−]+)(?:\s*#.*)?)?$`)

	// errorLine matches an error's name, and any text after it.
	errorLine = lazy.Regexp(`^(?:\S+|".*")(?::.*)?$`)

	// remark matches the start of a comment.
	remark = lazy.Regexp(`(?:^|\s)(?:#|//)`)
)

// lines yields the lines of a section's text, with their numbers.
func (s *section) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := s.first
		for line := range strings.SplitSeq(s.text, "\n") {
			if !yield(number, line) {
				return
			}
			number++
		}
	}
}

// mistypedMarker returns the slip in a line of a section, if it is nearly a marker.
func (s *section) mistypedMarker(number int, line string) *slip {
	const longestMarker = 500
	if len(line) > longestMarker || !strings.ContainsAny(line, "-=–—−") {
		return nil
	}
	text := strings.Trim(line, " \t\u00a0\u200b\ufeff")
	if !isNoProse(text, number == s.end-1) && (s.isHeading() || !nearMarker().MatchString(text)) {
		return nil
	}
	message := wording.Quote(line) + " looks like a mistyped marker; a marker is a whole line like -- case NAME -- or -- want --"
	if s.isHeading() {
		message += `; if it is a comment, start it with "# "`
	}
	return &slip{number, message}
}

// isNoProse reports whether a line is too like a marker to be prose, a list's item or a
// rule. Last says that it ends its text, and so stands where a case's marker would.
func isNoProse(line string, last bool) bool {
	m := dashedWords().FindStringSubmatch(line)
	if m == nil {
		return false
	}
	opening, word, more, closing := m[1], strings.ToLower(m[2]), m[3] != "", m[4]
	around, oneSide := opening != "" && closing != "", opening+closing == "--"
	is := func(name string) bool {
		if word == name {
			return true
		}
		// A misspelling needs a marker's own dashes, and "errors" or "base" is none.
		return opening == "--" && word[0] == name[0] && word != name+"s" && wording.Hint(word, []string{name}) != ""
	}
	if more {
		return around && is("case") || oneSide && last && word == "case"
	}
	return (around || oneSide) && (word == "case" || slices.ContainsFunc(known, is))
}

// lostMarker returns the first mistyped marker that the section would take in silence.
// It leaves out JSON and expectations, which such a line makes fail unless it is data.
func (s *section) lostMarker() *slip {
	if s.isHeading() || s.mistyped == nil {
		return s.mistyped
	}
	offset := 0
	for number, line := range s.lines() {
		if found := s.mistypedMarker(number, line); found != nil {
			switch s.name {
			case "expr":
				if !endsInString(s.text[:offset]) {
					return found
				}
			case "machine", "state":
				if !strings.HasPrefix(line, "  ") { // else it may be in a string of YAML
					return found
				}
			}
		}
		offset += len(line) + 1
	}
	return nil
}

func endsInString(expr string) (open bool) {
	for token := range parser.Tokens(expr) {
		open = token.Unclosed
	}
	return open
}

// notUTF8 returns the slip in a line that is in another encoding, or nil.
func notUTF8(number int, line string) *slip {
	for i, r := range line {
		if r == utf8.RuneError && !strings.HasPrefix(line[i:], "\uFFFD") {
			return &slip{number, fmt.Sprintf("byte 0x%02X is not UTF-8, and may be Windows-1252; save the file as UTF-8", line[i])}
		}
	}
	return nil
}

// findSlips fills in the slips that show without running a case.
func (s *section) findSlips() {
	for number, line := range s.lines() {
		s.mistyped = cmp.Or(s.mistyped, s.mistypedMarker(number, line))
		s.misencoded = cmp.Or(s.misencoded, notUTF8(number, line))
	}
}

// strayLine returns a line of an expectation that an update must not erase, or nil.
// Only a name, with any text after "NAME:", is sure to be an expectation. Any other
// line that the outcome does not bear out may be a note.
func (s *section) strayLine(o *Outcome) *slip {
	said := o.Message + "\n" + strings.Join(o.Warnings, "\n")
	_, named := o.errorTexts(s)
	var stray *slip
	for number, line := range s.lines() {
		text := strings.TrimSpace(line)
		if strings.Contains(said, text) {
			continue
		}
		if found := s.mistypedMarker(number, line); found != nil {
			return found
		}
		isName := number == s.first && (s.name == "next" || s.name == "error" && (named || errorLine().MatchString(text)))
		if stray == nil && (!isName || remark().MatchString(text)) {
			stray = &slip{number, "--update does not erase " + wording.Quote(text) + `; delete it if it is stale; a comment there follows a blank line, and each of its lines starts with "# "`}
		}
	}
	return cmp.Or(s.misencoded, stray)
}

// findSlip returns the slip that may have made a case fail, or nil.
func (r *Result) findSlip() *slip {
	c := r.Case
	found := []*slip{c.misencoded}
	if r.outcome != nil && r.outcome.Invalid && c.subject != nil {
		found = append(found, c.subject.mistyped)
	}
	for _, s := range r.wrong {
		if s != nil && slices.Contains(texts, s.name) {
			found = append(found, s.strayLine(r.outcome))
		}
	}
	return cmp.Or(found...)
}

// blameMarker adds to an error a mistyped marker that may have caused it: the first in
// the sections of the case, or of the shared part, that the error is in.
func blameMarker(e *FormatError, sections []*section) {
	var found *slip
	for _, s := range sections {
		if s.isCase() && s.line > e.Line {
			break
		}
		if s.isCase() {
			found = nil
		}
		found = cmp.Or(found, s.mistyped)
	}
	switch {
	case found == nil:
	case found.line == e.Line:
		e.Message = found.message
	default:
		e.Message += fmt.Sprintf("; on line %d, %s", found.line, found.message)
	}
}
