package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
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

	position
	trail []checkpoint // for :back, the latest last
}

// A position is how far the execution has come.
type position struct {
	at       string // the state that :next evaluates, or "" at the end
	stepped  bool
	progress workflow.Progress
	past     *load.Past
	freeSeed int64 // the seed of the next move, unless the session has one

	// What a replay brings does not outlast :back or :load.
	recorded   value.Value  // outcomes by state, which hide those states' mocks
	ownContext *value.Value // the context that the execution's hides, or nil
}

// goTo makes a state the next. The machine ends if it has none of that name.
func (s *Session) goTo(state string) {
	s.at = state
	if s.machine.CheckState(state) != nil {
		s.at = ""
	}
}

// forgetReplay gives up the context and the outcomes of a replay.
func (s *Session) forgetReplay() {
	if s.ownContext != nil {
		s.context = *s.ownContext
	}
	s.recorded, s.ownContext = value.Value{}, nil
}

// loaded is a machine, and what it takes to compile it again.
type loaded struct {
	file, text, name string
	isPasted         bool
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
	s.goTo(s.at)
	return nil
}

func (s *Session) loadOptions() *load.Options {
	return &load.Options{Eval: eval.Config{Extensions: s.extensions}, Files: source.Disk{},
		Advice: load.Advice{Machine: "name one after the file", Case: "name one after the file", Set: "give it one: :set %s=VALUE",
			Mock: func(name, mock string) string {
				return "write :mock " + name + " " + mock + ", or :mock " + name + " throw NAME; :mock invent makes up all that are missing"
			}}}
}

// prepare compiles l's machine from its text.
func (s *Session) prepare(l *loaded, extensions bool) error {
	options := s.loadOptions()
	options.Machine, options.State, options.Set, options.Eval.Extensions = l.name, l.stateName, l.placeholders, extensions
	definition, err := l.definition(options)
	if err == nil {
		l.machine, err = options.Compile(definition)
	}
	return err
}

func (l *loaded) definition(options *load.Options) (*source.Definition, error) {
	if !l.isPasted {
		return options.Definition(l.file, l.text)
	}
	p, err := readPiece(l.text, l.placeholders, source.ParseFragment)
	if err != nil || p.states == nil {
		return nil, cmp.Or(err, errors.New("with that value, what was pasted is no longer a machine"))
	}
	return p.states.definition, nil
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
	if l.text, err = textfile.Read(l.file); err != nil {
		return err
	}
	return s.restart(l)
}

// restart loads a machine, and goes to its first state.
func (s *Session) restart(l loaded) error {
	if err := s.compile(l); err != nil {
		return err
	}
	s.warnOfStrays(slices.Sorted(maps.Keys(s.placeholders))...)
	if s.stepped { // start again from the execution's input
		s.input, s.vars = s.progress.Input, variables{}
	}
	s.forgetReplay()
	s.trail, s.lastMove = nil, nil
	s.position = position{at: s.machine.StartAt(), progress: workflow.Progress{Input: s.input}, freeSeed: rand.Int64()}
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
