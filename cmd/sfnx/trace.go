package main

import (
	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/workflow"
)

// traceFlags are --trace and --changes, for a command that runs a whole machine.
type traceFlags struct{ trace, changes bool }

func (t *traceFlags) addTraceFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&t.trace, "trace", false, "print the route before the output")
	cmd.Flags().BoolVar(&t.changes, "changes", false, "print the route with what each state changed in the data and the variables")
}

// listen returns the trace of the run that env is for. It stays empty unless a flag asks for
// it, and also for a JSON report.
func (t *traceFlags) listen(out render.Printer, env *workflow.Env, json bool) *render.Trace {
	trace := out.NewTrace(t.changes)
	if (t.trace || t.changes) && !json {
		env.Events = trace.Hear
	}
	return trace
}
