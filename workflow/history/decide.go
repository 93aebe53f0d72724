package history

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// choose lets the record decide each Choice rule that rests on a made-up value.
func (d *director) choose(s workflow.Scene, l *lane, step *asl.Step) error {
	state := l.state
	if l.visit == nil || l.visit.next == nil {
		return s.Choose(step, nil)
	}
	next := l.visit.next.name()
	return s.Choose(step, func(i int, holds bool, err error) (bool, error) {
		leadsThere := state.Choices[i].Next.Name == next
		if failure, ok := errors.AsType[*diag.Error](err); err == nil && holds == leadsThere || ok && !d.isInDoubt(s, l, &failure.Diagnostic) || !d.ruleVaries(s, l, i) {
			return holds, err
		}
		return leadsThere && state.Exit.Next.Name != next, nil // the Default may be the way that it went
	})
}

// ruleVaries reports whether the test of a Choice rule reads a made-up value.
func (d *director) ruleVaries(s workflow.Scene, l *lane, i int) bool {
	rule := l.state.Pointer + "/Choices/" + strconv.Itoa(i) + "/"
	return slices.ContainsFunc(l.state.Exprs, func(e *asl.Expr) bool {
		isTest := !slices.ContainsFunc(l.state.Choices[i].Steps, func(step asl.Step) bool { return step.Expr == e })
		return strings.HasPrefix(e.Pointer, rule) && isTest && d.varies(s, l, e)
	})
}

// throw takes the step of a Fail state. If its error or its cause is made up, the recorded one stands.
func (d *director) throw(s workflow.Scene, l *lane, step *asl.Step) error {
	_, err := s.Take(step)
	own, ok := errors.AsType[*workflow.Error](err)
	name, cause := d.varies(s, l, l.state.Error), d.varies(s, l, l.state.Cause)
	if !ok || own.NoAnswer() || l.visit == nil || !name && !cause || own.Message != "" && !d.isInDoubt(s, l, &own.Diagnostic) {
		return err
	}
	if recorded := l.visit.failure; recorded != nil {
		thrown := &workflow.Error{Name: own.Name, Cause: own.Cause}
		if own.Message != "" && own.Name == recorded.errorName() { // the field failed on AWS too
			return err
		}
		if name || own.Message != "" {
			thrown.Name = recorded.errorName()
		}
		if cause || own.Message != "" {
			thrown.Cause = orEmpty(recorded.Cause)
		}
		return thrown
	}
	d.madeUpFail = own
	return err
}
