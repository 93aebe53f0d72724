package workflow

import (
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A StateType is a type of state, as the field Type has it.
type StateType = asl.Type

// The types of state.
const (
	Pass     = asl.Pass
	Task     = asl.Task
	Choice   = asl.Choice
	Wait     = asl.Wait
	Succeed  = asl.Succeed
	Fail     = asl.Fail
	Parallel = asl.Parallel
	Map      = asl.Map
)

// A Stage is a point in a state at which the data can be seen. Its String method
// gives its name in AWS's TestState API, such as "afterInputPath".
type Stage = asl.Stage

// The stages, in the order in which the data meets those that its state has.
const (
	Input               = asl.Input
	AfterInputPath      = asl.AfterInputPath
	AfterParameters     = asl.AfterParameters
	AfterArguments      = asl.AfterArguments
	AfterItemsPath      = asl.AfterItemsPath
	AfterItemSelector   = asl.AfterItemSelector
	AfterItemBatcher    = asl.AfterItemBatcher
	Result              = asl.Result
	AfterResultSelector = asl.AfterResultSelector
	AfterResultPath     = asl.AfterResultPath
	ErrorOutput         = asl.ErrorOutput // what a catcher is handed
	Output              = asl.Output
)

// An EventKind says what happened, and so which fields of an [Event] are set.
type EventKind uint8

// The kinds of event. A visit to a state starts with Entered, and ends with Exited or Failed.
const (
	Entered          EventKind = iota // Value is an object of the variables, or null
	Staged                            // the data reached a Stage, and is Value
	Assigned                          // Value is an object of the variables that were set
	RuleMatched                       // Index is the Choice rule
	DefaultTaken                      // no Choice rule matched
	Waited                            // by a Wait state, for Wait seconds
	TaskCalled                        // a Task's attempt begins; Index is the number of its earlier calls
	TaskSubmitted                     // and waits for a job or a callback
	BranchesStarted                   // a Parallel or Map state's attempt begins
	MapRunStarted                     // in a distributed Map
	IterationStarted                  // in an inline Map: Index is the item
	IterationEnded                    // not sent if the iteration's error ends the whole execution
	EvaluationFailed                  // a JSONata field fails with Err
	AttemptEnded                      // Attempt says how, and what Retry made of it
	BranchesEnded                     // after the state's last attempt; not sent if its error ends the whole execution
	Caught                            // the catcher Index takes Err
	Exited                            // to the state Next, or to none
	Failed                            // with Err
)

// historyEvents returns how many events AWS writes to its history for one of these.
func (k EventKind) historyEvents() int {
	switch k {
	case TaskCalled:
		return 3 // scheduled, started, and succeeded or failed
	case MapRunStarted:
		return 2 // its start and its end
	case Entered, Exited, EvaluationFailed, TaskSubmitted, BranchesStarted, BranchesEnded, IterationStarted, IterationEnded:
		return 1
	}
	return 0
}

// An Event is one thing that happened in a state.
type Event struct {
	Kind    EventKind
	State   string
	Type    StateType
	Visit   int     // counts the entries into states, from 0; the events of one visit share it
	Branch  *Branch // nil outside any Parallel or Map state
	Seconds float64 // of virtual time

	Context value.Value // on Entered, the $$ of a state that reads it
	Stage   Stage
	Value   value.Value
	Index   int
	Wait    float64
	Attempt Attempt
	Next    string
	Err     error
}

// A Branch is one branch of a Parallel state, or one iteration of a Map state.
type Branch struct {
	Outer *Branch // the one that its state is in, if any
	State string
	Type  StateType // of that state
	Index int
	Child bool // it is, or is inside, a child execution of a distributed Map
}

// Depth returns the number of Parallel and Map states around b, which may be nil.
func (b *Branch) Depth() (depth int) {
	for ; b != nil; b = b.Outer {
		depth++
	}
	return depth
}

// An Attempt is one run of a state's work.
type Attempt struct {
	Err     *Error  // nil if it succeeded
	Retrier int     // the index of the retrier that matched Err, or -1
	Retried bool    // false if that retrier's attempts were used up
	Wait    float64 // seconds, before the retry
	Jitter  float64 // if the wait was drawn at random, the most that it could be
}
