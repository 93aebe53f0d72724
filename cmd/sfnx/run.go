package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
)

type runCommand struct {
	*machineFlags
	trace, invent bool
}

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run DEFINITION",
		Short: "Dry-run a whole state machine, with mocked tasks and a virtual clock",
		Long: `Follow a state machine from its start to its end and print its output. The budget
goes to standard error: transitions, history events, duration and largest payload.

DEFINITION is a file, - for standard input, or JSON. --mocks takes Step Functions
Local's MockConfigFile, or an object from state names to an outcome or a list of them.`,
		Example: `  sfnx run order.asl.json --input @order.json --mocks '{"Charge": {"Return": {"paid": true}}}'`,
		Args:    operands(0, 1),
	}
	c := &runCommand{machineFlags: a.addMachineFlags(cmd)}
	cmd.Flags().BoolVar(&c.trace, "trace", false, "print the route before the output")
	cmd.Flags().BoolVar(&c.invent, "invent", false, "make up the input, results and placeholders that are not given")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	return cmd
}

func (c *runCommand) run(ctx context.Context, args []string) error {
	machine, err := c.compile(args)
	if err != nil {
		return err
	}
	env, err := c.env()
	if err != nil {
		return err
	}
	var invented invent.Data
	if c.invent {
		invented = invent.Complete(ctx, machine.Machine, c.givenIn(env))
		if machine, env, err = c.withInvented(machine, env, invented); err != nil {
			return err
		}
	}
	route := &workflow.Route{Limit: workflow.MaxHistoryEvents}
	if c.trace && !c.json {
		env.Events = route.Hear
	}
	e, err := machine.Run(ctx, env)
	explain.Failure(ctx, err, env)
	if c.json {
		r := executionReport(e, err == nil)
		if c.invent {
			r.set("invented", inventedReport(invented))
		}
		return c.finish(r, e.Warnings, err)
	}
	if c.invent {
		c.err.Invented(invented)
	}
	c.out.Route(route)
	if err == nil {
		c.out.Value(e.Output)
	}
	err = c.finish(nil, e.Warnings, err)
	c.err.Budget(e, machine.IsExpress())
	return err
}

func executionReport(e *workflow.Execution, succeeded bool) (r report) {
	if succeeded {
		r.text("status", "SUCCEEDED")
		r.set("output", e.Output)
	}
	r.set("entered", list(e.Entered, value.String))
	r.number("historyEvents", e.HistoryEvents)
	r.number("transitions", e.Transitions)
	r.number("childTransitions", e.ChildTransitions)
	r.set("seconds", value.Float(e.Seconds))
	r.number("largestPayloadBytes", e.LargestPayload)
	return r
}
