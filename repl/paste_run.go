package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/check"
	"github.com/sfnx/sfnx/workflow/load"
)

// pastedStates loads a machine, or else evaluates a state and leaves $ as it is.
func (s *Session) pastedStates(ctx context.Context, text string, pasted *states) error {
	l := loaded{file: entryName, text: text, isPasted: true, stateName: pasted.name, placeholders: s.placeholders}
	for _, note := range pasted.notes {
		s.err.Problem(render.Caution, "note", note, diag.Diagnostic{})
	}
	if pasted.isMachine {
		return s.restart(l)
	}
	if err := s.prepare(&l, s.extensions); err != nil {
		s.toSave = noCase(errors.New("the last state was refused, so there is nothing to save"))
		s.hintExtended(ctx, err, l, cmp.Or(pasted.name, execution.State))
		return s.showRefusal(err)
	}
	m := s.newMove(l, l.machine.StartAt())
	m.seed = s.nextSeed()
	m.random.Source = execution.Seeded(m.seed)
	if pasted.throws != "" {
		m.env.Mocks, m.err = workflow.ParseMocks(value.Object().With(m.state, s.throwing(pasted.throws)), "")
		if m.err != nil {
			return fmt.Errorf("$states.errorOutput cannot be thrown: %w", m.err)
		}
	}
	s.play(ctx, m, nil)
	for _, finding := range check.Definition(l.machine.Source, check.Options{}).Findings {
		if finding.Code == diag.LiteralExpression && !slices.ContainsFunc(m.step.Warnings, func(w diag.Diagnostic) bool { return w.Pointer == finding.Pointer }) {
			m.step.Warnings = append(m.step.Warnings, finding.Diagnostic)
		}
	}
	return s.showMove(m)
}

// throwing returns a mock that throws $states.errorOutput if that is set, and else an error of this name.
func (s *Session) throwing(name string) value.Value {
	if s.errorOutput != nil {
		return value.Object().With("Throw", *s.errorOutput)
	}
	return load.Throw(name + "=made up; :error-output sets another error")
}
