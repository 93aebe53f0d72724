package asl

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// scope compiles StartAt and States.
func (f *fields) scope(scope *Scope) {
	f.scopes = append(f.scopes, scope)
	f.require("StartAt")
	f.require("States")
	start := f.target("StartAt")
	start.Unknown = cmp.Or(start.Unknown, scope.Start.Unknown)
	scope.Pointer = f.pointer
	scope.Start = start
	states, ok := f.noting(&scope.Start.Unknown).get("States", value.KindObject)
	if !ok || f.object.RequireStructure() != nil {
		scope.open()
	}
	if f.isTrial {
		return
	}
	for name, state := range states.Members() {
		pointer := Join(f.at("States"), name)
		if isField(name, state) {
			f.refuseStray(pointer, state, name+" is a field, but stands among the states", "move it into a state, or out of States")
			scope.anyVariables = scope.anyVariables || name == "Assign"
			if n := len(scope.States); n > 0 && (isQueryField(name) || name == "Assign") { // it has most likely slipped out of the state before
				scope.States[n-1].Garbled = true
			}
			continue
		}
		s := f.compileState(scope, name, state, pointer)
		s.unknownName = states.UnknownKey(name)
		if n := utf8.RuneCountInString(name); (n == 0 || n > longestName) && s.unknownName == "" {
			d := diag.New(diag.Refused, diag.FieldValue, fmt.Sprintf("a state's name must have 1 to %d characters, but this has %d", longestName, n))
			f.about(s).report(d.AtKey(pointer))
		}
	}
	scope.unknownNames = states.RequireStructure()
	if !ok && scope.Start.Unknown == nil { // that is refused, and not the name in StartAt too
		scope.Start.Name, scope.Start.Pointer = "", ""
	}
}

// about returns a compiler whose problems are those of a state, which may be nil.
func (c *compiler) about(s *State) *compiler {
	return &compiler{definition: c.definition, scopes: c.scopes, inHand: inHand{state: s}}
}

// open notes that a part of the scope is unknown, which may lead anywhere and assign anything.
func (scope *Scope) open() { scope.Open, scope.anyVariables = true, true }

// target compiles a field that names a state.
func (f *fields) target(name string) Target {
	if v, ok := f.get(name, value.KindString); ok {
		return Target{Name: v.Text(), Pointer: f.at(name), name: v}
	}
	if f.state != nil && name != "StartAt" && (f.has(name) || slices.Contains(f.lacking, name)) {
		f.state.Scope.Open = true // it is refused, and may be meant to lead anywhere
	}
	return Target{}
}
