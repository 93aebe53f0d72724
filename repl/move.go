package repl

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

// A move is the evaluation of one state, with all that :save needs of it.
type move struct {
	loaded
	state      string
	env        workflow.Env   // its Progress is as the state left it
	calls      map[string]int // of the mocks, before the state
	context    value.Value    // its $$
	seed       int64
	random     *countedSource
	extensions bool
	firstVars  value.Value // those that the execution started with
	endsRun    bool        // a :run ended with it, so :save keeps the whole machine

	step *workflow.Step
	past *load.Past
	err  error
}

var (
	errNoMachine = errors.New("no machine is loaded; write :load FILE")
	errEnded     = errors.New("the machine has ended; :back undoes the last move, :load starts it again, and :state evaluates any state")
)

func (s *Session) next(ctx context.Context, _ string) error {
	if s.machine != nil && s.at == "" {
		return errEnded
	}
	return s.state(ctx, s.at)
}

func (s *Session) state(ctx context.Context, name string) error {
	if s.machine == nil {
		return errNoMachine
	}
	name = strings.Trim(name, `"`)
	if err := s.machine.CheckState(name); err != nil {
		return err
	}
	m := s.newMove(s.loaded, name)
	s.play(ctx, m, s.past)
	if err := s.showMove(m); err != nil {
		return err
	}
	s.mark()
	s.advance(m)
	return nil
}

// moveSeed returns the seed of the next move. Without :seed it changes only when the
// session moves on, so that a move which is undone comes out the same again.
func (s *Session) moveSeed() int64 {
	if s.seed != nil {
		return *s.seed
	}
	return s.freeSeed
}

// stepEnv returns all that a state sees now, with its own copy of the progress.
func (s *Session) stepEnv(name string) workflow.Env {
	env, progress := s.workflowEnv(), s.progress
	progress.Calls = maps.Clone(progress.Calls)
	env.Vars, env.Mocks, env.Progress, env.Rand = s.vars.all(), s.parsedMocks(), &progress, execution.Seeded(s.moveSeed())
	if env.Context.Kind() != value.KindNull {
		env.Context = execution.Set(env.Context, value.String(name), "State", "Name")
	}
	return env
}

func (s *Session) newMove(l loaded, state string) *move {
	env := s.stepEnv(state)
	m := &move{loaded: l, state: state, env: env, calls: maps.Clone(s.progress.Calls), firstVars: env.Vars,
		seed: s.moveSeed(), random: &countedSource{Source: env.Rand}, extensions: s.extensions}
	if len(s.trail) > 0 {
		m.firstVars = s.trail[0].vars
	}
	return m
}

// play evaluates a move's state, and prints nothing. Past has the earlier states, to tell which of them lost a key.
func (s *Session) play(ctx context.Context, m *move, past *load.Past) {
	m.env.Rand = m.random
	m.context, _ = m.machine.Context(m.state, m.env) // the state exists
	m.step, m.past, m.err = m.machine.StepAfter(ctx, past, m.state, m.env)
	if !errors.Is(m.err, context.Canceled) {
		explain.Failure(ctx, m.err, m.env)
		s.hintExtended(ctx, m.err, m.loaded, m.state)
		s.lastMove, s.toSave = m, m.asCase
	}
}

// showMove prints each stage of a move, and its problems.
func (s *Session) showMove(m *move) error {
	if errors.Is(m.err, context.Canceled) {
		return m.err
	}
	s.out.Step(m.step, false)
	s.err.WorkflowProblems(m.step.Warnings, m.err)
	if m.err != nil {
		return errShown
	}
	s.shown = &m.step.Output
	return nil
}

// advance goes on to what a move has left.
func (s *Session) advance(m *move) {
	s.input, s.vars = m.step.Output, variables{object: m.step.Vars}
	s.stepped, s.progress, s.past = true, *m.env.Progress, m.past
	s.progress.Calls = maps.Clone(s.progress.Calls)
	s.goTo(m.step.Next) // a bare state's Next leads nowhere
}

// hintExtended adds, to a problem that an extension would evaluate, the state's output with them on.
func (s *Session) hintExtended(ctx context.Context, err error, l loaded, name string) {
	failures := workflow.Errors(err)
	i := slices.IndexFunc(failures, func(e *workflow.Error) bool { return slices.Contains(e.Hints, wording.ExtensionsHint) })
	if i < 0 || s.prepare(&l, true) != nil {
		return
	}
	if step, err := l.machine.Step(ctx, name, s.stepEnv(name)); err == nil {
		failures[i].Hints = append(failures[i].Hints, "with the extensions on, the value is "+display.Safe(display.Cut(step.Output.String(), 120)))
	}
}
