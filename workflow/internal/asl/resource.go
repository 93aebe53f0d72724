package asl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/services"
)

// ReaderSuffix makes the name of a Map state into that of its ItemReader's mock.
const ReaderSuffix = "/ItemReader"

// StateOfMock returns the state that a mock of this name is for, or nil.
func (d *Definition) StateOfMock(name string) *State {
	return cmp.Or(d.ByName[name], d.ByName[strings.TrimSuffix(name, ReaderSuffix)])
}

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
	IsKnown bool

	// Integration is nil unless a task calls one that is in the table of services.
	Integration *services.Integration
	// Misnamed is the failure of every call, if a computed parameter has a name that AWS does not take.
	Misnamed *diag.Error
}

// IsHTTP reports whether the task calls an HTTP endpoint.
func (r Resource) IsHTTP() bool { return strings.HasSuffix(r.ARN, ":http:invoke") }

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
	r.ARN, r.IsKnown = v.Text(), v.IsKnown()
	if f.state.language.isComputed(v) {
		f.doubt(f.at("Resource"), "a Resource is a constant, so this expression is not evaluated")
	}
	holes := v.Holes()
	switch known := knownText(v); {
	case strings.HasSuffix(known, ".waitForTaskToken"):
		r.Pattern = Callback
	case strings.HasSuffix(known, ".sync"), strings.HasSuffix(known, ".sync:2"):
		r.Pattern = Job
	case strings.Contains(known, ":activity:") && !strings.Contains(known, ":function:"):
		r.Pattern = Activity
	case len(holes) > 0 && holes[len(holes)-1].End == len(r.ARN):
		r.Pattern = UnknownPattern
	}
	return r
}

// MayPassToken reports whether a task reads its token, or could once a deployment has filled it in.
func (s *State) MayPassToken() bool {
	return s.Unknown != nil || len(s.ReadsOf("Task")) > 0 || slices.ContainsFunc(s.Exprs, func(e *Expr) bool {
		return e.IsTemplate() && hasUnknownPayload(e.Raw) || e.Raw.RequireStructure() != nil && !e.IsLiteral()
	})
}

func hasUnknownPayload(template value.Value) bool {
	return slices.ContainsFunc([]string{"Payload", "Input", "Message", "MessageBody"}, func(key string) bool {
		payload, _ := template.Get(key)
		return payload.RequireStructure() != nil
	})
}
