package workflow

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// This file evaluates one field of a state, and completes its failure.

// eval returns a field's value, or the given one if there is no such field.
func (v *visit) eval(e *asl.Expr, otherwise value.Value) (value.Value, error) {
	if e == nil {
		return otherwise, nil
	}
	out, err := e.Eval(&v.env)
	if err != nil {
		return out, v.searched(err, e.From, e.Searched)
	}
	if v.run.steps > v.run.machine.maxSteps { // one state may have thousands of expressions
		return out, v.run.spend(v.state, 0)
	}
	return out, nil
}

// numeric is eval for a numeric setting.
func (v *visit) numeric(e *asl.Expr, otherwise float64) (float64, error) {
	if e == nil {
		return otherwise, nil
	}
	given, err := v.eval(e, value.Value{})
	return given.Float64(), err
}

// searched adds to a field's failure the data that it was evaluated on.
func (v *visit) searched(err error, stage asl.Stage, words string) error {
	err = inState(v.state, err)
	if e, ok := errors.AsType[*Error](err); ok && !e.NoAnswer() {
		e.Searched, e.Input = words, v.env.Data[stage]
		if e.Code == diag.UndefinedVariable && !v.run.oneState && (e.Name == eval.Runtime || len(e.Hints) == 0) {
			e.Hints = []string{"no state on the route so far has assigned it; a state does not see its own Assign"}
		}
		if e.Name == asl.QueryEvaluation {
			return cmp.Or(v.evaluationFailed(e), err)
		}
	}
	return err
}

// evaluationFailed writes a JSONata field's failure to the history. In an execution, its
// cause says where the state was entered.
func (v *visit) evaluationFailed(e *Error) error {
	v.fieldFailed = true
	if !v.run.oneState {
		e.Cause = fmt.Sprintf("An error occurred while executing the state '%s' (entered at the event id #%d). %s", v.state.Name, v.eventID, e.Cause)
	}
	return v.record(Event{Kind: EvaluationFailed, Err: e})
}
