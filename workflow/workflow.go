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
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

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

// An Env is what one run or step starts from.
type Env struct {
	Input value.Value // its zero value is null, and not the {} that AWS defaults to
	Vars  value.Value // an object, whose member "name" is $name

	// Context is the whole of $$. Null means a realistic default, kept current
	// from state to state. In a given one, Run keeps State.Name, State.RetryCount
	// and Map.Item current, and adds Task.Token to a callback task. Step only sets
	// Map.Item, and counts up a RetryCount that is there.
	Context value.Value

	// Mocks answers the states that it names, and Tasks, if set, all other tasks.
	Mocks *Mocks
	Tasks TaskFunc

	// Start is when the virtual clock starts. The zero time means the context's
	// Execution.StartTime, or else 2026-01-01T00:00:00Z.
	Start time.Time

	// From, if set, is the state at which Run begins. From one inside a branch or a
	// processor, it runs to the end of that.
	From string

	// Progress, if set, lets one Step go on from another. Step updates it.
	Progress *Progress

	Rand rand.Source // for UUID, MathRandom and jitter; nil means unpredictable

	// Events, if set, hears of each event, in the order of virtual time.
	Events func(Event)

	// Director, if set, steers the run. It is for package history, and may change in any release.
	Director Director
}

// Progress is how far an execution has come.
type Progress struct {
	Input   value.Value    // $$.Execution.Input in the default context
	Started bool           // a state has been evaluated
	Seconds float64        // of virtual time
	Calls   map[string]int // how often each task or mock was called
}

// A TaskFunc supplies the outcome of a task. To throw, it returns an [*Error]
// with Name and Cause set; a nil one counts as none, and any other error stops the run. Calls come one at a
// time, in the order of virtual time.
type TaskFunc func(ctx context.Context, call Call) (value.Value, error)

// A Call is one attempt at a task.
type Call struct {
	State    string // for a Map's ItemReader, the state's name and "/ItemReader"
	Resource string
	Input    value.Value
	Number   int // of earlier calls for this State
}

// An Execution is the account of a run, up to its end or its failure.
type Execution struct {
	Output   value.Value
	Entered  []string // in order, inner states too, but not those of a distributed Map
	Warnings []diag.Diagnostic

	Transitions      int     // Entered plus retries
	ChildTransitions int     // the same, inside distributed Maps
	HistoryEvents    int     // as AWS counts them
	Seconds          float64 // of virtual time

	LargestPayload int // in bytes
	LargestIn      string
}
