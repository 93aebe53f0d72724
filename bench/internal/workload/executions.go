package workload

import (
	"fmt"
	"strconv"
	"strings"
)

// Poller is a machine that calls a function until that says to stop.
const Poller = `{"StartAt": "Poll", "States": {
  "Poll": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:poll", "Next": "Again"},
  "Again": {"Type": "Choice", "Choices": [{"Variable": "$.left", "NumericGreaterThan": 0, "Next": "Poll"}], "Default": "Done"},
  "Done": {"Type": "Succeed"}}}`

// PollerHistory returns a history of [Poller] with almost 25,000 events, and about 50 MB.
func PollerHistory() []byte {
	const rounds = (25_000 - 4) / 7
	var events []string
	add := func(kind, details, fields string) {
		id := len(events) + 1
		events = append(events, fmt.Sprintf(`{"timestamp": "2026-01-01T00:00:00.000000+00:00", "type": %q, "id": %d, "previousEventId": %d, "%sEventDetails": {%s}}`,
			kind, id, id-1, details, fields))
	}
	orders := strings.Repeat(string(Order().JSON())+",", 2)
	data := func(left int) string { return strconv.Quote(fmt.Sprintf(`{"orders":[%s0],"left":%d}`, orders, left)) }
	now := data(rounds)
	enter := func(kind, name string) { add(kind+"StateEntered", "stateEntered", `"name": "`+name+`", "input": `+now) }
	exit := func(kind, name string) { add(kind+"StateExited", "stateExited", `"name": "`+name+`", "output": `+now) }
	add("ExecutionStarted", "executionStarted", `"input": `+now)
	for left := rounds - 1; left >= 0; left-- {
		enter("Task", "Poll")
		add("LambdaFunctionScheduled", "lambdaFunctionScheduled", `"resource": "arn:aws:lambda:us-east-1:123456789012:function:poll", "input": `+now)
		add("LambdaFunctionStarted", "lambdaFunctionStarted", "")
		now = data(left)
		add("LambdaFunctionSucceeded", "lambdaFunctionSucceeded", `"output": `+now)
		exit("Task", "Poll")
		enter("Choice", "Again")
		exit("Choice", "Again")
	}
	enter("Succeed", "Done")
	exit("Succeed", "Done")
	add("ExecutionSucceeded", "executionSucceeded", `"output": `+now)
	return []byte(`{"events": [` + strings.Join(events, ",\n") + `]}`)
}

// Forks returns a machine of 3n+1 states and 3^n routes: n tasks, each with a catcher and then a Choice state.
func Forks(n int) []byte {
	var states []string
	for i := range n {
		states = append(states, fmt.Sprintf(forkFormat, i, i+1))
	}
	return fmt.Appendf(nil, `{"StartAt": "Call0", "States": {%s, "Call%d": {"Type": "Succeed"}}}`, strings.Join(states, ",\n"), n)
}

const forkFormat = `"Call%[1]d": {"Type": "Task", "Resource": "arn:aws:states:::lambda:invoke",
  "Parameters": {"FunctionName": "f", "Payload": {"id.$": "$.id"}}, "ResultPath": "$.result%[1]d",
  "Catch": [{"ErrorEquals": ["States.ALL"], "ResultPath": "$.error", "Next": "Call%[2]d"}], "Next": "Test%[1]d"},
"Test%[1]d": {"Type": "Choice", "Choices": [{"Variable": "$.result%[1]d.Payload.n", "NumericGreaterThan": 3, "Next": "Note%[1]d"}], "Default": "Call%[2]d"},
"Note%[1]d": {"Type": "Pass", "Parameters": {"text.$": "$.result%[1]d.Payload.text"}, "ResultPath": "$.note", "Next": "Call%[2]d"}`
