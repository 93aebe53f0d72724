package workflow_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

const charge = `{"StartAt": "Charge", "States": {"Charge": {
	"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:charge", "Parameters": {"amount.$": "$.total"}, "ResultPath": "$.paid",
	"Retry": [{"ErrorEquals": ["Busy"], "IntervalSeconds": 5}], "End": true}}}`

func ExampleMachine_Run() {
	definition, err := value.Parse([]byte(charge))
	if err != nil {
		log.Fatal(err)
	}
	machine, err := workflow.Compile(definition, nil)
	if err != nil {
		log.Fatal(err)
	}
	execution, err := machine.Run(context.Background(), workflow.Env{
		Input: value.Object().With("total", value.Int(22)),
		Tasks: func(_ context.Context, call workflow.Call) (value.Value, error) {
			if call.Number < 2 {
				return value.Value{}, &workflow.Error{Name: "Busy"}
			}
			return call.Input, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(execution.Output, "after", execution.Seconds, "seconds")
	// Output: {"total":22,"paid":{"amount":22}} after 15 seconds
}

func ExampleMachine_Step() {
	state, err := value.Parse([]byte(`{"Type": "Pass", "InputPath": "$.a", "ResultPath": "$.b", "Next": "Ship"}`))
	if err != nil {
		log.Fatal(err)
	}
	machine, err := workflow.Compile(state, nil)
	if err != nil {
		log.Fatal(err)
	}
	step, err := machine.Step(context.Background(), machine.StartAt(), workflow.Env{Input: value.Object().With("a", value.Int(1))})
	if err != nil {
		log.Fatal(err)
	}
	selected, _ := step.Stage("afterInputPath")
	fmt.Println(selected, step.Output, step.Next)
	// Output: 1 {"a":1,"b":1} Ship
}

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(text))
	require.NoError(t, err)
	return v
}

func compile(t testing.TB, definition string, cfg *workflow.Config) *workflow.Machine {
	t.Helper()
	m, err := workflow.Compile(parse(t, definition), cfg)
	require.NoError(t, err)
	return m
}

func TestCompileReportsEveryProblemWithItsPointer(t *testing.T) {
	_, err := workflow.Compile(parse(t, `{"StartAt": "a/b", "States": {
		"a/b": {"Type": "Pass", "Parameters": {"x.$": "oops", "y.$": "$nope"}, "Next": "Gone"},
		"W": {"Type": "Wait", "Seconds": -1, "End": true}}}`), nil)
	var places []string
	for _, e := range workflow.Errors(err) {
		places = append(places, e.Pointer+" "+string(e.Code))
	}
	assert.ElementsMatch(t, []string{"/States/a~1b/Parameters/x.$ syntax", "/States/a~1b/Parameters/y.$ undefined-variable",
		"/States/a~1b/Next missing-state", "/States/W/Seconds field-value"}, places)
}

// waitingMap has each item wait, and then call a task.
const waitingMap = `{"StartAt": "Each", "States": {"Each": {"Type": "Map", "End": true,
	"Catch": [{"ErrorEquals": ["States.ALL"], "Next": "Caught"}],
	"ItemProcessor": {"StartAt": "Nap", "States": {
		"Nap": {"Type": "Wait", "SecondsPath": "$", "Next": "Work"},
		"Work": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "End": true}}}},
	"Caught": {"Type": "Succeed"}}}`

func TestTasksAreCalledInTheOrderOfVirtualTime(t *testing.T) {
	var order []string
	e, err := compile(t, waitingMap, nil).Run(t.Context(), workflow.Env{Input: parse(t, "[30, 10, 20]"),
		Tasks: func(_ context.Context, call workflow.Call) (value.Value, error) {
			order = append(order, call.Input.String())
			return call.Input, nil
		}})
	require.NoError(t, err)
	assert.Equal(t, "[10 20 30] [30,10,20] 30", fmt.Sprint(order, e.Output, e.Seconds))
}

func TestAnotherErrorStopsTheRunAndLeavesNoGoroutine(t *testing.T) {
	before, errOwn := runtime.NumGoroutine(), errors.New("the test's own")
	e, err := compile(t, waitingMap, nil).Run(t.Context(), workflow.Env{Input: parse(t, "[30, 10, 20]"),
		Tasks: func(context.Context, workflow.Call) (value.Value, error) { return value.Value{}, errOwn }})
	require.ErrorIs(t, err, errOwn)
	assert.NotContains(t, e.Entered, "Caught")
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
}

const endless = `{"StartAt": "Spin", "States": {
	"Spin": {"Type": "Pass", "Result": 1, "ResultPath": "$.n", "Next": "Again"},
	"Again": {"Type": "Choice", "Choices": [{"Variable": "$.n", "NumericEquals": 1, "Next": "Spin"}], "Default": "Done"},
	"Done": {"Type": "Succeed"}}}`

func TestAnEndlessLoopIsStopped(t *testing.T) {
	m, env := compile(t, endless, &workflow.Config{Express: true, Eval: eval.Config{Limits: eval.Limits{Steps: 10_000}}}), workflow.Env{Input: value.Object()}
	_, err := m.Run(t.Context(), env)
	require.ErrorIs(t, err, value.ErrLimit)

	ctx, cancel := context.WithCancel(t.Context())
	env.Events = func(workflow.Event) { cancel() }
	_, err = m.Run(ctx, env)
	require.ErrorIs(t, err, context.Canceled)
}

func TestAStepDoesNotCopyWhatItLeavesAlone(t *testing.T) {
	m := compile(t, endless, nil)
	allocated := func(input value.Value) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		e, _ := m.Run(t.Context(), workflow.Env{Input: input})
		runtime.ReadMemStats(&after)
		require.Equal(t, workflow.MaxHistoryEvents, e.HistoryEvents)
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(parse(t, `{"big": [`+strings.Repeat(`"twenty bytes of text",`, 9000)+`0]}`)), 2*allocated(parse(t, `{"big": []}`)))
}

func TestGoroutinesShareAMachineAndMocks(t *testing.T) {
	m, input := compile(t, charge, nil), parse(t, `{"total": 1}`)
	mocks, err := workflow.ParseMocks(parse(t, `{"Charge": [{"Throw": {"Error": "Busy"}}, {"Return": true}]}`), "")
	require.NoError(t, err)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for range 50 {
				e, err := m.Run(t.Context(), workflow.Env{Input: input, Mocks: mocks})
				assert.NoError(t, err)
				assert.Equal(t, `{"total":1,"paid":true} 2`, fmt.Sprint(e.Output, e.Transitions))
			}
		})
	}
	wg.Wait()
}

func TestJitterStaysInItsRange(t *testing.T) {
	m := compile(t, `{"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "End": true,
		"Retry": [{"ErrorEquals": ["E"], "IntervalSeconds": 3, "BackoffRate": 1, "MaxAttempts": 300, "JitterStrategy": "FULL"}]}`, nil)
	step, _ := m.Step(t.Context(), "State", workflow.Env{Tasks: func(context.Context, workflow.Call) (value.Value, error) {
		return value.Value{}, &workflow.Error{Name: "E"}
	}})
	waits := map[float64]bool{}
	for _, attempt := range step.Attempts[:300] {
		waits[attempt.Wait] = true
	}
	assert.Equal(t, map[float64]bool{0: true, 1: true, 2: true, 3: true}, waits)
}

func TestLimitsHoldInsideAState(t *testing.T) {
	limits := eval.Limits{Steps: 1000, Depth: 3, Expression: 20}
	cfg, rule := &workflow.Config{Eval: eval.Config{Limits: limits}}, `{"Variable": "$..x", "IsNull": true, "Next": "A"}`
	input := parse(t, `{"a": [`+strings.Repeat(`{},`, 100)+`{}]}`)
	for _, state := range []string{
		`{"Type": "Choice", "Default": "A", "Choices": [` + strings.Repeat(rule+",", 50) + rule + `]}`,
		`{"Type": "Pass", "ResultPath": "$.b.c", "End": true}`,
	} {
		_, err := compile(t, state, cfg).Step(t.Context(), "State", workflow.Env{Input: input})
		require.ErrorIs(t, err, value.ErrLimit, state)
	}
	_, err := workflow.Compile(parse(t, `{"Type": "Succeed", "InputPath": "$.longer.than.the.limit"}`), cfg)
	require.ErrorIs(t, err, value.ErrLimit)
}

func TestATaskThatHasNoAnswerIsNotCaught(t *testing.T) {
	_, err := compile(t, waitingMap, nil).Run(t.Context(), workflow.Env{Input: parse(t, "[1]"),
		Tasks: func(ctx context.Context, _ workflow.Call) (value.Value, error) {
			child, err := compile(t, charge, nil).Run(ctx, workflow.Env{Input: parse(t, `{"total": 1}`)})
			return child.Output, err
		}})
	require.ErrorContains(t, err, workflow.MissingMock)
}

func TestProgressCarriesTheClockFromStepToStep(t *testing.T) {
	m, progress := compile(t, waitingMap, nil), new(workflow.Progress)
	env := workflow.Env{Input: value.Int(90), Progress: progress}
	_, err := m.Step(t.Context(), "Nap", env)
	require.NoError(t, err)
	contextObject, err := m.Context("Work", env)
	require.NoError(t, err)
	assert.Contains(t, contextObject.String(), `"Name":"Work","EnteredTime":"2026-01-01T00:01:30.000Z"`)

	_, err = m.Step(t.Context(), "Wrok", env)
	require.ErrorContains(t, err, `did you mean "Work"?`)
}

func TestANilErrorFromATaskIsASuccess(t *testing.T) {
	for _, typedNil := range []error{(*workflow.Error)(nil), (*eval.Error)(nil)} {
		e, err := compile(t, charge, nil).Run(t.Context(), workflow.Env{Input: parse(t, `{"total": 1}`),
			Tasks: func(context.Context, workflow.Call) (value.Value, error) { return value.Bool(true), typedNil }})
		require.NoError(t, err)
		assert.JSONEq(t, `{"total": 1, "paid": true}`, e.Output.String())
	}
}

func TestAZeroMachineHasNoStates(t *testing.T) {
	var m workflow.Machine
	assert.Empty(t, m.States())
	assert.Empty(t, m.StartAt())
	assert.False(t, m.IsExpress())
	assert.Empty(t, mocksOf(t, `{"A": {"Return": 1}}`).Strays(&m))

	e, runErr := m.Run(t.Context(), workflow.Env{})
	step, stepErr := m.Step(t.Context(), "", workflow.Env{})
	_, contextErr := m.Context("", workflow.Env{})
	assert.NotNil(t, e)
	assert.NotNil(t, step)
	for _, err := range []error{runErr, stepErr, contextErr, m.CheckState("")} {
		assert.ErrorContains(t, err, "Compile")
	}
}

func TestStraysAreTheMocksThatNoStateCanUse(t *testing.T) {
	m := compile(t, waitingMap, nil)
	mocks := mocksOf(t, `{"Each": {"Return": []}, "Work": {"Return": 1}, "Wrok": {"Return": 1}, "Nap": {"Return": 1}}`)
	strays := mocks.Strays(m)
	require.Len(t, strays, 2)
	assert.Contains(t, strays[0].Message, `"Nap"`)
	assert.Empty(t, strays[0].Hints)
	assert.Contains(t, strays[1].Message, `"Wrok"`)
	assert.Equal(t, []string{`did you mean "Work"?`}, strays[1].Hints)

	e, err := m.Run(t.Context(), workflow.Env{Input: value.Array(), Mocks: mocks})
	require.NoError(t, err)
	assert.Equal(t, strays, e.Warnings)
	assert.Empty(t, (*workflow.Mocks)(nil).Strays(m))
}

// textOf returns a string that has this many bytes as JSON.
func textOf(size int) value.Value { return value.String(strings.Repeat("x", size-len(`""`))) }

func TestAllVariablesTogetherMayHaveTenMiB(t *testing.T) {
	const quota = 10 << 20
	m := compile(t, `{"Type": "Pass", "Assign": {"b": 1}, "End": true}`, nil)
	assignBeside := func(size int) error {
		_, err := m.Step(t.Context(), "State", workflow.Env{Vars: value.Object().With("a", textOf(size))})
		return err
	}
	// Both hold whether or not AWS counts the names, which is not known.
	require.NoError(t, assignBeside(quota-len(`{"a":,"b":1}`)))
	require.ErrorContains(t, assignBeside(quota), "States.DataLimitExceeded")
}

func TestTypeOf(t *testing.T) {
	m := compile(t, `{"StartAt": "A", "States": {"A": {"Type": "Succeed"}}}`, nil)
	assert.Equal(t, workflow.Succeed, m.TypeOf("A"))
	assert.Empty(t, m.TypeOf("B"))
	assert.Empty(t, new(workflow.Machine).TypeOf("A"))
}
