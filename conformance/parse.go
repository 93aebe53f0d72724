package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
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
// section names with @; it may be nil. The error is a [*FormatError].
func Parse(file, text string, open func(name string) (string, error)) ([]*Case, error) {
	p := reader{file: file, open: open, definitions: map[definitionKey]*source.Definition{}}
	sections := split(text)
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
		lines[g.Name], cases, rest = g.Line, append(cases, &g.Case), rest[1+len(g.sections):]
	}
	if len(cases) == 0 && strings.Contains(text, "--\r") && !strings.Contains(text, "--\r\n") {
		return nil, p.errorf(1, "the lines end in CR alone; save the file with LF or CRLF")
	}
	if len(cases) == 0 {
		return nil, p.errorf(1, "the file has no cases; each starts with a line like -- case NAME --")
	}
	return cases, nil
}

type reader struct {
	file        string
	open        func(string) (string, error)
	definitions map[definitionKey]*source.Definition
}

type definitionKey struct{ text, machine, set string }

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

func isCase(s *section) bool { return s.name == "case" || strings.HasPrefix(s.name, "case ") }

func caseName(s *section) string { return strings.TrimSpace(strings.TrimPrefix(s.name, "case")) }

// group reads a heading's options, and the sections up to the next case.
func (p *reader) group(heading *section, shared *group, sections []*section) (*group, error) {
	g := &group{Case: Case{File: p.file}, set: map[string]string{}}
	if shared != nil {
		*g = *shared
		g.set, g.Line, g.Name = maps.Clone(shared.set), heading.line, caseName(heading)
		if g.Name == "" {
			return nil, p.errorf(g.Line, "the case has no name")
		}
	}
	g.sections, g.end = map[string]*section{}, heading.end
	for i, line := range strings.Split(heading.text, "\n") {
		if err := g.option(line); err != nil {
			return nil, p.errorf(heading.first+i, "%v", err)
		}
	}
	for _, s := range sections {
		expectation := !slices.Contains(subjects, s.name) && !slices.Contains(givens, s.name)
		switch {
		case isCase(s):
			return g, nil
		case !slices.Contains(known, s.name):
			return nil, p.errorf(s.line, "there is no section %s; %s", wording.Quote(s.name),
				cmp.Or(wording.Hint(s.name, known), "the sections are case NAME, "+strings.Join(known, ", ")))
		case g.sections[s.name] != nil:
			return nil, p.errorf(s.line, "the section %s is repeated from line %d", s.name, g.sections[s.name].line)
		case expectation && shared == nil:
			return nil, p.errorf(s.line, "the section %s must follow a line like -- case NAME --", s.name)
		case expectation:
			g.expectations = append(g.expectations, s)
		}
		if err := p.parseJSON(s, expectation); err != nil {
			return nil, err
		}
		g.sections[s.name], g.end = s, s.end
	}
	return g, nil
}

// content returns a section's text or that of the file it names, and a
// function that places an error in it.
func (p *reader) content(s *section) (string, func(line, column int, message string) error, error) {
	name, elsewhere := strings.CutPrefix(s.text, "@")
	if !elsewhere {
		return s.text, func(line, _ int, message string) error { return p.errorf(s.first+line-1, "in %s: %s", s.name, message) }, nil
	}
	if p.open == nil {
		return "", nil, p.errorf(s.first, "other files cannot be read here")
	}
	text, err := p.open(name)
	if err != nil {
		return "", nil, p.errorf(s.first, "%v", err)
	}
	return text, func(line, column int, message string) error {
		return p.errorf(s.first, "%s:%d:%d: %s", name, line, column, message)
	}, nil
}

func (p *reader) parseJSON(s *section, expectation bool) error {
	if slices.Contains([]string{"expr", "state", "machine", "error", "invalid", "warning", "next"}, s.name) || expectation && s.text == "" {
		return nil
	}
	if expectation && strings.HasPrefix(s.text, "@") {
		return p.errorf(s.first, "an expectation must be in the file itself")
	}
	text, errorAt, err := p.content(s)
	if err != nil {
		return err
	}
	if s.value, err = (value.Limits{}).ParseString(text); err != nil {
		refusal, _ := errors.AsType[*value.ParseError](err)
		return errorAt(refusal.Line, refusal.Column, refusal.Message)
	}
	if (s.name == "context" || s.name == "vars") && s.value.Kind() != value.KindObject {
		return errorAt(1, 1, "wanted an object, but found "+s.value.Describe())
	}
	return nil
}

// complete fills in a case from its own sections and the shared ones.
func (p *reader) complete(g, shared *group) error {
	get := func(name string) *section { return cmp.Or(g.sections[name], shared.sections[name]) }
	g.Input = value.Object()
	for name, field := range map[string]*value.Value{"input": &g.Input, "context": &g.Context, "vars": &g.Vars, "mocks": &g.Mocks} {
		if s := get(name); s != nil {
			*field = s.value
		}
	}
	kinds := g.kinds()
	if len(kinds) == 0 {
		kinds = shared.kinds()
	}
	if len(kinds) != 1 {
		return p.errorf(g.Line, "a case needs exactly one of the sections %s", strings.Join(subjects, ", "))
	}
	g.Kind = kinds[0]
	if err := p.checkExpectations(g); err != nil {
		return err
	}

	subject := get(string(g.Kind))
	switch g.Kind {
	case Expr:
		g.Expr = subject.text
		return nil
	case Template:
		g.Template = subject.value
		return nil
	case State:
		if isName := !strings.HasPrefix(subject.text, "@") && !strings.ContainsAny(subject.text, "{\n"); isName && get("machine") != nil {
			g.State, subject = subject.text, get("machine")
		}
	}
	if mocks := get("mocks"); mocks != nil {
		if _, err := loadOptions().Mocks(g.Mocks, g.MockCase); err != nil {
			return p.errorf(mocks.first, "in mocks: %v", err)
		}
	}
	return p.definition(g, subject)
}

// kinds returns the subjects that a group has. A machine serves a state beside it.
func (g *group) kinds() (kinds []Kind) {
	for _, name := range subjects {
		if g.sections[name] != nil && (name != "machine" || g.sections["state"] == nil) {
			kinds = append(kinds, Kind(name))
		}
	}
	return kinds
}

func (p *reader) checkExpectations(g *group) error {
	var verdict *section
	for _, s := range g.expectations {
		switch {
		case slices.Contains(verdicts, s.name) && verdict != nil:
			return p.errorf(s.line, "a case has one of want, error and invalid, and this one also has %s", verdict.name)
		case slices.Contains(verdicts, s.name):
			verdict = s
		case slices.Contains(accounts, s.name) && (g.Kind == Expr || g.Kind == Template),
			s.name == "events" && g.Kind != Machine, (s.name == "next" || s.name == "assigned") && g.Kind != State:
			return p.errorf(s.line, "the section %s does not apply to a case with %s", s.name, g.Kind)
		}
	}
	return nil
}

func (p *reader) definition(g *group, s *section) error {
	key := definitionKey{s.text, g.machine, fmt.Sprint(g.set)}
	d := p.definitions[key]
	if d == nil {
		text, errorAt, err := p.content(s)
		if err != nil {
			return err
		}
		options := loadOptions()
		options.Machine, options.Set = g.machine, g.set
		d, err = options.Definition("", text)
		if unreadable, ok := errors.AsType[*diag.Error](err); ok {
			line, column := unreadable.File.Position()
			return errorAt(line, column, unreadable.Message)
		} else if err != nil {
			return errorAt(1, 1, err.Error())
		}
		p.definitions[key] = d
	}
	g.Definition, g.Unknowns, g.Express = d.Value, d.Unknowns, g.Express || d.Express
	if start, ok := d.Value.Get("StartAt"); ok {
		g.State = cmp.Or(g.State, start.Text())
	}
	g.State = cmp.Or(g.State, execution.State)
	return nil
}
