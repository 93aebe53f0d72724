package history

import (
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// resource returns what a visit called: the ARN of a function or an activity, or an
// integration such as sqs:sendMessage. It is "" if the history does not say.
func (v *visit) resource() string {
	switch {
	case v.called == nil:
		return ""
	case v.called.Service == "":
		return v.called.Resource
	}
	return v.called.Service + ":" + v.called.Resource
}

// resourceOf returns what a state calls, in the same form, or "" if it is no task.
// Known is false if a placeholder stands in the way.
func resourceOf(s *asl.State) (resource string, known bool) {
	if s.Type != asl.Task {
		return "", true
	}
	if _, integration, ok := strings.Cut(s.Resource.ARN, ":::"); ok {
		return integration, s.Resource.IsKnown || s.Resource.Integration != nil && s.Resource.Pattern != asl.UnknownPattern
	}
	return s.Resource.ARN, s.Resource.IsKnown && s.Resource.Integration == nil
}

// callsAnother reports whether an edit has changed what a visit's state calls.
func (v *visit) callsAnother(s *asl.State) bool {
	resource, known := resourceOf(s)
	return known && v.resource() != "" && resource != v.resource()
}

// outcomesFit reports whether a visit's outcomes have the form that a state's work would give.
// One function or activity may stand for another, but each integration has a result of its own.
func (v *visit) outcomesFit(s *asl.State) bool {
	if subject, _ := classify(string(s.Type) + "State"); subject != v.entered.subject {
		return false
	}
	resource, _ := resourceOf(s)
	return !v.callsAnother(s) || strings.HasPrefix(resource, "arn:") && v.called.Service == ""
}

func (d *director) compareResource(l *lane) {
	if v := l.visit; v.callsAnother(l.state) {
		resource, _ := resourceOf(l.state)
		d.differs(l.state.Name, Resource, v.called, value.String(v.resource()), nameOrNull(resource))
	}
}
