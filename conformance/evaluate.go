package conformance

import (
	"context"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/eval"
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
	return evaluateWorkflow(ctx, c)
}

func words(d eval.Diagnostic) string {
	return strings.Join(append([]string{d.Message}, d.Hints...), "\n")
}

// fail records an error as AWS would report it. One of sfnx's own is no answer.
func (o *Outcome) fail(name, specName, message string, own bool, err error) error {
	if own {
		return err
	}
	o.Error, o.SpecError, o.Message = name, specName, strings.TrimSpace(o.Message+"\n"+message)
	o.Invalid, o.Failed = name == eval.InvalidDefinition, name != eval.InvalidDefinition
	return nil
}

func evaluateExpression(ctx context.Context, c *Case) (o Outcome, err error) {
	cfg := &eval.Config{Strict: !c.Extensions}
	var program *eval.Program
	if c.Kind == Expr {
		program, err = eval.Compile(c.Expr, cfg)
	} else {
		program, err = eval.CompileTemplate(c.Template, cfg)
	}
	if err == nil {
		warn := func(d eval.Diagnostic) { o.Warnings = append(o.Warnings, words(d)) }
		for _, warning := range program.Warnings() {
			warn(warning)
		}
		o.Output, err = program.Eval(ctx, eval.Env{Input: c.Input, Context: c.ContextObject(), Vars: c.Vars, Rand: execution.Seeded(c.Seed), Warn: warn})
	}
	for _, e := range eval.Errors(err) {
		err = o.fail(e.Name, e.SpecName, words(e.Diagnostic), e.Name == eval.LimitExceeded, err)
	}
	return o, err
}

func evaluateWorkflow(ctx context.Context, c *Case) (o Outcome, err error) {
	var steps []*workflow.Step
	env := workflow.Env{Input: c.Input, Context: c.Context, Vars: c.Vars, Rand: execution.Seeded(c.Seed), Express: c.Express,
		Progress: &workflow.Progress{Input: c.Input}, Trace: func(step *workflow.Step) { steps = append(steps, step) }}
	if c.Mocks.Kind() != value.KindNull {
		if env.Mocks, err = workflow.ParseMocks(c.Mocks, c.MockCase); err != nil {
			return o, err
		}
	}
	var warnings []workflow.Warning
	m, err := workflow.Compile(c.Definition, &workflow.Config{Eval: eval.Config{Strict: !c.Extensions}, StateName: c.State, Unknowns: c.Unknowns})
	if err == nil && c.Kind == State {
		var step *workflow.Step
		step, err = m.Step(ctx, c.State, env)
		o.Output, o.Next, o.Assigned, o.Seconds, warnings = step.Output, step.Next, step.Assigned, env.Progress.Seconds, step.Warnings
		o.TaskInput, _ = step.Stage("afterParameters")
	} else if err == nil {
		var run *workflow.Execution
		run, err = m.Run(ctx, env)
		o.Output, o.Events, o.Seconds, warnings = run.Output, run.HistoryEvents, run.Seconds, run.Warnings
		o.TaskInput = taskInputs(steps)
	}
	for _, step := range steps {
		if !step.Child {
			o.Route = append(o.Route, step.State)
		}
		for _, attempt := range step.Attempts {
			if attempt.Retried {
				o.Waits = append(o.Waits, attempt.Wait)
			}
		}
	}
	for _, warning := range warnings {
		o.Warnings = append(o.Warnings, words(warning.Diagnostic))
	}
	for _, e := range workflow.Errors(err) {
		message := words(e.Diagnostic)
		if e.Cause != e.Message {
			message = e.Cause + "\n" + message
		}
		if e.Placeholder != "" {
			return o, fmt.Errorf("%w; add the option set: %s=VALUE", e, e.Placeholder)
		}
		if o.Place == "" && e.State != "" {
			o.Place = strings.TrimSuffix("state "+wording.Quote(e.State)+", "+e.Field(), ", ")
		}
		err = o.fail(e.Name, e.SpecName, message, e.NoAnswer(), err)
	}
	return o, err
}

// taskInputs returns the first input of each Task state.
func taskInputs(steps []*workflow.Step) value.Value {
	var inputs []value.Member
	seen := map[string]bool{}
	for _, step := range steps {
		if input, ok := step.Stage("afterParameters"); ok && step.Type == "Task" && !seen[step.State] {
			seen[step.State], inputs = true, append(inputs, value.Member{Key: step.State, Value: input})
		}
	}
	return value.Object(inputs...)
}
