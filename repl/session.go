// Package repl is the interactive shell of sfnx.
//
// A [Session] takes lines and writes text, and needs no terminal. [Script] feeds
// it from a reader. Package [github.com/sfnx/sfnx/repl/terminal] feeds it
// from the keyboard, with editing, completion and history.
package repl

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// Options is what a session starts with.
type Options struct {
	Out, Err io.Writer // nil discards
	Columns  int       // the terminal's width; 0 gives compact values, never cut
	Color    bool
	Dumb     bool // the terminal obeys no escape sequences, as with TERM=dumb

	Input               *value.Value // nil means {}
	Context             value.Value  // null means the default
	Vars                value.Value
	Result, ErrorOutput *value.Value // those of $states; nil is nothing
	Extensions          bool
	Seed                *int64
	Start               time.Time // of the execution in the default context
	Home                string    // the folder that ~/ stands for
}

// A Session is the state of one REPL. It is for one goroutine at a time.
type Session struct {
	out, err render.Printer
	start    time.Time
	home     string

	input, context      value.Value
	result, errorOutput *value.Value // those of $states; nil is nothing
	vars                variables
	extensions          bool
	seed                *int64
	stepper

	pending      entry
	last         *conformance.Case // the last expression
	lastMove     *move             // the last state
	toSave       caseMaker         // makes the case of whatever was evaluated last
	shown        *value.Value      // the last value printed
	failed, quit bool
}

// New returns a session.
func New(o Options) *Session {
	s := &Session{
		out:   render.Printer{W: cmp.Or(o.Out, io.Discard), Columns: o.Columns, Style: render.Style(o.Color)},
		err:   render.Printer{W: cmp.Or(o.Err, io.Discard), Columns: o.Columns, Style: render.Style(o.Color)},
		start: o.Start, home: o.Home, input: value.Object(), context: o.Context, vars: variables{object: o.Vars}, extensions: o.Extensions, seed: o.Seed,
	}
	s.freeSeed, s.toSave = rand.Int64(), noCase(errNothingYet)
	s.mocks, s.result, s.errorOutput = value.Object(), o.Result, o.ErrorOutput
	if o.Input != nil {
		s.input = *o.Input
	}
	return s
}

// Line takes one typed line. Once an entry is complete, it runs it.
func (s *Session) Line(ctx context.Context, line string) { s.take(ctx, line, typed) }

// Enter takes what someone has entered at once: a typed line, or the lines of a paste. In a
// paste, what belongs together in a definition is one entry. It returns the entries that it ran.
func (s *Session) Enter(ctx context.Context, text string) (entries []string) {
	text = strings.TrimSuffix(text, "\n")
	if !strings.Contains(text, "\n") {
		return s.take(ctx, text, typed)
	}
	for line := range strings.SplitSeq(text, "\n") {
		if ctx.Err() != nil {
			s.Cancel()
			break
		}
		entries = append(entries, s.take(ctx, line, pasted)...)
	}
	if s.Pending() && !s.pending.open {
		entries = append(entries, s.flush(ctx, pasted))
	}
	return entries
}

// take returns the entries that a line made it run.
func (s *Session) take(ctx context.Context, line string, how arrival) (entries []string) {
	line = strings.TrimSuffix(line, "\r")
	if s.Pending() && !s.pending.takes(line, how) {
		entries = append(entries, s.flush(ctx, how))
	}
	if s.quit {
		return entries
	}
	s.pending.add(line)
	if s.pending.isComplete(how) {
		entries = append(entries, s.flush(ctx, how))
	}
	return entries
}

// Pending reports whether an entry is waiting for more lines.
func (s *Session) Pending() bool { return s.pending.text.Len() > 0 }

// Flush runs a pending entry as it is.
func (s *Session) Flush(ctx context.Context) { s.flush(ctx, piped) }

// flush runs the pending entry, and returns its text.
func (s *Session) flush(ctx context.Context, how arrival) string {
	text, parts := strings.TrimSuffix(s.pending.text.String(), "\n"), s.pending.parts(how)
	s.Cancel()
	for _, part := range parts {
		s.runEntry(ctx, part)
	}
	return text
}

func (s *Session) runEntry(ctx context.Context, text string) {
	var err error
	switch trimmed := strings.TrimSpace(text); {
	case isRemark(trimmed):
	case trimmed[0] == ':':
		err = s.command(ctx, trimmed)
	default:
		err = s.evaluateAndShow(ctx, text, false)
	}
	s.failed = s.failed || err != nil
	if errors.Is(err, context.Canceled) {
		s.err.Println("cancelled")
	} else if err != nil && !errors.Is(err, errShown) {
		s.err.Error(err)
	}
}

// errShown is a failure that is already reported.
var errShown = errors.New("failed")

// Cancel drops a pending entry.
func (s *Session) Cancel() { s.pending = entry{} }

// Failed reports whether any entry has failed.
func (s *Session) Failed() bool { return s.failed }

// Done reports whether the user has asked to leave.
func (s *Session) Done() bool { return s.quit }

// NextState returns the name of the state that :next evaluates, or "" if there is none.
func (s *Session) NextState() string { return s.at }

// SetColumns changes [Options.Columns], as when the terminal is resized.
func (s *Session) SetColumns(columns int) { s.out.Columns, s.err.Columns = columns, columns }

// Script runs the lines of r, up to its end or :quit.
func Script(ctx context.Context, s *Session, r io.Reader) error {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(nil, value.DefaultMaxBytes+len(":context \r\n"))
	for !s.Done() && ctx.Err() == nil && lines.Scan() {
		s.take(ctx, lines.Text(), piped)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%w: a line is longer than %s", value.ErrLimit, wording.Bytes(value.DefaultMaxBytes))
	}
	s.Flush(ctx)
	return errors.Join(lines.Err(), ctx.Err())
}

// startTime is when the default context's execution started.
func (s *Session) startTime() time.Time {
	if s.seed != nil || s.start.IsZero() {
		return execution.FixedTime()
	}
	return s.start
}
