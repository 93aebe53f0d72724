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
		lines[g.Name], cases, rest = g.Line, append(cases, &g.Case), rest[1+len(g.sections):]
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

// group reads a heading's options, and the sections up to the next case.
func (p *reader) group(heading *section, shared *group, sections []*section) (*group, error) {
	g := &group{Case: Case{File: p.file}, set: map[string]string{}}
	if shared != nil {
		*g = *shared
		g.set, g.Line, g.Name = maps.Clone(shared.set), heading.line, heading.caseName()
		if g.Name == "" {
			return nil, p.errorf(g.Line, "the case has no name")
		}
	}
	g.sections, g.end = map[string]*section{}, heading.end
	g.sets, g.mistyped = slices.Clip(g.sets), cmp.Or(g.mistyped, heading.lostMarker())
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
		g.sections[s.name], g.end, g.mistyped = s, s.end, cmp.Or(g.mistyped, s.lostMarker())
	}
	return g, nil
}

// origin returns a section's text, or @ and the path of the file that it names.
func (p *reader) origin(s *section) string {
	if name, elsewhere := strings.CutPrefix(s.text, "@"); elsewhere {
		return "@" + p.resolve(name)
	}
	return s.text
}

// nameOf returns the name of the file that a section names. A section that has its own
// text is taken for a file beside the golden file, so that its links start there.
func (p *reader) nameOf(s *section) string {
	if name, elsewhere := strings.CutPrefix(s.text, "@"); elsewhere {
		return p.resolve(name)
	}
	return p.resolve("section")
}

// content returns a section's text, or that of the file it names.
func (p *reader) content(s *section) (string, error) {
	name, elsewhere := strings.CutPrefix(s.text, "@")
	if !elsewhere {
		return s.text, nil
	}
	if p.open == nil {
		return "", p.errorf(s.first, "other files cannot be read here")
	}
	text, err := p.open(p.resolve(name))
	if err != nil {
		return "", p.errorf(s.first, "%v", err)
	}
	return text, nil
}

// errorIn returns an error at a place in a section's content.
func (p *reader) errorIn(s *section, line, column int, message string) error {
	if name, elsewhere := strings.CutPrefix(s.text, "@"); elsewhere {
		return p.errorf(s.first, "%s:%d:%d: %s", name, line, column, message)
	}
	return p.errorf(s.first+line-1, "in %s: %s", s.name, message)
}

func (p *reader) parseData(s *section) (err error) {
	switch {
	case s.name == "expr", s.name == "state", s.name == "machine", slices.Contains(texts, s.name), s.isExpectation() && s.text == "":
		return nil
	case slices.Contains(layers, s.name):
		return p.parseMocks(s)
	case s.isExpectation() && strings.HasPrefix(s.text, "@"):
		return p.errorf(s.first, "an expectation must be in the file itself")
	}
	s.value, err = p.cache.values.try(p.origin(s), func() (value.Value, error) {
		text, err := p.content(s)
		if err != nil {
			return value.Value{}, err
		}
		v, err := value.Limits{}.ParseString(text)
		if refusal, ok := errors.AsType[*value.ParseError](err); ok {
			err = p.errorIn(s, refusal.Line, refusal.Column, refusal.Message)
		}
		return v, err
	})
	if err == nil && (s.name == "context" || s.name == "vars") && s.value.Kind() != value.KindObject {
		return p.errorIn(s, 1, 1, "wanted an object, but found "+s.value.Describe())
	}
	return err
}

// complete fills in a case from its own sections and the shared ones.
func (p *reader) complete(g, shared *group) error {
	get := func(name string) *section { return cmp.Or(g.sections[name], shared.sections[name]) }
	g.Input = value.Object()
	for name, field := range map[string]*value.Value{"input": &g.Input, "context": &g.Context, "vars": &g.Vars, "mocks": &g.Mocks, "extra-mocks": &g.ExtraMocks} {
		if s := get(name); s != nil {
			*field = s.value
		}
	}
	for name, field := range map[string]**value.Value{"result": &g.Result, "error-output": &g.ErrorOutput} {
		if s := get(name); s != nil {
			*field = &s.value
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

	if s := cmp.Or(g.sections["result"], g.sections["error-output"]); s != nil && g.Kind != Expr && g.Kind != Template {
		return p.errorf(s.line, "the section %s does not apply to a case with %s; mocks give the outcome of a task", s.name, g.Kind)
	}

	g.subject = get(string(g.Kind))
	g.misencoded = cmp.Or(g.misencoded, g.subject.misencoded)
	switch text := g.subject.text; g.Kind {
	case Expr:
		g.Expr = text
		return nil
	case Template:
		g.Template = g.subject.value
		return nil
	case State:
		if isName := !strings.HasPrefix(text, "@") && !strings.ContainsAny(text, "{\n"); isName && get("machine") != nil {
			g.State, g.subject = text, get("machine")
		}
	}
	return p.completeWorkflow(g, get("mocks"), get("extra-mocks"))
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

// completeWorkflow fills in the definition of a state or machine, and gives the case
// the rig of any other that has the same definition, options and mocks.
func (p *reader) completeWorkflow(g *group, mocks ...*section) error {
	var key rigKey
	if err := p.addMocks(g, slices.DeleteFunc(mocks, func(s *section) bool { return s == nil })); err != nil {
		return err
	}
	for i, users := range g.mockUsers {
		key.mocks[i] = users.mocks
	}
	d, err := p.cache.definitions.try(definitionKey{p.nameOf(g.subject), p.origin(g.subject), g.machine, fmt.Sprintf("%q", g.set)}, func() (*source.Definition, error) {
		return p.definition(g)
	})
	if err != nil {
		return err
	}
	g.Definition, g.Unknowns, g.Express = d.Value, d.Unknowns, g.Express || d.Express
	g.origin = origin{d, p.nameOf(g.subject), p.files == source.Disk{}}
	for _, option := range g.sets {
		option.definitions[d] = true
	}
	if start, ok := d.Value.Get("StartAt"); ok {
		g.State = cmp.Or(g.State, start.Text())
	}
	g.State = cmp.Or(g.State, execution.State)

	s := g.setup()
	key.definition, key.options = d, s.options
	g.rig = p.cache.rigs.get(key, func() *rig {
		return newRig(s, p.cache.machines.get(key.machineKey, s.compiler), key.mocks[1].Over(key.mocks[0]))
	})
	for _, users := range g.mockUsers {
		users.rigs[g.rig] = true
	}
	return nil
}

func (p *reader) definition(g *group) (*source.Definition, error) {
	text, err := p.content(g.subject)
	if err != nil {
		return nil, err
	}
	options := loadOptions()
	options.Machine, options.Set, options.Files = g.machine, g.set, p.files
	name := p.nameOf(g.subject)
	d, err := options.Definition(name, text)
	if unreadable, ok := errors.AsType[*diag.Error](err); ok {
		line, column := unreadable.File.Position()
		message := strings.Join(append([]string{unreadable.Message}, unreadable.Hints...), "; ")
		if unreadable.File.Name != name {
			return nil, p.errorf(g.subject.first, "%s:%d:%d: %s", unreadable.File.Name, line, column, message)
		}
		return nil, p.errorIn(g.subject, line, column, message)
	} else if err != nil {
		return nil, p.errorIn(g.subject, 1, 1, strings.TrimPrefix(err.Error(), name+": "))
	}
	return d, nil
}
