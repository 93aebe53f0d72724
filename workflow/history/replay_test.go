package history_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/history"
)

const lambda = `"Type": "Task", "Resource": "arn:aws:lambda:eu-west-1:000011112222:function:f"`

// machine returns a definition that starts at the state A.
func machine(states string) string { return `{"StartAt": "A", "States": {` + states + `}}` }

func passing(expr string) string {
	if strings.HasPrefix(expr, "{%") {
		return machine(`"A": {"Type": "Pass", "QueryLanguage": "JSONata", "Output": {"v": "` + expr + `"}, "End": true}`)
	}
	return machine(`"A": {"Type": "Pass", "Parameters": {"v.$": "` + expr + `"}, "ResultPath": "$.r", "OutputPath": "$.r", "End": true}`)
}

// choosing returns a definition that succeeds if a rule holds, and otherwise fails with the error No.
func choosing(rule string) string {
	language := "JSONPath"
	if strings.HasPrefix(rule, "{%") {
		language, rule = "JSONata", `"Condition": "`+rule+`"`
	}
	return machine(`"A": {"Type": "Choice", "QueryLanguage": "` + language + `", "Choices": [{` + rule + `, "Next": "Yes"}], "Default": "No"},
		"Yes": {"Type": "Succeed"}, "No": {"Type": "Fail", "Error": "No"}`)
}

// answering gives each task the outcome under its name, or else under the text of its input.
func answering(t *testing.T, outcomes string) func(string, value.Value) value.Value {
	return func(state string, input value.Value) value.Value {
		outcome, ok := parse(t, outcomes).Get(state)
		if !ok {
			outcome, _ = parse(t, outcomes).Get(input.Text())
		}
		return outcome
	}
}

// Each expression has a made-up part, and reads $.a beside it.
func TestADifferenceBesideAMadeUpValueIsFound(t *testing.T) {
	for _, expr := range []string{
		"States.Format('{}/{}', $.a, States.UUID())",
		"States.Format('{}:{}', States.ArrayGetItem(States.StringSplit($$.Execution.Name, '_'), 1), $.a)",
		"States.Array(States.MathRandom(0, 2), $.a)",
		"States.JsonToString(States.Array($$.State, $.a))",
		"{% $states.input.a & '@' & $now() %}",
		"{% {'id': $uuid(), 'a': $states.input.a} %}",
		"{% $merge([{'at': $millis()}, {'a': $states.input.a}]) %}",
		"{% ($id := $uuid(); {'hash': $hash($id, 'MD5'), 'id': $id, 'a': $states.input.a}) %}",
		"{% $map([1, 2], function($i) { {'id': $uuid(), 'a': $states.input.a} }) %}",
		"{% $states.input.a != '' ? [$random(), $states.input.a] : null %}",
		"{% $string({'at': $millis(), 'a': $states.input.a}) %}",
	} {
		events := record(t, compile(t, passing(expr)), parse(t, `{"a": "one", "b": "two"}`), 1, nil)
		assert.Empty(t, replay(t, passing(expr), events, history.Options{}).Differences, expr)
		assert.Len(t, replay(t, passing(strings.ReplaceAll(expr, ".a", ".b")), events, history.Options{}).Differences, 1, expr)
	}
}

func TestEdits(t *testing.T) {
	const (
		timed = `"A": {` + lambda + `, "TimeoutSeconds": 30, "End": true}`
		child = `"A": {"Type": "Task", "Resource": "arn:aws:states:::states:startExecution.sync", "Parameters": {"StateMachineArn": "m"}, "End": true}`
		both  = `"A": {"Type": "Parallel", "End": true, "Branches": [
			{"StartAt": "Slow", "States": {"Slow": {` + lambda + `, "End": true}}},
			{"StartAt": "Bad", "States": {"Bad": {` + lambda + `, "End": true}}}]}`
		race = `{"Slow": {"Return": 1, "Seconds": 60}, "Bad": {"Throw": {"Error": "E"}}}`
	)
	for name, c := range map[string]struct {
		definition, outcomes, mocks, context string
		edit                                 []string // pairs of old and new text
		differs                              string   // the first difference's state and part
		fails, output                        string
	}{
		"a variable flows on as recorded": {
			definition: machine(`"A": {"Type": "Pass", "Assign": {"id.$": "States.UUID()"}, "Next": "B"},
				"B": {"Type": "Pass", "Parameters": {"h.$": "States.Hash($id, 'MD5')"}, "End": true}`),
		},
		"and what is made from it is compared": {
			definition: machine(`"A": {"Type": "Pass", "Assign": {"id.$": "States.UUID()"}, "Next": "B"},
				"B": {"Type": "Pass", "Parameters": {"h.$": "States.Hash($id, 'MD5')"}, "End": true}`),
			edit: []string{"MD5", "SHA-1"}, differs: "B output",
		},
		"a new made-up part is a difference": {
			definition: passing("$.a"), edit: []string{`{"v.$"`, `{"id.$": "States.UUID()", "v.$"`}, differs: "A output",
		},
		"text that looks made up is compared": {
			definition: passing("States.Format('0b0e7a52-6c1f-4d0a-9e55-3a1f5d7c9b21')"), edit: []string{"0b0e", "1b0e"}, differs: "A output",
		},
		"a given context is compared": {
			definition: passing("$$.Execution.Name"), context: `{"Execution": {"Name": "other"}}`, differs: "A output",
		},
		"a placeholder is what was deployed": {
			definition: passing("States.Format('queue-7/{}', $.a)"), edit: []string{"queue-7", "${Queue}"}, output: `{"v": "queue-7/one"}`,
		},
		"a made-up part may fail as recorded": {
			definition: passing("{% $split($states.context.Execution.Name, '-')[1] %}"), fails: "States.QueryEvaluationError",
		},
		"a lost key inside a made-up call still fails": {
			definition: passing("States.Hash(States.Format('{}{}', $.a, States.UUID()), 'MD5')"), edit: []string{"$.a", "$.lost"},
			differs: "A error", fails: "States.Runtime",
		},
		"shuffled items are as recorded": {
			definition: machine(`"A": {"Type": "Map", "QueryLanguage": "JSONata", "Items": "{% $shuffle([1..$floor($random() * 9 + 2)]) %}", "End": true,
				"ItemSelector": {"i": "{% $states.context.Map.Item.Value %}"}, "ItemProcessor": {"StartAt": "B", "States": {"B": {"Type": "Succeed"}}}}`),
		},
		"a made-up cause is as recorded": {
			definition: machine(`"A": {"Type": "Parallel", "Catch": [{"ErrorEquals": ["E"], "Next": "C"}], "End": true, "Branches": [
				{"StartAt": "B", "States": {"B": {"Type": "Fail", "Error": "E", "CausePath": "States.UUID()"}}}]}, "C": {"Type": "Succeed"}`),
		},
		"another first state": {
			definition: machine(`"A": {"Type": "Succeed"}`), edit: []string{`"A"`, `"Z"`}, differs: "Z first state",
		},
		"a timeout repeats": {definition: machine(timed), outcomes: `{"A": {"Return": 1, "Seconds": 45}}`, fails: "States.Timeout"},
		"more time has no known outcome": {
			definition: machine(timed), outcomes: `{"A": {"Return": 1, "Seconds": 45}}`, edit: []string{": 30", ": 60"}, fails: workflow.MissingMock,
		},
		"less time is a timeout": {
			definition: machine(timed), outcomes: `{"A": {"Return": 1, "Seconds": 20}}`, edit: []string{": 30", ": 10"}, differs: "A error", fails: "States.Timeout",
		},
		"a shorter wait mends the execution's timeout": {
			definition: `{"TimeoutSeconds": 60, "StartAt": "A", "States": {"A": {"Type": "Wait", "Seconds": 90, "End": true}}}`,
			edit:       []string{": 90", ": 20"}, differs: "A error",
		},
		"a new retry takes a mock": {
			definition: machine(timed), outcomes: `{"A": {"Throw": {"Error": "E"}}}`, mocks: `{"A": {"Return": 7}}`,
			edit: []string{`"End"`, `"Retry": [{"ErrorEquals": ["E"]}], "End"`}, differs: "A error", output: "7",
		},
		"a changed call that failed takes its mock": {
			definition: machine(timed), outcomes: `{"A": {"Throw": {"Error": "E"}}}`, mocks: `{"A": {"Return": 7}}`,
			edit: []string{`"End"`, `"InputPath": "$.a", "End"`}, differs: "A task input", output: "7",
		},
		"another function keeps the outcome": {
			definition: machine(timed), outcomes: `{"A": {"Return": 1}}`, edit: []string{"function:f", "function:g"}, differs: "A resource", output: "1",
		},
		"another integration has none": {
			definition: machine(child), outcomes: `{"A": {"Return": {}}}`, edit: []string{".sync", ".sync:2"}, differs: "A resource", fails: workflow.MissingMock,
		},
		"a placeholder is no other resource": {
			definition: machine(child), outcomes: `{"A": {"Return": {}}}`, edit: []string{"arn:aws:states:::", "arn:${AWS::Partition}:states:::"},
		},
		"a task that is now a Pass state": {
			definition: machine(timed), outcomes: `{"A": {"Return": {"a": "one"}}}`, edit: []string{timed, `"A": {"Type": "Pass", "End": true}`}, differs: "A resource",
		},
		"a branch less, though the result is dropped": {
			definition: machine(`"A": {"Type": "Parallel", "ResultPath": null, "End": true, "Branches": [
				{"StartAt": "B", "States": {"B": {"Type": "Succeed"}}}, {"StartAt": "C", "States": {"C": {"Type": "Succeed"}}}]}`),
			edit: []string{`, {"StartAt": "C", "States": {"C": {"Type": "Succeed"}}}`, ""}, differs: "A count",
		},
		"an item less, though the result is dropped": {
			definition: machine(`"A": {"Type": "Map", "QueryLanguage": "JSONata", "Items": [1, 2], "Output": 0, "End": true,
				"ItemProcessor": {"StartAt": "B", "States": {"B": {"Type": "Succeed"}}}}`),
			edit: []string{"[1, 2]", "[1]"}, differs: "A count",
		},
		"a rule on the clock goes as recorded": {definition: choosing("{% $millis() % 2 = 0 or $now() > '2031' %}")},
		"a deadline may be a placeholder":      {definition: choosing("{% $now() > '2031' %}"), edit: []string{"2031", "${Deadline}"}},
		"an edit beside the clock is found": {
			definition: choosing("{% $now() > '2031' %}"), edit: []string{"'2031'", "'2031' and $states.input.paid = true"}, differs: "A next state", fails: "No",
		},
		"a later deadline mends it": {
			definition: choosing(`"Variable": "$$.State.EnteredTime", "TimestampLessThan": "2031-05-06T07:00:00Z"`),
			edit:       []string{"T07", "T08"}, differs: "A next state",
		},
		"a UUID is no number": {definition: passing("States.MathRandom(1, 9)"), edit: []string{"MathRandom(1, 9)", "UUID()"}, differs: "A output"},
		"a name is no ARN": {
			definition: passing("States.Format('{}-x', $$.Execution.Id)"), edit: []string{".Id", ".Name"}, differs: "A output",
		},
		"a UUID is no object":                   {definition: passing("$"), edit: []string{`"$"}`, `"States.UUID()"}`}, differs: "A output"},
		"nor is a name a list":                  {definition: passing("{% [1] %}"), edit: []string{"[1]", "$states.context.Execution.Name"}, differs: "A output"},
		"the record wins over a mock":           {definition: machine(timed), outcomes: `{"A": {"Return": 1}}`, mocks: `{"*": {"Return": 7}}`, output: "1"},
		"a call that was stopped needs no mock": {definition: machine(both), outcomes: race, fails: "E"},
		"until an edit lets it go on": {
			definition: machine(both), outcomes: race, differs: "Bad error", fails: workflow.MissingMock,
			edit: []string{`"Bad": {`, `"Mend": {"Type": "Succeed"}, "Bad": {"Catch": [{"ErrorEquals": ["E"], "Next": "Mend"}], `},
		},
		"a task keeps its record inside a new Parallel state": {
			definition: machine(timed), outcomes: `{"A": {"Return": 1}}`, differs: "P first state", output: "[1]",
			edit: []string{`{"StartAt"`, `{"StartAt": "P", "States": {"P": {"Type": "Parallel", "End": true, "Branches": [{"StartAt"`, "true}}}", "true}}}]}}}"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			events := record(t, compile(t, c.definition), parse(t, `{"a": "one"}`), 1, answering(t, c.outcomes))
			options := history.Options{Context: parse(t, cmp.Or(c.context, "null"))}
			if c.mocks != "" {
				var err error
				options.Mocks, err = workflow.ParseMocks(parse(t, c.mocks), "")
				require.NoError(t, err)
			}
			r := replay(t, strings.NewReplacer(c.edit...).Replace(c.definition), events, options)
			var differs, fails string
			if len(r.Differences) > 0 {
				differs = r.Differences[0].State + " " + string(r.Differences[0].Part)
			}
			if r.Failure != nil {
				fails = r.Failure.Name
			}
			assert.Equal(t, c.differs, differs)
			assert.Equal(t, c.fails, fails)
			if c.output != "" {
				assert.JSONEq(t, c.output, r.Output.String())
			}
		})
	}
}

func TestAKeyThatAnEditLosesIsTraced(t *testing.T) {
	definition := machine(`"A": {` + lambda + `, "ResultPath": null, "Next": "B"}, "B": {"Type": "Pass", "InputPath": "$.a", "End": true}`)
	events := record(t, compile(t, definition), parse(t, `{"a": 1}`), 1, answering(t, `{"A": {"Return": {}}}`))
	r := replay(t, strings.Replace(definition, `"ResultPath": null, `, "", 1), events, history.Options{})
	require.NotNil(t, r.Failure.Lost)
	assert.Equal(t, "A", r.Failure.Lost.State)
	assert.Len(t, r.Differences, 2)
}

func TestAFieldThatIsTakenUncheckedIsNamed(t *testing.T) {
	events := record(t, compile(t, passing("$.a")), parse(t, `{"a": 1}`), 1, nil)
	assert.Equal(t, "A", replay(t, passing("$$.Execution.Name.first"), events, history.Options{}).Excused)
}

func TestARuleThatTheRecordOverrulesIsNamed(t *testing.T) {
	events := record(t, compile(t, choosing("{% $random() < 1 %}")), value.Object(), 1, nil)
	assert.Empty(t, replay(t, choosing("{% $random() < 1 %}"), events, history.Options{}).Overruled)
	r := replay(t, choosing("{% $random() > 1 %}"), events, history.Options{})
	assert.Empty(t, r.Differences)
	assert.Equal(t, "A", r.Overruled)
}

func TestARuleMayReadTheClockAtAnyTimeOfItsVisit(t *testing.T) {
	for _, rule := range []string{"{% $millis() % 1000 = 40 %}", "{% $millis() - $toMillis($states.context.State.EnteredTime) = 10 %}"} {
		events := record(t, compile(t, choosing("{% true %}")), value.Object(), 1, nil)
		for i, e := range events {
			millis := 40
			if i < 2 { // the start, and the entry to the Choice state
				millis = 30
			}
			e["timestamp"] = recordedStart().Add(time.Duration(millis) * time.Millisecond).Format(time.RFC3339Nano)
		}
		assert.Empty(t, replay(t, choosing(rule), events, history.Options{}).Differences, rule)
	}
}

func TestAFullHistoryEndsAtTheQuota(t *testing.T) {
	definition := machine(`"A": {"Type": "Map", "End": true, "ItemProcessor": {"StartAt": "B", "States": {"B": {` + lambda + `, "End": true}}}}`)
	events := record(t, compile(t, definition), parse(t, "["+strings.Repeat("0,", 4000)+"0]"), 1, answering(t, `{"B": {"Return": 1}}`))
	r := replay(t, definition, events, history.Options{})
	assert.Empty(t, r.Differences)
	assert.ErrorContains(t, r.Err(), "maximum number of history events")
}

func TestAScriptTellsItemsApart(t *testing.T) {
	definition := machine(`"A": {"Type": "Map", "ItemSelector": {"same": 1, "sku.$": "$$.Map.Item.Value"}, "End": true,
		"ItemProcessor": {"StartAt": "B", "States": {"B": {` + lambda + `, "End": true}}}}`)
	events := record(t, compile(t, definition), parse(t, `["pen", "ink"]`), 1, func(_ string, input value.Value) value.Value {
		sku, _ := input.Get("sku")
		return value.Object().With("Return", sku)
	})
	script, err := replay(t, definition, events, history.Options{}).Script(t.Context())
	require.NoError(t, err)
	assert.JSONEq(t, `{"B": [{"When": {"sku": "pen"}, "Return": "pen"}, {"When": {"sku": "ink"}, "Return": "ink"}]}`, script.Mocks.String())
}

func TestAScriptKeepsNoToken(t *testing.T) {
	const issued = "AQB8AAAAKgAAAAMAAAAAAAAAAfr0m+an0ther/execution=="
	definition := machine(`"A": {"Type": "Task", "Resource": "arn:aws:states:::sqs:sendMessage.waitForTaskToken", "End": true,
		"Parameters": {"QueueUrl": "q", "MessageBody.$": "States.Base64Encode($$.Task.Token)"}}`)
	var encoded string
	input := parse(t, `{"body": "{\"task_token\": \"from/the/parent\"}", "copy": "see from%2Fthe%2Fparent", "other": "`+issued+`"}`)
	events := record(t, compile(t, definition), input, 1, func(_ string, input value.Value) value.Value {
		body, _ := input.Get("MessageBody")
		encoded = body.Text()
		return value.Object().With("Return", value.String("got "+encoded))
	})
	script, err := replay(t, definition, events, history.Options{}).Script(t.Context())
	require.NoError(t, err)
	assert.True(t, script.HadTokens)
	for _, secret := range []string{encoded, "parent", "an0ther"} {
		assert.NotContains(t, script.Input.String()+script.Mocks.String(), secret)
	}
}
