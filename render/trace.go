package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// A Trace collects the route of a run, to print it afterwards. It keeps no state's data past its exit.
type Trace struct {
	p       Printer
	route   workflow.Route
	open    map[int]*visitData          // by visit; nil unless changes are wanted
	changes map[*workflow.Step][]string // lines, already cut
}

// visitData is what a state that is under way was given, and what it has made so far.
type visitData struct{ input, vars, output, assigned value.Value }

// NewTrace returns an empty trace, which may also show what each state changed.
// Give its Hear method as [workflow.Env].Events.
func (p Printer) NewTrace(changes bool) *Trace {
	t := &Trace{p: p, route: workflow.Route{Limit: workflow.MaxHistoryEvents}}
	if changes {
		t.open, t.changes = map[int]*visitData{}, map[*workflow.Step][]string{}
	}
	return t
}

// Hear takes the next event of the run.
func (t *Trace) Hear(e workflow.Event) {
	t.route.Hear(e)
	if t.open == nil || e.Visit >= len(t.route.Steps) {
		return
	}
	switch data := t.open[e.Visit]; {
	case e.Kind == workflow.Entered:
		t.open[e.Visit] = &visitData{vars: e.Value}
	case e.Kind == workflow.Staged && e.Stage == workflow.Input:
		data.input = e.Value
	case e.Kind == workflow.Staged && e.Stage == workflow.Output:
		data.output = e.Value
	case e.Kind == workflow.Assigned:
		data.assigned = e.Value
	case e.Kind == workflow.Exited:
		step := t.route.Steps[e.Visit]
		t.changes[step] = data.changes(max(t.p.width()-len(margin(step)), 20))
		delete(t.open, e.Visit)
	case e.Kind == workflow.Failed:
		delete(t.open, e.Visit)
	}
}

// Print writes a line for each state, with its time of entry. The reason of each failure
// follows once, at the place that a function gives, unless it is the run's own error.
func (t *Trace) Print(place func(*workflow.Error) string, err error) {
	p, explained := t.p, map[*workflow.Error]bool{}
	for _, failure := range workflow.Errors(err) {
		explained[failure] = true
	}
	for _, step := range t.route.Grouped() {
		p.Visit(step)
		failures := workflow.Errors(step.Err)
		if step.Caught != nil {
			failures = append([]*workflow.Error{step.Caught.Err}, failures...)
		}
		for _, failure := range failures {
			if !explained[failure] {
				explained[failure] = true
				p.Wrapped(margin(step), len(margin(step)), reason(failure, place(failure)))
			}
		}
		for _, line := range t.changes[step] {
			p.Println(margin(step) + line)
		}
	}
	if t.route.Omitted > 0 {
		p.Textf("… and %d more states", t.route.Omitted)
	}
}

// Visit writes one line for a state: its time of entry, and what happened in it.
func (p Printer) Visit(step *workflow.Step) {
	lead := fmt.Sprintf("%8ss  %s", strconv.FormatFloat(step.Entered, 'f', -1, 64), strings.Repeat("  ", step.Branch.Depth()))
	p.Println(lead + p.Paint(Faint, branchLabel(step.Branch)) + display.Safe(step.State) +
		p.Paint(Faint, display.Safe(" ("+strings.Join(notes(step), ", ")+")")))
}

// margin returns the indentation of the details under a step's line.
func margin(step *workflow.Step) string {
	return strings.Repeat(" ", len("       0s  ")+2*step.Branch.Depth()+4)
}

func branchLabel(b *workflow.Branch) string {
	switch {
	case b == nil:
		return ""
	case b.Type == workflow.Map:
		return "item " + strconv.Itoa(b.Index) + ": "
	}
	return "branch " + strconv.Itoa(b.Index) + ": "
}

// notes returns a step's type, and what happened in it.
func notes(step *workflow.Step) []string {
	notes := []string{string(step.Type)}
	if n := len(step.Attempts); n > 1 {
		notes = append(notes, wording.Count(n, "attempt"))
	}
	switch {
	case step.Caught != nil:
		notes = append(notes, fmt.Sprintf("Catch[%d] takes %s", step.Caught.Catcher, errorName(step.Caught.Err)))
	case step.Rule >= 0:
		notes = append(notes, fmt.Sprintf("Choices[%d] matches", step.Rule))
	case step.Type == workflow.Choice && step.Err == nil:
		notes = append(notes, "takes Default")
	case step.Waited > 0:
		notes = append(notes, "waits "+duration(step.Waited))
	}
	if failures := workflow.Errors(step.Err); len(failures) > 0 {
		notes = append(notes, "fails with "+errorName(failures[0]))
	} else if step.Err != nil {
		notes = append(notes, "is stopped")
	}
	return notes
}

func reason(failure *workflow.Error, place string) string {
	if place != "" {
		place += ": "
	}
	return place + display.Cut(failure.Error(), 400)
}
