package asl

import (
	"strings"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

// A Pattern is how a task waits for its outcome.
type Pattern uint8

// The patterns.
const (
	Request        Pattern = iota // for the service's response
	Job                           // .sync
	Callback                      // .waitForTaskToken
	Activity                      // for a worker
	UnknownPattern                // the Resource ends in a placeholder
)

// A Resource is what a task, an ItemReader or a ResultWriter calls.
type Resource struct {
	ARN     string // with any placeholders as they are written
	Pattern Pattern
}

// Submits reports whether the task starts something and then waits, which is one
// more event in the history.
func (r Resource) Submits() bool { return r.Pattern == Job || r.Pattern == Callback }

// token says whether the task has $$.Task.Token. For a plain request no answer is on record.
func (r Resource) token() execution.Presence {
	if r.Pattern == Request {
		return execution.Perhaps
	}
	return execution.Always
}

func (f *fields) resource() (r Resource) {
	v, ok := f.get("Resource", value.KindString)
	if !ok {
		return r
	}
	r.ARN = v.Text()
	known, end := "", 0 // the text before and between the placeholders, and the end of the last
	for _, hole := range v.Holes() {
		known, end = known+r.ARN[end:hole.Start], hole.End
	}
	switch tail := r.ARN[end:]; {
	case strings.HasSuffix(tail, ".waitForTaskToken"):
		r.Pattern = Callback
	case strings.HasSuffix(tail, ".sync"), strings.HasSuffix(tail, ".sync:2"):
		r.Pattern = Job
	case strings.Contains(known+tail, ":activity:"):
		r.Pattern = Activity
	case end > 0 && tail == "":
		r.Pattern = UnknownPattern
	}
	return r
}
