package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
)

type runCommand struct {
	*machineFlags
	traceFlags
	graph      *graphFlag
	from, keep string
	invent     bool
}

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run DEFINITION",
		Short: "Dry-run a whole state machine, with mocked tasks and a virtual clock",
		Long: `Follow a state machine from its start to its end and print its output. The budget
goes to standard error: transitions, history events, duration and largest payload.

DEFINITION is a file, - for standard input, or JSON. --mocks takes Step Functions
Local's MockConfigFile, or an object from state names to an outcome or a list of them.
A failure comes with the command that opens the failed state alone.`,
		Example: `  sfnx run order.asl.json --invent --trace
  sfnx run order.asl.json --input @order.json --mocks '{"Charge": {"Return": {"paid": true}}}'`,
		Args: operands(0, 1),
	}
	c := &runCommand{machineFlags: a.addMachineFlags(cmd), graph: a.addGraphFlag(cmd, "the route")}
	c.addTraceFlags(cmd)
	cmd.Flags().StringVar(&c.from, "from", "", "start at `STATE`, with --input and --vars as its own")
	addKeepFlag(cmd, &c.keep)
	cmd.Flags().BoolVar(&c.invent, "invent", false, "make up the input, results and placeholders that are not given")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	return cmd
}

func (c *runCommand) run(ctx context.Context, args []string) error {
	if err := c.graph.open(); err != nil {
		return err
	}
	machine, err := c.compile(args)
	if err != nil {
		return err
	}
	env, err := c.env()
	if err != nil {
		return err
	}
	env.From = c.from
	if c.given("from") {
		if err := machine.CheckState(c.from); err != nil {
			return fmt.Errorf("--from: %w", err)
		}
	}
	var invented invent.Data
	if c.invent {
		invented = invent.Complete(ctx, machine.Machine, c.givenIn(env))
		if machine, env, err = c.withInvented(machine, env, invented); err != nil {
			return err
		}
	}
	trace := c.listen(c.out, &env, c.json)
	c.graph.watch(machine.Machine, &env)
	e, past, err := machine.RunWithPast(ctx, env)
	explain.Failure(ctx, err, env)
	unwritten := c.graph.writeRoute()
	if c.given("from") {
		adviseOnVariables(err)
	}
	if c.json {
		r := executionReport(e, err == nil)
		if c.invent {
			r.set("invented", inventedReport(invented))
		}
		return cmp.Or(unwritten, c.finish(r, e.Warnings, err))
	}
	if c.invent {
		c.err.Invented(invented)
	}
	trace.Print(machine.Placer(), err)
	if err == nil {
		c.out.Value(e.Output)
	}
	status := c.finish(nil, e.Warnings, err)
	if alone := machine.Isolate(ctx, past, err); alone != nil {
		status = cmp.Or(c.printCommand(machine, alone, invented.Set, c.keep), status)
	}
	c.err.Budget(e, machine.IsExpress())
	return cmp.Or(unwritten, status)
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
