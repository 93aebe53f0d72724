package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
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

// Step writes each stage of a state, its retries, and where it goes. The output
// is cut like the other values unless whole is set.
func (p Printer) Step(step *workflow.Step, whole bool) {
	p.Println(p.Paint(Strong, display.Safe(step.State)) + " (" + string(step.Type) + ")")
	t := table{Printer: p, margin: "  ", indent: len("after ResultSelector")}
	var previous value.Value
	attempts := step.Attempts
	for i, stage := range step.Stages {
		if stage.Stage == workflow.Result {
			t.attempts(attempts)
			attempts = nil
		}
		label := strings.Replace(stage.Stage.String(), "after", "after ", 1)
		if i > 0 && stage.Stage != workflow.Result && isSame(stage.Value, previous) {
			lead, _ := t.lead(label)
			p.Println(lead + p.Paint(Faint, "(the same)"))
		} else {
			t.value(label, stage.Value)
		}
		previous = stage.Value
	}
	t.attempts(attempts)
	if step.Err != nil {
		return
	}
	t.decision(step)
	if whole {
		lead, _ := t.lead("output")
		p.Println(lead + display.Safe(step.Output.String()))
	} else {
		t.value("output", step.Output)
	}
	if step.Assigned.Len() > 0 {
		t.value("assigned", step.Assigned)
	}
	if step.Next == "" {
		t.text("next", "(the end)")
	} else {
		t.text("next", step.Next)
	}
}

// isSame compares text, and so key order too. What is past the quota is not worth writing out.
func isSame(a, b value.Value) bool {
	return a.Size() == b.Size() && a.Size() <= workflow.MaxPayloadBytes && a.String() == b.String()
}

func (t table) decision(step *workflow.Step) {
	switch {
	case step.Type == workflow.Wait:
		t.text("waits", duration(step.Waited))
	case step.Rule >= 0:
		t.text("rule", fmt.Sprintf("Choices[%d] matches", step.Rule))
	case step.Type == workflow.Choice:
		t.text("rule", "none matches, so Default is taken")
	case step.Caught != nil:
		t.text("caught", fmt.Sprintf("Catch[%d] takes %s", step.Caught.Catcher, errorName(step.Caught.Err)))
		if step.Caught.DiscardsInput {
			t.text("note", `this catcher discards the input: only the error goes on. To keep it, set "ResultPath": "$.error"`)
		}
	}
}

func errorName(e *workflow.Error) string {
	if e.Name == "" {
		return "an error without a name"
	}
	return display.Cut(e.Name, 256)
}

// attempts writes the retry schedule, if anything was thrown.
func (t table) attempts(attempts []workflow.Attempt) {
	const mostRows = 200
	if len(attempts) == 0 || attempts[0].Err == nil {
		return
	}
	var total, least, most float64
	for i, a := range attempts {
		total += a.Wait
		if a.Jitter > 0 {
			most += a.Jitter
		} else {
			least, most = least+a.Wait, most+a.Wait
		}
		if i == mostRows && i < len(attempts)-1 {
			t.text("…", "--json lists every attempt")
		} else if i < mostRows || i == len(attempts)-1 {
			t.text("attempt "+strconv.Itoa(i+1), attemptText(a))
		}
	}
	if least < most {
		t.text("waited in all", duration(total)+", of a possible "+duration(least)+" to "+duration(most))
	} else if len(attempts) > 1 {
		t.text("waited in all", duration(total))
	}
}

func attemptText(a workflow.Attempt) string {
	switch {
	case a.Err == nil:
		return "succeeds"
	case a.Err.Name == eval.Runtime:
		return "States.Runtime, which is never retried or caught"
	case a.Retrier < 0:
		return errorName(a.Err) + ": no retrier matches"
	case !a.Retried:
		return fmt.Sprintf("%s: Retry[%d] allows no more attempts", errorName(a.Err), a.Retrier)
	case a.Jitter > 0:
		return fmt.Sprintf("%s: Retry[%d] waits %s, with jitter from 0s to %s", errorName(a.Err), a.Retrier, duration(a.Wait), duration(a.Jitter))
	}
	return fmt.Sprintf("%s: Retry[%d] waits %s", errorName(a.Err), a.Retrier, duration(a.Wait))
}

// Route writes the states of a run, one a line, with the time of entry.
func (p Printer) Route(route *workflow.Route) {
	for _, step := range route.Steps {
		var notes []string
		if n := len(step.Attempts); n > 1 {
			notes = append(notes, wording.Count(n, "attempt"))
		}
		if step.Caught != nil {
			notes = append(notes, "caught "+errorName(step.Caught.Err))
		}
		if step.Waited > 0 {
			notes = append(notes, "waits "+duration(step.Waited))
		}
		if failures := workflow.Errors(step.Err); len(failures) > 0 {
			notes = append(notes, "fails with "+errorName(failures[0]))
		} else if step.Err != nil {
			notes = append(notes, "is stopped")
		}
		line := fmt.Sprintf("%8ss  %s%s", strconv.FormatFloat(step.Entered, 'f', -1, 64), strings.Repeat("  ", step.Branch.Depth()), step.State)
		p.Println(display.Safe(line) + p.Paint(Faint, display.Safe(" ("+strings.Join(append([]string{string(step.Type)}, notes...), ", ")+")")))
	}
	if route.Omitted > 0 {
		p.Textf("… and %d more states", route.Omitted)
	}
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
