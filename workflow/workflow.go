// Package workflow evaluates expressions in their place: one state's data flow
// with its Retry and Catch, or a dry run of a whole state machine.
//
// [Compile] refuses what AWS refuses at creation, and reports every problem at
// once. The [Machine] that it returns never changes, so goroutines may share
// it. [Machine.Step] evaluates one state and [Machine.Run] follows the
// transitions. Tasks are answered by [Mocks] or a [TaskFunc], and time is
// virtual: nothing here calls a service, sleeps or reads the clock.
package workflow

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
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

	// Unknowns are the placeholders in the definition, such as "${Queue}", as
	// package source finds them. Each passes through as text, and stops an
	// evaluation whose course would depend on its value.
	Unknowns []string
}

// A Machine is a compiled state machine, or a single state.
type Machine struct {
	definition *asl.Definition
	maxSteps   int
	maxDepth   int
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
	d := asl.Compile(definition, asl.Options{Eval: cfg.Eval, Unknowns: cfg.Unknowns, StateName: cmp.Or(cfg.StateName, execution.State)})
	var refusals []error
	for _, p := range d.Problems {
		if !p.Refused {
			continue
		}
		refusal := &Error{Name: eval.InvalidDefinition, Cause: p.Message, State: p.State, Diagnostic: p.Diagnostic}
		if p.Limit {
			refusal.Name, refusal.wrapped = eval.LimitExceeded, value.ErrLimit
		}
		refusals = append(refusals, refusal)
	}
	if len(refusals) > 0 {
		return nil, errors.Join(refusals...)
	}
	limits := cfg.Eval.Limits
	return &Machine{d, cmp.Or(limits.Steps, eval.DefaultMaxSteps), cmp.Or(limits.Depth, value.DefaultMaxDepth)}, nil
}

// StartAt returns the name of the first state.
func (m *Machine) StartAt() string { return m.definition.Root.Start.Name }

// States returns the names of all states, inner ones included, as written.
func (m *Machine) States() []string {
	names := make([]string, len(m.definition.States))
	for i, s := range m.definition.States {
		names[i] = s.Name
	}
	return names
}

// CheckState returns an error, with the nearest name, unless the machine has this state.
func (m *Machine) CheckState(name string) error {
	if m.definition.ByName[name] != nil {
		return nil
	}
	hints := wording.Missing(name, slices.Values(m.States()), len(m.definition.States), "states")
	return errors.New("there is no state " + wording.Quote(name) + "; " + hints[0])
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

	// Progress, if set, lets one Step go on from another. Step updates it.
	Progress *Progress

	Rand    rand.Source // for UUID, MathRandom and jitter; nil means unpredictable
	Express bool        // five minutes apply, in place of a year and the history quota

	// Trace, if set, hears of each state as it is entered. The Step is complete
	// once Run or Step returns.
	Trace func(*Step)
}

// Progress is how far an execution has come.
type Progress struct {
	Input   value.Value    // $$.Execution.Input in the default context
	Seconds float64        // of virtual time
	Calls   map[string]int // how often each task or mock was called
}

// A TaskFunc supplies the outcome of a task. To throw, it returns an [*Error]
// with Name and Cause set; any other error stops the run. Calls come one at a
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
	Warnings []Warning

	Transitions      int     // Entered plus retries
	ChildTransitions int     // the same, inside distributed Maps
	HistoryEvents    int     // as AWS counts them
	Seconds          float64 // of virtual time

	LargestPayload int // in bytes
	LargestIn      string
}

// A Step is the account of one state.
type Step struct {
	State, Type string
	Depth       int     // the number of Parallel and Map states around it
	Child       bool    // one of them is a distributed Map
	Entered     float64 // seconds into the run
	Waited      float64 // by a Wait state

	Stages   []Stage
	Attempts []Attempt
	Caught   *Caught
	Rule     int // of a Choice state: the index of the rule that matched, or -1

	Output   value.Value
	Next     string      // "" at an end
	Assigned value.Value // the variables that it set, as an object, or null
	Vars     value.Value // all that the next state sees
	Err      error       // what ended it, if it failed

	Warnings []Warning // set by Machine.Step
}

// Stage returns the data at the named stage, if the state got there.
func (s *Step) Stage(name string) (value.Value, bool) {
	for _, stage := range s.Stages {
		if stage.Name == name {
			return stage.Value, true
		}
	}
	return value.Value{}, false
}

// A Stage is the data at one point of a state. The names are those of AWS's
// TestState: input, afterInputPath, afterParameters, afterItemsPath,
// afterItemSelector, afterItemBatcher, result, afterResultSelector and
// afterResultPath. Before the result, they are those of the first attempt.
type Stage struct {
	Name  string
	Value value.Value
}

// An Attempt is one run of a state's work.
type Attempt struct {
	Err     *Error  // nil if it succeeded
	Retrier int     // the index of the retrier that matched Err, or -1
	Retried bool    // false if that retrier's attempts were used up
	Wait    float64 // seconds, before the retry
	Jitter  float64 // if the wait was drawn at random, the most that it could be
}

// Caught says which catcher took an error.
type Caught struct {
	Err           *Error
	Catcher       int
	DiscardsInput bool // its ResultPath is $, so only the error goes on
}

// A Warning is something that AWS accepts but that deserves a look, or the use
// of an extension. Its Pointer starts at the definition.
type Warning struct {
	State string
	eval.Diagnostic
}
