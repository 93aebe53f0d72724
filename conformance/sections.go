package conformance

import (
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// The names of sections.
var (
	subjects = []string{"expr", "template", "state", "machine"}
	givens   = []string{"input", "context", "vars", "result", "error-output", "mocks", "extra-mocks"}
	layers   = []string{"mocks", "extra-mocks"} // the givens that may be YAML; the later wins
	verdicts = []string{"want", "error", "invalid"}
	accounts = []string{"next", "task-input", "assigned", "waits", "route", "events", "seconds"} // of states and machines
	texts    = []string{"error", "invalid", "warning", "next"}                                   // the expectations that are not JSON
	known    = slices.Concat(subjects, givens, verdicts, accounts, []string{"warning"})
)

// trailingComment matches the comment that may end an expectation.
var trailingComment = lazy.Regexp(`(?:\n[ \t]*){2}(?:#+(?:[ \t].*)?\n\s*)+$`)

// A section is a marker line and the text up to the next one. Lines count from 1.
type section struct {
	name       string
	line       int    // of the marker
	text       string // without the blank lines around it, or a comment after it
	first, end int    // text is the lines from first up to end

	value                value.Value // of a section that holds JSON
	mocks                source.Data // of one that holds mocks
	mistyped, misencoded *slip       // the first of each in the text
}

func (s *section) isCase() bool { return s.name == "case" || strings.HasPrefix(s.name, "case ") }

func (s *section) caseName() string { return strings.TrimSpace(strings.TrimPrefix(s.name, "case")) }

// isHeading reports whether the text is a comment, which may hold options.
func (s *section) isHeading() bool { return s.line == 0 || s.isCase() }

func (s *section) isExpectation() bool {
	return slices.Contains(verdicts, s.name) || slices.Contains(accounts, s.name) || s.name == "warning"
}

// split cuts a file into its leading comment, which has no name, and its sections.
func split(text string) []*section {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\r")
		if strings.HasPrefix(line, "-- ") {
			lines[i] = strings.TrimRight(line, " \t\r") // unseen, it would hide the marker
		}
	}
	archive := txtar.Parse([]byte(strings.Join(lines, "\n")))
	sections, line := make([]*section, 0, len(archive.Files)+1), 0
	for _, file := range append([]txtar.File{{Data: archive.Comment}}, archive.Files...) {
		body := string(file.Data)
		s := &section{name: file.Name, line: line, first: line + 1, end: line + 1}
		line += 1 + strings.Count(body, "\n")
		if s.isExpectation() && strings.Contains(body, "#") {
			body = trailingComment().ReplaceAllString("\n"+body, "\n")[1:]
		}
		s.text = strings.Trim(body, " \t\n")
		if s.text != "" {
			leading := body[:len(body)-len(strings.TrimLeft(body, " \t\n"))]
			s.first += strings.Count(leading, "\n")
			s.end = s.first + strings.Count(s.text, "\n") + 1
		}
		s.findSlips()
		sections = append(sections, s)
	}
	return sections
}
