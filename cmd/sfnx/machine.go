package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

// machineFlags are the flags that state, run and replay share.
type machineFlags struct {
	*dataFlags
	definitionFlags
	mocks mockFlags
	json  bool
}

func (a *app) addMachineFlags(cmd *cobra.Command) *machineFlags {
	m := &machineFlags{dataFlags: a.addDataFlags(cmd)}
	m.addDefinitionFlags(cmd, func(err error) error { return m.finish(nil, nil, err) })
	m.mocks.add(cmd, "the outcomes of tasks")
	cmd.Flags().BoolVar(&m.json, "json", false, "print a JSON report, for failures too")
	return m
}

// compile reads and compiles DEFINITION. It reports a refusal itself.
func (m *machineFlags) compile(args []string) (*load.Machine, error) {
	m.options.Eval.Extensions = !m.strict
	return m.compileDefinition(m.app, m.cmd, args)
}

// env returns what the flags, or a piped input, give a run.
func (m *machineFlags) env() (env workflow.Env, err error) {
	env.Rand = m.random()
	if env.Context, env.Vars, err = m.contextAndVars(); err != nil {
		return env, err
	}
	if !m.given("context") {
		env.Start = m.start()
	}
	if env.Mocks, err = m.mocks.read(m.app, m.cmd); err != nil {
		return env, err
	}
	env.Input, err = m.readInput(nil, true)
	return env, err
}

// finish reports the warnings and any error, after the rest of a JSON report.
func (m *machineFlags) finish(rest report, warnings []diag.Diagnostic, err error) error {
	if !m.json {
		m.err.WorkflowProblems(warnings, err)
		return failedIf(err != nil)
	}
	r := append(failureReport(err), rest...)
	if len(warnings) > 0 {
		r.set("warnings", list(warnings, warningText))
	}
	m.printReport(r)
	return failedIf(err != nil)
}

// failureReport returns the members that tell of the error of a run or a definition, if there is one.
func failureReport(err error) (r report) {
	if failures := workflow.Errors(err); len(failures) > 0 {
		first := failures[0]
		r.failure(first.Name, first.SpecName, first.Cause, first.Diagnostic)
		r.text("state", first.State)
		r.text("searched", first.Searched)
		if first.Lost != nil {
			r.set("lost", lossReport(first.Lost))
		}
		if first.Name == eval.InvalidDefinition {
			r.set("problems", list(failures, func(e *workflow.Error) value.Value {
				e.File = nil // a report gives the place by its pointer
				return value.String(e.Error())
			}))
		}
		return r
	}
	if unreadable, ok := errors.AsType[*diag.Error](err); ok {
		name := eval.InvalidDefinition
		if unreadable.Kind == diag.Unchecked {
			name = map[diag.Code]string{diag.Limit: eval.LimitExceeded, diag.Unsupported: eval.Unsupported}[unreadable.Code]
		}
		r.failure(name, "", err.Error(), unreadable.Diagnostic)
	} else if err != nil {
		r.failure("", "", err.Error(), diag.Diagnostic{})
	}
	return r
}

func lossReport(lost *workflow.Loss) value.Value {
	var r report
	line, _ := lost.File.Position()
	r.set("state", value.String(lost.State))
	r.text("field", lost.Field)
	r.text("file", lost.File.Name)
	r.number("line", line)
	r.text("message", lost.Message)
	r.set("hints", list(lost.Hints, value.String))
	return r.object()
}
