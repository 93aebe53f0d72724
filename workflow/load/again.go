package load

import (
	"context"
	"maps"
	"math/rand/v2"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// A run keeps none of its data, so that one which succeeds pays nothing. To say why a
// read failed, it is run again with a trail, on the same random numbers and outcomes.

// A Past is a run, or a step and those before it, that can be taken again. Nil is none.
type Past struct {
	before *Past
	state  string // "" for a whole run
	env    workflow.Env

	draws    []uint64
	outcomes []outcome
}

type outcome struct {
	result value.Value
	err    error
}

// record returns a Past, and the env to run with, which fills it in.
func record(before *Past, state string, env workflow.Env) (*Past, workflow.Env) {
	p := &Past{before: before, state: state, env: env}
	p.env.Progress = cloneProgress(env.Progress)
	draw := rand.Uint64
	if env.Rand != nil {
		draw = env.Rand.Uint64
	}
	env.Rand = rerun.Source(func() uint64 {
		p.draws = append(p.draws, draw())
		return p.draws[len(p.draws)-1]
	})
	if tasks := env.Tasks; tasks != nil {
		env.Tasks = func(ctx context.Context, call workflow.Call) (value.Value, error) {
			result, err := tasks(ctx, call)
			p.outcomes = append(p.outcomes, outcome{result, err})
			return result, err
		}
	}
	return p, env
}

func cloneProgress(p *workflow.Progress) *workflow.Progress {
	if p == nil {
		return nil
	}
	clone := *p
	clone.Calls = maps.Clone(p.Calls)
	return &clone
}

// again returns an env in which the run goes as it went.
func (p *Past) again(hear func(workflow.Event)) workflow.Env {
	env, draws, outcomes := p.env, p.draws, p.outcomes
	env.Events, env.Progress = hear, cloneProgress(env.Progress)
	env.Rand = rerun.Source(func() (n uint64) {
		if len(draws) == 0 { // the machine has changed since
			return rand.Uint64()
		}
		n, draws = draws[0], draws[1:]
		return n
	})
	if env.Tasks != nil {
		env.Tasks = func(context.Context, workflow.Call) (value.Value, error) {
			var next outcome
			if len(outcomes) > 0 {
				next, outcomes = outcomes[0], outcomes[1:]
			}
			return next.result, next.err
		}
	}
	return env
}

// explain says why, if err is that of a read that found nothing.
func (m *Machine) explain(ctx context.Context, p *Past, err error) {
	if trail.FailedRead(err) == nil {
		return
	}
	t := trail.New(m.Machine, new(trail.Fields))
	if p.state == "" {
		_, _ = m.Machine.Run(ctx, p.again(t.Hear)) // it fails as before
	} else {
		m.retrace(ctx, p, t)
	}
	t.Explain(err)
}

// Direct is like Run with a director. If a read fails, the run is taken again with a new
// director. A caller that expects that saves the time, and pays with the memory for a trail.
func (m *Machine) Direct(ctx context.Context, env workflow.Env, newDirector func() workflow.Director, expectFailure bool) (*workflow.Execution, error) {
	t := trail.New(m.Machine, new(trail.Fields))
	past, directed := record(nil, "", env)
	directed.Director = newDirector()
	if expectFailure {
		directed.Events = func(e workflow.Event) {
			t.Hear(e)
			if env.Events != nil {
				env.Events(e)
			}
		}
	}
	execution, err := m.Machine.Run(ctx, directed)
	if trail.FailedRead(err) != nil {
		if !expectFailure {
			again := past.again(t.Hear)
			again.Director = newDirector()
			_, _ = m.Machine.Run(ctx, again) // it fails as before
		}
		t.Explain(err)
	}
	m.suggestMock(ctx, past, err)
	m.place(execution.Warnings, err)
	return execution, err
}

// retrace takes some steps again, and returns the last one's output.
func (m *Machine) retrace(ctx context.Context, p *Past, t *trail.Trail) value.Value {
	if p.before != nil && !m.retrace(ctx, p.before, t).Equal(p.env.Input) {
		t.Reset() // the user gave this step another input
	}
	step, _ := m.Machine.Step(ctx, p.state, p.again(t.Hear))
	return step.Output
}
