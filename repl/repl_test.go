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

var prompt = regexp.MustCompile(`^(sfnx( \w+)?> |  \.\.\. )`)

// replay runs a transcript on examples/order.json, at 80 columns. A line with <TAB> shows
// its completions, and one with the cursor █ shows its preview. Neither is entered.
func replay(t *testing.T, text string) string {
	t.Helper()
	data, err := os.ReadFile("examples/order.json")
	require.NoError(t, err)
	input, err := value.Parse(data)
	require.NoError(t, err)
	var out bytes.Buffer
	s := repl.New(repl.Options{Out: &out, Err: &out, Columns: 80, Input: &input})
	return testkit.Replay(text, prompt, func(line string) string {
		defer out.Reset()
		if before, after, ok := strings.Cut(line, "<TAB>"); ok {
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
