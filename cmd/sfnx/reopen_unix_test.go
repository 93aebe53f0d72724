//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// TestThePrintedCommandRepeatsTheFailure has a real shell split the command, and runs that.
func TestThePrintedCommandRepeatsTheFailure(t *testing.T) {
	const task, missing = `"Type": "Task", "Resource": "${F}", "End": true`, `"Type": "Pass", "InputPath": "$.missing", "End": true`
	// after returns a machine in which a state follows one that changes the data and the variables.
	after := func(state string) string {
		return `{"StartAt": "First", "States": {"First": {"Type": "Pass", "Result": {"n": 1, "queue": "${Queue}"}, "ResultPath": "$.r",
			"Assign": {"v": {"a": "it's"}, "unread": 1}, "Next": "S"}, "S": {` + state + `}}}`
	}
	each := func(fields, mode, state string) string {
		return `"Type": "Map", "End": true, ` + fields + `, "ItemProcessor": {` + mode + `"StartAt": "In", "States": {"In": {` + state + `}}}`
	}
	const distributed = `"ProcessorConfig": {"Mode": "DISTRIBUTED", "ExecutionType": "STANDARD"}, `
	const reader = `"ItemReader": {"Resource": "arn:aws:states:::s3:getObject", "ReaderConfig": {"InputType": "JSON"}, "Parameters": {"Bucket": "b", "Key": "k"}}`
	for name, c := range map[string]struct {
		definition string
		piped      bool
		args       []string
		has, lacks string
	}{
		"quotes and controls": {definition: after(missing), args: []string{"--input", `{"s": "a'b \" $HOME ` + "`x`" + ` \\ ! \n \u001b \u202e \u0085 é"}`}},
		"variables":           {definition: after(`"Type": "Pass", "InputPath": "$v.b", "End": true`), has: "--vars", lacks: "unread"},
		"context":             {definition: after(`"Type": "Pass", "InputPath": "$$.Execution.Input.r", "End": true`), has: "--context", lacks: "RoleArn"},
		"JSONata":             {definition: after(`"Type": "Succeed", "QueryLanguage": "JSONata", "Output": "{% $v.a + $states.context.Execution.Input.n %}"`), args: []string{"--input", `{"n": 1}`}},
		"a result":            {definition: after(task + `, "OutputPath": "$.Payload.b"`), args: []string{"--mocks", `"*": {Payload: {a: 1}}`}, has: "--result"},
		"a throw":             {definition: after(task + `, "Retry": [{"ErrorEquals": ["E"]}]`), args: []string{"--mocks", `S: {Throw: {Error: E, Cause: a=b c}}`}, has: "--throw"},
		"an odd throw":        {definition: after(task), args: []string{"--mocks", `S: {Throw: {Error: a=b, Cause: "c\nd"}}`}, has: "--mocks"},
		"retries":             {definition: after(task + `, "Retry": [{"ErrorEquals": ["E"]}], "OutputPath": "$.b"`), args: []string{"--mocks", `S: [{Throw: {Error: E}}, {Return: {}}]`}},
		"no mock":             {definition: after(task)},
		"a later item": {definition: after(each(`"ItemsPath": "$.items"`, "", task+`, "OutputPath": "$.ok"`)),
			args: []string{"--input", `{"items": [1, 2]}`, "--mocks", `In: [{Return: {ok: 1}}, {Return: {}}]`}, has: "In --input 2"},
		"an ItemSelector":      {definition: after(each(reader+`, "ItemSelector": {"a.$": "$$.Map.Item.Value.a"}`, distributed, missing)), args: []string{"--mocks", `S/ItemReader: {Return: [{a: 1}, {}]}`}},
		"a reader that throws": {definition: after(each(reader, distributed, missing)), args: []string{"--mocks", `S/ItemReader: {Throw: {Error: Denied}}`}},
		"a Map's own field":    {definition: after(each(`"ItemsPath": "$.items", "OutputPath": "$[0].b"`, "", task)), args: []string{"--input", `{"items": [1]}`, "--mocks", `In: {Return: {}}`}},
		"chance":               {definition: after(`"Type": "Pass", "Parameters": {"a.$": "States.UUID()"}, "OutputPath": "$.b", "End": true`), has: "--seed"},
		"a filled placeholder": {definition: after(missing), args: []string{"--set", "Queue=it's $HOME", "--express", "--strict=false"}, has: "--set"},
		"a template":           {definition: `{"Resources": {"A b": {"Type": "AWS::StepFunctions::StateMachine", "Properties": {"Definition": ` + after(missing) + `}}}}`, args: []string{"--machine", "A b"}, has: "--machine"},
		"a pipe":               {definition: after(missing), piped: true},
		"a name with a dash":   {definition: `{"StartAt": "-it's", "States": {"-it's": {` + missing + `}}}`, args: []string{"--input", "-1"}},
		"large data":           {definition: after(missing), piped: true, args: []string{"--input", `{"a": "` + strings.Repeat("x", 200_000) + `"}`, "--keep", "my data"}, has: "'@my data/input.json'"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			require.NoError(t, os.WriteFile("my m.json", []byte(c.definition), 0o600))
			file, stdin := "my m.json", ""
			if c.piped {
				file, stdin = "-", c.definition
			}
			first := failureOf(t, stdin, append([]string{"run", file}, c.args...))
			command := regexp.MustCompile(`(?m)^  sfnx state .*`).FindString(first)
			require.NotEmpty(t, command, first)
			assert.Contains(t, command, c.has)
			if c.lacks != "" {
				assert.NotContains(t, command, c.lacks)
			}
			words, err := exec.CommandContext(t.Context(), "sh", "-c", `sfnx() { printf '%s\0' "$@"; };`+command).Output()
			require.NoError(t, err)
			second := failureOf(t, "", strings.Split(strings.TrimSuffix(string(words), "\x00"), "\x00"))
			headline := regexp.MustCompile(`(?m)^error: .*?(state ".*)`)
			assert.Equal(t, headline.FindStringSubmatch(first)[1], headline.FindStringSubmatch(second)[1])
		})
	}
}

// failureOf returns the standard error of a command that must fail.
func failureOf(t *testing.T, stdin string, args []string) string {
	t.Helper()
	var stderr strings.Builder
	status := testApp(strings.NewReader(stdin), new(strings.Builder), &stderr).main(t.Context(), args)
	require.Equal(t, 1, status, stderr.String())
	return stderr.String()
}

func TestSavedCaseHoldsADefinitionThatCameFromADescriptor(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/replay.txtar")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	for _, file := range archive.Files {
		if file.Name == "each.json" || file.Name == "children.json" {
			require.NoError(t, os.WriteFile(file.Name, file.Data, 0o600))
		}
	}
	definition, err := os.Open("each.json")
	require.NoError(t, err)
	defer func() { assert.NoError(t, definition.Close()) }()

	var screen strings.Builder
	args := []string{"replay", fmt.Sprint("/dev/fd/", definition.Fd()), "children.json", "--save", "saved.txtar"}
	require.Zero(t, testApp(strings.NewReader(""), &screen, &screen).main(t.Context(), args), screen.String())
	saved, err := os.ReadFile("saved.txtar")
	require.NoError(t, err)
	assert.NotContains(t, string(saved), "dev/fd")
	assert.Contains(t, string(saved), "StartAt")
}
