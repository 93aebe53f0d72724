package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

type evalCommand struct {
	*dataFlags
	template                           string
	json, raw, compact, explain, lines bool
}

func (a *app) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval EXPR [FILE]",
		Short: "Evaluate a path, a States.* call, JSONata or a payload template",
		Long: `Evaluate a path, a States.* call or JSONata, or with --template a payload template.
An expression is JSONata if it starts with {% or $states.

The input is FILE, --input, or a piped standard input; without any it is {}.`,
		Example: `  sfnx eval '$.items[*].sku' order.json
  sfnx eval '{% $count($states.input.items) %}' order.json
  sfnx eval --template '{"id.$": "$.orderId"}' order.json
  sfnx eval --lines -r '$.orderId' orders.jsonl`,
	}
	c := &evalCommand{dataFlags: a.addDataFlags(cmd)}
	c.addOutcomeFlags()
	flags := cmd.Flags()
	flags.StringVar(&c.template, "template", "", "a payload template as `JSON` or @FILE, in place of EXPR")
	flags.BoolVar(&c.json, "json", false, "print a JSON report, for failures too")
	flags.BoolVarP(&c.raw, "raw", "r", false, "print a string without its quotes")
	flags.BoolVarP(&c.compact, "compact", "c", false, "print compact JSON, even on a terminal")
	flags.BoolVar(&c.explain, "explain", false, "show the value of every nested call and path")
	flags.BoolVar(&c.lines, "lines", false, "read JSON Lines, and print one result a line")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if c.given("template") {
			return operands(0, 1)(cmd, args)
		}
		return operands(1, 2)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	return cmd
}

func (c *evalCommand) run(ctx context.Context, args []string) (err error) {
	if c.lines && (c.json || c.explain) {
		return usageError(c.cmd, "--lines does not go with --json or --explain")
	}
	subject := explain.Subject{IsTemplate: c.given("template")}
	if !subject.IsTemplate {
		subject.Expr, args = args[0], args[1:]
	} else if subject.Template, err = c.readJSON("template", c.template); err != nil {
		return err
	}
	env := explain.Env{Rand: c.random(), Now: c.start()}
	if env.Context, env.Vars, err = c.contextAndVars(); err != nil {
		return err
	}
	if env.Result, env.ErrorOutput, err = c.outcomes(); err != nil {
		return err
	}
	if c.lines {
		return c.stream(ctx, subject, env, args)
	}

	program, refusal := subject.Compile(!c.strict)
	if explain.NeedsExtensions(refusal) != nil { // its value is shown, so it needs its input
		program, refusal = subject.Compile(true)
	}
	var readsInput, viaContext bool
	if refusal == nil {
		reads := program.Reads()
		readsInput, viaContext = reads.Reach("input"), reads.Reach(inputInContext...)
	}
	if env.Input, err = c.readInput(args, readsInput || viaContext && !c.given("context") || wantsOpinion(refusal)); err != nil {
		return err
	}
	if !c.given("context") {
		env.Context = execution.Context(env.Input, env.Now)
	}
	e := explain.Evaluate(ctx, subject, !c.strict, env, c.explain)
	if failures := eval.Errors(e.Err); len(failures) > 0 && strings.HasPrefix(subject.Expr, `{"`) {
		failures[0].Hints = []string{"a payload template goes after --template"}
	}
	if failure, ok := errors.AsType[*eval.Error](e.Err); ok && !c.given("context") {
		explain.MadeUpContext(&failure.Diagnostic)
	}
	if c.json {
		c.printReport(evaluationReport(e))
		return failedIf(e.Err != nil)
	}
	if c.explain {
		c.out.Explain(e)
	}
	c.err.Problems(e)
	if e.Err != nil {
		return errFailed
	}
	if c.stdout.columns > 0 && !c.compact && (!c.raw || e.Value.Kind() != value.KindString) {
		c.out.Value(e.Value)
	} else {
		_, _ = c.buffered.Write(c.appendLine(nil, e.Value)) // the error sticks
	}
	return nil
}

// appendLine appends a result on one line, or with -r a string as it is.
func (c *evalCommand) appendLine(dst []byte, v value.Value) []byte {
	text := v.String
	if c.raw {
		text = v.Text
	}
	if c.stdout.columns > 0 {
		return append(append(dst, display.SafeLines(text())...), '\n')
	}
	return append(append(dst, text()...), '\n')
}

// inputInContext is where the default context holds the input.
var inputInContext = []string{"context", "Execution", "Input"}

// wantsOpinion reports whether a filter was refused, which common JSONPath may
// well answer if it has the input.
func wantsOpinion(refusal error) bool {
	failures := eval.Errors(refusal)
	return len(failures) > 0 && failures[0].Code == diag.Syntax && strings.Contains(failures[0].Source, "[?")
}

func evaluationReport(e *explain.Evaluation) (r report) {
	if failures := eval.Errors(e.Err); len(failures) > 0 {
		first := failures[0]
		r.failure(first.Name, first.SpecName, cmp.Or(first.Cause, first.Message), first.Diagnostic)
		if first.Cause != "" && first.Cause != first.Message {
			r.text("message", first.Message)
		}
	} else if e.Err != nil {
		r.failure("", "", e.Err.Error(), diag.Diagnostic{})
	} else {
		r.text("status", "SUCCEEDED")
		r.set("output", e.Value)
	}
	if len(e.Warnings) > 0 {
		r.set("warnings", list(e.Warnings, warningText))
	}
	if len(e.Parts) > 0 {
		r.set("trace", list(e.Parts, func(event explain.Part) value.Value {
			var entry report
			entry.text("pointer", event.Pointer)
			entry.text("expr", event.Text())
			entry.number("depth", event.Depth)
			if event.Err == nil && event.IsNothing {
				entry.set("nothing", value.Bool(true))
			} else if event.Err == nil {
				entry.set("value", event.Value)
			}
			return entry.object()
		}))
	}
	return r
}
