package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// machineFlags are the flags that state and run share.
type machineFlags struct {
	*dataFlags
	mocks mockFlags
	set   []string
	json  bool

	options    load.Options
	file, text string // of the definition, once it is read
}

func (a *app) addMachineFlags(cmd *cobra.Command) *machineFlags {
	m := a.addDefinitionFlags(cmd)
	m.dataFlags = a.addDataFlags(cmd)
	m.mocks.add(cmd, "the outcomes of tasks")
	cmd.Flags().BoolVar(&m.json, "json", false, "print a JSON report, for failures too")
	return m
}

// addDefinitionFlags declares only the flags that say how to load the machine.
func (a *app) addDefinitionFlags(cmd *cobra.Command) *machineFlags {
	m := &machineFlags{dataFlags: &dataFlags{app: a, cmd: cmd, strict: true}}
	m.options.Advice = load.Advice{Machine: "pick one with --machine", Set: "give it one: --set '%s=VALUE'"}
	m.options.Files = source.Disk{}
	flags := cmd.Flags()
	flags.BoolVar(&m.options.Express, "express", false, "take it for an Express workflow, as a template's type also does")
	flags.StringVar(&m.options.Machine, "machine", "", "the `NAME` of one of several state machines in a template")
	flags.StringArrayVar(&m.set, "set", nil, "fill the placeholder ${NAME}, as `NAME=VALUE`")
	return m
}

// inlineName names a definition that is given as an argument.
const inlineName = "DEFINITION"

// compile reads and compiles DEFINITION. It reports a refusal itself.
func (m *machineFlags) compile(args []string) (*load.Machine, error) {
	definition, err := m.definition(args)
	if err != nil {
		return nil, err
	}
	machine, err := m.options.Compile(definition)
	if err != nil {
		return nil, m.finish(nil, nil, err)
	}
	return machine, nil
}

// definition reads DEFINITION: a file, "-", or JSON. It reports a mistake in the file itself.
func (m *machineFlags) definition(args []string) (_ *source.Definition, err error) {
	if m.options.Set, err = parseSet(m.cmd, m.set); err != nil {
		return nil, err
	}
	var name, text string
	switch {
	case len(args) == 0 && !m.hasPipedInput():
		return nil, operands(1, 1)(m.cmd, args)
	case len(args) == 0:
		if name, text, err = m.readText("-"); err == nil && text == "" {
			err = operands(1, 1)(m.cmd, args)
		}
	case strings.HasPrefix(args[0], "{"):
		name, text = inlineName, args[0]
	default:
		name, text, err = m.readText(strings.TrimPrefix(args[0], "@"))
	}
	if err != nil {
		return nil, err
	}
	if len(args) > 1 {
		m.options.State = args[1]
	}
	m.file, m.text = name, text
	m.options.Eval.Extensions = !m.strict
	definition, err := m.options.Definition(name, text)
	if _, unreadable := errors.AsType[*diag.Error](err); unreadable {
		return nil, m.finish(nil, nil, err)
	} else if err != nil {
		return nil, err
	}
	if err := source.CheckSet(m.options.Set, definition.Names); err != nil {
		return nil, fmt.Errorf("--set: %w", err)
	}
	return definition, nil
}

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
	var r report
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
	} else if unreadable, ok := errors.AsType[*diag.Error](err); ok {
		name := eval.InvalidDefinition
		if unreadable.Kind == diag.Unchecked {
			name = map[diag.Code]string{diag.Limit: eval.LimitExceeded, diag.Unsupported: eval.Unsupported}[unreadable.Code]
		}
		r.failure(name, "", err.Error(), unreadable.Diagnostic)
	} else if err != nil {
		r.failure("", "", err.Error(), diag.Diagnostic{})
	}
	r = append(r, rest...)
	if len(warnings) > 0 {
		r.set("warnings", list(warnings, warningText))
	}
	m.printReport(r)
	return failedIf(err != nil)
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
