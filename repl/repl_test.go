package repl_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/conformance/conformancetest"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/value"
)

func ExampleScript() {
	session := repl.New(repl.Options{Out: os.Stdout, Err: os.Stderr})
	script := ":input {\"n\": 40}\n:let step = 2\nStates.MathAdd($.n, $step)\n"
	if err := repl.Script(context.Background(), session, strings.NewReader(script)); err != nil {
		log.Fatal(err)
	}
	// Output: 42
}

var prompt = regexp.MustCompile(`^(sfnx( \w+)?> |  \.\.\. |held)`)

// replay runs a transcript on examples/order.json, at 80 columns. A line with <TAB> shows
// its completions, and one with the cursor █ shows its preview. Neither is entered.
// Lines after "held|" are held back, as a terminal does, until <paste> is entered.
func replay(t *testing.T, text string) string {
	t.Helper()
	data, err := os.ReadFile("examples/order.json")
	require.NoError(t, err)
	input, err := value.Parse(data)
	require.NoError(t, err)
	var out bytes.Buffer
	s := repl.New(repl.Options{Out: &out, Err: &out, Columns: 80, Input: &input})
	var paste string
	return testkit.Replay(text, prompt, func(line string) string {
		defer out.Reset()
		if held, ok := strings.CutPrefix(line, "| "); ok {
			paste += held + "\n"
		} else if line == "<paste>" {
			s.Enter(t.Context(), paste)
			paste = ""
		} else if before, after, ok := strings.Cut(line, "<TAB>"); ok {
			start, candidates := s.Complete(before+after, len(before))
			if len(candidates) == 1 {
				return strings.TrimSpace(before[:start]+candidates[0].Text) + "\n"
			}
			for _, row := range s.List(candidates, 79) {
				fmt.Fprintln(&out, row)
			}
		} else if before, after, ok := strings.Cut(line, "█"); ok {
			for _, row := range s.Preview(before+after, len(before), 79) {
				fmt.Fprintln(&out, row)
			}
		} else {
			s.Line(t.Context(), line)
		}
		return out.String()
	})
}

func TestTranscripts(t *testing.T) {
	t.Chdir("..")
	paths, err := filepath.Glob("repl/testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		testkit.Check(t, path, func(text string) string { return replay(t, text) })
	}
	for _, page := range []string{"README.md", "docs/repl.md"} {
		testkit.Check(t, page, func(text string) string {
			require.Contains(t, text, "```repl\n")
			return testkit.Blocks(text, "repl", func(block string) string { return replay(t, block) })
		})
	}
}

func script(t *testing.T, lines string) (*repl.Session, string) {
	t.Helper()
	var out bytes.Buffer
	s := repl.New(repl.Options{Out: &out, Err: &out})
	require.NoError(t, repl.Script(t.Context(), s, strings.NewReader(lines)))
	return s, out.String()
}

func TestAScriptIsPlain(t *testing.T) {
	s, out := script(t, "\uFEFF$\r\n# a comment\r\n:input {\r\n\r\n\t\"a\": [1, \"\\u009b\"]}\r\n$.a\r\n:quit\r\n$.gone\r\n")
	assert.Equal(t, "{}\n[1,\"\\u009b\"]\n", out)
	assert.False(t, s.Failed())

	s, out = script(t, "States.Array(1,")
	assert.Contains(t, out, "the expression ends here")
	assert.True(t, s.Failed())
}

func TestVariablesKeepTheirOrderAndLatestValues(t *testing.T) {
	_, out := script(t, ":let b = 1\n:let a = States.MathAdd($b, 1)\n:vars\n:let c = $a\n:let b = 4\n:let c = States.Array($a, $b, $c)\n$d\n:vars\n")
	assert.Regexp(t, `(?s)^\$b = 1\n\$a = 2\n.*"b", "a".* "c".*\n\$b = 4\n\$a = 2\n\$c = \[2,4,2\]\n$`, out)
}

func TestSavedCasesPass(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.txtar", []byte("extensions: on\n-- input --\n[1]\n-- case old --\n-- expr --\n$\n-- want --\n[1]"), 0o600))
	entries := []string{"States.UUID()", "States.UUID()", "$$.Execution.StartTime", "$.gone", "nonsense", `{"v.$": "$n"}`,
		"States.StringSplit('a\nb', 'b')[0]", ":strict off\nStates.Array(1)[0]"}
	_, out := script(t, ":let n = 1\n"+strings.Join(entries, "\n:save a.txtar\n")+"\n:save a.txtar\n:save a.txtar old\n")
	assert.Equal(t, len(entries), strings.Count(out, "saved "), out)
	assert.Contains(t, out, `already has a case named "old"`)
	conformancetest.RunDir(t, ".", nil)

	saved, err := os.ReadFile("a.txtar")
	require.NoError(t, err)
	assert.Contains(t, string(saved), strings.SplitN(out, "\n", 2)[0], "the UUID that was shown is the one saved")
}

func TestSavedStatesAndRunsPassAndHoldWhatWasShown(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("poll.yaml", []byte(`StartAt: Ask
States:
  Ask: {Type: Task, Resource: "${Ask}", ResultPath: $.job, Assign: {seen.$: $}, Next: Done?}
  Done?: {Type: Choice, Choices: [{Variable: $.job, StringEquals: done, Next: Say}], Default: Nap}
  Nap: {Type: Wait, Seconds: 5, Next: Ask}
  Say: {Type: Pass, Parameters: {id.$: States.UUID(), at.$: $$.State.EnteredTime, seen.$: $seen, env: "${Env}"}, End: true}
`), 0o600))
	s, out := script(t, `:load poll.yaml
:set Env=dev
:mock * [{"Return": "new"}, {"Return": "busy"}, {"Return": "done"}]
:run Ask
:next
:save a.txtar second call
:run Say
:next
:save a.txtar later clock
:load poll.yaml
:run
:save a.txtar whole
{% $_.id %}
:save a.txtar last value
- ErrorEquals: [Busy]
  Next: Later
:save a.txtar catcher
`)
	require.False(t, s.Failed(), out)
	conformancetest.RunDir(t, ".", nil)
	saved, err := os.ReadFile("a.txtar")
	require.NoError(t, err)
	assert.Regexp(t, `(?s)second call.*"job": ?"busy".*later clock.*00:00:10.*whole.*-- route --.*catcher.*-- next --\nLater`, string(saved))
	for _, id := range regexp.MustCompile(`"id":("[-\w]{36}")`).FindAllStringSubmatch(out, -1) {
		assert.Contains(t, string(saved), id[1])
	}

	_, out = script(t, ":load poll.yaml\n:next\n:save b.txtar\n:mock Ask \"done\"\n:next\n:input {\"job\": \"done\"}\n:let seen = 1\n:run\n:save b.txtar\n")
	assert.Contains(t, out, "sfnx.MissingMock is no outcome")
	assert.Contains(t, out, "would not end as this run did")
	assert.NoFileExists(t, "b.txtar")
}

func TestBackRepeatsChanceAndMovingOnDoesNot(t *testing.T) {
	const machine = `{"StartAt": "A", "States": {"A": {"Type": "Pass", "Parameters": {"id.$": "States.UUID()"}, "Next": "B"},
		"B": {"Type": "Choice", "Choices": [{"Variable": "$.id", "IsString": true, "Next": "A"}], "Default": "C"}, "C": {"Type": "Succeed"}}}`
	_, out := script(t, machine+"\n:run A\n$.id\n:run A\n$.id\n:back\n:back\n:run A\n$.id\n:run A\n$.id\n")
	ids := regexp.MustCompile(`"[-\w]{36}"`).FindAllString(out, -1)
	require.Len(t, ids, 4)
	assert.Equal(t, ids[:2], ids[2:])
	assert.NotEqual(t, ids[0], ids[1])
}

func TestAScriptKeepsBlocksTogetherAndExpressionsApart(t *testing.T) {
	for lines, want := range map[string]string{
		"    a.$: $.a\n  b.$: $.b # note\n      a.$: $.a\n  $.b\n": "1 2 1 2",
		"\"a.$\": \"$.a\",\n\"b\": 2,\nb.$: $.b\n\"c\": 3,\n":      `1 {"b":2} 2 {"c":3}`,
		"  a.$: $.a\n  kind: sale\n$.b\n":                          `{"kind":"sale","a":1} 2`,
		"Parameters:\r\n  a.$: $.a\r\n\r\n  k: v\r\n\r\nb.$: $.b":  `{"k":"v","a":1} 2`,
		"a.$: >-\n  States.Array($.a,\n  $.b)\n:let c = 3\n$c\n":   "[1,2] 3",
		"a.$: States.Array(\n  $.a)\nb.$: $.b\n":                   "[1] 2",
		"a.$: $.a\nb.$: States.Array(1,\n2)\nc.$: $.b\n":           "1 [1,2] 2",
		"a: '{% 1 %}'\nb: {% 1 +\n  1 %}\nc: '{% 3 %}'\n":          "1 2 3",
		"\"a.$\" = \"$.a\"\n\"b.$\" = \"$.b\"\n":                   "1 2",
	} {
		_, out := script(t, ":input {\"a\": 1, \"b\": 2}\n"+lines)
		assert.Equal(t, want, strings.Join(strings.Fields(out), " "), "%q", lines)
	}
}

func TestHelpFitsOneScreen(t *testing.T) {
	for columns := 40; columns <= 200; columns++ {
		var out bytes.Buffer
		repl.New(repl.Options{Out: &out, Columns: columns}).Line(t.Context(), ":help")
		assert.LessOrEqual(t, strings.Count("sfnx> :help\n"+out.String()+"sfnx> \n", "\n"), 24, "at %d columns", columns)
	}
}

func TestABlockIsRememberedAsOneLine(t *testing.T) {
	for lines, want := range map[string]string{
		"  Parameters:\n    a.$: $.a # note": `"Parameters":{"a.$":"$.a"}`,
		"{\n  b = 1 // note\n}":              `{"b":1}`,
		"a.$: $.a # note":                    "a.$: $.a # note",
	} {
		line, ok := repl.JoinLines(strings.Split(lines, "\n"))
		assert.True(t, ok)
		assert.Equal(t, want, line)
	}
}

func FuzzPaste(f *testing.F) {
	for _, text := range []string{"A:\n  Type: Pass\n  End: true", "- Variable: $.a\n  IsNull: true", "\"a.$\": \"$\", // b\n\"c\": [1]",
		"P = {\n a = var.x ? 1 : 2\n}", "definition = <<E\n{}\nE", "Catch:\n- ErrorEquals: [x]\n  Next: y", "a.$: !Sub >-\n  $.${b}", "{\"States\": {\"A\": {}}}"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if regexp.MustCompile(`:(save|load|replay)|@`).MatchString(text) {
			t.Skip("it may name a file")
		}
		s := repl.New(repl.Options{})
		for _, entry := range s.Enter(t.Context(), text) {
			repl.JoinLines(strings.Split(entry, "\n"))
		}
		s.Flush(t.Context())
		assert.False(t, s.Pending())
	})
}

func TestCancellingAnEntryLeavesTheSession(t *testing.T) {
	var out bytes.Buffer
	s := repl.New(repl.Options{Out: &out, Err: &out})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s.Line(ctx, "$")
	s.Line(t.Context(), "States.Array(")
	s.Cancel()
	s.Line(t.Context(), "$")
	assert.Equal(t, "cancelled\n{}\n", out.String())
}

func TestTheZeroOptionsWork(t *testing.T) {
	s := repl.New(repl.Options{})
	require.NoError(t, repl.Script(t.Context(), s, strings.NewReader("$\n$.gone\n")))
	assert.True(t, s.Failed())
}

func TestAScriptReportsItsFirstReadError(t *testing.T) {
	r := iotest.TimeoutReader(strings.NewReader("$\n$\n")) // its second read fails, and no other
	_, err := r.Read(make([]byte, 2))
	require.NoError(t, err)
	require.ErrorIs(t, repl.Script(t.Context(), repl.New(repl.Options{}), r), iotest.ErrTimeout)
}

func TestWhenAnEntryWaitsForMoreLines(t *testing.T) {
	for lines, waits := range map[string]bool{
		"States.Array(')',":        true,
		"States.Array('a\\'\n)":    true,
		"States.Array('a\n')":      false,
		"States.Array(\n":          false,
		"States.Array('a\n":        true,
		"States.Array('a\n\n":      false,
		`States.Array("it's")`:     false,
		`States.Array("a)`:         false,
		`States.Array($.5",`:       true,
		":input {\"a\": \"}'\",\n": true,
		`:input {"a": "not closed`: false,
		`a.$: $.a # (see`:          false,
		`a.$: "States.Array("`:     false,
		`a.$: States.Array(1,`:     true,
		`"Parameters": {`:          true,
		`"a.$": "$.a", "b": [`:     true,
		`{"a.$": $.a}`:             false,
	} {
		s := repl.New(repl.Options{})
		for line := range strings.SplitSeq(lines, "\n") {
			s.Line(t.Context(), line)
		}
		assert.Equal(t, waits, s.Pending(), "%q", lines)
	}
}

func TestSavedJSONataHasWhatItReads(t *testing.T) {
	t.Chdir(t.TempDir())
	_, out := script(t, `:let rate = 2
:let secret = 3
:result null
:error-output {"Error": "Busy"}
{% $map([1, 2], function($n) {
  $n * $rate }) %}
:save a.txtar
{% [$states.result, $states.errorOutput.Error, $uuid(), $now(), $states.context.State.Name] %}
:save a.txtar
$states.input.gone
:save a.txtar
`)
	assert.Equal(t, 3, strings.Count(out, "saved "), out)
	saved, err := os.ReadFile("a.txtar")
	require.NoError(t, err)
	assert.NotContains(t, string(saved), "secret")
	assert.Equal(t, 1, strings.Count(string(saved), "-- result --"))
	assert.Equal(t, 1, strings.Count(string(saved), "-- error-output --"))
}

func TestWhatAReplayBringsEndsWithBackOrLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("h.json", []byte(`[
{"id": 1, "previousEventId": 0, "timestamp": 1, "type": "ExecutionStarted", "executionStartedEventDetails": {"input": "{}"}},
{"id": 2, "previousEventId": 0, "timestamp": 1, "type": "TaskStateEntered", "stateEnteredEventDetails": {"name": "A", "input": "{}"}},
{"id": 3, "previousEventId": 2, "timestamp": 1, "type": "LambdaFunctionScheduled", "lambdaFunctionScheduledEventDetails": {"input": "{}"}},
{"id": 4, "previousEventId": 3, "timestamp": 1, "type": "LambdaFunctionFailed", "lambdaFunctionFailedEventDetails": {"error": "Recorded"}},
{"id": 5, "previousEventId": 4, "timestamp": 1, "type": "ExecutionFailed", "executionFailedEventDetails": {"error": "Recorded"}}]`), 0o600))
	const load = `{"StartAt": "A", "States": {"A": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:a", "End": true}}}` + "\n"
	const replayed = load + ":context {\"own\": 1}\n:mock A \"mine\"\n:replay h.json\n"
	for then, want := range map[string]string{
		":next\n":                                     `error: .*Recorded\n$`,
		":mock * 3\n:next\n":                          `error: .*Recorded\n$`,
		":run\n:save a.txtar\n":                       `saved "A" in a.txtar\n$`,
		":mock A 2\n:run\n":                           `\n2\n$`,
		":back\n:run\n$$.own\n":                       `\n"mine"\n1\n$`,
		load + ":run\n$$.own\n":                       `\n"mine"\n1\n$`,
		":replay h.json\n" + load + "$$.own\n":        `\n1\n$`,
		":context {\"own\": 2}\n" + load + "$$.own\n": `\n2\n$`,
	} {
		_, out := script(t, replayed+then)
		assert.Regexp(t, want, out, then)
	}
}
