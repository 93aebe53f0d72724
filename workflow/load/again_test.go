package load_test

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

const coinToss = `
StartAt: Toss
States:
  Toss: {Type: Pass, Parameters: {n.$: "States.MathRandom(0, 2)"}, ResultPath: $.coin, Next: Pick}
  Pick: {Type: Choice, Choices: [{Variable: $.coin.n, NumericEquals: 0, Next: Heads}], Default: Tails}
  Heads: {Type: Task, Resource: "${Work}", Next: Use}
  Tails: {Type: Task, Resource: "${Work}", Next: Use}
  Use: {Type: Pass, InputPath: $.id, End: true}
`

func TestALossIsFoundOnTheRouteTakenWithoutASecondCall(t *testing.T) {
	var options load.Options
	definition, err := options.Definition("m.yaml", coinToss)
	require.NoError(t, err)
	machine, err := options.Compile(definition)
	require.NoError(t, err)
	for range 40 {
		var called []string
		_, err := machine.Run(t.Context(), workflow.Env{Input: value.Object().With("id", value.Int(7)),
			Tasks: func(_ context.Context, call workflow.Call) (value.Value, error) {
				called = append(called, call.State)
				return value.Object(), nil
			}})
		lost := workflow.Errors(err)[0].Lost
		assert.Equal(t, []string{lost.State}, called)
		assert.Equal(t, "ResultPath", lost.Field)
	}
}

func TestALossIsFoundPastIterationsThatAreNotKept(t *testing.T) {
	const each = `
StartAt: Each
States:
  Each:
    Type: Map
    ItemsPath: $.items
    ItemProcessor: {StartAt: Work, States: {Work: {Type: Task, Resource: "${Work}", ResultSelector: {}, End: true}}}
    Next: Use
  Use: {Type: Pass, InputPath: "$.${Key}", End: true}
`
	large := value.String(strings.Repeat("x", 200<<10))
	env := workflow.Env{
		Input: value.Object().With("id", value.Int(7)).With("items", value.Array(make([]value.Value, 40)...)),
		Tasks: func(_ context.Context, call workflow.Call) (value.Value, error) {
			return value.Object().With("key"+strconv.Itoa(call.Number), large), nil
		},
	}
	failureOf := func(key string) *workflow.Error {
		machine, err := load.Options{}.Open("m.yaml", each, map[string]string{"Key": key})
		require.NoError(t, err)
		_, err = machine.Run(t.Context(), env)
		return workflow.Errors(err)[0]
	}
	assert.Equal(t, "Each", failureOf("id").Lost.State)
	assert.NotContains(t, strings.Join(failureOf("key39").Hints, " "), "no data on this route")
}
