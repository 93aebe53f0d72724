package history

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// choose lets the record decide each Choice rule that rests on a made-up value. If that is
// only the time, the rule must be able to go that way at about the recorded time.
func (d *director) choose(s workflow.Scene, l *lane, step *asl.Step) error {
	state := l.state
	if l.visit == nil || l.visit.next == nil {
		return s.Choose(step, nil)
	}
	next := l.visit.next.name()
	return s.Choose(step, func(i int, holds bool, err error) (bool, error) {
		leadsThere := state.Choices[i].Next.Name == next
		failure, failed := errors.AsType[*diag.Error](err)
		if err == nil && holds == leadsThere || failed && !d.isInDoubt(s, l, &failure.Diagnostic) {
			return holds, err
		}
		tests := testsOf(state, i)
		recorded := leadsThere && state.Exit.Next.Name != next // the Default may be the way that it went
		switch {
		case !slices.ContainsFunc(tests, func(e *asl.Expr) bool { return d.varies(s, l, e) }):
			return holds, err
		case failed && failure.Code == diag.Placeholder, slices.ContainsFunc(tests, func(e *asl.Expr) bool { return d.variesBesidesTime(s, l, e) }):
			if err != nil || holds != recorded {
				d.replay.Overruled = cmp.Or(d.replay.Overruled, state.Name)
			}
		case !givesInTime(s, l.visit, state.Choices[i].Condition, leadsThere):
			return holds, err
		}
		return recorded, nil
	})
}

// testsOf returns the fields that the test of a Choice rule evaluates.
func testsOf(state *asl.State, i int) []*asl.Expr {
	rule := state.Pointer + "/Choices/" + strconv.Itoa(i) + "/"
	return slices.DeleteFunc(slices.Clone(state.Exprs), func(e *asl.Expr) bool {
		return !strings.HasPrefix(e.Pointer, rule) || slices.ContainsFunc(state.Choices[i].Steps, func(step asl.Step) bool { return step.Expr == e })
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
