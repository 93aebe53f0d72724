// Package history reads the history of a real execution, and runs a definition on it again.
//
// [Read] takes what AWS prints, and rebuilds the tree of the states that were visited.
// [History.Replay] runs a machine on the recorded input, gives each task its recorded
// outcome, and compares every state with the record. [Replay.Script] turns the result into
// the input and mocks of a test. A History never changes, so goroutines may share it.
package history

import (
	"strings"
	"time"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
)

// A Status is how a recorded execution ended, in AWS's words.
type Status string

// The statuses. A history that stops before the execution's end is Running.
const (
	Succeeded Status = "SUCCEEDED"
	Failed    Status = "FAILED"
	TimedOut  Status = "TIMED_OUT"
	Aborted   Status = "ABORTED"
	Running   Status = "RUNNING"
)

// A History is the record of one execution.
type History struct {
	Input   value.Value
	Start   time.Time
	ARN     string // of the execution; only logs have it
	Express bool   // its ARN says so

	End End // as far as the history is followed

	// Redriven holds the earlier ends of an execution that was redriven. A replay follows
	// the last run of each state.
	Redriven []End

	// Unfollowed is the id of a redrive that began inside a Parallel or Map state, or 0.
	// The events from there on are left out.
	Unfollowed int

	events []*event // in the order of their ids
	root   *scope
	visits map[visitKey][]*visit // in the order entered
	last   *event                // that of End
}

// Name returns the execution's name, or "" if the history lacks it.
func (h *History) Name() string { return nameOf(h.ARN) }

// An End is how and where an execution, or its history, ended.
type End struct {
	Status       Status
	Event        int    // its id
	State        string // that failed or was under way, if any
	Error, Cause string
}

// isAtQuota reports whether the execution failed because its history was full.
func (e *End) isAtQuota() bool { return e.Status == Failed && isQuota(e.Error, e.Cause) }

func isQuota(name, cause string) bool {
	return name == eval.Runtime && strings.HasPrefix(cause, "The execution reached the maximum number of history events")
}

// A scope is one run of the machine, of a Map's processor, or of all the branches of a
// Parallel state. The names of the states tell those branches apart.
type scope struct {
	owner    *visit // nil for the machine
	start    *event
	first    []*visit // one for each branch that began
	complete bool     // it ran to its end
}

type visitKey struct {
	scope *scope
	state string
}

// A visit is the record of one state, from its entry to its exit.
type visit struct {
	scope           *scope
	entered, exited *event // exited is nil if it failed, or was cut short
	called          *event // that scheduled its task, if it has one
	next            *visit
	depth           int // the Parallel and Map states around it
	attempts        []*attempt

	gaveUp  bool   // a Parallel or Map state has no attempt left, though a catcher may take its error
	failed  bool   // with an error that it did not catch
	failure *event // that names its latest error, if one does
}

// An attempt is one call of a task, or one run of a Parallel or Map state's work.
type attempt struct {
	scheduled *event
	started   *event // when a task was taken up, if it was
	ended     *event // nil if it was cut short

	scopes      map[int]*scope // by the index of the item; a Parallel state has one, at 0
	culprit     *visit         // the inner state that made it fail
	distributed bool           // its iterations were executions of their own
}

func (v *visit) name() string { return v.entered.Name }

// latest returns the visit's last attempt so far, or nil.
func (v *visit) latest() *attempt { return v.attempt(len(v.attempts) - 1) }

// attempt returns one of the attempts, or nil. The visit may be nil.
func (v *visit) attempt(i int) *attempt {
	if v == nil || i < 0 || i >= len(v.attempts) {
		return nil
	}
	return v.attempts[i]
}

// isCutShort reports whether the record stops in the middle of the visit, which may be nil.
func (v *visit) isCutShort() bool { return v != nil && v.exited == nil && !v.failed }

// succeeded reports whether the attempt is known to have given a result.
func (a *attempt) succeeded() bool { return a.ended != nil && a.ended.verb == succeeded }
