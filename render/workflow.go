package render

import (
	"fmt"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/workflow"
)

// WorkflowProblems writes the warnings of a run, and its error if it has one.
func (p Printer) WorkflowProblems(warnings []diag.Diagnostic, err error) {
	failures := workflow.Errors(err)
	for _, w := range warnings[:min(len(warnings), mostErrors)] {
		if len(failures) == 0 || failures[0].Site != w.Site || failures[0].Span != w.Span {
			p.Warning(w)
		}
	}
	for i, failure := range failures {
		if i == mostErrors {
			p.Textf("and %d more; sfnx check lists them", len(failures)-i)
			break
		}
		p.Problem(Failure, "error", failure.Error(), failure.Diagnostic)
		if failure.Name != jsonata.QueryEvaluationError && explain.BlamesInput(failure) {
			p.Wrapped("  ", 2, "$ is "+failure.Searched+": "+Line(failure.Input, p.width()-4))
		}
		if lost := failure.Lost; lost != nil {
			p.Problem(Caution, "lost", lost.String(), lost.Diagnostic)
		}
	}
	if err != nil && len(failures) == 0 {
		p.Error(err)
	}
}

// duration writes a duration such as 45s, 2m30s or 3d4h.
func duration(seconds float64) string {
	if seconds < 120 || seconds > 1e12 {
		return strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	text, left := "", int64(seconds)
	for i, size := range []int64{86400, 3600, 60, 1} {
		if left >= size {
			text += strconv.FormatInt(left/size, 10) + "dhms"[i:i+1]
		}
		left %= size
	}
	return strconv.FormatFloat(seconds, 'f', -1, 64) + "s (" + text + ")"
}

// Budget writes what a run costs, against AWS's quotas.
func (p Printer) Budget(e *workflow.Execution, express bool) {
	t := table{Printer: p, indent: len("largest payload")}
	transitions := strconv.Itoa(e.Transitions)
	if e.ChildTransitions > 0 {
		transitions += fmt.Sprintf(", and %d in child executions", e.ChildTransitions)
	}
	t.text("transitions", transitions)
	if express {
		t.text("duration", duration(e.Seconds)+" of 300s")
	} else {
		t.text("history events", fmt.Sprintf("%d of %d", e.HistoryEvents, workflow.MaxHistoryEvents))
		t.text("duration", duration(e.Seconds))
	}
	if e.LargestPayload > 0 {
		t.text("largest payload", fmt.Sprintf("%d of %d bytes, in %s", e.LargestPayload, workflow.MaxPayloadBytes, e.LargestIn))
	}
}
