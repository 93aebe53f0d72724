package workflow

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// A Step is the account of one visit to a state, made from its events.
type Step struct {
	State   string
	Type    StateType
	Branch  *Branch
	Entered float64 // seconds into the run
	Waited  float64 // by a Wait state

	Stages   []StageData // before the result, those of the first attempt
	Attempts []Attempt
	Caught   *Catch
	Rule     int // of a Choice state: the index of the rule that matched, or -1

	Output   value.Value
	Next     string      // "" at an end
	Assigned value.Value // the variables that it set, as an object, or null
	Err      error       // what ended it, if it failed

	// Only [Machine.Step] sets these.
	Vars     value.Value // all that the next state sees
	Warnings []diag.Diagnostic
}

// StageData is the data at one stage.
type StageData struct {
	Stage   Stage
	Value   value.Value
	Attempt int // the number of attempts that had ended
}

// A Catch says which catcher took an error.
type Catch struct {
	Err           *Error
	Catcher       int
	DiscardsInput bool // only the error goes on; only [Machine.Step] sets this
}

// Stage returns the data at the stage of this name, such as "afterInputPath", if the state got there.
func (s *Step) Stage(name string) (value.Value, bool) {
	if i := slices.IndexFunc(s.Stages, func(d StageData) bool { return d.Stage.String() == name }); i >= 0 {
		return s.Stages[i].Value, true
	}
	return value.Value{}, false
}

// TaskInput returns the data after Parameters or Arguments, if the state got there.
func (s *Step) TaskInput() (value.Value, bool) {
	if input, ok := s.Stage(AfterArguments.String()); ok {
		return input, true
	}
	return s.Stage(AfterParameters.String())
}

// hear adds one of the visit's events to the account.
func (s *Step) hear(e Event) {
	switch e.Kind {
	case Entered:
		*s = Step{State: e.State, Type: e.Type, Branch: e.Branch, Entered: e.Seconds, Rule: -1}
	case Staged:
		seen := slices.ContainsFunc(s.Stages, func(d StageData) bool { return d.Stage == e.Stage })
		if e.Stage == Output {
			s.Output = e.Value
		} else if !seen && e.Stage != ErrorOutput {
			s.Stages = append(s.Stages, StageData{e.Stage, e.Value, len(s.Attempts)})
		}
	case Assigned:
		s.Assigned = e.Value
	case RuleMatched:
		s.Rule = e.Index
	case Waited:
		s.Waited = e.Wait
	case AttemptEnded:
		s.Attempts = append(s.Attempts, e.Attempt)
		if e.Attempt.Retried { // the next attempt has its own result
			s.Stages = slices.DeleteFunc(s.Stages, func(d StageData) bool { return d.Stage >= Result })
		}
	case Caught:
		s.Caught = &Catch{Err: Errors(e.Err)[0], Catcher: e.Index}
	case Exited:
		s.Next = e.Next
	case Failed:
		s.Err, s.Output = e.Err, value.Value{}
	}
}

// A Route collects the accounts of a run's states, without their data, in the order
// entered. Give its Hear method as [Env].Events.
type Route struct {
	Limit   int // on the number of Steps; 0 means none
	Steps   []*Step
	Omitted int // the states past the limit
}

// Hear takes the next event of a run.
func (r *Route) Hear(e Event) {
	switch {
	case e.Kind == Staged || e.Kind == Assigned:
		return
	case e.Kind == Entered && r.Limit > 0 && len(r.Steps) == r.Limit:
		r.Omitted++
	case e.Kind == Entered:
		r.Steps = append(r.Steps, new(Step))
	}
	if e.Visit < len(r.Steps) {
		r.Steps[e.Visit].hear(e)
	}
}

// Grouped returns the steps with each branch or iteration in one piece, after the visit
// to the state that started it.
func (r *Route) Grouped() []*Step {
	steps := map[*Branch][]*Step{}
	started := map[*Step][]*Branch{}
	for _, step := range r.Steps {
		if b := step.Branch; b != nil && steps[b] == nil {
			outer := steps[b.Outer][len(steps[b.Outer])-1] // it waits for its branches, so it is the last
			started[outer] = append(started[outer], b)
		}
		steps[step.Branch] = append(steps[step.Branch], step)
	}
	grouped := make([]*Step, 0, len(r.Steps))
	var add func(*Branch)
	add = func(b *Branch) {
		for _, step := range steps[b] {
			grouped = append(grouped, step)
			for _, inner := range started[step] {
				add(inner)
			}
		}
	}
	add(nil)
	return grouped
}
