package asl

import (
	"cmp"
	"math"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// compileState compiles one state, with those inside it, and adds it to its scope.
func (c *compiler) compileState(scope *Scope, name string, v value.Value, pointer string) *State {
	s := &State{Name: name, Pointer: pointer, Scope: scope, language: c.language}
	defer func(outer inHand) { c.inHand = outer }(c.inHand)
	c.inHand = inHand{state: s}
	c.words[Input], c.words[ErrorOutput] = "the state's input", "the error"
	scope.States = append(scope.States, s)
	c.definition.States = append(c.definition.States, s)
	if other := c.definition.ByName[name]; other == nil {
		c.definition.ByName[name] = s
	} else if other.Pointer != "" { // a bare state's name is not part of its definition
		c.refuseKey(pointer, diag.DuplicateState, "another state has this name, at "+display.Cut(other.Pointer, 200),
			"names must differ across the whole machine, branches included")
	}
	if f := c.fields(v, pointer, &s.Unknown); f.expect(v, value.KindObject, "a state", pointer) {
		f.stateObject(s)
	}
	if s.Type == "" || s.Unknown != nil {
		scope.open()
	}
	return s
}

// stateObject reads a state's type and language, and then its other fields if those two are known.
func (f *fields) stateObject(s *State) {
	f.require("Type")
	comment, _ := f.object.Get("Comment")
	s.Comment = comment.Text()
	s.Type = oneOf(f, "Type", types...)
	s.language = f.queryLanguage()
	if meant, ok := f.meant.states[s.Pointer]; ok {
		s.Type, s.language = meant.Type, meant.language
		f.report(meant.cause)
	}
	switch unknown := f.object.RequireStructure(); {
	case s.language == nil:
		s.Type = ""
		s.Unknown = cmp.Or(s.Unknown, f.definition.Root.Start.Unknown)
	case s.Type != "":
		earlier := len(f.definition.Problems)
		f.stateFields(s)
		f.done("a " + string(s.Type) + " state")
		f.learnState(f.definition.Problems[earlier:])
	case unknown != nil:
		f.note(s.Pointer, unknown)
	case !f.has("Type"):
		for key := range f.object.Keys() {
			f.learnSpelling(key)
		}
	}
}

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

// transition compiles Next and End.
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

// credentials compiles a task's Credentials, which must have a RoleArn.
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
