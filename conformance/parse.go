package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source"
)

// A FormatError says why a golden file cannot be read.
type FormatError struct {
	File    string
	Line    int
	Message string
}

func (e *FormatError) Error() string {
	return display.Safe(fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message))
}

// Parse reads the text of a golden file. Open returns the text of a file that a
// section names with @, or that a definition links to; it may be nil. The error is a [*FormatError].
func Parse(file, text string, open func(name string) (string, error)) ([]*Case, error) {
	p := reader{file: file, open: open, resolve: func(name string) string { return name }, cache: new(cache)}
	if open != nil {
		p.files = openedFiles{open: open}
	}
	return p.parse(text)
}

// A reader reads one golden file.
type reader struct {
	file    string
	open    func(path string) (string, error)
	resolve func(name string) (path string) // of a file that a section names
	files   source.Files                    // that definitions link to
	cache   *cache

	mockUsers memo[mocksUse, *mockUsers]
}

func (p *reader) parse(text string) ([]*Case, error) {
	sections := split(text)
	cases, err := p.cases(sections)
	switch {
	case err != nil || len(cases) > 0:
	case strings.Contains(text, "--\r") && !strings.Contains(text, "--\r\n"):
		return nil, p.errorf(1, "the lines end in CR alone; save the file with LF or CRLF")
	default:
		err = p.errorf(1, "the file has no cases; each starts with a line like -- case NAME --")
	}
	if malformed, ok := errors.AsType[*FormatError](err); ok {
		blameMarker(malformed, sections)
	}
	return cases, err
}

func (p *reader) cases(sections []*section) ([]*Case, error) {
	shared, err := p.group(sections[0], nil, sections[1:])
	if err != nil {
		return nil, err
	}
	var cases []*Case
	lines := map[string]int{}
	for rest := sections[1+len(shared.sections):]; len(rest) > 0; {
		g, err := p.group(rest[0], shared, rest[1:])
		if err != nil {
			return nil, err
		}
		if line, repeated := lines[g.Name]; repeated {
			return nil, p.errorf(g.Line, "the case on line %d has the same name", line)
		}
		if err := p.complete(g, shared); err != nil {
			return nil, err
		}
		lines[g.Name] = g.Line
		cases = append(cases, &g.Case)
		rest = rest[1+len(g.sections):]
	}
	return cases, nil
}

func (p *reader) errorf(line int, format string, args ...any) error {
	return &FormatError{p.file, line, fmt.Sprintf(format, args...)}
}

// A group is a case, or the shared part, as written.
type group struct {
	Case
	sections map[string]*section
	machine  string
	set      map[string]string
}

// cover extends the group to the end of a section, and notes any marker that is lost in it.
func (g *group) cover(s *section) {
	g.end = s.end
	g.mistyped = cmp.Or(g.mistyped, s.lostMarker())
}

// group reads a heading's options, and the sections up to the next case.
func (p *reader) group(heading *section, shared *group, sections []*section) (*group, error) {
	g := &group{Case: Case{File: p.file}, set: map[string]string{}}
	if shared != nil {
		*g = *shared
		g.set = maps.Clone(shared.set)
		g.Line, g.Name = heading.line, heading.caseName()
		if g.Name == "" {
			return nil, p.errorf(g.Line, "the case has no name")
		}
	}
	g.sections = map[string]*section{}
	g.sets = slices.Clip(g.sets) // so that its own do not land among those of another case
	g.cover(heading)
	for number, line := range heading.lines() {
		if err := g.option(number, line); err != nil {
			return nil, p.errorf(number, "%v", err)
		}
	}
	for _, s := range sections {
		switch {
		case s.isCase():
			return g, nil
		case !slices.Contains(known, s.name):
			return nil, p.errorf(s.line, "there is no section %s; %s", wording.Quote(s.name),
				cmp.Or(wording.Hint(s.name, known), "the sections are case NAME, "+strings.Join(known, ", ")))
		case g.sections[s.name] != nil:
			return nil, p.errorf(s.line, "the section %s is repeated from line %d", s.name, g.sections[s.name].line)
		case s.isExpectation() && shared == nil:
			return nil, p.errorf(s.line, "the section %s must follow a line like -- case NAME --", s.name)
		case s.isExpectation():
			g.expectations = append(g.expectations, s)
		}
		if err := p.parseData(s); err != nil {
			return nil, err
		}
		g.sections[s.name] = s
		g.cover(s)
	}
	return g, nil
}
