package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

type stateCommand struct {
	*machineFlags
	result, throw string
}

func (a *app) stateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "state DEFINITION [STATE]",
		Short: "Evaluate one state, stage by stage, with its Retry and Catch",
		Long: `Evaluate one state and show the data at each stage. For a thrown error, show
each retry's wait and what the catcher hands on.

DEFINITION is a file, - for standard input, or JSON. It holds a machine, whose first
state is the default STATE, or a single bare state.`,
		Example: `  sfnx state order.asl.json Charge --input '{"total": 5}' --result '{"paid": true}'
  sfnx state order.asl.json Charge --input '{"total": 5}' --throw Busy`,
		Args: operands(0, 2),
	}
	c := &stateCommand{machineFlags: a.addMachineFlags(cmd)}
	cmd.Flags().StringVar(&c.result, "result", "", "the state's result, as `JSON` or @FILE")
	cmd.Flags().StringVar(&c.throw, "throw", "", "the error that every attempt throws, as `NAME[=CAUSE]`")
	cmd.MarkFlagsMutuallyExclusive("result", "throw", "mocks")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	return cmd
}

func (c *stateCommand) run(ctx context.Context, args []string) error {
	machine, err := c.compile(args)
	if err != nil {
		return err
	}
	name := machine.StartAt()
	if len(args) > 1 {
		name = args[1]
	}
	if err := machine.CheckState(name); err != nil {
		return err
	}
	outcome, err := c.outcome()
	if err != nil {
		return err
	}
	env, err := c.env()
	mocked := outcome.Len() > 0
	if err == nil && mocked {
		env.Mocks, err = workflow.ParseMocks(value.Object().With(name, value.Array(outcome)), "")
	}
	if err != nil {
		return err
	}
	step, err := machine.Step(ctx, name, env)
	explain.Failure(ctx, err, env)
	if mocked && !step.Type.Retries() {
		c.err.Textf("warning: a %s state does no work, so --result and --throw are not used", step.Type)
	}
	for _, failure := range workflow.Errors(err) {
		if failure.Name == workflow.MissingMock && failure.State == name {
			failure.Hints = append(failure.Hints, "or give the state's outcome with --result JSON or --throw NAME")
		}
	}
	adviseOnVariables(err)
	if !c.json {
		c.out.Step(step, true)
	}
	return c.finish(stepReport(step), step.Warnings, err)
}

// adviseOnVariables adds a hint for a run that skipped the states which assign them.
func adviseOnVariables(err error) {
	for _, failure := range workflow.Errors(err) {
		if failure.Code == diag.UndefinedVariable && failure.Name == eval.Runtime {
			failure.Hints = append(failure.Hints, "give the variables with --vars")
		}
	}
}

// outcome returns --result or --throw as a mock, or null.
func (c *stateCommand) outcome() (value.Value, error) {
	switch {
	case c.given("result"):
		result, err := c.readJSON("result", c.result)
		return value.Object().With("Return", result), err
	case c.given("throw"):
		return load.Throw(c.throw), nil
	}
	return value.Value{}, nil
}

func stepReport(step *workflow.Step) (r report) {
	if step.Err == nil {
		r.text("status", "SUCCEEDED")
		if step.Caught != nil {
			r.text("status", "CAUGHT_ERROR")
			r.text("error", step.Caught.Err.Name)
			r.text("cause", step.Caught.Err.Cause)
			r.number("catchIndex", step.Caught.Catcher)
		}
		r.set("output", step.Output)
		r.text("nextState", step.Next)
	}
	if step.Assigned.Kind() != value.KindNull {
		r.set("assigned", step.Assigned)
	}
	if step.Type == workflow.Wait && step.Err == nil {
		r.set("seconds", value.Float(step.Waited))
	}
	var stages report
	for _, stage := range step.Stages {
		stages.set(stage.Stage.String(), stage.Value)
	}
	r.set("inspectionData", stages.object())
	r.set("attempts", list(step.Attempts, attemptReport))
	return r
}

func attemptReport(a workflow.Attempt) value.Value {
	var r report
	if a.Err != nil {
		r.set("error", value.String(a.Err.Name))
	}
	if a.Retrier >= 0 {
		r.number("retryIndex", a.Retrier)
	}
	if a.Retried {
		r.set("waitSeconds", value.Float(a.Wait))
	}
	if a.Jitter > 0 {
		r.set("maxWaitSeconds", value.Float(a.Jitter))
	}
	return r.object()
}
