package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// This file makes a whole case of its own sections and the shared ones.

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

// checkExpectations refuses a second verdict, and an expectation that the kind of case cannot have.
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
	g.Definition, g.Unknowns = d.Value, d.Unknowns
	g.Express = g.Express || d.Express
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

// definition finds the definition in the subject of a state or a machine.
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
	}
	if err != nil {
		return nil, p.errorIn(g.subject, 1, 1, strings.TrimPrefix(err.Error(), name+": "))
	}
	return d, nil
}
