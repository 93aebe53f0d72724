package asl

import (
	"math"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// stateFields compiles the fields of a state whose type and language are known.
func (f *fields) stateFields(s *State) {
	flow := s.language.flow(s.Type)
	f.settings = flow.settings
	s.End = s.Type == Succeed || s.Type == Fail
	switch {
	case s.Type == Choice:
		s.Exit.Next = f.target("Default")
	case !s.End:
		f.transition(s)
	}
	s.Steps = f.steps(flow.steps)
	s.Exit.Steps = f.steps(flow.exit)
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
		s.Seconds = f.setting("Seconds", integers(0, mostSeconds))
		s.Timestamp = f.setting("Timestamp", timestamp)
		if s.Seconds != nil && !s.Seconds.IsLiteral() {
			s.Seconds.Domain = integers(0, math.MaxInt64) // only a literal is held to the limit
		}
		if s.Seconds != nil && s.Timestamp != nil {
			f.exclusive(s.Seconds.Field, s.Timestamp.Field)
		}
	case Throw:
		s.Error = f.failText("Error")
		s.Cause = f.failText("Cause")
	}
}

// failText compiles a Fail state's Error or Cause, for which null is as if absent.
func (f *fields) failText(name string) *Expr {
	if v, ok := f.any(name); ok && v.Kind() == value.KindNull && !f.has(name+"Path") {
		return nil
	}
	return f.setting(name, text)
}

func (f *fields) transition(s *State) {
	end, _ := f.get("End", value.KindBool)
	s.Exit.Next = f.target("Next")
	s.End = end.Bool()
	switch {
	case s.End:
		f.exclusive("Next", "End")
	case f.lacks("Next") && (end.Kind() == value.KindBool || !f.has("End")):
		f.refuseAbsence(`the state needs Next or "End": true`, "Next", "End")
		s.Scope.Open = true
	}
}

func (f *fields) choices(s *State, exit []row) {
	f.require("Choices")
	f.nonEmpty("Choices")
	s.Scope.Open = s.Scope.Open || !f.has("Choices")
	for entry := range f.list("Choices") {
		if entry == nil {
			s.Scope.Open = true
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
			branch.innerScope(s, &Scope{Express: s.Scope.Express}, "a branch")
		}
	}
}

// innerScope compiles a branch or a processor.
func (f *fields) innerScope(s *State, scope *Scope, what string) {
	scope.Parent = s
	s.Branches = append(s.Branches, scope)
	f.scope(scope)
	f.done(what)
}

func (f *fields) task(s *State) {
	f.require("Resource")
	s.Resource = f.resource()
	f.integration(&s.Resource)
	f.credentials()
	s.Timeout = f.setting("TimeoutSeconds", integers(1, mostSeconds))
	s.Heartbeat = f.setting("HeartbeatSeconds", integers(1, mostSeconds))
	if s.Timeout != nil && s.Heartbeat != nil && 0 < s.Timeout.Raw.Float64() && s.Timeout.Raw.Float64() <= s.Heartbeat.Raw.Float64() {
		f.doubt(s.Heartbeat.Pointer, "the specification wants HeartbeatSeconds below TimeoutSeconds; this heartbeat is never missed first")
	}
	if f.has("Credentials") && s.Resource.Pattern == Activity {
		f.refuseKey(f.at("Credentials"), diag.ConflictingFields, "an activity cannot have Credentials")
	}
	what := map[Pattern]string{Job: "wait for a job with .sync", Callback: "wait for a task token", Activity: "call an activity"}[s.Resource.Pattern]
	if s.Scope.Express && what != "" {
		f.refuse(f.at("Resource"), diag.Express, "an Express workflow cannot "+what, "use a Standard workflow, or start one from here")
	}
}

func (f *fields) credentials() {
	const name, role = "Credentials", "RoleArn"
	language := f.state.language
	v, ok := f.any(name)
	credentials := f.fields(v, f.at(name), f.unknown)
	if arn, _ := v.Get(role); language.isComputed(arn) {
		credentials.setting(role, text)
		return
	}
	f.payload(name)
	isRole := func(key string) bool { return language.key(key) == role }
	if ok && !language.isComputed(v) && f.tolerant().expect(v, value.KindObject, name, f.at(name)) && !slices.ContainsFunc(slices.Collect(v.Keys()), isRole) {
		credentials.require(role)
	}
}
