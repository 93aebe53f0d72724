package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/history"
)

// Replay writes how a replay compares with its record: the first difference, and the verdict.
// The run's own output or failure is the caller's to write.
func (p Printer) Replay(r *history.Replay) {
	if len(r.Differences) > 0 {
		p.difference(r.Differences[0], len(r.Differences)+r.Omitted-1)
	}
	p.Problem(Strong, "replay", verdict(r), diag.Diagnostic{Hints: caveats(r)})
}

func (p Printer) difference(d history.Difference, more int) {
	what := "its " + string(d.Part)
	if d.Part == history.InnerInput {
		what = "the input of a branch or an iteration"
	}
	headline, diff, _ := strings.Cut(Diff(what, "recorded", "replayed", d.Recorded, d.Replayed), "\n")
	switch none := map[history.Part]string{history.Next: "the end", history.First: "none", history.Resource: "none", history.Error: "none"}[d.Part]; {
	case d.Part == history.Count:
		headline, diff = fmt.Sprintf("its number of branches or iterations was %s, and is now %s", d.Recorded, d.Replayed), ""
	case none != "":
		headline, diff = fmt.Sprintf("%s was %s, and is now %s", what, nameOr(d.Recorded, none), nameOr(d.Replayed, none)), ""
	case strings.HasSuffix(headline, " at $"):
		headline = what + " differs"
	}
	p.Problem(Caution, "difference", fmt.Sprintf("state %s, event %d: %s", wording.Quote(d.State), d.Event, headline), diag.Diagnostic{})
	if _, hunks, ok := strings.Cut(diff, "\n--- "); ok { // the diff says it all
		diff = "--- " + hunks
	}
	for line := range strings.Lines(diff) {
		p.Textf("  %s", strings.TrimSuffix(line, "\n"))
	}
	if more > 0 {
		p.Textf("  and %s after it; --json lists them", wording.Count(more, "difference"))
	}
}

func nameOr(name value.Value, none string) string {
	switch {
	case name.Kind() == value.KindNull:
		return none
	case name.Text() == "":
		return "one that has no recorded name"
	}
	return wording.Quote(name.Text())
}

func inState(name string) string {
	if name == "" {
		return ""
	}
	return " in state " + wording.Quote(name)
}

// ending words how a recorded execution ended.
func ending(end history.End) string {
	switch in := inState(end.State); end.Status {
	case history.Succeeded:
		return "succeeded"
	case history.Failed:
		return "failed" + in + " with " + errorName(&workflow.Error{Name: end.Error})
	case history.TimedOut:
		return "timed out" + in
	case history.Aborted:
		return "was aborted" + in
	default:
		return fmt.Sprintf("has no end in this history, which is cut off at event %d%s", end.Event, in)
	}
}

func verdict(r *history.Replay) string {
	end, failure := r.History.End, r.Failure
	recorded := "the execution " + ending(end)
	switch same := len(r.Differences) == 0; {
	case failure != nil && failure.NoAnswer() && same:
		return recorded + "; the replay matches it as far as it goes"
	case failure != nil && failure.NoAnswer():
		return recorded + "; this definition gets as far as state " + wording.Quote(failure.State) + ", and sfnx cannot tell the rest"
	case same && r.EndsAsRecorded():
		return recorded + ", and so does the replay; no state differs"
	case same:
		return recorded + "; no state differs up to there, and the replay goes on and " + outcome(failure)
	case r.Matched == 0:
		return recorded + "; this definition enters none of its states, so it may be another machine's"
	case failure == nil && (end.Status == history.Failed || end.Status == history.TimedOut):
		return "this definition would have worked; " + recorded
	case failure == nil && end.Status == history.Succeeded:
		return recorded + ", and so does this definition, with other data or by another route"
	case failure != nil && r.Presumed != "":
		return recorded + "; state " + wording.Quote(r.Presumed) + " now makes another call, and sfnx cannot tell whether that would fail too"
	case r.EndsAsRecorded() && failure.State == cmp.Or(end.State, failure.State):
		return recorded + ", and this definition still does"
	}
	return recorded + "; this definition " + outcome(failure)
}

func outcome(failure *workflow.Error) string {
	if failure == nil {
		return "succeeds"
	}
	return "fails" + inState(failure.State) + " with " + errorName(failure)
}

// caveats returns what else there is to know of a replay.
func caveats(r *history.Replay) (hints []string) {
	h := r.History
	if n := len(h.Redriven); n > 0 {
		hints = append(hints, fmt.Sprintf("it was redriven, and the replay follows the last of its %d runs; at event %d the first %s",
			n+1, h.Redriven[0].Event, ending(h.Redriven[0])))
	}
	if h.Unfollowed > 0 {
		hints = append(hints, fmt.Sprintf("it was then redriven inside a Parallel or Map state; the events from %d on are not replayed", h.Unfollowed))
	}
	if r.Mocked > 0 {
		hints = append(hints, "mocks answered "+wording.Count(r.Mocked, "call")+" that the history lacks")
	}
	if r.Presumed != "" {
		hints = append(hints, "state "+wording.Quote(r.Presumed)+" was given its recorded error; a mock of that state takes its place")
	}
	for _, d := range r.Differences {
		if d.Part == history.TaskInput && d.State != r.Presumed && !r.IsMocked(d.State) {
			hints = append(hints, "state "+wording.Quote(d.State)+" sends another input, and is taken to get its recorded outcome all the same")
			break
		}
	}
	if r.Excused != "" {
		hints = append(hints, "a field of state "+wording.Quote(r.Excused)+" fails on the values that sfnx makes up, so its recorded value "+
			"was taken unchecked; if it reads the execution's name or ARN, give a context with Execution.Id")
	}
	if r.Overruled != "" {
		hints = append(hints, "a rule of state "+wording.Quote(r.Overruled)+" goes another way on the values that sfnx makes up, "+
			"so the recorded way was taken; an edit of that rule is not checked")
	}
	if len(r.Differences) > 0 {
		first := r.Differences[0]
		hints = append(hints, fmt.Sprintf("if this is the definition that ran, then sfnx and AWS disagree: please report it, with "+
			"sfnx --version, the state %s and its events around %d, less any secrets", wording.Quote(first.State), first.Event))
	}
	return hints
}

// Saved says what a replay has written to a golden file. Where names the case and the file.
func (p Printer) Saved(where string, script *history.Script, failure *workflow.Error) {
	holds, expects := "the execution's input", "the output"
	if script.Context.Kind() != value.KindNull {
		holds += ", its context"
	}
	if failure != nil {
		expects = display.Safe(errorName(failure))
	}
	hints := []string{
		"it expects " + expects + " and the route that the definition gives now",
		"it holds " + holds + " and " + wording.Count(script.Outcomes, "outcome") + " of tasks, as recorded; look for secrets before you commit it",
	}
	if script.HadTokens {
		hints = append(hints, "each task token is replaced with an example")
	}
	p.Problem(Strong, "saved", where, diag.Diagnostic{Hints: hints})
}
