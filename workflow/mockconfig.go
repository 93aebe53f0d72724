package workflow

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// This file reads Step Functions Local's MockConfigFile.

// ErrSeveralCases is wrapped by the error of [ParseMocks] when a test case must be named.
var ErrSeveralCases = errors.New("there are several test cases")

// IsMockConfigFile reports whether [ParseMocks] takes mocks for a MockConfigFile.
func IsMockConfigFile(mocks value.Value) bool {
	machines, ok := mocks.Get("StateMachines")
	return ok && !isOutcome(machines)
}

// parseConfigFile returns the mocks of one test case, given the file's StateMachines and MockedResponses.
func parseConfigFile(machines, responses value.Value, testCase string) (*Mocks, error) {
	var names []string
	var matches []value.Value
	for machineName, machine := range machines.Members() {
		cases, _ := machine.Get("TestCases")
		for name, states := range cases.Members() {
			full := machineName + "#" + name
			if testCase == "" || testCase == name || testCase == full {
				matches = append(matches, states)
			}
			if machines.Len() > 1 {
				name = full
			}
			names = append(names, name)
		}
	}
	if len(matches) > 1 {
		return nil, fmt.Errorf("%w: %s", ErrSeveralCases, wording.List(names[:min(len(names), wording.Listed)], len(names)))
	}
	if len(matches) == 0 {
		hint := wording.Missing(testCase, slices.Values(names), len(names), "test cases")[0]
		return nil, fmt.Errorf("there is no test case %s; %s", wording.Quote(testCase), hint)
	}
	m := &Mocks{map[string]*mock{}}
	for state, name := range matches[0].Members() {
		response, _ := responses.Get(name.Text())
		if response.Kind() != value.KindObject || response.Len() == 0 {
			return nil, under(fmt.Errorf("mock %s: MockedResponses has no outcomes under %s", wording.Quote(state), wording.Quote(name.Text())), "MockedResponses", name.Text())
		}
		outcomes, err := parseResponse(response)
		if err != nil {
			return nil, under(fmt.Errorf("mocked response %s: %w", wording.Quote(name.Text()), err), "MockedResponses", name.Text())
		}
		m.states[state] = &mock{sequence: outcomes}
	}
	return m, nil
}

// parseResponse reads a mocked response, whose keys are calls such as "0" or "1-3", and sorts it by call.
func parseResponse(response value.Value) (outcomes []outcome, _ error) {
	for calls, entry := range response.Members() {
		o, err := parseOutcome(entry)
		if err == nil && o.when != nil {
			err = errors.New("a MockConfigFile has no When")
		}
		if err != nil {
			return nil, under(fmt.Errorf("call %s: %w", wording.Quote(calls), err), calls)
		}
		first, last, isRange := strings.Cut(calls, "-")
		if !isRange {
			last = first
		}
		if o.first, err = strconv.Atoi(first); err == nil {
			o.last, err = strconv.Atoi(last)
		}
		if err != nil || o.last < o.first {
			return nil, fmt.Errorf(`wanted a call such as "0" or a range such as "1-3", but found %s`, wording.Quote(calls))
		}
		outcomes = append(outcomes, o)
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return a.first - b.first })
	for i := 1; i < len(outcomes); i++ {
		if outcomes[i].first <= outcomes[i-1].last {
			return nil, fmt.Errorf("call %d has two outcomes", outcomes[i].first)
		}
	}
	return outcomes, nil
}
