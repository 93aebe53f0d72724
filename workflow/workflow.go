// Package workflow evaluates expressions in their place: one state's data flow
// with its Retry and Catch, or a dry run of a whole state machine.
//
// [Compile] refuses what AWS refuses at creation, and reports every problem at
// once. The [Machine] that it returns never changes, so goroutines may share
// it. [Machine.Step] evaluates one state and [Machine.Run] follows the
// transitions. Tasks are answered by [Mocks] or a [TaskFunc], and time is
// virtual: nothing here calls a service, sleeps or reads the clock. [Env].Events
// hears of everything that happens on the way.
package workflow

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// AWS's quotas, which fail a run as they fail an execution.
const (
	MaxPayloadBytes  = 256 << 10
	MaxHistoryEvents = 25_000
)

// A Config adjusts compilation. Its zero value, and nil, mean the defaults.
type Config struct {
	// Eval applies to every expression. Its Limits.Steps also bounds a whole run,
	// in which entering or retrying a state counts as 40 steps.
	Eval eval.Config

	// StateName names a bare state. The default is "State".
	StateName string

	// Express makes it an Express workflow, to which five minutes apply in place of
	// a year and the history quota.
	Express bool

	// UnknownType, unless Express is set, is a placeholder that decides the type. The
	// machine runs as a Standard one until its limits or its context would differ.
	UnknownType value.Placeholder

	// Unknowns are placeholders, such as "${Queue}". A string of the definition that
	// holds one becomes a value.Unknown, as those from package source already are.
	Unknowns []string
}

// A Machine is a compiled state machine, or a single state. The zero Machine has no states.
type Machine struct {
	definition *asl.Definition
	maxSteps   int
}

// Compile compiles a state machine, or a bare state, whose transitions are then
// not checked. The error joins one [*Error] for each problem.
func Compile(definition value.Value, cfg *Config) (*Machine, error) {
	if cfg == nil {
		cfg = new(Config)
	}
	if _, err := eval.Compile("$", &cfg.Eval); err != nil { // a custom function is badly declared
		return nil, err
	}
	definition, err := withUnknowns(definition, cfg.Unknowns)
	if err != nil {
		return nil, err
	}
	d := asl.Compile(definition, asl.Options{Eval: cfg.Eval, Express: cfg.Express, StateName: cfg.StateName})
	if cfg.UnknownType != "" && !cfg.Express {
		d.Root.UnknownType = asl.Undecided("", cfg.UnknownType)
	}
	var refusals []error
	for _, problem := range d.Problems {
		switch problem.Kind {
		case diag.Refused:
			refusals = append(refusals, &Error{Name: eval.InvalidDefinition, Cause: problem.Message, Diagnostic: problem})
		case diag.Unchecked:
			refusal := &Error{Name: Unsupported, Cause: problem.Message, Diagnostic: problem}
			if problem.Code == diag.Limit {
				refusal.Name, refusal.wrapped = eval.LimitExceeded, value.ErrLimit
			}
			refusals = append(refusals, refusal)
		}
	}
	if len(refusals) > 0 {
		return nil, errors.Join(refusals...)
	}
	return &Machine{d, cmp.Or(cfg.Eval.Limits.Steps, eval.DefaultMaxSteps)}, nil
}

// IsState reports whether [Compile] takes a value for one bare state.
func IsState(v value.Value) bool { return asl.IsState(v) }

var errNotCompiled = errors.New("the Machine did not come from Compile")

// Model returns the compiled definition. It is for the packages under workflow, and may
// change in any release.
func (m *Machine) Model() *asl.Definition { return m.definition }

// IsExpress reports whether the machine is an Express workflow.
func (m *Machine) IsExpress() bool { return m.definition != nil && m.definition.Root.Express }

// StartAt returns the name of the first state.
func (m *Machine) StartAt() string {
	if m.definition == nil {
		return ""
	}
	return m.definition.Root.Start.Name
}

// States returns the names of all states, inner ones included, as written.
func (m *Machine) States() []string {
	if m.definition == nil {
		return nil
	}
	names := make([]string, len(m.definition.States))
	for i, s := range m.definition.States {
		names[i] = s.Name
	}
	return names
}

// TypeOf returns the type of a state. It is "" if there is no such state, or a placeholder decides it.
func (m *Machine) TypeOf(state string) StateType {
	if m.definition == nil || m.definition.ByName[state] == nil {
		return ""
	}
	return m.definition.ByName[state].Type
}

// CheckState returns an error, with the nearest name, unless the machine has this state.
func (m *Machine) CheckState(name string) error {
	if m.definition == nil {
		return errNotCompiled
	}
	if m.definition.ByName[name] != nil {
		return nil
	}
	hints := wording.Missing(name, slices.Values(m.States()), len(m.definition.States), "states")
	return errors.New("there is no state " + wording.Quote(name) + "; " + hints[0])
}

// AreSiblings reports whether the machine has both states, in the same branch or processor or outside any.
func (m *Machine) AreSiblings(a, b string) bool {
	return m.CheckState(a) == nil && m.CheckState(b) == nil && m.definition.ByName[a].Scope == m.definition.ByName[b].Scope
}
