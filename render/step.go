package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// Step writes each stage of a state, its retries, and where it goes. The output
// is cut like the other values unless whole is set.
func (p Printer) Step(step *workflow.Step, whole bool) {
	p.Println(p.Paint(Strong, display.Safe(step.State)) + " (" + string(step.Type) + ")")
	t := table{Printer: p, margin: "  ", indent: len("after ResultSelector")}
	var previous value.Value
	written := 0 // of the attempts
	for i, stage := range step.Stages {
		ended := stage.Attempt
		if stage.Stage >= workflow.Result && ended < len(step.Attempts) && step.Attempts[ended].Err == nil {
			ended++ // its call succeeded before there was a result
		}
		t.attempts(step.Attempts, written, ended)
		written = max(written, ended)
		label := strings.Replace(stage.Stage.String(), "after", "after ", 1)
		if i > 0 && stage.Stage != workflow.Result && isSame(stage.Value, previous) {
			lead, _ := t.lead(label)
			p.Println(lead + p.Paint(Faint, "(the same)"))
		} else {
			t.value(label, stage.Value)
		}
		previous = stage.Value
	}
	t.attempts(step.Attempts, written, len(step.Attempts))
	t.decision(step)
	if step.Err != nil {
		return
	}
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
	case step.Type == workflow.Wait && (step.Err == nil || step.Waited > 0):
		t.text("waits", duration(step.Waited))
	case step.Rule >= 0:
		t.text("rule", fmt.Sprintf("Choices[%d] matches", step.Rule))
	case step.Type == workflow.Choice && step.Err == nil:
		t.text("rule", "none matches, so Default is taken")
	case step.Caught != nil:
		t.text("caught", fmt.Sprintf("Catch[%d] takes %s", step.Caught.Catcher, errorName(step.Caught.Err)))
		if step.Caught.DiscardsInput && step.Err == nil {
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

// attempts writes a part of the retry schedule, if anything was thrown, and the sum after its end.
func (t table) attempts(attempts []workflow.Attempt, from, to int) {
	const mostRows = 200
	if from >= to || attempts[0].Err == nil {
		return
	}
	for i := from; i < to; i++ {
		if i == mostRows && i < len(attempts)-1 {
			t.text("…", "--json lists every attempt")
		} else if i < mostRows || i == len(attempts)-1 {
			t.text("attempt "+strconv.Itoa(i+1), attemptText(attempts[i]))
		}
	}
	if to == len(attempts) {
		t.waited(attempts)
	}
}

func (t table) waited(attempts []workflow.Attempt) {
	var total, least, most float64
	for _, a := range attempts {
		total += a.Wait
		if a.Jitter > 0 {
			most += a.Jitter
		} else {
			least, most = least+a.Wait, most+a.Wait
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
