package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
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
	past     *load.Past
}

// loaded is a machine, and what it takes to compile it again.
type loaded struct {
	file, text, name string
	stateName        string // of a bare state
	placeholders     map[string]string
	machine          *load.Machine
}

// workflowEnv returns what a state sees now, less the variables, on which $$ does not depend.
func (s *Session) workflowEnv() workflow.Env {
	env := workflow.Env{Input: s.input, Context: s.context, Progress: &s.progress}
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
		return execution.Set(s.context, value.String(s.at), "State", "Name")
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
	if err := s.prepare(&l, s.extensions); err != nil {
		return s.showRefusal(err)
	}
	s.loaded = l
	if l.machine.CheckState(s.at) != nil {
		s.at = ""
	}
	return nil
}

func (s *Session) loadOptions() *load.Options {
	return &load.Options{Eval: eval.Config{Extensions: s.extensions}, Files: source.Disk{},
		Advice: load.Advice{Machine: "name one after the file", Case: "name one after the file", Set: "give it one: :set %s=VALUE",
			Mock: func(name, mock string) string {
				return "write :mock " + name + " " + mock + ", or :mock " + name + " throw NAME"
			}}}
}

// prepare compiles l's machine from its text.
func (s *Session) prepare(l *loaded, extensions bool) error {
	options := s.loadOptions()
	options.Machine, options.State, options.Set, options.Eval.Extensions = l.name, l.stateName, l.placeholders, extensions
	definition, err := options.Definition(l.file, l.text)
	if err == nil {
		l.machine, err = options.Compile(definition)
	}
	return err
}

// showRefusal reports all the problems of a refused definition. It returns any other error as it is.
func (s *Session) showRefusal(err error) error {
	if len(workflow.Errors(err)) == 0 {
		return err
	}
	s.err.WorkflowProblems(nil, err)
	return errShown
}

// warnOfStrays warns of each name that is no placeholder of the loaded machine. It is
// no error, since a pasted line may use the name.
func (s *Session) warnOfStrays(names ...string) {
	for _, name := range names {
		if err := source.CheckSet(map[string]string{name: ""}, s.machine.Source.Names); err != nil {
			s.err.Problem(render.Caution, "warning", "in "+s.file+" "+err.Error(), diag.Diagnostic{})
		}
	}
}

func (s *Session) recompile() error {
	if s.machine == nil {
		return nil
	}
	return s.compile(s.loaded)
}

func (s *Session) load(_ context.Context, operands string) (err error) {
	l := loaded{placeholders: s.placeholders}
	l.file, l.name = s.splitFile(operands)
	if l.text, err = textfile.Read(l.file); err == nil {
		err = s.compile(l)
	}
	if err != nil {
		return err
	}
	s.warnOfStrays(slices.Sorted(maps.Keys(s.placeholders))...)
	if s.stepped { // start again from the execution's input
		s.input, s.vars = s.progress.Input, variables{}
	}
	s.at, s.stepped, s.progress, s.past = s.machine.StartAt(), false, workflow.Progress{Input: s.input}, nil
	s.out.Wrapped("", 0, fmt.Sprintf("%s; :next evaluates %s", wording.Count(len(s.machine.States()), "state"), s.at))
	return nil
}

func (s *Session) setPlaceholder(_ context.Context, pair string) error {
	name, given, ok := load.Set(strings.Trim(pair, "'"))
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
	if err := s.compile(l); err != nil {
		return err
	}
	s.warnOfStrays(name)
	return nil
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
	env := s.stepEnv(name)
	step, past, err := s.step(ctx, &s.loaded, s.past, name, env)
	if err != nil {
		return err
	}
	s.input, s.vars, s.progress, s.past, s.stepped = step.Output, variables{object: step.Vars}, *env.Progress, past, true
	if s.at = step.Next; s.machine.CheckState(s.at) != nil { // a bare state's Next leads nowhere
		s.at = ""
	}
	return nil
}

// pastedState evaluates a bare state, and leaves $ as it is. Its placeholders are
// filled already, and what they gave must not be filled again.
func (s *Session) pastedState(ctx context.Context, name string, state value.Value) error {
	l := loaded{text: state.String(), stateName: name, file: "entry"}
	if err := s.prepare(&l, s.extensions); err != nil {
		s.hintExtended(ctx, err, l, cmp.Or(name, execution.State))
		return s.showRefusal(err)
	}
	_, _, err := s.step(ctx, &l, nil, l.machine.StartAt(), s.stepEnv(l.machine.StartAt()))
	return err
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

// stepEnv returns all that a state sees now, with its own copy of the progress.
func (s *Session) stepEnv(name string) workflow.Env {
	env, progress := s.workflowEnv(), s.progress
	progress.Calls = maps.Clone(progress.Calls)
	env.Vars, env.Progress, env.Rand = s.vars.all(), &progress, execution.Seeded(s.nextSeed())
	if env.Context.Kind() != value.KindNull {
		env.Context = execution.Set(env.Context, value.String(name), "State", "Name")
	}
	if s.mocks.Len() > 0 {
		env.Mocks, _ = workflow.ParseMocks(s.mocks, s.mockCase) // :mock has checked them
	}
	return env
}

// step evaluates and shows a state, and returns the past with that step in it.
func (s *Session) step(ctx context.Context, l *loaded, past *load.Past, name string, env workflow.Env) (*workflow.Step, *load.Past, error) {
	step, past, err := l.machine.StepAfter(ctx, past, name, env)
	if errors.Is(err, context.Canceled) {
		return nil, nil, err
	}
	explain.Failure(ctx, err, env)
	s.hintExtended(ctx, err, *l, name)
	s.out.Step(step, false)
	s.err.WorkflowProblems(step.Warnings, err)
	s.lastIsState = true
	if err != nil {
		return nil, nil, errShown
	}
	s.shown = &step.Output
	return step, past, nil
}
