package workflow

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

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
// with Name and Cause set; a nil one counts as none, and any other error stops the
// run. Calls come one at a time, in the order of virtual time.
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
