package asl

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// AWS's quotas on a definition.
const (
	largestDefinition = 1 << 20
	longestName       = 80
	mostSeconds       = 99_999_999
)

// Options adjusts compilation.
type Options struct {
	Eval      eval.Config
	Unknowns  []string
	StateName string // of a bare state
}

type compiler struct {
	Options
	definition *Definition
	jsonata    bool   // the machine's query language
	state      *State // in hand
	scopes     []*Scope
}

// isBare reports whether a definition is one state and not a machine.
func isBare(definition value.Value) bool {
	_, typed := definition.Get("Type")
	_, next := definition.Get("Next")
	_, end := definition.Get("End")
	_, states := definition.Get("States")
	return (typed || next || end) && !states
}

// Compile compiles a machine or a bare state, and collects every problem.
func Compile(definition value.Value, options Options) *Definition {
	d := &Definition{Root: new(Scope), Bare: isBare(definition), ByName: map[string]*State{}, Unknowns: Unknowns{}}
	for _, placeholder := range options.Unknowns {
		d.Unknowns[placeholder] = true
	}
	c := &compiler{Options: options, definition: d}
	switch {
	case definition.Kind() != value.KindObject:
		c.refuse("", "field-type", "a definition must be an object, but this is "+definition.Describe())
	case definition.Size() > largestDefinition:
		c.refuse("", "limit", "the definition is larger than AWS's quota of "+wording.Bytes(largestDefinition))
	case d.Bare:
		d.Root.anyVars, c.scopes = true, []*Scope{d.Root}
		s := c.compileState(d.Root, options.StateName, definition, "")
		d.Root.Start = Target{Name: s.Name, State: s}
	default:
		f := c.fields(definition, "")
		c.jsonata = f.oneOf("QueryLanguage", new(string), "JSONPath", "JSONata") == "JSONata"
		f.text("Version")
		f.number("TimeoutSeconds", Range{Max: mostSeconds}, 0, &d.Timeout.Needs)
		if f.has("TimeoutSeconds") {
			d.Timeout.Field, d.Timeout.Pointer = "TimeoutSeconds", "/TimeoutSeconds"
			d.Timeout.Literal, _ = definition.Get("TimeoutSeconds")
		}
		d.Root = f.scope(nil)
		f.done("a state machine")
	}
	for _, scope := range c.scopes {
		if !d.Bare || scope != d.Root {
			c.link(scope)
		}
	}
	c.checkVariables()
	return d
}

// scope compiles StartAt and States.
func (f *fields) scope(parent *State) *Scope {
	scope := &Scope{Pointer: f.pointer, Parent: parent, Start: f.target("StartAt")}
	f.scopes = append(f.scopes, scope)
	f.require("StartAt")
	f.require("States")
	states, ok := f.get("States", value.KindObject, &scope.Start.Needs)
	if !ok {
		scope.Open, scope.anyVars = true, true
		return scope
	}
	for name, state := range states.Members() {
		f.compileState(scope, name, state, Join(f.at("States"), name))
	}
	f.state = parent
	return scope
}

func (f *fields) target(name string) Target {
	if v, ok := f.get(name, value.KindString, new(string)); ok {
		return Target{Name: v.Text(), Pointer: f.at(name)}
	}
	return Target{}
}

// link resolves a scope's transitions, and refuses states that none reaches.
func (c *compiler) link(scope *Scope) {
	names, byName := make([]string, len(scope.States)), make(map[string]*State, len(scope.States))
	for i, s := range scope.States {
		names[i], byName[s.Name] = s.Name, s
	}
	suggestions := 50 // each one reads every name
	resolve := func(t *Target) {
		if t.State = byName[t.Name]; t.State != nil || t.Pointer == "" || t.Needs != "" {
			return
		}
		scope.Open = true
		if t.Needs = c.definition.Unknowns.In(value.String(t.Name)); t.Needs != "" {
			return
		}
		hint := ""
		if c.definition.ByName[t.Name] != nil {
			hint = "a transition cannot enter or leave a branch or a Map's processor"
		} else if suggestions--; suggestions >= 0 {
			hint = wording.Hint(t.Name, names)
		}
		c.refuse(t.Pointer, "missing-state", "there is no state "+wording.Quote(t.Name)+" here", hint)
	}
	c.state = scope.Parent
	resolve(&scope.Start)
	for _, c.state = range scope.States {
		for _, t := range c.state.Targets() {
			resolve(t)
		}
	}
	if !scope.Open && scope.Start.State != nil {
		c.checkRoutes(scope)
	}
}

func (c *compiler) checkRoutes(scope *Scope) {
	reached := map[*State]bool{scope.Start.State: true}
	for queue := []*State{scope.Start.State}; len(queue) > 0; queue = queue[1:] {
		for _, t := range queue[0].Targets() {
			if t.State != nil && !reached[t.State] {
				reached[t.State], queue = true, append(queue, t.State)
			}
		}
	}
	for _, c.state = range scope.States {
		if !reached[c.state] {
			c.refuseKey(c.state.Pointer, "unreachable-state", "no transition leads to this state")
		}
	}
	c.state = scope.Parent
	if !slices.ContainsFunc(scope.States, func(s *State) bool { return s.End }) {
		c.refuseKey(scope.Pointer+"/States", "no-end", "no state ends these states", `give one "End": true, or add a Succeed or Fail state`)
	}
}

func (c *compiler) compileState(scope *Scope, name string, v value.Value, pointer string) *State {
	s := &State{Name: name, Pointer: pointer, Scope: scope}
	c.state = s
	scope.States = append(scope.States, s)
	c.definition.States = append(c.definition.States, s)
	if other := c.definition.ByName[name]; other == nil {
		c.definition.ByName[name] = s
	} else if other.Pointer != "" { // a bare state's name is not part of its definition
		c.refuseKey(pointer, "duplicate-state", "another state has this name, at "+display.Cut(other.Pointer, 200),
			"names must differ across the whole machine, branches included")
	}
	if n := utf8.RuneCountInString(name); (n == 0 || n > longestName) && c.unknown(value.String(name)) == "" {
		c.refuseKey(pointer, "field-value", fmt.Sprintf("a state's name must have 1 to %d characters, but this has %d", longestName, n))
	}
	if c.expect(v, value.KindObject, "a state", pointer, &s.Needs) {
		f := c.fields(v, pointer)
		f.require("Type")
		comment, _ := v.Get("Comment")
		s.Comment = comment.Text()
		s.Type = f.oneOf("Type", &s.Needs, Pass, Task, Choice, Wait, Succeed, Fail, Parallel, Map)
		language := f.oneOf("QueryLanguage", &s.Needs, "JSONPath", "JSONata")
		if c.jsonata && language == "JSONPath" {
			c.refuse(f.at("QueryLanguage"), "field-value", "a JSONata machine cannot have JSONPath states")
		}
		s.JSONata = language == "JSONata" || c.jsonata && language == ""
		if s.Type != "" {
			f.stateFields(s)
			f.done("a " + s.Type + " state")
		}
	}
	if s.Type == "" || s.Needs != "" || s.CatchNeeds != "" {
		scope.Open, scope.anyVars = true, true
	}
	return s
}
