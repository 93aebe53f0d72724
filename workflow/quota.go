package workflow

import (
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// This file holds a run to AWS's quotas on payloads, variables and the history.

// maxVariableBytes is AWS's quota for all variables together.
const maxVariableBytes = 10 << 20

// record passes an event on and counts it against the quota on the history, in which
// one place is kept for the execution's last event.
func (v *visit) record(e Event) error {
	line := v.thread.line
	if v.run.env.Events != nil {
		v.tell(e)
	}
	line.history += e.Kind.historyEvents()
	if line.facts.Express || line.history < MaxHistoryEvents {
		return nil
	}
	line.history = MaxHistoryEvents - 1
	if line.unknownType != nil {
		return line.unknownType
	}
	return &Error{Name: eval.Runtime, Cause: fmt.Sprintf("The execution reached the maximum number of history events (%d).", MaxHistoryEvents), ends: line}
}

// checkQuota returns the error for a payload past AWS's quota, or nil.
func (v *visit) checkQuota(quota asl.Quota, what string, size int) error {
	if quota == asl.Unlimited {
		return nil
	}
	if account := &v.run.account; size > account.LargestPayload {
		account.LargestPayload, account.LargestIn = size, v.state.Name
	}
	if size <= MaxPayloadBytes {
		return nil
	}
	return v.tooLarge(quota, fmt.Sprintf("%s has %d bytes, and AWS's quota is %d", what, size, MaxPayloadBytes))
}

// tooLarge returns a DataLimitExceeded, which nothing can catch if the quota is Terminal.
func (v *visit) tooLarge(quota asl.Quota, message string) error {
	e := newError(asl.DataLimitExceeded, v.state, diag.New(diag.Fails, diag.Quota, message).AtKey(v.state.Pointer))
	e.Cause = "The state/task '" + v.state.Name + "' returned a result with a size exceeding the maximum number of bytes service limit."
	if quota == asl.Terminal {
		e.ends = v.thread.line
	}
	return e
}
