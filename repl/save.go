package repl

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// A caseMaker makes a golden case, less its expectations, of something that was evaluated.
type caseMaker func(context.Context) (conformance.Case, error)

func noCase(why error) caseMaker {
	return func(context.Context) (conformance.Case, error) { return conformance.Case{}, why }
}

func (s *Session) save(ctx context.Context, argument string) error {
	c, err := s.toSave(ctx)
	if err != nil {
		return err
	}
	var file string
	file, c.Name = s.splitFile(argument)
	name, err := conformance.Append(ctx, file, c)
	if err == nil {
		s.out.Wrapped("", 0, "saved "+wording.Quote(name)+" in "+file)
	}
	return err
}

// asCase returns a golden case that ends as the move did. It has a context only if it needs one.
func (m *move) asCase(ctx context.Context) (conformance.Case, error) {
	if failure, ok := errors.AsType[*workflow.Error](m.err); ok && failure.NoAnswer() {
		return conformance.Case{}, errors.New("there is nothing to save, since " + failure.Name + " is no outcome that AWS has")
	}
	c, seen := m.stateCase(), m.context
	if m.endsRun {
		c, seen = m.machineCase(), execution.Context(m.env.Progress.Input, m.env.Start)
	}
	contexts := []value.Value{{}, seen}
	if m.env.Context.Kind() != value.KindNull {
		contexts = []value.Value{m.env.Context}
	}
	for _, c.Context = range contexts {
		if outcome, err := conformance.Evaluate(ctx, &c); err == nil && m.endedAs(outcome) {
			return c, nil
		}
	}
	if ctx.Err() != nil {
		return c, ctx.Err()
	} else if m.endsRun {
		return c, errors.New("a golden case runs from the first state, and would not end as this run did; write :seed 1 and :load, and then :run in one go")
	}
	return c, errors.New("by itself the state would not end as it did here; write :seed 1, and evaluate it with :state")
}

func (m *move) stateCase() conformance.Case {
	d := m.machine.Source
	c := conformance.Case{Kind: conformance.State, State: m.state, Definition: d.Value, Express: m.machine.IsExpress(), Extensions: m.extensions,
		Input: m.env.Input, Vars: m.env.Vars, Mocks: m.env.Mocks.Used(m.calls, m.env.Progress.Calls)}
	if m.random.used {
		c.Seed = m.seed
	}
	if !m.isPasted {
		c.Link = conformance.Link{File: m.file, Machine: m.name, Set: maps.Clone(m.placeholders)}
		maps.DeleteFunc(c.Link.Set, func(name, _ string) bool { return !slices.Contains(d.Names, name) })
	}
	return c
}

// machineCase returns the whole execution that the move ended.
func (m *move) machineCase() conformance.Case {
	c := m.stateCase()
	c.Kind, c.State = conformance.Machine, ""
	c.Input, c.Vars, c.Mocks = m.env.Progress.Input, m.firstVars, m.env.Mocks.Used(nil, m.env.Progress.Calls)
	return c
}

func (m *move) endedAs(o conformance.Outcome) bool {
	if failures := workflow.Errors(m.err); len(failures) > 0 {
		return o.Failed && o.Error == failures[0].Name
	}
	return !o.Failed && !o.Invalid && o.Output.String() == m.step.Output.String() && (m.endsRun || o.Next == m.step.Next)
}
