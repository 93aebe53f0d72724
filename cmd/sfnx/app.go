package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"
	"time"

	"github.com/sfnx/sfnx/render"
)

// An app is the command line with its surroundings, so that tests can run it in-process.
type app struct {
	stdin           io.Reader
	stdinIsTerminal bool
	stdout, stderr  stream
	getenv          func(string) string
	now             func() time.Time

	buffered  *bufio.Writer // stdout; it keeps the first write error
	out, err  render.Printer
	stdinUsed bool
}

type stream struct {
	io.Writer
	columns int // 0 unless it is a terminal
}

// errFailed ends a command whose failure is already reported, with status 1.
// Any other error is bad usage or an unreadable file, and ends it with status 2.
var errFailed = errors.New("failed")

func failedIf(failed bool) error {
	if failed {
		return errFailed
	}
	return nil
}

func (a *app) main(ctx context.Context, args []string) (status int) {
	a.buffered = bufio.NewWriterSize(a.stdout, 32<<10)
	a.out, a.err = a.printer(a.buffered, a.stdout), a.printer(afterFlush{a.buffered, a.stderr}, a.stderr)
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	root.SetOut(a.buffered)
	root.SetErr(a.err.W)
	err := root.ExecuteContext(ctx)
	writeErr := a.buffered.Flush()
	if errors.Is(writeErr, syscall.EPIPE) {
		return 0 // the reader has seen all that it wants
	}
	if writeErr != nil {
		err = fmt.Errorf("writing the output: %w", writeErr)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return 1
	}
	a.err.Error(err)
	return 2
}

func (a *app) printer(w io.Writer, s stream) render.Printer {
	color := s.columns > 0 && a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
	return render.Printer{W: w, Columns: s.columns, Style: render.Style(color)}
}

// afterFlush keeps diagnostics in order with the results before them.
type afterFlush struct {
	first *bufio.Writer
	w     io.Writer
}

func (a afterFlush) Write(p []byte) (int, error) {
	_ = a.first.Flush() // its error sticks, and is reported at the end
	return a.w.Write(p)
}
