package repl

import (
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

func (s *Session) mock(_ context.Context, text string) (err error) {
	if text == "" {
		s.show(s.mocks)
		return nil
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
			err = errors.New("the mocks are a MockConfigFile; :mock {} clears them")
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
	maps.DeleteFunc(s.progress.Calls, func(name string, _ int) bool { // a new list of outcomes starts at its first
		_, hasOwn := s.mocks.Get(name)
		return state == "" || state == name || state == workflow.AnyTask && !hasOwn
	})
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
	if s.machine != nil && state != workflow.AnyTask {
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
