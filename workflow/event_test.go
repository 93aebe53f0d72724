package workflow_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

func mocksOf(t testing.TB, text string) *workflow.Mocks {
	t.Helper()
	mocks, err := workflow.ParseMocks(parse(t, text), "")
	require.NoError(t, err)
	return mocks
}

// heard runs a definition, and returns a line for each event of the given kinds, or of all kinds.
func heard(t *testing.T, definition string, env workflow.Env, kinds ...workflow.EventKind) (lines []string, _ error) {
	t.Helper()
	env.Events = func(e workflow.Event) {
		if len(kinds) == 0 || slices.Contains(kinds, e.Kind) {
			lines = append(lines, fmt.Sprintf("%gs %s%s %s", e.Seconds, branchPath(e.Branch), e.State, describe(e)))
		}
	}
	_, err := compile(t, definition, nil).Run(t.Context(), env)
	return lines, err
}

func branchPath(b *workflow.Branch) string {
	switch {
	case b == nil:
		return ""
	case b.Child:
		return fmt.Sprintf("%s%s[child %d]/", branchPath(b.Outer), b.State, b.Index)
	}
	return fmt.Sprintf("%s%s[%d]/", branchPath(b.Outer), b.State, b.Index)
}

// describe gives an event's kind, and the fields that belong to that kind.
func describe(e workflow.Event) string {
	errorName := func(err error) string {
		if failures := workflow.Errors(err); len(failures) > 0 {
			return failures[0].Name
		}
		return ""
	}
	attempt := "attempt succeeded"
	if a := e.Attempt; a.Err != nil {
		attempt = fmt.Sprintf("attempt threw %s: retrier %d, retried %t, wait %g", a.Err.Name, a.Retrier, a.Retried, a.Wait)
	}
	return map[workflow.EventKind]string{
		workflow.Entered:          fmt.Sprintf("entered: %s, visit %d", e.Type, e.Visit),
		workflow.Staged:           fmt.Sprintf("%s %s", e.Stage, e.Value),
		workflow.Assigned:         fmt.Sprintf("assigned %s", e.Value),
		workflow.RuleMatched:      fmt.Sprintf("rule %d", e.Index),
		workflow.Waited:           fmt.Sprintf("waits %g", e.Wait),
		workflow.TaskCalled:       "called",
		workflow.TaskSubmitted:    "submitted",
		workflow.BranchesStarted:  "branches started",
		workflow.MapRunStarted:    "map run started",
		workflow.IterationStarted: fmt.Sprintf("iteration %d started", e.Index),
		workflow.IterationEnded:   fmt.Sprintf("iteration %d ended", e.Index),
		workflow.AttemptEnded:     attempt,
		workflow.BranchesEnded:    "branches ended",
		workflow.Caught:           fmt.Sprintf("catcher %d took %s", e.Index, errorName(e.Err)),
		workflow.Exited:           fmt.Sprintf("exited to %q", e.Next),
		workflow.Failed:           "failed with " + errorName(e.Err),
	}[e.Kind]
}

func TestEventsGiveTheDataAtEachStage(t *testing.T) {
	lines, err := heard(t, `{"Type": "Task", "Resource": "arn:aws:states:::ecs:runTask.sync", "InputPath": "$.a",
		"Parameters": {"b.$": "$"}, "ResultSelector": {"c.$": "$"}, "ResultPath": "$.d", "OutputPath": "$.d", "End": true}`,
		workflow.Env{Input: parse(t, `{"a": 1}`), Mocks: mocksOf(t, `{"State": {"Return": 2}}`)})
	require.NoError(t, err)
	assert.Equal(t, []string{
		`0s State entered: Task, visit 0`,
		`0s State input {"a":1}`,
		`0s State afterInputPath 1`,
		`0s State afterParameters {"b":1}`,
		`0s State called`,
		`0s State submitted`,
		`0s State result 2`,
		`0s State afterResultSelector {"c":2}`,
		`0s State afterResultPath {"a":1,"d":{"c":2}}`,
		`0s State output {"c":2}`,
		`0s State attempt succeeded`,
		`0s State exited to ""`,
	}, lines)
}

func TestEventsNameTheRuleRetrierAndCatcherTaken(t *testing.T) {
	lines, err := heard(t, `{"StartAt": "Pick", "States": {
		"Pick": {"Type": "Choice", "Choices": [
			{"Variable": "$", "NumericEquals": 0, "Next": "Stop"},
			{"Variable": "$", "NumericEquals": 1, "Assign": {"n.$": "$"}, "Next": "Work"}]},
		"Work": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "End": true,
			"Retry": [{"ErrorEquals": ["A"], "IntervalSeconds": 2}, {"ErrorEquals": ["B"], "IntervalSeconds": 3, "MaxAttempts": 1}],
			"Catch": [{"ErrorEquals": ["A"], "Next": "Stop"}, {"ErrorEquals": ["B"], "Next": "Again"}]},
		"Again": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "End": true},
		"Stop": {"Type": "Succeed"}}}`,
		workflow.Env{Input: value.Int(1), Mocks: mocksOf(t, `{"Again": {"Throw": {"Error": "C"}},
			"Work": [{"Throw": {"Error": "B"}}, {"Throw": {"Error": "A"}}, {"Throw": {"Error": "B"}}]}`)},
		workflow.RuleMatched, workflow.Assigned, workflow.AttemptEnded, workflow.Caught, workflow.Exited, workflow.Failed)
	require.Error(t, err)
	assert.Equal(t, []string{
		`0s Pick rule 1`,
		`0s Pick assigned {"n":1}`,
		`0s Pick exited to "Work"`,
		`0s Work attempt threw B: retrier 1, retried true, wait 3`,
		`3s Work attempt threw A: retrier 0, retried true, wait 2`,
		`5s Work attempt threw B: retrier 1, retried false, wait 0`,
		`5s Work catcher 1 took B`,
		`5s Work exited to "Again"`,
		`5s Again attempt threw C: retrier -1, retried false, wait 0`,
		`5s Again failed with C`,
	}, lines)
}

func TestEventsComeInTheOrderOfVirtualTimeWithTheirBranch(t *testing.T) {
	lines, err := heard(t, `{"StartAt": "Fork", "States": {"Fork": {"Type": "Parallel", "End": true, "Branches": [
		{"StartAt": "Short", "States": {"Short": {"Type": "Wait", "Seconds": 2, "End": true}}},
		{"StartAt": "Each", "States": {"Each": {"Type": "Map", "End": true,
			"ItemProcessor": {"StartAt": "Nap", "States": {"Nap": {"Type": "Wait", "SecondsPath": "$", "End": true}}}}}}]}}}`,
		workflow.Env{Input: parse(t, "[3, 1]")}, workflow.Entered, workflow.Waited, workflow.BranchesStarted,
		workflow.IterationStarted, workflow.IterationEnded, workflow.BranchesEnded, workflow.Exited)
	require.NoError(t, err)
	assert.Equal(t, []string{
		`0s Fork entered: Parallel, visit 0`,
		`0s Fork branches started`,
		`0s Fork[0]/Short entered: Wait, visit 1`,
		`0s Fork[0]/Short waits 2`,
		`0s Fork[1]/Each entered: Map, visit 2`,
		`0s Fork[1]/Each branches started`,
		`0s Fork[1]/Each iteration 0 started`,
		`0s Fork[1]/Each[0]/Nap entered: Wait, visit 3`,
		`0s Fork[1]/Each[0]/Nap waits 3`,
		`0s Fork[1]/Each iteration 1 started`,
		`0s Fork[1]/Each[1]/Nap entered: Wait, visit 4`,
		`0s Fork[1]/Each[1]/Nap waits 1`,
		`1s Fork[1]/Each[1]/Nap exited to ""`,
		`1s Fork[1]/Each iteration 1 ended`,
		`2s Fork[0]/Short exited to ""`,
		`3s Fork[1]/Each[0]/Nap exited to ""`,
		`3s Fork[1]/Each iteration 0 ended`,
		`3s Fork[1]/Each branches ended`,
		`3s Fork[1]/Each exited to ""`,
		`3s Fork branches ended`,
		`3s Fork exited to ""`,
	}, lines)
}

func TestABranchInsideAChildExecutionIsAChild(t *testing.T) {
	lines, err := heard(t, `{"Type": "Map", "End": true, "ItemProcessor": {
		"ProcessorConfig": {"Mode": "DISTRIBUTED", "ExecutionType": "STANDARD"}, "StartAt": "Fork", "States": {
			"Fork": {"Type": "Parallel", "End": true, "Branches": [{"StartAt": "Keep", "States": {"Keep": {"Type": "Succeed"}}}]}}}}`,
		workflow.Env{Input: parse(t, "[1]")}, workflow.Entered, workflow.MapRunStarted, workflow.IterationStarted)
	require.NoError(t, err)
	assert.Equal(t, []string{
		`0s State entered: Map, visit 0`,
		`0s State map run started`,
		`0s State[child 0]/Fork entered: Parallel, visit 1`,
		`0s State[child 0]/Fork[child 0]/Keep entered: Succeed, visit 2`,
	}, lines)
}

func TestOfThoseThatWakeTogetherTheFirstToSleepGoesFirst(t *testing.T) {
	m := compile(t, `{"Type": "Map", "End": true, "ItemProcessor": {"StartAt": "Nap", "States": {
		"Nap": {"Type": "Wait", "SecondsPath": "$[0]", "Next": "Doze"},
		"Doze": {"Type": "Wait", "SecondsPath": "$[1]", "Next": "Work"},
		"Work": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "InputPath": "$[2]", "End": true}}}}`, nil)
	for input, want := range map[string]string{
		`[[1, 1, "a"], [1, 1, "b"], [1, 1, "c"]]`: "abc",
		`[[2, 1, "a"], [1, 2, "b"]]`:              "ba",
		`[[1, 0, "a"], [0, 1, "b"]]`:              "ab", // a wait of no time is no sleep
	} {
		order := ""
		_, err := m.Run(t.Context(), workflow.Env{Input: parse(t, input), Tasks: func(_ context.Context, call workflow.Call) (value.Value, error) {
			order += call.Input.Text()
			return value.Value{}, nil
		}})
		require.NoError(t, err)
		assert.Equal(t, want, order, input)
	}
}

func TestAStepKeepsTheFirstAttemptsInputAndTheLastOnesResult(t *testing.T) {
	// The first result is past the quota, which fails that attempt after it has a result.
	m := compile(t, `{"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "Parameters": {"try.$": "$$.State.RetryCount"},
		"Retry": [{"ErrorEquals": ["States.DataLimitExceeded"]}], "End": true}`, nil)
	step, err := m.Step(t.Context(), "State", workflow.Env{Input: value.Object(), Tasks: func(_ context.Context, call workflow.Call) (value.Value, error) {
		if call.Number == 0 {
			return textOf(workflow.MaxPayloadBytes + 1), nil
		}
		return value.Int(7), nil
	}})
	require.NoError(t, err)
	require.Len(t, step.Attempts, 2)
	parameters, _ := step.Stage("afterParameters")
	result, _ := step.Stage("result")
	assert.Equal(t, `{"try":0} 7`, fmt.Sprintf("%s %.20s", parameters, result))
}

func TestARouteCountsTheStatesPastItsLimit(t *testing.T) {
	route := workflow.Route{Limit: 2}
	_, err := compile(t, waitingMap, nil).Run(t.Context(), workflow.Env{Input: parse(t, "[4, 5]"), Events: route.Hear,
		Mocks: mocksOf(t, `{"Work": {"Return": 1}}`)})
	require.NoError(t, err)
	require.Len(t, route.Steps, 2)
	nap := route.Steps[1]
	assert.Equal(t, "Nap 4 Work 1", fmt.Sprintf("%s %g %s %d", nap.State, nap.Waited, nap.Next, nap.Branch.Depth()))
	assert.Empty(t, nap.Stages)
	assert.Equal(t, 3, route.Omitted)
}
