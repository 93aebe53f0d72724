package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// machineFlags are the flags that state and run share.
type machineFlags struct {
	*dataFlags
	machine, mocks, testCase string
	set                      []string
	json                     bool

	definition render.Definition
}

func (a *app) addMachineFlags(cmd *cobra.Command) *machineFlags {
	m := &machineFlags{dataFlags: a.addDataFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&m.machine, "machine", "", "the `NAME` of one of several state machines in a template")
	flags.StringArrayVar(&m.set, "set", nil, "fill the placeholder ${NAME}, as `NAME=VALUE`")
	flags.StringVar(&m.mocks, "mocks", "", "the outcomes of tasks, as `JSON` or @FILE")
	flags.StringVar(&m.testCase, "case", "", "the `NAME` of a test case in a MockConfigFile")
	flags.BoolVar(&m.json, "json", false, "print a JSON report, for failures too")
	return m
}

// compile reads DEFINITION: a file, "-", or JSON. It reports a refusal itself.
func (m *machineFlags) compile(args []string) (*workflow.Machine, error) {
	set, err := parseSet(m.cmd, m.set)
	if err != nil {
		return nil, err
	}
	var name, text, stateName string
	switch {
	case len(args) == 0 && !m.hasPipedInput():
		return nil, operands(1, 1)(m.cmd, args)
	case len(args) == 0:
		if name, text, err = m.readText("-"); err == nil && text == "" {
			err = operands(1, 1)(m.cmd, args)
		}
	case strings.HasPrefix(args[0], "{"):
		name, text = "DEFINITION", args[0]
	default:
		name, text, err = m.readText(strings.TrimPrefix(args[0], "@"))
	}
	if err != nil {
		return nil, err
	}
	if len(args) > 1 {
		stateName = args[1]
	}
	var machine *workflow.Machine
	if m.definition, err = render.ReadDefinition(name, text, m.machine, set); err == nil {
		machine, err = workflow.Compile(m.definition.Value,
			&workflow.Config{Eval: eval.Config{Strict: m.strict}, StateName: stateName, Unknowns: m.definition.Unknowns})
	} else if errors.Is(err, source.ErrSeveral) {
		return nil, fmt.Errorf("%w; pick one with --machine", err)
	} else if _, refused := errors.AsType[*render.Placed](err); !refused {
		return nil, err
	}
	if err != nil {
		return nil, m.finish(nil, nil, err)
	}
	return machine, nil
}

func (m *machineFlags) env() (env workflow.Env, err error) {
	env.Rand = m.random()
	if env.Context, env.Vars, err = m.contextAndVars(); err != nil {
		return env, err
	}
	if !m.given("context") {
		env.Start = m.start()
	}
	if m.given("mocks") {
		mocks, err := m.readJSON("mocks", m.mocks)
		if err != nil {
			return env, err
		}
		if env.Mocks, err = workflow.ParseMocks(mocks, m.testCase); errors.Is(err, workflow.ErrSeveralCases) {
			return env, fmt.Errorf("--mocks: %w; pick one with --case", err)
		} else if err != nil {
			return env, fmt.Errorf("--mocks: %w", err)
		}
	} else if m.given("case") {
		return env, usageError(m.cmd, "--case needs --mocks")
	}
	env.Input, err = m.readInput(nil, true)
	return env, err
}

// finish reports the warnings and any error, after the rest of a JSON report.
func (m *machineFlags) finish(rest report, warnings []workflow.Warning, err error) error {
	for _, failure := range workflow.Errors(err) {
		if failure.Placeholder != "" {
			failure.Hints = append(failure.Hints, "give it one: --set '"+display.Cut(failure.Placeholder, 200)+"=VALUE'")
		}
	}
	if !m.json {
		m.err.WorkflowProblems(m.cmd.Context(), m.definition, warnings, err)
		return failedIf(err != nil)
	}
	var r report
	if failures := workflow.Errors(err); len(failures) > 0 {
		first := failures[0]
		r.failure(first.Name, first.SpecName, first.Cause, first.Diagnostic)
		r.text("state", first.State)
		r.text("searched", first.Searched)
		if first.Name == eval.InvalidDefinition {
			r.set("problems", list(failures, func(e *workflow.Error) value.Value { return value.String(e.Error()) }))
		}
	} else if err != nil {
		r.failure(eval.InvalidDefinition, "", err.Error(), eval.Diagnostic{Message: err.Error()})
	}
	r = append(r, rest...)
	if len(warnings) > 0 {
		r.set("warnings", list(warnings, func(w workflow.Warning) value.Value { return warningText(w.Diagnostic) }))
	}
	m.printReport(r)
	return failedIf(err != nil)
}
