package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/testkit"
)

// testApp returns an app with a fixed clock and an empty environment.
func testApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{stdin: stdin, stdout: stream{Writer: stdout}, stderr: stream{Writer: stderr},
		getenv: func(string) string { return "" },
		now:    func() time.Time { return time.Date(2027, time.March, 4, 5, 6, 7, 0, time.UTC) }}
}

// TestScripts runs the scripts in testdata, which have one command of their own:
//
//	[!] [tty] sfnx ARGS... [< FILE]
//
// It runs sfnx in this process; tty gives it a terminal of 60 columns. The script's
// stdout gets all that a user sees, so that one cmp checks it and -update rewrites it:
// both streams in order, with a line [stderr] or [stdout] at each change of stream,
// ␛ for the escape character, and last a line [exit N] unless N is 0.
func TestScripts(t *testing.T) {
	dir, err := filepath.Abs("testdata") // runSfnx changes the working directory
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                dir,
		UpdateScripts:      testkit.Updating(),
		RequireUniqueNames: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"sfnx": func(ts *testscript.TestScript, fails bool, args []string) { runSfnx(ts, fails, args, 0) },
			"tty":  func(ts *testscript.TestScript, fails bool, args []string) { runSfnx(ts, fails, args[1:], 60) },
		},
	})
}

// workingDirectory guards the process's working directory, since scripts run in parallel.
var workingDirectory sync.Mutex

func runSfnx(ts *testscript.TestScript, fails bool, args []string, columns int) {
	workingDirectory.Lock()
	defer workingDirectory.Unlock()
	previous, err := os.Getwd()
	ts.Check(err)
	ts.Check(os.Chdir(ts.MkAbs(".")))
	defer func() { ts.Check(os.Chdir(previous)) }()

	args, stdin := redirect(args, ts.ReadFile)
	screen, current := ts.Stdout(), "stdout"
	a := testApp(stdin, labelled{screen, "stdout", &current}, labelled{screen, "stderr", &current})
	a.stdout.columns, a.stderr.columns = columns, columns
	status := a.main(context.Background(), args)
	if status != 0 {
		fmt.Fprintf(screen, "[exit %d]\n", status)
	}
	if fails != (status != 0) {
		ts.Fatalf("unexpected exit status %d", status)
	}
}

// redirect takes a closing "< FILE" off the arguments, and returns the standard input.
func redirect(args []string, read func(file string) string) (rest []string, stdin io.Reader) {
	if n := len(args); n >= 2 && args[n-2] == "<" {
		return args[:n-2], strings.NewReader(read(args[n-1]))
	}
	return args, strings.NewReader("")
}

// A labelled stream shares a screen with another, and gives its name when it takes over.
type labelled struct {
	screen  io.Writer
	name    string
	current *string // the name of the stream that wrote last
}

func (l labelled) Write(p []byte) (int, error) {
	if *l.current != l.name {
		*l.current = l.name
		fmt.Fprintf(l.screen, "[%s]\n", l.name)
	}
	_, err := io.WriteString(l.screen, strings.ReplaceAll(string(p), "\x1b", "␛"))
	return len(p), err
}
