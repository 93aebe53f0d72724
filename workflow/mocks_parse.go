package workflow

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// This file reads mocks in the short form. mockconfig.go reads the long one.

// ParseMocks reads Step Functions Local's MockConfigFile, or the short form: an
// object from state names to an outcome or a list of them, one for each call,
// the last repeating. An outcome is {"Return": VALUE}, {"Payload": VALUE} or
// {"Throw": {"Error": NAME, "Cause": TEXT}}. One that also has "When": PART answers
// every call whose input holds PART, and has no place in the sequence. The name "*"
// stands for each Task that has no mock of its own. With "Seconds": N, an outcome
// takes that long.
//
// TestCase picks from a MockConfigFile, as CASE or MACHINE#CASE. It may be empty
// if the file has only one.
func ParseMocks(mocks value.Value, testCase string) (*Mocks, error) {
	if mocks.Kind() != value.KindObject {
		return nil, fmt.Errorf("the mocks must be an object, but are %s", mocks.Describe())
	}
	if IsMockConfigFile(mocks) {
		machines, _ := mocks.Get("StateMachines")
		responses, _ := mocks.Get("MockedResponses")
		return parseConfigFile(machines, responses, testCase)
	}
	if testCase != "" {
		return nil, fmt.Errorf("test case %s: the mocks are not a MockConfigFile, so they have no cases", wording.Quote(testCase))
	}
	m := &Mocks{map[string]*mock{}}
	for state, list := range mocks.Members() {
		var err error
		if m.states[state], err = parseMock(list); err != nil {
			return nil, under(fmt.Errorf("mock %s: %w", wording.Quote(state), err), state)
		}
	}
	return m, nil
}

// A MockError is a mistake in one of the mocks.
type MockError struct {
	Pointer string // a JSON Pointer into the mocks; it may go on past the mistake
	error
}

// under returns an error as that of the part of the mocks to which some keys lead.
func under(err error, keys ...string) error {
	e := &MockError{error: err}
	for _, key := range keys {
		e.Pointer = asl.Join(e.Pointer, key)
	}
	if inner, ok := errors.AsType[*MockError](err); ok {
		e.Pointer += inner.Pointer
	}
	return e
}

// parseMock reads one outcome, or a list of them whose last repeats.
func parseMock(list value.Value) (*mock, error) {
	if list.Kind() != value.KindArray {
		list = value.Array(list)
	} else if list.Len() == 0 {
		return nil, errors.New("the list of outcomes is empty")
	}
	m := new(mock)
	for i, entry := range list.Elements() {
		switch o, err := parseOutcome(entry); {
		case err != nil:
			return nil, under(err, strconv.Itoa(i))
		case o.when != nil:
			m.conditional = append(m.conditional, o)
		default:
			o.first, o.last = len(m.sequence), len(m.sequence)
			m.sequence = append(m.sequence, o)
		}
	}
	if n := len(m.sequence); n > 0 {
		m.sequence[n-1].last = math.MaxInt
	}
	return m, nil
}

// isOutcome reports whether a value is written as a mock of the short form is.
func isOutcome(v value.Value) bool {
	_, err := parseOutcome(v)
	return err == nil || v.Kind() == value.KindArray
}

func parseOutcome(v value.Value) (o outcome, err error) {
	o.written = v
	fields := v.Len()
	if part, ok := v.Get("When"); ok {
		o.when = &part
		fields--
	}
	if seconds, ok := v.Get("Seconds"); ok {
		o.seconds = new(seconds.Float64())
		fields--
		if seconds.Kind() != value.KindNumber || *o.seconds < 0 {
			return o, fmt.Errorf("the Seconds of an outcome must be a number from 0 up, but is %s", display.Cut(seconds.String(), 60))
		}
	}
	result, returns := v.Get("Return")
	payload, isPayload := v.Get("Payload")
	thrown, _ := v.Get("Throw")
	switch {
	case fields == 1 && returns:
		o.result = result
	case fields == 1 && isPayload:
		o.result, o.isPayload = payload, true
	case fields == 1 && thrown.Kind() == value.KindObject:
		o.thrown, err = parseThrow(thrown)
	default:
		err = fmt.Errorf(`wanted {"Return": VALUE}, {"Payload": VALUE} or {"Throw": {"Error": NAME, "Cause": TEXT}}, but found %s`, display.Cut(v.String(), 60))
	}
	return o, err
}

func parseThrow(thrown value.Value) (*Error, error) {
	e := new(Error)
	for key, text := range thrown.Members() {
		switch {
		case key != "Error" && key != "Cause":
			return nil, fmt.Errorf("a Throw has the fields Error and Cause, and no %s", wording.Quote(key))
		case text.Kind() == value.KindNull:
		case text.Kind() != value.KindString:
			return nil, fmt.Errorf("the %s of a Throw must be a string, but is %s", key, text.Describe())
		case key == "Error":
			e.Name = text.Text()
		default:
			e.Cause, e.cause = text.Text(), text
		}
	}
	return e, nil
}
