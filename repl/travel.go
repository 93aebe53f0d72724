package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// A checkpoint is what :back restores. It has no mocks, so that a move can be tried again with others.
type checkpoint struct {
	position
	input, context, vars value.Value
}

// mark lets :back return to where the session is now, and draws a new seed for the moves that follow.
func (s *Session) mark() {
	s.trail = append(s.trail, checkpoint{s.position, s.input, s.context, s.vars.all()})
	s.freeSeed = int64(execution.Seeded(s.freeSeed).Uint64())
}

func (s *Session) back(context.Context, string) error {
	if len(s.trail) == 0 {
		return errors.New("there is no move to undo")
	}
	c := s.trail[len(s.trail)-1]
	s.trail, s.lastMove = s.trail[:len(s.trail)-1], nil
	s.position, s.input, s.context, s.vars = c.position, c.input, c.context, variables{object: c.vars}
	s.goTo(s.at) // :set may have renamed the state
	s.confirmPosition()
	return nil
}

func (s *Session) confirmPosition() {
	if s.at == "" {
		s.confirm("the machine has ended")
	} else {
		s.confirm("$ is the input of %s; :next evaluates it", s.at)
	}
}

// mostMoves stops a loop that has no end. Each state takes at least two of a history's events.
const mostMoves = workflow.MaxHistoryEvents / 2

// run evaluates states up to the named one, a failure or the end. They share one stream of
// random numbers, as those of an execution do.
func (s *Session) run(ctx context.Context, target string) error {
	target = strings.Trim(target, `"`)
	if err := s.checkRun(target); err != nil {
		return err
	}
	route := routeLog{out: s.out}
	m := s.newMove(s.loaded, s.at)
	for seed := m.seed; ; {
		s.play(ctx, m, s.past)
		if errors.Is(m.err, context.Canceled) {
			break
		}
		route.add(m.step)
		if m.err != nil {
			break
		}
		if route.count == 1 {
			s.mark()
		}
		s.advance(m)
		if s.at == "" || s.at == target || route.count == mostMoves {
			break
		}
		random := m.random
		m = s.newMove(s.loaded, s.at)
		m.seed, m.random = seed, random
	}
	route.finish()
	s.err.WorkflowProblems(route.warnings, nil)
	return s.endRun(m, target, route.count)
}

func (s *Session) checkRun(target string) error {
	switch {
	case s.machine == nil:
		return errNoMachine
	case s.at == "":
		return errEnded
	case target == "":
		return nil
	}
	if err := s.machine.CheckState(target); err != nil {
		return err
	}
	if !s.machine.AreSiblings(s.at, target) {
		return fmt.Errorf("no transition leads to %s, since a Map or Parallel state is evaluated in one move; :state evaluates it by itself", wording.Quote(target))
	}
	return nil
}

// endRun says why a run stopped, given its last move.
func (s *Session) endRun(m *move, target string, moves int) error {
	isWhole := s.ownContext == nil // after a replay, the session has not run the earlier states
	switch {
	case errors.Is(m.err, context.Canceled):
		s.confirmPosition()
		return m.err
	case m.err != nil:
		m.endsRun = isWhole
		s.err.WorkflowProblems(nil, m.err)
		s.confirmPosition()
		return errShown
	case s.at == "":
		m.endsRun = isWhole
		s.show(s.input)
		if target != "" {
			return errors.New("the machine ended before it came to " + wording.Quote(target))
		}
	case s.at == target:
		s.shown = &m.step.Output
		s.confirmPosition()
	default:
		return fmt.Errorf("stopped after %d states, which would fill an execution's history; :run goes on", moves)
	}
	return nil
}

// routeEnds is how many states are listed at each end of a long route.
const routeEnds = 8

// A routeLog lists the states of a run: the first as they come, and the last at its end.
type routeLog struct {
	out      render.Printer
	count    int
	latest   []*workflow.Step // not listed yet
	warnings []diag.Diagnostic
}

func (r *routeLog) add(step *workflow.Step) {
	if r.count++; r.count <= routeEnds {
		r.out.Visit(step)
	} else {
		r.latest = append(r.latest[max(len(r.latest)-routeEnds+1, 0):], step)
	}
	for _, w := range step.Warnings {
		if !slices.ContainsFunc(r.warnings, func(old diag.Diagnostic) bool {
			return old.Site == w.Site && old.Span == w.Span && old.Code == w.Code && old.State == w.State
		}) {
			r.warnings = append(r.warnings, w)
		}
	}
}

func (r *routeLog) finish() {
	if omitted := r.count - routeEnds - len(r.latest); omitted > 0 {
		r.out.Println(r.out.Paint(render.Faint, "           … "+wording.Count(omitted, "more state")))
	}
	for _, step := range r.latest {
		r.out.Visit(step)
	}
}
