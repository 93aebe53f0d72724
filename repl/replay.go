package repl

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/history"
)

// replay runs the loaded machine on a history, and stops before the state that fails.
func (s *Session) replay(ctx context.Context, operands string) error {
	if s.machine == nil {
		return errNoMachine
	}
	file, name := s.splitFile(operands)
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	var r *history.Replay
	h, err := history.Read(f, name)
	if err == nil {
		r, err = s.replayed(ctx, h)
	}
	if errors.Is(err, history.ErrSeveral) {
		err = fmt.Errorf("%w; name one after the file", err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	s.err.WorkflowProblems(r.Warnings, r.Err())
	s.out.Replay(r)
	s.lastMove, s.toSave = nil, noCase(errors.New("sfnx replay --save keeps a replay; here, :next and then :save keep one state of it"))
	s.stopAt(r)
	return nil
}

func (s *Session) replayed(ctx context.Context, h *history.History) (_ *history.Replay, err error) {
	options, machine := s.loadOptions(), s.machine
	options.Express = h.Express
	if h.Express && !machine.IsExpress() {
		if machine, err = options.Compile(machine.Source); err != nil {
			return nil, err
		}
	}
	return h.Replay(ctx, machine, history.Options{Mocks: s.parsedMocks(), Rand: execution.Seeded(s.nextSeed())})
}

// stopAt leaves the session where a replay ended.
func (s *Session) stopAt(r *history.Replay) {
	stop := r.Stop
	if stop == nil && r.Failure != nil {
		return
	}
	s.mark()
	s.forgetReplay()
	s.stepped, s.progress, s.past = true, workflow.Progress{Input: r.History.Input, Started: true}, nil
	if stop == nil {
		s.at, s.input = "", r.Output
		s.out.Wrapped("", 0, "$ is the output")
		return
	}
	s.ownContext = new(s.context)
	s.at, s.input, s.context, s.vars = stop.State, stop.Input, stop.Context, variables{object: stop.Vars}
	if outcomes, ok := stop.Mocks.Get(stop.State); ok {
		s.recorded = value.Object().With(stop.State, outcomes)
	}
	s.out.Wrapped("", 0, "$, $$ and the variables are as "+stop.State+" found them; :next evaluates it")
}
