package workflow_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

func TestOnlyTheListedUnknownsWithholdAnAnswer(t *testing.T) {
	const pick = `{"Type": "Choice", "Default": "No", "Choices": [{"Variable": "$", "StringEquals": "q-${A.b}", "Next": "Yes"}]}`
	env := workflow.Env{Input: value.String("q-1")}
	_, err := compile(t, pick, &workflow.Config{Unknowns: []string{"${Other}", "${A.b}"}}).Step(t.Context(), "State", env)
	require.ErrorIs(t, err, value.Placeholder("${A.b}"))
	failure := workflow.Errors(err)[0]
	assert.Equal(t, workflow.MissingValue, failure.Name)
	assert.Equal(t, "Choices/0/StringEquals", failure.Field())
	assert.True(t, failure.NoAnswer())

	for _, unknowns := range [][]string{nil, {"${A..}"}} { // an unknown is text, and no pattern
		step, err := compile(t, pick, &workflow.Config{Unknowns: unknowns}).Step(t.Context(), "State", env)
		require.NoError(t, err)
		assert.Equal(t, "No", step.Next)
	}
}

func TestAnUnknownIsPassedAlongAsAValueAndAsAKey(t *testing.T) {
	m := compile(t, `{"Type": "Pass", "Result": {"a": ["${A}"], "${K}": 1}, "End": true}`, &workflow.Config{Unknowns: []string{"${A}", "${K}"}})
	e, err := m.Run(t.Context(), workflow.Env{})
	require.NoError(t, err)
	assert.JSONEq(t, `{"a": ["${A}"], "${K}": 1}`, e.Output.String())
	a, _ := e.Output.Get("a")
	assert.Equal(t, value.Placeholder("${A}"), a.RequireAll())
	assert.Equal(t, value.Placeholder("${K}"), e.Output.UnknownKey("${K}"))
}

func TestNoCatcherTakesAMissingValue(t *testing.T) {
	m := compile(t, `{"Type": "Parallel", "End": true, "Catch": [{"ErrorEquals": ["States.ALL"], "Next": "Caught"}],
		"Branches": [{"StartAt": "Nap", "States": {"Nap": {"Type": "Wait", "Seconds": "${N}", "End": true}}}]}`,
		&workflow.Config{Unknowns: []string{"${N}"}})
	step, err := m.Step(t.Context(), "State", workflow.Env{})
	require.ErrorIs(t, err, value.Placeholder("${N}"))
	assert.Nil(t, step.Caught)
}

func TestAnUnknownConcurrencyMattersOnlyIfIterationsOverlap(t *testing.T) {
	m := compile(t, `{"Type": "Map", "MaxConcurrency": "${N}", "End": true,
		"ItemProcessor": {"StartAt": "Nap", "States": {"Nap": {"Type": "Wait", "SecondsPath": "$", "End": true}}}}`,
		&workflow.Config{Unknowns: []string{"${N}"}})
	for input, want := range map[string]error{"[5]": nil, "[0, 0]": nil, "[5, 5]": value.Placeholder("${N}")} {
		_, err := m.Run(t.Context(), workflow.Env{Input: parse(t, input)})
		assert.ErrorIs(t, err, want, input)
	}
}
