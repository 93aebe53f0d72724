package repl

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/argument"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// A stepper is the part of a session that steps through a machine.
type stepper struct {
	loaded
	mocks    value.Value // as given: an object
	mockCase string

	at       string // the state that :next evaluates, or "" at the end
	stepped  bool
	progress workflow.Progress
}

// loaded is a machine, and what it takes to compile it again.
type loaded struct {
	text, name   string
	stateName    string // of a bare state
	placeholders map[string]string
	definition   render.Definition
	machine      *workflow.Machine
}

func (s *Session) workflowEnv() workflow.Env {
	env := workflow.Env{Input: s.input, Vars: s.vars, Context: s.context, Progress: &s.progress}
	if s.context.Kind() == value.KindNull {
		env.Start = s.startTime()
	}
	return env
}

// contextObject returns $$, as the next state sees it if there is one.
func (s *Session) contextObject() value.Value {
	given := s.context.Kind() != value.KindNull
	switch {
	case s.at != "" && given:
		return execution.Set(s.context, "State", "Name", value.String(s.at))
	case s.at != "":
		object, _ := s.machine.Context(s.at, s.workflowEnv()) // the state exists
		return object
	case given:
		return s.context
	case s.stepped:
		return execution.Context(s.progress.Input, s.startTime())
	}
	return execution.Context(s.input, s.startTime())
}

// compile makes l the loaded machine, unless it is refused.
func (s *Session) compile(l loaded) error {
	if err := s.prepare(&l); err != nil {
		return err
	}
	s.loaded = l
	if l.machine.CheckState(s.at) != nil {
		s.at = ""
	}
	return nil
}

// prepare fills in l's definition and machine from its text.
func (s *Session) prepare(l *loaded) (err error) {
	if l.definition, err = render.ReadDefinition(l.definition.File, l.text, l.name, l.placeholders); errors.Is(err, source.ErrSeveral) {
		return fmt.Errorf("%w; name one after the file", err)
	} else if err != nil {
		return err
	}
	l.machine, err = workflow.Compile(l.definition.Value,
		&workflow.Config{Eval: eval.Config{Strict: s.strict}, StateName: l.stateName, Unknowns: l.definition.Unknowns})
	if err != nil {
		s.err.WorkflowProblems(context.Background(), l.definition, nil, err)
		return errShown
	}
	return nil
}

func (s *Session) recompile() error {
	if s.machine == nil {
		return nil
	}
	return s.compile(s.loaded)
}

func (s *Session) load(_ context.Context, operands string) (err error) {
	l := loaded{placeholders: s.placeholders}
	l.definition.File, l.name = s.splitFile(operands)
	if l.text, err = textfile.Read(l.definition.File); err == nil {
		err = s.compile(l)
	}
	if err != nil {
		return err
	}
	if s.stepped { // start again from the execution's input
		s.input, s.vars = s.progress.Input, value.Value{}
	}
	s.at, s.stepped, s.progress = s.machine.StartAt(), false, workflow.Progress{Input: s.input}
	s.out.Wrapped("", 0, fmt.Sprintf("%s; :next evaluates %s", wording.Count(len(s.machine.States()), "state"), s.at))
	return nil
}

func (s *Session) setPlaceholder(_ context.Context, pair string) error {
	name, given, ok := argument.Set(strings.Trim(pair, "'"))
	if !ok {
		return errUsage
	}
	l := s.loaded
	l.placeholders = map[string]string{}
	maps.Copy(l.placeholders, s.placeholders)
	l.placeholders[name] = given
	if s.machine == nil {
		s.loaded = l
		return nil
	}
	return s.compile(l)
}

var errNoMachine = errors.New("no machine is loaded; write :load FILE")

func (s *Session) next(ctx context.Context, _ string) error {
	if s.machine != nil && s.at == "" {
		return errors.New("the machine has ended; :load starts it again, and :state evaluates any state")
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
	step, progress, err := s.step(ctx, &s.loaded, name)
	if err != nil {
		return err
	}
	s.input, s.vars, s.progress, s.stepped = step.Output, step.Vars, progress, true
	if s.at = step.Next; s.machine.CheckState(s.at) != nil { // a bare state's Next leads nowhere
		s.at = ""
	}
	return nil
}

// pastedState evaluates a bare state, and leaves $ as it is.
func (s *Session) pastedState(ctx context.Context, name string, state value.Value) error {
	l := loaded{text: state.String(), stateName: name, placeholders: s.placeholders, definition: render.Definition{File: "entry"}}
	if err := s.prepare(&l); err != nil {
		return err
	}
	_, _, err := s.step(ctx, &l, l.machine.StartAt())
	return err
}

// step evaluates and shows a state, and returns how far the execution has then come.
func (s *Session) step(ctx context.Context, l *loaded, name string) (*workflow.Step, workflow.Progress, error) {
	env, progress := s.workflowEnv(), s.progress
	progress.Calls = maps.Clone(progress.Calls)
	env.Progress, env.Rand = &progress, execution.Seeded(s.nextSeed())
	if env.Context.Kind() != value.KindNull {
		env.Context = execution.Set(env.Context, "State", "Name", value.String(name))
	}
	if s.mocks.Len() > 0 {
		env.Mocks, _ = workflow.ParseMocks(s.mocks, s.mockCase) // :mock has checked them
	}
	step, err := l.machine.Step(ctx, name, env)
	if errors.Is(err, context.Canceled) {
		return nil, progress, err
	}
	for _, failure := range workflow.Errors(err) {
		switch failure.Name {
		case workflow.MissingMock:
			failure.Hints = []string{"write :mock " + failure.State + " JSON, or :mock " + failure.State + " throw NAME"}
		case workflow.MissingValue:
			failure.Hints = []string{"give it one: :set " + display.Cut(failure.Placeholder, 200) + "=VALUE"}
		}
	}
	s.out.Step(step, false)
	s.err.WorkflowProblems(ctx, l.definition, step.Warnings, err)
	s.lastIsState = true
	if err != nil {
		return nil, progress, errShown
	}
	s.shown = &step.Output
	return step, progress, nil
}
