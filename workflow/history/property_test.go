package history_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/history"
)

// A generator makes random machines, whose data is always an object with "items" and "n".
type generator struct {
	*rand.Rand
	names     int
	chance    bool              // routes may rest on it
	templates map[string]object // by the name of their state: those that show in its task input or output
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) scope(depth int) object {
	names, states := make([]string, 1+g.IntN(4)), object{}
	for i := range names {
		g.names++
		names[i] = fmt.Sprint("S", g.names)
	}
	for i, name := range names {
		state := g.state(name, depth, names[i+1:])
		if states[name] = state; state["Type"] == "Choice" || state["Type"] == "Fail" {
			continue
		} else if i == len(names)-1 {
			state["End"] = true
		} else {
			state["Next"] = names[i+1]
		}
	}
	return object{"StartAt": names[0], "States": states}
}

func (g *generator) template() object {
	return object{"n.$": "$.n", "made.$": pick(g, "$.n", "States.UUID()", "States.MathRandom(0, 2)", "$$.State.EnteredTime", "$$.Execution",
		"States.Format('{}-{}', $.n, States.UUID())", "States.Hash($$.Execution.Id, 'MD5')", "States.JsonToString($$.State)",
		"States.ArrayGetItem(States.StringSplit($$.Execution.Name, '_'), 1)", "States.Hash(States.JsonToString($), 'MD5')")}
}

func (g *generator) formula() object {
	return object{"items": "{% $states.input.items %}", "n": "{% $states.input.n + 1 %}", "made": "{% " + pick(g, "$uuid()", "$now()", "[$millis(), 1]",
		"$shuffle([1..5])", "$merge([{'a': $states.input.n}, {'b': $random()}])", "($id := $uuid(); {'id': $id, 'upper': $uppercase($id)})",
		"$states.input.items.{'id': 'x' & $uuid()}", "$split($states.context.Execution.Name, '_')[1]", "$string({'at': $millis()})") + " %}"}
}

func (g *generator) state(name string, depth int, later []string) (s object) {
	switch kind := g.IntN(12); {
	case kind < 2 && depth > 0:
		s = object{"Type": "Parallel", "Branches": []object{g.scope(depth - 1), g.scope(depth - 1)}, "ResultPath": "$.both",
			"Parameters": object{"items.$": "$.items", "n.$": "$.n", "id.$": "States.UUID()"}}
	case kind < 4 && depth > 0:
		selector := g.template()
		selector["items.$"], selector["item.$"] = "$.items", "$$.Map.Item.Value"
		s = object{"Type": "Map", "ItemsPath": "$.items", "ItemSelector": selector, "MaxConcurrency": g.IntN(3), "ItemProcessor": g.scope(depth - 1),
			"ResultSelector": object{"first.$": "$[0].n"}, "ResultPath": "$.each"}
	case kind == 4:
		g.templates[name] = g.template()
		return object{"Type": "Pass", "Parameters": g.templates[name], "ResultPath": "$.passed"}
	case kind == 5:
		g.templates[name] = g.formula()
		return object{"Type": "Pass", "QueryLanguage": "JSONata", "Output": g.templates[name], "Assign": object{"v" + name: "{% $uuid() %}"}}
	case kind == 6 && g.chance:
		return object{"Type": "Wait", "QueryLanguage": "JSONata", "Seconds": pick[any](g, 1, 5, "{% $floor($random() * 9) %}")}
	case kind == 7 && len(later) > 0 && g.chance:
		return object{"Type": "Choice", "QueryLanguage": "JSONata", "Default": later[0], "Choices": []object{{"Condition": "{% $random() < 0.5 %}", "Next": pick(g, later...)}}}
	case kind == 8 && len(later) == 0 && g.IntN(2) == 0:
		return pick(g, object{"Type": "Fail", "Error": "Own"}, object{"Type": "Pass", "InputPath": "$.absent"})
	default:
		g.templates[name] = g.template()
		s = object{"Type": "Task", "Resource": "arn:aws:states:::sqs:sendMessage.waitForTaskToken", "TimeoutSeconds": 20, "ResultPath": "$.task",
			"Parameters": object{"QueueUrl": "q", "MessageBody": g.templates[name]}}
		g.templates[name]["link.$"] = "States.Format('https://example.com/?t={}', $$.Task.Token)"
	}
	if g.IntN(2) == 0 {
		s["Retry"] = []object{{"ErrorEquals": []string{"States.ALL"}, "MaxAttempts": 1 + g.IntN(2), "JitterStrategy": pick(g, "FULL", "NONE")}}
	}
	if len(later) > 0 && g.IntN(2) == 0 {
		s["Catch"] = []object{{"ErrorEquals": []string{"States.ALL"}, "ResultPath": "$.error", "Next": pick(g, later...)}}
	}
	return s
}

// answer gives a task a random outcome. A result echoes the input, with its token.
func (g *generator) answer(_ string, input value.Value) value.Value {
	switch g.IntN(12) {
	case 0:
		return value.Object().With("Throw", value.Object().With("Error", value.String(fmt.Sprint("E", g.IntN(3)))).With("Cause", value.String(input.String())))
	case 1:
		return value.Object().With("Return", value.Int(0)).With("Seconds", value.Int(int64(10+20*g.IntN(2))))
	}
	body, _ := input.Get("MessageBody")
	link, _ := body.Get("link")
	return value.Object().With("Return", value.Object().With("drawn", value.Int(g.Int64N(1000))).With("echo", link))
}

func eachExecution(t *testing.T, chance bool, test func(t *testing.T, g *generator, definition object, events []object)) {
	seeds := []uint64{810, 911} // events at the very limit of the execution's time, and after a task's
	for seed := range uint64(120) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), chance: chance, templates: map[string]object{}}
			definition := g.scope(2)
			if g.IntN(8) == 0 {
				definition["TimeoutSeconds"] = 3
			}
			test(t, g, definition, record(t, compile(t, text(t, definition)), parse(t, `{"items": ["a", "b", "c"], "n": 1}`), seed, g.answer))
		})
	}
}

func entries(events []object) (states []string) {
	for _, e := range events {
		if strings.HasSuffix(e["type"].(string), "StateEntered") {
			states = append(states, e["someEventDetails"].(object)["name"].(string))
		}
	}
	return states
}

func TestAnExecutionReplaysWithoutADifference(t *testing.T) {
	eachExecution(t, true, func(t *testing.T, _ *generator, definition object, events []object) {
		r := replay(t, text(t, definition), events, history.Options{})
		require.Empty(t, r.Differences, text(t, definition))
		require.True(t, r.EndsAsRecorded(), r.Err())
		assert.Equal(t, entries(events), r.Entered, "every state is entered, in the recorded order")
		if output, ok := events[len(events)-1]["someEventDetails"].(object)["output"]; ok {
			assert.JSONEq(t, output.(string), r.Output.String())
		}
	})
}

func TestACutOffHistoryReplaysAsFarAsItGoes(t *testing.T) {
	eachExecution(t, true, func(t *testing.T, g *generator, definition object, events []object) {
		events = events[:1+g.IntN(len(events)-1)]
		r := replay(t, text(t, definition), events, history.Options{})
		require.Empty(t, r.Differences, text(t, definition))
		assert.Equal(t, history.Running, r.History.End.Status)
		assert.Equal(t, len(entries(events)), r.Matched)
		if r.Failure != nil {
			assert.NotEqual(t, workflow.MissingMock, r.Failure.Name)
		}
	})
}

func TestAnEditDiffersFirstInItsState(t *testing.T) {
	eachExecution(t, true, func(t *testing.T, g *generator, definition object, events []object) {
		var recorded []string // the states whose templates show in the history
		for _, e := range events {
			if name, _ := e["someEventDetails"].(object)["name"].(string); g.templates[name] != nil && strings.HasSuffix(e["type"].(string), "Exited") {
				recorded = append(recorded, name)
			}
		}
		if recorded == nil {
			return
		}
		edited := pick(g, recorded...)
		if template := g.templates[edited]; template["n"] != nil {
			template["n"] = "{% $states.input.n + 2 %}"
		} else {
			template["n.$"] = "States.MathAdd($.n, 1)"
		}
		r := replay(t, text(t, definition), events, history.Options{})
		require.NotEmpty(t, r.Differences)
		assert.Equal(t, edited, r.Differences[0].State)
	})
}

func TestAScriptEndsAsTheExecutionDid(t *testing.T) {
	eachExecution(t, false, func(t *testing.T, _ *generator, definition object, events []object) {
		r := replay(t, text(t, definition), events, history.Options{Context: execution.Set(value.Value{}, value.String(recordedARN), "Execution", "Id")})
		script, err := r.Script(t.Context())
		require.NoError(t, err, text(t, definition))
		assert.NotContains(t, script.Mocks.String(), tokenStart)
		mocks, err := workflow.ParseMocks(script.Mocks, "")
		require.NoError(t, err)
		run, err := compile(t, text(t, definition)).Run(t.Context(), workflow.Env{Input: script.Input, Context: script.Context, Mocks: mocks, Rand: execution.Seeded(script.Seed)})
		if r.Failure != nil {
			require.Error(t, err)
			assert.Equal(t, r.Failure.Name, workflow.Errors(err)[0].Name)
			return
		}
		require.NoError(t, err)
		assert.Equal(t, drawn(r.Output), drawn(run.Output), "each task has its own result")
	})
}

// drawn returns the numbers that tasks have put in a value, in order.
func drawn(v value.Value) (numbers []string) {
	if n, ok := v.Get("drawn"); ok {
		return []string{n.Text()}
	}
	for i := range v.Len() {
		numbers = slices.Concat(numbers, drawn(v.Index(i)))
	}
	return numbers
}
