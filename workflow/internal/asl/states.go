package asl

import (
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// stateFields compiles the fields of a state whose type and language are known.
func (f *fields) stateFields(s *State) {
	flow := s.language.flow(s.Type)
	f.settings = flow.settings
	switch s.End = s.Type == Succeed || s.Type == Fail; {
	case s.Type == Choice:
		s.Exit.Next = f.target("Default")
	case !s.End:
		f.transition(s)
	}
	s.Steps, s.Exit.Steps = f.steps(flow.steps), f.steps(flow.exit)
	if s.Type == Choice {
		f.choices(s, flow.handler)
	} else if s.Type.Retries() {
		f.retry(s)
		f.catch(s, flow.handler)
	}
}

// work compiles the fields that a step needs besides its expression.
func (f *fields) work(step *Step) {
	switch s := f.state; step.Op {
	case Assign:
		f.declare(step.Expr)
	case Call:
		f.task(s)
	case Fork:
		f.branches(s)
	case GetItems:
		f.iteration(s)
	case Sleep:
		f.require("Seconds", "SecondsPath", "Timestamp", "TimestampPath")
		s.Seconds, s.Timestamp = f.setting("Seconds", integers(0, mostSeconds)), f.setting("Timestamp", timestamp)
		if s.Seconds != nil && s.Timestamp != nil {
			f.exclusive(s.Seconds.Field, s.Timestamp.Field)
		}
	case Throw:
		s.Error, s.Cause = f.setting("Error", text), f.setting("Cause", text)
	}
}

func (f *fields) transition(s *State) {
	end, _ := f.get("End", value.KindBool)
	s.Exit.Next, s.End = f.target("Next"), end.Bool()
	switch {
	case s.End:
		f.exclusive("Next", "End")
	case f.lacks("Next") && (end.Kind() == value.KindBool || !f.has("End")):
		f.refuseKey(f.pointer, diag.MissingField, `the state needs Next or "End": true`)
		s.Scope.Open = true
	}
}

func (f *fields) choices(s *State, exit []row) {
	f.require("Choices")
	f.nonEmpty("Choices")
	for entry := range f.list("Choices") {
		if entry == nil {
			s.Choices = append(s.Choices, ChoiceRule{Condition: opaque{}})
			continue
		}
		entry.require("Next")
		rule := ChoiceRule{Exit: Exit{entry.steps(exit), entry.target("Next")}}
		rule.Condition = s.language.condition(entry)
		s.Choices = append(s.Choices, rule)
		entry.done("a Choice rule")
	}
}

func (f *fields) branches(s *State) {
	f.require("Branches")
	f.nonEmpty("Branches")
	for branch := range f.list("Branches") {
		if branch != nil {
			branch.innerScope(s, s.Scope.Express, "a branch")
		}
	}
}

// innerScope compiles a branch or a processor.
func (f *fields) innerScope(s *State, express bool, what string) {
	scope := &Scope{Parent: s, Express: express}
	s.Branches = append(s.Branches, scope)
	f.scope(scope)
	f.done(what)
}

func (f *fields) task(s *State) {
	f.require("Resource")
	s.Resource, s.Credentials = f.resource(), f.payload("Credentials")
	s.Timeout = f.setting("TimeoutSeconds", integers(1, mostSeconds))
	s.Heartbeat = f.setting("HeartbeatSeconds", integers(1, mostSeconds))
	if s.Timeout != nil && s.Heartbeat != nil && 0 < s.Timeout.Raw.Float64() && s.Timeout.Raw.Float64() <= s.Heartbeat.Raw.Float64() {
		f.doubt(s.Heartbeat.Pointer, "the specification wants HeartbeatSeconds below TimeoutSeconds; this heartbeat is never missed first")
	}
	if c := s.Credentials; c != nil && c.IsTemplate() && c.Raw.Kind() == value.KindObject {
		f.fields(c.Raw, c.Pointer, f.unknown).require("RoleArn", "RoleArn.$")
	}
	if s.Scope.Express && s.Resource.Submits() {
		f.doubt(s.Pointer, notExpress)
	}
}

const notExpress = "AWS's guide allows no .sync, .waitForTaskToken or distributed Map in an Express workflow"
