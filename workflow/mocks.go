package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// Mocks holds the outcomes of states, by name and by call. A mock of a Parallel
// or Map state stands for its raw result; one named "STATE/ItemReader" gives a
// Map's items. Mocks never change, so runs may share them.
type Mocks struct{ states map[string][]outcome }

// An outcome answers the calls from first to last, counted from 0.
type outcome struct {
	first, last int
	result      value.Value
	thrown      *Error
}

// ParseMocks reads Step Functions Local's MockConfigFile, or the short form: an
// object from state names to an outcome or a list of them, one for each call,
// the last repeating. An outcome is {"Return": VALUE} or
// {"Throw": {"Error": NAME, "Cause": TEXT}}.
//
// TestCase picks from a MockConfigFile, as CASE or MACHINE#CASE. It may be empty
// if the file has only one.
func ParseMocks(mocks value.Value, testCase string) (*Mocks, error) {
	if mocks.Kind() != value.KindObject {
		return nil, fmt.Errorf("the mocks must be an object, but are %s", mocks.Describe())
	}
	if machines, ok := mocks.Get("StateMachines"); ok && !isOutcome(machines) {
		responses, _ := mocks.Get("MockedResponses")
		return parseConfigFile(machines, responses, testCase)
	}
	if testCase != "" {
		return nil, fmt.Errorf("test case %s: the mocks are not a MockConfigFile, so they have no cases", wording.Quote(testCase))
	}
	m := &Mocks{map[string][]outcome{}}
	for state, list := range mocks.Members() {
		if list.Kind() != value.KindArray {
			list = value.Array(list)
		} else if list.Len() == 0 {
			return nil, fmt.Errorf("mock %s: the list of outcomes is empty", wording.Quote(state))
		}
		for i, entry := range list.Elements() {
			o, err := parseOutcome(entry)
			if err != nil {
				return nil, fmt.Errorf("mock %s: %w", wording.Quote(state), err)
			}
			o.first, o.last = i, i
			if i == list.Len()-1 {
				o.last = math.MaxInt
			}
			m.states[state] = append(m.states[state], o)
		}
	}
	return m, nil
}

func isOutcome(v value.Value) bool {
	_, err := parseOutcome(v)
	return err == nil || v.Kind() == value.KindArray
}

func parseOutcome(v value.Value) (outcome, error) {
	if result, ok := v.Get("Return"); ok && v.Len() == 1 {
		return outcome{result: result}, nil
	}
	thrown, _ := v.Get("Throw")
	if thrown.Kind() != value.KindObject || v.Len() != 1 {
		return outcome{}, fmt.Errorf(`wanted {"Return": VALUE} or {"Throw": {"Error": NAME, "Cause": TEXT}}, but found %s`, display.Cut(v.String(), 60))
	}
	e := new(Error)
	for key, text := range thrown.Members() {
		switch {
		case key != "Error" && key != "Cause":
			return outcome{}, fmt.Errorf("a Throw has the fields Error and Cause, and no %s", wording.Quote(key))
		case text.Kind() == value.KindNull:
		case text.Kind() != value.KindString:
			return outcome{}, fmt.Errorf("the %s of a Throw must be a string, but is %s", key, text.Describe())
		case key == "Error":
			e.Name = text.Text()
		default:
			e.Cause, e.cause = text.Text(), text
		}
	}
	return outcome{thrown: e}, nil
}

// ErrSeveralCases is wrapped by the error of [ParseMocks] when a test case must be named.
var ErrSeveralCases = errors.New("there are several test cases")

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
	m := &Mocks{map[string][]outcome{}}
	for state, name := range matches[0].Members() {
		response, _ := responses.Get(name.Text())
		if response.Kind() != value.KindObject || response.Len() == 0 {
			return nil, fmt.Errorf("mock %s: MockedResponses has no outcomes under %s", wording.Quote(state), wording.Quote(name.Text()))
		}
		outcomes, err := parseResponse(response)
		if err != nil {
			return nil, fmt.Errorf("mocked response %s: %w", wording.Quote(name.Text()), err)
		}
		m.states[state] = outcomes
	}
	return m, nil
}

func parseResponse(response value.Value) (outcomes []outcome, _ error) {
	for calls, entry := range response.Members() {
		o, err := parseOutcome(entry)
		if err != nil {
			return nil, fmt.Errorf("call %s: %w", wording.Quote(calls), err)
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

func (m *Mocks) has(name string) bool { return m != nil && m.states[name] != nil }

// Results returns what the mock of a name can return.
func (m *Mocks) Results(name string) (results []value.Value) {
	if m == nil {
		return nil
	}
	for _, o := range m.states[name] {
		if o.thrown == nil {
			results = append(results, o.result)
		}
	}
	return results
}

func (m *Mocks) outcome(name string, call int) (outcome, bool) {
	outcomes := m.states[name]
	i, _ := slices.BinarySearchFunc(outcomes, call, func(o outcome, call int) int { return o.last - call })
	if i == len(outcomes) || outcomes[i].first > call {
		return outcome{}, false
	}
	return outcomes[i], true
}

// Strays warns of the mocks that no state of the machine can use. Run gives these warnings too; Step does not.
func (m *Mocks) Strays(machine *Machine) (warnings []diag.Diagnostic) {
	d := machine.definition
	if m == nil || d == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(m.states)) {
		if s := cmp.Or(d.ByName[name], d.ByName[strings.TrimSuffix(name, asl.ReaderSuffix)]); s != nil && s.Type.Retries() || len(warnings) == wording.Listed {
			continue
		}
		w := diag.New(diag.Suspect, diag.Mock, "the mock "+wording.Quote(name)+" names no Task, Parallel or Map state")
		if nearest, ok := wording.Nearest(name, slices.Values(slices.Sorted(maps.Keys(d.ByName)))); ok && nearest != name {
			w.Hints = []string{"did you mean " + wording.Quote(nearest) + "?"}
		}
		warnings = append(warnings, w)
	}
	return warnings
}
