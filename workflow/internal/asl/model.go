// Package asl compiles a definition in the Amazon States Language into the one
// model that package workflow runs and package check analyses.
//
// A [State] is a list of [Step]s, each of which takes the data from one [Stage] to
// another. Which steps a type of state has is declared by its query language, in
// jsonpath.go and jsonata.go. The runner takes the steps on values, and the checker
// takes the same steps on shapes.
package asl

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

// A Definition is a compiled state machine. With refusals among its Problems
// it is still complete enough to analyse, but not to run.
type Definition struct {
	Root     *Scope
	Bare     bool     // it is one state, whose transitions lead nowhere
	Timeout  *Expr    // a literal
	States   []*State // of every scope, as written
	ByName   map[string]*State
	Problems []diag.Diagnostic // refusals and warnings; a Pointer starts at the definition

	options  Options
	misspelt map[readPlace]diag.Diagnostic // see [Definition.MisspeltAssign]
}

// A Scope is a machine, a branch of a Parallel state or a Map's processor.
type Scope struct {
	Pointer string
	Start   Target
	States  []*State
	Parent  *State
	Express bool // it is part of an Express execution

	// UnknownType is set if a placeholder decides whether the execution that starts here is Express.
	UnknownType *diag.Error

	Open bool // a transition or a whole state is unknown, so any state may be entered

	unknownNames error                 // a placeholder in the names of its states
	anyVariables bool                  // an Assign is unknown
	assigned     map[string]assignment // the first of each variable
}

// A Target is a field that names a state.
type Target struct {
	Name, Pointer string      // both are empty if there is no such field
	State         *State      // nil if Name is empty, unknown or wrong, or the state is bare
	Unknown       *diag.Error // set if a placeholder decides it

	name value.Value
}

// A Type is a type of state.
type Type string

// The types of state.
const (
	Pass     Type = "Pass"
	Task     Type = "Task"
	Choice   Type = "Choice"
	Wait     Type = "Wait"
	Succeed  Type = "Succeed"
	Fail     Type = "Fail"
	Parallel Type = "Parallel"
	Map      Type = "Map"
)

var types = []Type{Pass, Task, Choice, Wait, Succeed, Fail, Parallel, Map}

// Retries reports whether the type of state has Retry and Catch.
func (t Type) Retries() bool { return t == Task || t == Parallel || t == Map }

// A State is one compiled state. An absent field is nil or zero.
type State struct {
	Name, Pointer string
	Type          Type // "" if it is unknown or refused
	Comment       string
	Scope         *Scope

	// Unknown says why the state cannot be run at all: a placeholder stands for a
	// part of its structure.
	Unknown *diag.Error

	// Garbled is set if a refused field may be meant to change what the state hands on.
	Garbled bool

	Steps   []Step // from the input to the end of its work
	Exit    Exit   // the usual way out; of a Choice state, its Default
	End     bool
	Choices []ChoiceRule
	Retry   []Retrier
	Catch   []Catcher

	Resource           Resource // of a Task
	Timeout, Heartbeat *Expr
	Seconds, Timestamp *Expr    // of a Wait
	Error, Cause       *Expr    // of a Fail
	Branches           []*Scope // of a Parallel; of a Map, its one processor
	Map                *Iteration

	Exprs        []*Expr // every one, also those of its rules and catchers
	Settings     []*Expr // those that steer the work, and give the data no stage
	ReadsContext bool
	Warnings     []diag.Diagnostic

	language    language
	unknownName value.Placeholder
}

// NameValue returns the name as a string, which is unknown if it holds a placeholder.
func (s *State) NameValue() value.Value {
	if s.unknownName != "" {
		return s.unknownName.Derive(s.Name)
	}
	return value.String(s.Name)
}

// An Exit is one way out of a state: the last steps, and then a transition.
type Exit struct {
	Steps []Step
	Next  Target
}

// A ChoiceRule is one entry of Choices.
type ChoiceRule struct {
	Condition Condition
	Exit
}

// Exits returns every way out that the state has.
func (s *State) Exits() []*Exit {
	exits := make([]*Exit, 0, len(s.Choices)+1+len(s.Catch))
	for i := range s.Choices {
		exits = append(exits, &s.Choices[i].Exit)
	}
	exits = append(exits, &s.Exit)
	for i := range s.Catch {
		exits = append(exits, &s.Catch[i].Exit)
	}
	return exits
}

// HasDefault reports whether the state is a Choice state with a Default.
func (s *State) HasDefault() bool { return s.Type == Choice && s.Exit.Next.Pointer != "" }

// Succeeds reports whether the state ends its scope with an output.
func (s *State) Succeeds() bool { return s.End && s.Type != Fail }

// IsDistributed reports whether the state is a Map whose iterations are executions of their own.
func (s *State) IsDistributed() bool { return s.Map != nil && s.Map.Distributed }

// Field returns the expression of one of the state's own fields, or nil.
func (s *State) Field(name string) *Expr {
	if i := slices.IndexFunc(s.Exprs, func(e *Expr) bool { return e.Pointer == Join(s.Pointer, name) }); i >= 0 {
		return s.Exprs[i]
	}
	return nil
}

// ReadsOf returns the state's reads of the context that can take in the field that the keys lead to.
func (s *State) ReadsOf(keys ...string) (reads []Read) {
	for _, e := range s.Exprs {
		for _, read := range e.Reads {
			if n := min(len(keys), len(read.Keys)); read.Variable == "" && slices.Equal(read.Keys[:n], keys[:n]) {
				reads = append(reads, read)
			}
		}
	}
	return reads
}

// Execution returns the scope at which this one's execution starts: the machine, or the
// processor of a distributed Map.
func (scope *Scope) Execution() *Scope {
	if scope.Parent == nil || scope.Parent.IsDistributed() {
		return scope
	}
	return scope.Parent.Scope.Execution()
}

// IsJSONata reports whether the state's query language is JSONata.
func (s *State) IsJSONata() bool { return s.language == jsonataLanguage{} }

// Place returns what decides the fields of $$ in the state, or in its ItemSelector.
func (s *State) Place(itemSelector bool) execution.Place {
	p := execution.Place{Express: s.Scope.Express, Retries: s.Type.Retries(), Item: itemSelector}
	if s.Type == Task {
		p.Token = s.Resource.token()
	}
	p.ItemSource = itemSelector && s.Map.Distributed
	if p.ItemSource {
		p.ItemKey = execution.Perhaps
	}
	return p
}
