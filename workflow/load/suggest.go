package load

import (
	"context"
	"errors"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
)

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
