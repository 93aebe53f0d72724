// Package load turns what a user gives into a state machine and its mocks. The
// command line, the REPL and golden files all load through it, so they read the same
// forms and report the same mistakes at the same places.
//
// [Options.Open] finds and compiles the machine of a file. The errors of its [Machine.Run]
// have their lines in that file, and say what became of a key that is missing. [Data]
// and [Options.Mocks] read mocks in JSON or YAML.
package load

import (
	"context"
	"errors"
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// Options says which machine of a file to load, and how.
type Options struct {
	Machine string            // its name, if the file has several
	State   string            // a name for a bare state
	Set     map[string]string // values for placeholders
	Express bool              // it is an Express workflow, whatever the file says
	Files   source.Files      // where links lead; if it is nil, a link is an error
	Eval    eval.Config
	Advice  Advice
}

// Advice is how one front end's user supplies what is missing. Each is a phrase for
// a message, and may be empty.
type Advice struct {
	Machine string // picks one of several machines
	Case    string // picks one of several test cases
	Set     string // fills a placeholder, whose name stands in it as %s

	// Mock, if set, words how to give a mock, which is JSON.
	Mock func(name, mock string) string
}

// Definition finds the definition in the text of a file. A mistake in the file is a *diag.Error.
func (o *Options) Definition(file, text string) (*source.Definition, error) {
	definitions, err := (&source.Loader{Set: o.Set, Files: o.Files}).Parse(file, text)
	if err != nil {
		return nil, err
	}
	d, err := source.Select(definitions, o.Machine)
	if _, placed := errors.AsType[*diag.Error](err); err == nil || placed {
		return d, err
	}
	err = advise(err, source.ErrSeveral, o.Advice.Machine)
	if file != "" {
		err = fmt.Errorf("%s: %w", file, err)
	}
	return nil, err
}

// advise adds advice to an error that has the given cause.
func advise(err, cause error, advice string) error {
	if errors.Is(err, cause) && advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

// A Machine is a compiled machine that knows its file. The errors and warnings of
// its Run and Step have their places in that file, and a read that fails says what
// became of its key.
type Machine struct {
	*workflow.Machine
	Source *source.Definition
	advice Advice
}

// Compile compiles a definition. The error is that of workflow.Compile.
func (o *Options) Compile(d *source.Definition) (*Machine, error) {
	compiled, err := workflow.Compile(d.Value, &workflow.Config{Eval: o.Eval, StateName: o.State, Express: o.Express || d.Express, UnknownType: d.UnknownType})
	m := &Machine{compiled, d, o.Advice}
	m.place(nil, err)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Run is workflow.Machine.Run.
func (m *Machine) Run(ctx context.Context, env workflow.Env) (*workflow.Execution, error) {
	execution, _, err := m.RunWithPast(ctx, env)
	return execution, err
}

// RunWithPast is like Run, and also returns what [Machine.Isolate] needs.
func (m *Machine) RunWithPast(ctx context.Context, env workflow.Env) (*workflow.Execution, *Past, error) {
	past, env := record(nil, "", env)
	execution, err := m.Machine.Run(ctx, env)
	m.explain(ctx, past, err)
	m.suggestMock(ctx, past, err)
	m.place(execution.Warnings, err)
	return execution, past, err
}

// Step is workflow.Machine.Step.
func (m *Machine) Step(ctx context.Context, state string, env workflow.Env) (*workflow.Step, error) {
	step, _, err := m.StepAfter(ctx, nil, state, env)
	return step, err
}

// StepAfter is like Step, but looks for a lost key in the earlier steps too. It returns
// those steps with this one.
func (m *Machine) StepAfter(ctx context.Context, before *Past, state string, env workflow.Env) (*workflow.Step, *Past, error) {
	past, env := record(before, state, env)
	step, err := m.Machine.Step(ctx, state, env)
	m.explain(ctx, past, err)
	m.suggestMock(ctx, past, err)
	m.place(step.Warnings, err)
	return step, past, err
}

// mostPlaced bounds the work of placing one job's problems.
const mostPlaced = 100

// place finds the warnings and errors in the file, and advises on a missing value.
func (m *Machine) place(warnings []diag.Diagnostic, err error) {
	var all []*diag.Diagnostic
	for _, failure := range workflow.Errors(err) {
		if unknown, ok := errors.AsType[value.Placeholder](failure); ok && m.advice.Set != "" {
			failure.Hints = append(failure.Hints, fmt.Sprintf(m.advice.Set, display.Cut(unknown.Name(), 200)))
		}
		all = append(all, &failure.Diagnostic)
		if failure.Lost != nil {
			all = append(all, &failure.Lost.Diagnostic)
		}
	}
	for i := range warnings {
		all = append(all, &warnings[i])
	}
	for _, d := range all[:min(len(all), mostPlaced)] {
		if d.Pointer != "" || d.Kind == diag.Refused { // what a task throws has no place
			*d = m.Source.Locate(*d)
		}
	}
}

// Placer returns a function that gives the file, line and column of a failure that Run did not
// return, or "". What is thrown has the place of its state. Each place is worked out once.
func (m *Machine) Placer() func(*workflow.Error) string {
	type spot struct {
		pointer string
		start   int
	}
	places := map[spot]string{}
	return func(e *workflow.Error) string {
		d := e.Diagnostic
		if s := m.Model().ByName[e.State]; d.Pointer == "" && s != nil {
			d = d.AtKey(s.Pointer)
		}
		at := spot{d.Pointer, d.Span.Start}
		if _, known := places[at]; !known {
			if d = m.Source.Locate(d); d.File != nil {
				places[at] = d.File.String()
			}
		}
		return places[at]
	}
}
