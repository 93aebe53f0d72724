package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/history"
	"github.com/sfnx/sfnx/workflow/load"
)

type replayCommand struct {
	*machineFlags
	traceFlags
	graph                 *graphFlag
	execution, save, keep string

	historyName string // for messages
}

func (a *app) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay DEFINITION [HISTORY]",
		Short: "Run a real execution again from its history, to explain a failure or try a fix",
		Long: `Run a definition on the input and the task outcomes of a real execution, and compare
every state with the record. With the definition that ran, it explains the failure.
With an edited one, it says whether the edit would have worked.

HISTORY is a file, or standard input: what aws stepfunctions get-execution-history prints,
or an execution's events in CloudWatch Logs. --mocks answers the calls that it lacks.`,
		Example: `  aws stepfunctions get-execution-history --execution-arn "$ARN" | sfnx replay order.asl.json
  sfnx replay order.asl.json history.json --save tests/order.txtar`,
		Args: operands(1, 2),
	}
	c := &replayCommand{machineFlags: a.addMachineFlags(cmd), graph: a.addGraphFlag(cmd, "the route")}
	c.addTraceFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.execution, "execution", "", "the `NAME` or ARN of one of several executions in a log")
	flags.StringVar(&c.save, "save", "", "append the execution to the golden `FILE`, as a case")
	addKeepFlag(cmd, &c.keep)
	flags.Lookup("context").Usage = "fields of $$ that the history lacks, such as Execution.Id, as `JSON` or @FILE"
	flags.Lookup("input").Hidden, flags.Lookup("vars").Hidden = true, true
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	return cmd
}

func (c *replayCommand) run(ctx context.Context, args []string) error {
	switch {
	case c.given("input") || c.given("vars"):
		return usageError(c.cmd, "a replay takes its input from the history; sfnx run takes another")
	case len(args) == 1 && !c.hasPipedInput():
		return operands(2, 2)(c.cmd, args)
	case c.given("save") && c.save == "":
		return usageError(c.cmd, "--save is empty")
	}
	if err := c.graph.open(); err != nil {
		return err
	}
	historyFile := "-"
	if len(args) > 1 {
		historyFile = args[1]
	}
	h, err := c.readHistory(historyFile)
	if err != nil {
		return err
	}
	c.options.Express = c.options.Express || h.Express
	machine, err := c.compile(args[:1])
	if err != nil {
		return err
	}
	options := history.Options{Rand: c.random()}
	if options.Context, err = c.object("context", c.context); err != nil {
		return err
	}
	if options.Mocks, err = c.mocks.read(c.app, c.cmd); err != nil {
		return err
	}
	env := workflow.Env{Context: options.Context}
	trace := c.listen(c.out, &env, c.json)
	c.graph.watch(machine.Machine, &env)
	options.Events = env.Events
	r, err := h.Replay(ctx, machine, options)
	if err != nil {
		return fmt.Errorf("%s: %w", c.historyName, err)
	}
	explain.Failure(ctx, r.Err(), env)
	unwritten := c.graph.writeRoute()
	if c.json {
		err = c.finish(replayReport(r), r.Warnings, r.Err())
	} else {
		trace.Print(machine.Placer(), r.Err())
		if r.Failure == nil {
			c.out.Value(r.Output)
		}
		err = c.finish(nil, r.Warnings, r.Err())
		if alone := r.Isolate(ctx); alone != nil {
			unwritten = cmp.Or(unwritten, c.printCommand(machine, alone, nil, c.keep))
		}
		c.err.Replay(r)
	}
	if c.given("save") {
		if err := c.saveCase(ctx, machine, r); err != nil {
			return fmt.Errorf("--save: nothing was written: %w", err)
		}
	}
	return cmp.Or(unwritten, failedIf(err != nil || len(r.Differences) > 0))
}

func (c *replayCommand) readHistory(file string) (h *history.History, err error) {
	in := c.stdin
	c.historyName = strings.TrimPrefix(file, "@")
	if c.historyName == "-" {
		c.historyName, c.stdinUsed = stdinName, true
	} else {
		f, err := os.Open(c.historyName)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }()
		in = f
	}
	if h, err = history.Read(in, c.execution); errors.Is(err, history.ErrSeveral) {
		err = fmt.Errorf("%w; pick one with --execution", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.historyName, err)
	}
	return h, nil
}

func replayReport(replay *history.Replay) report {
	r := executionReport(replay.Execution, replay.Failure == nil)
	r.set("differences", list(replay.Differences, func(d history.Difference) value.Value {
		var r report
		r.text("state", d.State)
		r.text("part", string(d.Part))
		r.number("event", d.Event)
		r.set("recorded", d.Recorded)
		r.set("replayed", d.Replayed)
		return r.object()
	}))
	if replay.Omitted > 0 {
		r.number("moreDifferences", replay.Omitted)
	}
	h := replay.History
	recorded := endReport(h.End)
	if len(h.Redriven) > 0 {
		recorded = recorded.With("redriven", list(h.Redriven, endReport))
	}
	if h.Unfollowed > 0 {
		recorded = recorded.With("unfollowedRedrive", value.Int(int64(h.Unfollowed)))
	}
	r.set("recorded", recorded)
	return r
}

func endReport(end history.End) value.Value {
	var r report
	r.text("status", string(end.Status))
	r.number("event", end.Event)
	r.text("state", end.State)
	r.text("error", end.Error)
	r.text("cause", end.Cause)
	return r.object()
}

func (c *replayCommand) saveCase(ctx context.Context, machine *load.Machine, r *history.Replay) error {
	script, err := r.Script(ctx)
	if err != nil {
		return err
	}
	saved := conformance.Case{Kind: conformance.Machine, Source: "replay of " + cmp.Or(r.History.Name(), r.History.Start.Format(time.RFC3339)),
		Definition: machine.Source.Value, State: machine.StartAt(), Express: machine.IsExpress(), Extensions: !c.strict,
		Input: script.Input, Context: script.Context, Mocks: script.Mocks, Seed: script.Seed}
	definition := "holds the definition"
	if isLastingFile(c.file) {
		saved.Link = conformance.Link{File: c.file, Machine: c.options.Machine, Set: c.options.Set}
		definition = "follows " + c.file
	}
	name, err := conformance.Append(ctx, c.save, saved)
	if err == nil {
		c.err.Saved(fmt.Sprintf("the case %s in %s, which %s", wording.Quote(name), c.save, definition), script, r.Failure)
	}
	return err
}
