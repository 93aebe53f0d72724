package trail_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/trail"
	"github.com/sfnx/sfnx/workflow/load"
)

func TestResetForgetsThatDataWasLetGo(t *testing.T) {
	machine, err := load.Options{}.Open("", `
StartAt: Each
States:
  Each:
    Type: Map
    ItemProcessor: {StartAt: Work, States: {Work: {Type: Task, Resource: "${Work}", ResultSelector: {}, End: true}}}
    ResultSelector: {}
    Next: Use
  Use: {Type: Pass, InputPath: $.id, End: true}
`, nil)
	require.NoError(t, err)
	large := value.String(strings.Repeat("x", 200<<10))
	kept := trail.New(machine.Machine, new(trail.Fields))
	hintsAfter := func(items int) []string {
		kept.Reset()
		_, err := machine.Machine.Run(t.Context(), workflow.Env{Input: value.Array(make([]value.Value, items)...), Events: kept.Hear,
			Tasks: func(context.Context, workflow.Call) (value.Value, error) { return large, nil }})
		kept.Explain(err)
		return workflow.Errors(err)[0].Hints
	}
	const never = `no data on this route has had the key "id"`
	assert.NotContains(t, hintsAfter(40), never)
	assert.Contains(t, hintsAfter(1), never)
}
