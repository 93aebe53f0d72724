package conformance

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// An Evaluator is an implementation of the language.
type Evaluator interface {
	// Evaluate returns what a case gives, failures included. An error means that
	// there is no answer; errors.ErrUnsupported has the case skipped.
	Evaluate(ctx context.Context, c *Case) (Outcome, error)
}

// Evaluate returns what sfnx makes of a case.
func Evaluate(ctx context.Context, c *Case) (Outcome, error) {
	if c.Kind == Expr || c.Kind == Template {
		return evaluateExpression(ctx, c)
	}
	return evaluateWorkflow(ctx, c, func(workflow.Event) {})
}

// words returns a diagnostic's message and hints, each on a line.
func words(d diag.Diagnostic) string {
	return strings.Join(append([]string{d.Message}, d.Hints...), "\n")
}

// fail records a failure as AWS would report it. If it is sfnx's own, such as a limit, there is
// no answer, and fail returns err.
func (o *Outcome) fail(name, specName, message string, own bool, err error) error {
	if own {
		return err
	}
	o.Error, o.SpecError, o.Message = name, specName, strings.TrimSpace(o.Message+"\n"+message)
	o.Invalid, o.Failed = name == eval.InvalidDefinition, name != eval.InvalidDefinition
	return nil
}

func evaluateExpression(ctx context.Context, c *Case) (o Outcome, err error) {
	program, err := c.asSubject().Compile(c.Extensions)
	if err == nil {
		warn := func(d diag.Diagnostic) { o.Warnings = append(o.Warnings, words(d)) }
		for _, warning := range program.Warnings() {
			warn(warning)
		}
		o.Output, err = program.Eval(ctx, explain.Env{Input: c.Input, Context: c.ContextObject(), Vars: c.Vars, Result: c.Result, ErrorOutput: c.ErrorOutput,
			Now: execution.FixedTime(), Rand: execution.Seeded(c.Seed), Warn: warn})
	}
	for _, e := range eval.Errors(err) {
		err = o.fail(e.Name, e.SpecName, words(e.Diagnostic)+"\n"+e.Cause, e.Kind == diag.Unchecked, err)
	}
	return o, err
}

func evaluateWorkflow(ctx context.Context, c *Case, hear func(workflow.Event)) (o Outcome, err error) {
	rig, err := c.currentRig()
	if err != nil {
		return o, err
	}
	var route workflow.Route
	var inputs taskInputs
	env := workflow.Env{Input: c.Input, Context: c.Context, Vars: c.Vars, Mocks: rig.mocks, Rand: execution.Seeded(c.Seed), Progress: &workflow.Progress{Input: c.Input},
		Events: func(e workflow.Event) {
			route.Hear(e)
			inputs.hear(e)
			hear(e)
		}}
	var warnings []diag.Diagnostic
	m, err := rig.machine()
	if err == nil && c.Kind == State {
		var step *workflow.Step
		step, err = m.Step(ctx, c.State, env)
		o.Output, o.Next, o.Assigned = step.Output, step.Next, step.Assigned
		o.Seconds = env.Progress.Seconds
		warnings = slices.Concat(rig.strayMocks(), step.Warnings)
		o.TaskInput, _ = step.TaskInput()
	} else if err == nil {
		var run *workflow.Execution
		run, err = m.Run(ctx, env)
		o.Output, o.Events, o.Seconds = run.Output, run.HistoryEvents, run.Seconds
		warnings = run.Warnings
		o.TaskInput = value.Object(inputs.first...)
	}
	o.noteRoute(route.Steps)
	o.noteWarnings(warnings)
	err = o.noteFailure(err)
	return o, err
}

// noteRoute records the states that a run entered, and its waits before retries.
func (o *Outcome) noteRoute(steps []*workflow.Step) {
	for _, step := range steps {
		if step.Branch == nil || !step.Branch.Child {
			o.Route = append(o.Route, step.State)
		} else {
			o.enteredChild = true
		}
		for _, attempt := range step.Attempts {
			if attempt.Retried {
				o.Waits = append(o.Waits, attempt.Wait)
			}
		}
	}
}

func (o *Outcome) noteWarnings(warnings []diag.Diagnostic) {
	for _, warning := range warnings {
		o.Warnings = append(o.Warnings, words(warning))
		if warning.Code == diag.Mock && warning.State != "" {
			o.misfits = append(o.misfits, warning)
		}
	}
}

// noteFailure records the error of a run, which may be nil. It returns an error if that is no answer.
func (o *Outcome) noteFailure(err error) error {
	for _, e := range workflow.Errors(err) {
		message := words(e.Diagnostic)
		if e.Cause != e.Message {
			message = e.Cause + "\n" + message
		}
		if e.Lost != nil {
			o.Lost = strings.Join(append([]string{e.Lost.String()}, e.Lost.Hints...), "; ")
			message += "\n" + o.Lost
		}
		if e.NoAnswer() && e.Code != diag.Limit && len(e.Hints) > 0 {
			return fmt.Errorf("%w; %s", e, strings.Join(e.Hints, "; "))
		}
		if o.Place == "" && e.State != "" {
			o.Place = strings.TrimSuffix("state "+wording.Quote(e.State)+", "+e.Field(), ", ")
		}
		err = o.fail(e.Name, e.SpecName, message, e.NoAnswer(), err)
	}
	return err
}

// taskInputs collects the first input of each Task state.
type taskInputs struct {
	first []value.Member
	seen  map[string]bool
}

func (t *taskInputs) hear(e workflow.Event) {
	if e.Kind != workflow.Staged || e.Stage != workflow.AfterParameters && e.Stage != workflow.AfterArguments || e.Type != workflow.Task || t.seen[e.State] {
		return
	}
	if t.seen == nil {
		t.seen = map[string]bool{}
	}
	t.seen[e.State] = true
	t.first = append(t.first, value.Member{Key: e.State, Value: e.Value})
}
