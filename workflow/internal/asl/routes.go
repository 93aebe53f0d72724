package asl

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// scope compiles StartAt and States.
func (f *fields) scope(scope *Scope) {
	f.scopes = append(f.scopes, scope)
	f.require("StartAt")
	f.require("States")
	start := f.target("StartAt")
	start.Unknown = cmp.Or(start.Unknown, scope.Start.Unknown)
	scope.Pointer, scope.Start = f.pointer, start
	states, ok := f.noting(&scope.Start.Unknown).get("States", value.KindObject)
	if !ok || f.object.RequireStructure() != nil {
		scope.open()
	}
	for name, state := range states.Members() {
		pointer := Join(f.at("States"), name)
		s := f.compileState(scope, name, state, pointer)
		s.unknownName = states.UnknownKey(name)
		if n := utf8.RuneCountInString(name); (n == 0 || n > longestName) && s.unknownName == "" {
			d := diag.New(diag.Refused, diag.FieldValue, fmt.Sprintf("a state's name must have 1 to %d characters, but this has %d", longestName, n))
			f.about(s).report(d.AtKey(pointer))
		}
	}
	scope.unknownNames = states.RequireStructure()
}

// about returns a compiler whose problems are those of a state, which may be nil.
func (c *compiler) about(s *State) *compiler {
	return &compiler{definition: c.definition, scopes: c.scopes, inHand: inHand{state: s}}
}

// open notes that a part of the scope is unknown, which may lead anywhere and assign anything.
func (s *Scope) open() { s.Open, s.anyVariables = true, true }

func (f *fields) target(name string) Target {
	if v, ok := f.get(name, value.KindString); ok {
		return Target{Name: v.Text(), Pointer: f.at(name), name: v}
	}
	return Target{}
}

// mostSuggestions bounds the searches for a nearest name, each of which reads every name.
const mostSuggestions = 50

// link resolves a scope's transitions, and refuses the states that none reaches.
func (c *compiler) link(scope *Scope) {
	names, byName := make([]string, len(scope.States)), make(map[string]*State, len(scope.States))
	for i, s := range scope.States {
		names[i], byName[s.Name] = s.Name, s
	}
	suggestions := 0
	resolve := func(from *State, t *Target) {
		if t.State = byName[t.Name]; t.State != nil && t.Pointer != "" || t.Pointer == "" && t.Unknown == nil {
			return
		}
		scope.Open = true
		if unknown := cmp.Or(t.name.RequireAll(), scope.unknownNames); unknown != nil || t.Unknown != nil {
			if t.Unknown == nil {
				t.Unknown = Undecided(t.Pointer, unknown)
			}
			return
		}
		hint := ""
		if c.definition.ByName[t.Name] != nil {
			hint = "a transition cannot enter or leave a branch or a Map's processor"
		} else if suggestions++; suggestions <= mostSuggestions {
			hint = wording.Hint(t.Name, names)
		}
		c.about(from).refuse(t.Pointer, diag.MissingState, "there is no state "+wording.Quote(t.Name)+" here", hint)
	}
	resolve(scope.Parent, &scope.Start)
	for _, s := range scope.States {
		for _, exit := range s.Exits() {
			resolve(s, &exit.Next)
		}
	}
	if scope.Open || scope.Start.State == nil {
		return
	}
	reached := map[*State]bool{}
	for _, s := range slices.Concat(scope.Components()...) {
		reached[s] = true
	}
	for _, s := range scope.States {
		if !reached[s] {
			c.about(s).refuseKey(s.Pointer, diag.UnreachableState, "no transition leads to this state")
		}
	}
	if !slices.ContainsFunc(scope.States, func(s *State) bool { return s.End }) {
		c.about(scope.Parent).refuseKey(scope.Pointer+"/States", diag.NoEnd, "no state ends these states", `give one "End": true, or add a Succeed or Fail state`)
	}
}
