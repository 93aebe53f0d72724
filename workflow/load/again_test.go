package load_test

import (
	"context"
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
