package load

import (
	"context"
	"errors"
	"maps"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
)

// Open finds the definition in the text of a file, and compiles it with some more
// placeholders filled.
func (o Options) Open(file, text string, more map[string]string) (*Machine, error) {
	set := map[string]string{}
	maps.Copy(set, o.Set)
	maps.Copy(set, more)
	o.Set = set
	definition, err := o.Definition(file, text)
	if err != nil {
		return nil, err
	}
	return o.Compile(definition)
}

// Recompiler returns the function with which package invent fills the placeholders of a file.
func (o Options) Recompiler(file, text string) func(map[string]string) (*workflow.Machine, error) {
	return func(more map[string]string) (*workflow.Machine, error) {
		m, err := o.Open(file, text, more)
		if err != nil {
			return nil, err
		}
		return m.Machine, nil
	}
}

// suggestMock completes the error of a call that has no mock, with one that has what the machine goes on to read.
func (m *Machine) suggestMock(ctx context.Context, p *Past, err error) {
	name, ok := errors.AsType[workflow.NoMock](err)
	if !ok {
		return
	}
	env := p.env
	if p.state != "" {
		env.From = p.state
	}
	mock, ok := invent.Complete(ctx, m.Machine, invent.Given{Env: env, HasInput: true, Hasty: true}).Mocks.Get(string(name))
	if !ok { // a random number has led this run past the task
		mock = value.Object().With("Return", value.Object())
	}
	failure := workflow.Errors(err)[0]
	failure.Hints = append(failure.Hints, m.advice.mock(string(name), display.Cut(mock.String(), 2000)))
}

func (a *Advice) mock(name, mock string) string {
	if a.Mock != nil {
		return a.Mock(name, mock)
	}
	return "add {" + value.String(name).String() + ": " + mock + "} to the mocks"
}
