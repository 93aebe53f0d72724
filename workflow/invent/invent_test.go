package invent_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
	"github.com/sfnx/sfnx/workflow/load"
)

func ExampleComplete() {
	machine, err := load.Options{}.Open("", `
StartAt: Weigh
States:
  Weigh:
    Type: Task
    Resource: arn:aws:states:::lambda:invoke
    Parameters: {FunctionName: weigh, Payload: {id.$: $.parcelId}}
    ResultSelector: {total.$: "States.MathAdd($.Payload.kg, 1)"}
    End: true
`, nil)
	if err != nil {
		log.Fatal(err)
	}
	data := invent.Complete(context.Background(), machine.Machine, invent.Given{})
	fmt.Println(data.Input, data.Mocks)
	// Output: {"parcelId":"parcelId-1"} {"Weigh":{"Payload":{"kg":1}}}
}

// chain returns a machine of tasks, each with a catcher and then a Choice state that tests its
// result or the input in some way. Every rule and catcher can be reached.
func chain(random *rand.Rand, links int) string {
	tests := []string{
		`Variable: $.r%[1]d.n, NumericGreaterThan: 10`,
		`Variable: $.r%[1]d.state, StringEquals: DONE`,
		`Not: {Variable: $.flags.f%[1]d, BooleanEquals: true}`,
		`Variable: $.r%[1]d.next, IsPresent: true`,
		`And: [{Variable: $.r%[1]d.a, StringMatches: "x-*"}, {Variable: $.r%[1]d.b, NumericLessThanPath: $.limit%[1]d}]`,
		`Variable: "$.r%[1]d.list[1].at", TimestampLessThan: "2030-01-01T00:00:00Z"`,
	}
	var b strings.Builder
	b.WriteString("StartAt: T0\nStates:\n")
	for i := range links {
		other := fmt.Sprintf("T%d", i+1)
		if random.IntN(3) == 0 {
			other = "Failed"
		}
		fmt.Fprintf(&b, `  T%[1]d: {Type: Task, Resource: "${Work}", ResultPath: $.r%[1]d, Next: C%[1]d, Catch: [{ErrorEquals: [Busy], ResultPath: null, Next: T%[1]d}]}
  C%[1]d: {Type: Choice, Choices: [{`+tests[random.IntN(len(tests))]+`, Next: T%[2]d}], Default: %[3]s}
`, i, i+1, other)
	}
	fmt.Fprintf(&b, "  T%d: {Type: Choice, Choices: [{Variable: $.ok, BooleanEquals: true, Next: Done}], Default: Failed}\n", links)
	return b.String() + "  Done: {Type: Succeed}\n  Failed: {Type: Fail}\n"
}

func TestCasesReachEveryPartAndRepeat(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := chain(random, 1+random.IntN(12))
		machine, err := load.Options{}.Open("", text, nil)
		require.NoError(t, err)
		suite := invent.Explore(t.Context(), machine.Machine, invent.Given{})
		coverage := workflow.NewCoverage(machine.Machine)
		for i, c := range suite.Cases {
			env := suite.Env(invent.Given{})
			if c.Input != nil {
				env.Input = *c.Input
			}
			own, err := workflow.ParseMocks(c.Mocks, "")
			require.NoError(t, err)
			env.Mocks, env.Events = own.Over(env.Mocks), coverage.Hear
			_, err = machine.Run(t.Context(), env)
			assert.True(t, err == nil || i > 0 && workflow.Errors(err)[0].State == "Failed", "%s: %v\n%s", c.Name, err, text)
		}
		assert.Empty(t, coverage.Missed(), text)
		assert.Equal(t, fmt.Sprint(written(suite)), fmt.Sprint(written(invent.Explore(t.Context(), machine.Machine, invent.Given{}))))
	}
}

func written(s invent.Suite) []any {
	all := []any{s.Input, s.Mocks}
	for _, c := range s.Cases {
		all = append(all, c.Name, c.Input, c.Mocks)
	}
	return all
}

func TestTracingBackCountsAsWork(t *testing.T) {
	const states = 60 // so few that running them spends little
	var b strings.Builder
	b.WriteString("QueryLanguage: JSONata\nStartAt: S0\nStates:\n")
	for i := range states {
		fmt.Fprintf(&b, "  S%[1]d: {Type: Pass, Assign: {v: \"{%% $states.input.c%[1]d ? $v : $states.input.d%[1]d %%}\"}, Next: C%[1]d}\n", i)
		fmt.Fprintf(&b, "  C%d: {Type: Choice, Choices: [{Condition: \"{%% $v = 1 %%}\", Next: No}], Default: S%d}\n", i, i+1)
	}
	fmt.Fprintf(&b, "  S%d: {Type: Succeed}\n  No: {Type: Fail}\n", states)
	machine, err := load.Options{}.Open("", b.String(), nil)
	require.NoError(t, err)
	assert.True(t, invent.Complete(t.Context(), machine.Machine, invent.Given{Hasty: true}).Spent)
}

func TestACancelledSearchEnds(t *testing.T) {
	machine, err := load.Options{}.Open("", chain(rand.New(rand.NewPCG(1, 0)), 5), nil)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	suite := invent.Explore(ctx, machine.Machine, invent.Given{})
	assert.True(t, suite.Spent)
	assert.Equal(t, value.KindObject, suite.Mocks.Kind())
}
