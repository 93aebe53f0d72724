package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/sfnx/sfnx/value"
)

func run(t *testing.T, stdin io.Reader, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	status = testApp(stdin, &out, &errs).main(t.Context(), args)
	return out.String(), errs.String(), status
}

func TestStandardInputIsLeftAloneUnlessItIsRead(t *testing.T) {
	for _, expr := range []string{"States.MathAdd(1, 2)", "$$.Execution.Name", "States.Nope($.a)",
		"{% 1 + 2 %}", "$states.context.Execution.Name", "$states.result", "{% $states.input + %}"} {
		_, stderr, status := run(t, iotest.ErrReader(errors.New("was read")), "eval", expr)
		assert.Less(t, status, 2, stderr)
	}
	for _, expr := range []string{"$$.Execution.Input", "$states.input", "$states.context.Execution.Input", "{% ($states).input %}",
		"$states.context.State.%.Execution.Input", "$states.context@$c.input", "{% $lookup($states, 'input') %}"} {
		stdout, stderr, _ := run(t, strings.NewReader("7"), "eval", expr)
		assert.Equal(t, "7\n", stdout, "%s: %s", expr, stderr)
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	text := "{\"a\": \"é😀\"}\r\n\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, input := range []string{text, "\uFEFF" + text, utf16} {
		for _, flag := range []string{"-c", "--lines"} {
			stdout, stderr, _ := run(t, iotest.OneByteReader(strings.NewReader(input)), "eval", flag, "$.a")
			assert.Equal(t, "\"é😀\"\n", stdout+stderr)
		}
	}
}

func TestLinesKeepTheirOrderAndNumbers(t *testing.T) {
	var input, want strings.Builder
	for i := 1; i <= 50_000; i++ {
		if i == 40_000 {
			input.WriteString("oops\n")
			continue
		}
		fmt.Fprintf(&input, "{\"n\": %d, \"pad\": %q}\n", i, strings.Repeat("x", i%50))
		fmt.Fprintln(&want, i)
	}
	stdout, stderr, status := run(t, strings.NewReader(input.String()), "eval", "--lines", "$.n")
	assert.Equal(t, want.String(), stdout)
	assert.Regexp(t, `^error: <stdin>:40000:1: [^\n]*\n$`, stderr)
	assert.Equal(t, 1, status)
}

// A largestWrite keeps what is written to it, and the length of the longest write.
type largestWrite struct {
	text    strings.Builder
	largest int
}

func (w *largestWrite) Write(p []byte) (int, error) {
	w.largest = max(w.largest, len(p))
	return w.text.Write(p)
}

func TestLinesThatGrowAreWrittenInPieces(t *testing.T) {
	pad := strings.Repeat("x", 20_000)
	var input, want strings.Builder
	for i := 1; i <= 1000; i++ {
		if i%300 == 0 {
			input.WriteString("?\n")
			continue
		}
		fmt.Fprintln(&input, i)
		fmt.Fprintf(&want, "[%d,%q]\n", i, pad)
	}
	args := []string{"eval", "--lines", "States.Array($, '" + pad + "')"}
	var stdout largestWrite
	var stderr bytes.Buffer
	testApp(strings.NewReader(input.String()), &stdout, &stderr).main(t.Context(), args)
	assert.Zero(t, strings.Compare(want.String(), stdout.text.String()), "the output differs") // a diff would be huge
	assert.Less(t, stdout.largest, 2*mostHeld)
	assert.Regexp(t, `^.*:300:1: .*\n.*:600:1: .*\n.*:900:1: .*\n$`, stderr.String())

	assert.Equal(t, 2, testApp(strings.NewReader(input.String()), failingWriter{syscall.ENOSPC}, io.Discard).main(t.Context(), args))
}

type repeated byte

func (r repeated) Read(p []byte) (int, error) {
	copy(p, bytes.Repeat([]byte{byte(r)}, len(p)))
	return len(p), nil
}

func TestALinePastTheLimitIsSkipped(t *testing.T) {
	input := io.MultiReader(strings.NewReader("1\n"), io.LimitReader(repeated('x'), value.DefaultMaxBytes+1<<20), strings.NewReader("\n3\n["))
	stdout, stderr, _ := run(t, input, "eval", "--lines", "$")
	assert.Equal(t, "1\n3\n", stdout)
	assert.Regexp(t, `:2: the line is longer than the limit of 64 MiB\n.*:4:2: `, stderr)
}

func TestLinesAreAnsweredAsTheyArrive(t *testing.T) {
	stdin, feed := io.Pipe()
	answers, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		status <- testApp(stdin, stdout, io.Discard).main(t.Context(), []string{"eval", "--lines", "$"})
	}()
	reader := bufio.NewReader(answers)
	for _, line := range []string{"1\n", "[2]\n", "3\n"} {
		_, err := io.WriteString(feed, line)
		require.NoError(t, err)
		answer, err := reader.ReadString('\n')
		require.NoError(t, err)
		assert.Equal(t, line, answer)
	}
	require.NoError(t, feed.Close())
	assert.Zero(t, <-status)
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestAFailedWriteEndsTheCommand(t *testing.T) {
	for _, args := range [][]string{{"eval", "--lines", "$"}, {"eval", "--input", "1", "$"}, {"repl"}} {
		for err, want := range map[error]string{syscall.EPIPE: "0 ", syscall.ENOSPC: "2 error: writing the output: " + syscall.ENOSPC.Error() + "\n"} {
			line := "1\n"
			if args[0] == "repl" {
				line = "$\n"
			}
			var stderr bytes.Buffer
			status := testApp(io.MultiReader(strings.NewReader(line), repeated('\n')), failingWriter{err}, &stderr).main(t.Context(), args)
			assert.Equal(t, want, fmt.Sprint(status, " ", stderr.String()), args)
		}
	}
}
