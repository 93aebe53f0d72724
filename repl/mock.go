package repl

import (
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

func (s *Session) mock(ctx context.Context, text string) (err error) {
	if text == "" {
		s.show(s.mocksInForce())
		return nil
	}
	if text == "invent" {
		return s.invent(ctx)
	}
	var mocks source.Data
	var testCase, state string
	switch at := strings.IndexAny(text, "{[@"); {
	case text[0] == '@':
		var file string
		file, testCase = s.splitFile(text)
		mocks, err = readArgument(s, ":mock", `@"`+file+`"`, load.Data)
	case at == 0:
		mocks, err = readArgument(s, ":mock", text, load.Data)
	default:
		var outcome value.Value
		state, outcome, err = s.parseOutcome(text)
		if workflow.IsMockConfigFile(s.mocks) {
			err = errConfigFile
		}
		mocks.Value = s.mocks.With(state, outcome)
	}
	if err == nil {
		_, err = s.loadOptions().Mocks(testCase, mocks)
	}
	if err != nil {
		return err
	}
	s.mocks, s.mockCase = mocks.Value, testCase
	if state == "" || has(s.recorded, state) {
		s.recorded = value.Value{}
	}
	s.rewindMocks(func(name string) bool {
		return state == "" || state == name || state == workflow.AnyTask && !has(s.mocksInForce(), name)
	})
	return nil
}

var errConfigFile = errors.New("the mocks are a MockConfigFile; :mock {} clears them")

// rewindMocks has each new list of outcomes start at its first, also after :back.
func (s *Session) rewindMocks(isNew func(name string) bool) {
	forget := func(name string, _ int) bool { return isNew(name) }
	maps.DeleteFunc(s.progress.Calls, forget)
	for _, c := range s.trail {
		maps.DeleteFunc(c.progress.Calls, forget)
	}
}

// mocksInForce returns the mocks, with a replay's outcomes in the place of their state's.
func (s *Session) mocksInForce() value.Value {
	mocks := s.mocks
	if workflow.IsMockConfigFile(mocks) {
		return mocks
	}
	for state, outcomes := range s.recorded.Members() {
		mocks = mocks.With(state, outcomes)
	}
	return mocks
}

// parsedMocks returns nil if there are none.
func (s *Session) parsedMocks() (mocks *workflow.Mocks) {
	if given := s.mocksInForce(); given.Len() > 0 {
		mocks, _ = workflow.ParseMocks(given, s.mockCase) // :mock has checked them
	}
	return mocks
}

// invent makes up a mock for each task that lacks one, from the state that has just
// failed for want of one, or else from the next.
func (s *Session) invent(ctx context.Context) error {
	machine, from := s.machine, s.at
	if m := s.lastMove; m != nil {
		if _, lacksMock := errors.AsType[workflow.NoMock](m.err); lacksMock {
			machine, from = m.machine, m.state
		}
	}
	switch {
	case machine == nil:
		return errNoMachine
	case from == "":
		return errEnded
	case workflow.IsMockConfigFile(s.mocks):
		return errConfigFile
	}
	env := s.stepEnv(from)
	env.From = from
	if s.stepped { // a run would take this state's input for the execution's
		env.Context, _ = machine.Context(from, env) // the state exists
	}
	made := invent.Complete(ctx, machine.Machine, invent.Given{Env: env, HasInput: true, Seed: s.moveSeed()})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for name, mock := range made.Mocks.Members() {
		s.mocks = s.mocks.With(name, mock)
	}
	s.rewindMocks(func(name string) bool { return has(made.Mocks, name) })
	s.err.Invented(made)
	return nil
}

// parseOutcome reads "STATE JSON" or "STATE throw NAME[=CAUSE]". JSON or YAML that
// is not an outcome or a list of them is the result to return.
func (s *Session) parseOutcome(text string) (state string, outcome value.Value, err error) {
	state, rest := splitCommand(text)
	if at := strings.IndexAny(text, "{[@"); at > 0 && !strings.Contains(text[:at], " throw ") {
		state, rest = strings.TrimSpace(text[:at]), text[at:]
	} else if at := strings.Index(text, " throw "); at > 0 {
		state, rest = text[:at], text[at+1:]
	}
	state = strings.Trim(state, `"`)
	isOfLastMove := s.lastMove != nil && s.lastMove.machine.CheckState(state) == nil // as of a pasted state
	if s.machine != nil && state != workflow.AnyTask && !isOfLastMove {
		if err := s.machine.CheckState(strings.TrimSuffix(state, "/ItemReader")); err != nil {
			return "", outcome, err
		}
	}
	if thrown, ok := strings.CutPrefix(rest, "throw "); ok {
		return state, load.Throw(strings.TrimSpace(thrown)), nil
	}
	if rest == "" {
		return "", outcome, errUsage
	}
	given, err := readArgument(s, ":mock", rest, load.Data)
	outcome = given.Value
	first := outcome
	if outcome.Kind() == value.KindArray {
		first = outcome.Index(0)
	}
	_, returns := first.Get("Return")
	_, throws := first.Get("Throw")
	_, when := first.Get("When")
	_, hasPayload := first.Get("Payload")
	if answers := hasPayload && (when || first.Len() == 1); !returns && !throws && !answers {
		outcome = value.Object().With("Return", outcome)
	}
	return state, outcome, err
}
