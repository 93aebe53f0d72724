package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// With --lines, one goroutine cuts the input into batches, a worker for each core
// evaluates them, and the caller writes them in order. A fixed number of batches
// go round, and each holds a bounded amount of results, which keeps memory flat.

const (
	mostWorkers    = 8
	detailedErrors = 5 // later ones take one line each
)

// A lineProblem is an error or a warning, to be shown once out[:at] is written.
type lineProblem struct {
	line, at int
	err      error
	warning  diag.Diagnostic
}

// A lineStream evaluates one program on each line of an input.
type lineStream struct {
	*evalCommand
	name       string
	program    explain.Program
	env        explain.Env
	isJSONata  bool
	viaContext bool // each line must be in the default context

	failures int
	warned   map[string]bool
}

func (c *evalCommand) stream(ctx context.Context, subject explain.Subject, env explain.Env, files []string) error {
	program, refusal := subject.Compile(!c.strict)
	if refusal != nil {
		c.err.Error(refusal)
		return errFailed
	}
	s := &lineStream{evalCommand: c, program: program, env: env, isJSONata: subject.IsJSONata(), warned: map[string]bool{}}
	input, err := s.open(files)
	if err != nil {
		return err
	}
	defer input.Close()
	for _, warning := range append(program.Warnings(), subject.Unevaluated(env.Vars)...) {
		c.err.Warning(warning)
	}
	if !c.given("context") {
		s.viaContext = program.Reads().Reach(inputInContext...)
		s.env.Context = execution.Context(value.Value{}, env.Now)
	}
	if err := s.pump(ctx, input); err != nil {
		return err
	}
	return failedIf(s.failures > 0)
}

func (s *lineStream) open(files []string) (io.ReadCloser, error) {
	argument, err := s.inputArgument(files)
	file, isFile := strings.CutPrefix(argument, "@")
	switch {
	case err != nil:
		return nil, err
	case argument == "" && s.stdinUsed, argument == "@-" && s.stdinUsed:
		return nil, errStdinUsed
	case argument == "" || argument == "@-":
		s.name = stdinName
		return io.NopCloser(s.stdin), nil
	case isFile:
		s.name = file
		return os.Open(file)
	}
	s.name = "--input"
	return io.NopCloser(strings.NewReader(argument)), nil
}

// pump evaluates all the lines of an input, and writes their results in order.
func (s *lineStream) pump(ctx context.Context, input io.Reader) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	workers := min(runtime.GOMAXPROCS(0), mostWorkers)
	inFlight := 2*workers + 2
	free, work, ordered := make(chan *batch, inFlight), make(chan *batch, inFlight), make(chan *batch, inFlight)
	for range inFlight {
		free <- newBatch()
	}
	for range workers {
		go func() {
			for b := range work {
				s.evaluate(ctx, b)
				b.done <- struct{}{}
			}
		}()
	}
	var readErr error
	go func() {
		defer close(ordered)
		defer close(work)
		readErr = cutLines(input, <-free, func(b *batch) *batch {
			work <- b
			ordered <- b
			select {
			case next := <-free:
				return next
			case <-ctx.Done():
				return nil
			}
		})
	}()
	for b := range ordered {
		if err := b.drain(s.write); err != nil {
			return err
		}
		b.recycle()
		free <- b
	}
	if readErr != nil {
		return fmt.Errorf("%s: %w", s.name, readErr)
	}
	return ctx.Err()
}

// evaluate fills in the results of a batch. Several workers call it at once.
func (s *lineStream) evaluate(ctx context.Context, b *batch) {
	number, env := b.first-1, s.env
	note := func(p lineProblem) {
		p.line, p.at = number, len(b.out)
		b.problems = append(b.problems, p)
	}
	if b.tooLong {
		number++
		note(lineProblem{err: fmt.Errorf("the line is longer than the limit of %s", wording.Bytes(value.DefaultMaxBytes))})
		return
	}
	if !s.isJSONata { // its one warning, of a lone item, would be noise over many documents
		env.Warn = func(d diag.Diagnostic) { note(lineProblem{warning: d}) }
	}
	seeded, random := s.given("seed"), new(rand.PCG)
	for line := range bytes.Lines(b.in) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if seeded { // by line, so that the workers' order does not matter
			random.Seed(uint64(s.seed), uint64(number-1))
			env.Rand = random
		}
		out, err := s.evaluateLine(ctx, b.out, bytes.TrimRight(line, "\r\n"), env)
		b.out = out
		if err != nil {
			note(lineProblem{err: err})
		}
		if b.held() > mostHeld && !b.awaitWrite(ctx) {
			return
		}
	}
}

// evaluateLine appends the result of one line to dst.
func (s *lineStream) evaluateLine(ctx context.Context, dst, line []byte, env explain.Env) (_ []byte, err error) {
	if s.viaContext {
		if env.Input, err = value.Parse(line); err != nil {
			return dst, err
		}
		env.Context = execution.Set(env.Context, env.Input, "Execution", "Input")
		v, err := s.program.Eval(ctx, env)
		if err != nil {
			return dst, err
		}
		return s.appendLine(dst, v), nil
	}
	out, err := s.program.AppendJSON(ctx, dst, line, env)
	if err != nil {
		return dst, err
	}
	result := out[len(dst):]
	if unquote := s.raw && result[0] == '"'; unquote && s.stdout.columns == 0 && bytes.IndexByte(result, '\\') < 0 {
		out = append(out[:len(dst)], result[1:len(result)-1]...)
	} else if unquote || s.stdout.columns > 0 {
		v, err := value.Parse(result)
		return s.appendLine(out[:len(dst)], v), err
	}
	return append(out, '\n'), nil
}

func (s *lineStream) write(b *batch) error {
	written := 0
	for _, p := range b.problems {
		_, _ = s.buffered.Write(b.out[written:p.at]) // the error sticks
		written = p.at
		s.report(p)
	}
	_, _ = s.buffered.Write(b.out[written:])
	return s.buffered.Flush()
}

func (s *lineStream) report(p lineProblem) {
	where := fmt.Sprintf("%s:%d: ", s.name, p.line)
	if p.err == nil {
		if key := fmt.Sprint(p.warning.Pointer, p.warning.Span, p.warning.Code); !s.warned[key] {
			s.warned[key] = true
			s.err.Problem(render.Caution, "warning", where+p.warning.Message, p.warning)
		}
		return
	}
	s.failures++
	message, detail := p.err.Error(), diag.Diagnostic{}
	if bad, ok := errors.AsType[*value.ParseError](p.err); ok && len(eval.Errors(p.err)) == 0 {
		where, message = fmt.Sprintf("%s:%d:%d: ", s.name, p.line, bad.Column), bad.Message
		if p.line == 1 && bad.Column <= len("[{")+1 && !errors.Is(bad, value.ErrLimit) {
			detail.Hints = []string{"each line must be a whole JSON value; for one indented document, leave out --lines"}
		}
	} else if failure, ok := errors.AsType[*eval.Error](p.err); ok {
		unplaced := *failure
		unplaced.Source = ""
		message = unplaced.Error()
		if s.failures <= detailedErrors {
			detail = failure.Diagnostic
		}
	}
	s.err.Problem(render.Failure, "error", where+message, detail)
}
