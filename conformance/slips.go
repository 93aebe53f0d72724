package conformance

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/wording"
)

// A slip is a line that is probably not what its author meant. The same line could be
// data, so a slip never fails a file or a case. It explains a failure, and keeps an
// update from erasing the line or pinning what comes of it.
type slip struct {
	line    int
	message string
}

var (
	// nearMarker matches a marker with any mistake in its dashes or spaces.
	nearMarker = markerPattern(`^(?:DASHES[-\pZ\s]*(?:case|NAME)\b|[-=]*\s*(?:case\b.*|NAME)\s*[-=–—]+$|DASHES.*\pL.*DASHES$)`)

	// nearMarkerInComment leaves out what comments have: indented examples, prose after
	// a dash, and headings between three dashes or more.
	nearMarkerInComment = markerPattern(`^DASHES\s*(?:case\b.*[^-](?:-|DASHES)|NAME\s*(?:-|DASHES)?)\s*$`)
)

func markerPattern(pattern string) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + strings.NewReplacer("DASHES", "(?:--|[–—−])", "NAME", "(?:"+strings.Join(known, "|")+")").Replace(pattern))
}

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
	pattern, text := nearMarker, strings.Trim(line, " \t\u00a0\u200b\ufeff")
	if s.isHeading() {
		pattern, text = nearMarkerInComment, line
	}
	if len(line) > longestMarker || !strings.ContainsAny(line, "-=–—−") || !pattern.MatchString(text) {
		return nil
	}
	return &slip{number, wording.Quote(line) + " looks like a mistyped marker; a marker is a whole line like -- case NAME -- or -- want --"}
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

// strayLine returns a line of an expectation that the outcome does not bear out, and
// that seems to be no part of the expectation. It returns nil if there is none.
func (s *section) strayLine(o *Outcome) *slip {
	said, apart := o.Message+"\n"+strings.Join(o.Warnings, "\n"), false
	for number, line := range s.lines() {
		text := strings.TrimSpace(line)
		if apart = apart || text == ""; strings.Contains(said, text) {
			continue
		}
		if found := s.mistypedMarker(number, line); found != nil {
			return found
		}
		if apart || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") {
			return &slip{number, wording.Quote(text) + ` is read as part of the section ` + s.name + `; a comment there follows a blank line, and each of its lines starts with "# "`}
		}
	}
	return s.misencoded
}

// findSlip returns the slip that may have made a case fail, or nil.
func (r *Result) findSlip() *slip {
	c := r.Case
	found := []*slip{c.misencoded}
	for _, heading := range c.headings {
		found = append(found, heading.mistyped)
	}
	// A path takes any line as part of a key. Other subjects are refused.
	if r.outcome != nil && c.subject != nil && (c.Kind == Expr || r.outcome.Invalid) {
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
		} else if s.isCase() {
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
