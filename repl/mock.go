package repl

import (
	"context"
	"errors"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/load"
)

func (s *Session) mock(_ context.Context, text string) (err error) {
	if text == "" {
		s.show(s.mocks)
		return nil
	}
	var mocks value.Value
	var testCase, state string
	switch at := strings.IndexAny(text, "{[@"); {
	case text[0] == '@':
		var file string
		file, testCase = s.splitFile(text)
		mocks, err = s.readJSON(":mock", `@"`+file+`"`)
	case at == 0:
		mocks, err = s.readJSON(":mock", text)
	default:
		var outcome value.Value
		state, outcome, err = s.parseOutcome(text)
		if isConfigFile(s.mocks) {
			err = errors.New("the mocks are a MockConfigFile; :mock {} clears them")
		}
		mocks = s.mocks.With(state, outcome)
	}
	if err == nil {
		_, err = s.loadOptions().Mocks(mocks, testCase)
	}
	if err != nil {
		return err
	}
	s.mocks, s.mockCase = mocks, testCase
	if state == "" {
		clear(s.progress.Calls)
	}
	delete(s.progress.Calls, state)
	return nil
}

// parseOutcome reads "STATE JSON" or "STATE throw NAME[=CAUSE]". JSON that is not
// a Return, a Throw or a list of them is the result to return.
func (s *Session) parseOutcome(text string) (state string, outcome value.Value, err error) {
	state, rest := splitCommand(text)
	if at := strings.IndexAny(text, "{[@"); at > 0 && !strings.Contains(text[:at], " throw ") {
		state, rest = strings.TrimSpace(text[:at]), text[at:]
	} else if at := strings.Index(text, " throw "); at > 0 {
		state, rest = text[:at], text[at+1:]
	}
	state = strings.Trim(state, `"`)
	if s.machine != nil {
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
	outcome, err = s.readJSON(":mock", rest)
	first := outcome
	if outcome.Kind() == value.KindArray {
		first = outcome.Index(0)
	}
	_, returns := first.Get("Return")
	_, throws := first.Get("Throw")
	_, when := first.Get("When")
	if _, answers := first.Get("Payload"); !returns && !throws && !(answers && (when || first.Len() == 1)) {
		outcome = value.Object().With("Return", outcome)
	}
	return state, outcome, err
}

func isConfigFile(mocks value.Value) bool {
	_, ok := mocks.Get("MockedResponses")
	return ok
}
