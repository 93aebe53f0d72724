package asl

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// An assignment is a key of an Assign.
type assignment struct {
	state   *State
	pointer string
}

// declare notes the variables that an Assign sets. It may be nil.
func (f *fields) declare(assign *Expr) {
	if assign == nil {
		return
	}
	scope, variables := f.state.Scope, assign.Raw
	f.tolerant().expect(variables, value.KindObject, assign.Field, assign.Pointer)
	scope.anyVariables = scope.anyVariables || variables.RequireStructure() != nil
	if variables.Kind() == value.KindObject && variables.Len() > mostAssigned {
		f.refuseKey(assign.Pointer, diag.Variable, fmt.Sprintf("one Assign may set %d variables, but this sets %d", mostAssigned, variables.Len()),
			"put related values into one object")
	}
	for key := range variables.Keys() {
		name, pointer := f.state.language.key(key), Join(assign.Pointer, key)
		if !parser.IsIdentifier(name) && variables.UnknownKey(key) == "" { // it is refused, and may be meant as any name
			scope.anyVariables = true
			f.state.Garbled = true
		}
		switch {
		case variables.UnknownKey(key) != "":
		case name == "states":
			f.refuseKey(pointer, diag.Variable, "the variable name states is reserved")
		case strings.HasSuffix(name, ".$"):
			f.refuseKey(pointer, diag.Variable, wording.Quote(name)+" is not a variable name", "leave out the .$")
		case strings.HasPrefix(name, "$"):
			f.refuseKey(pointer, diag.Variable, wording.Quote(name)+" is not a variable name", "leave out the $ here; it is only for reading the variable")
		case !parser.IsIdentifier(name) || utf8.RuneCountInString(name) > longestName:
			f.refuseKey(pointer, diag.Variable, wording.Quote(name)+" is not a variable name",
				fmt.Sprintf("a name has up to %d letters, digits and underscores, and does not start with a digit", longestName))
		case scope.assigned == nil:
			scope.assigned = map[string]assignment{name: {f.state, pointer}}
		case !scope.assigns(name):
			scope.assigned[name] = assignment{f.state, pointer}
		}
	}
}

// outer returns the scope around this one, or nil.
func (scope *Scope) outer() *Scope {
	if scope.Parent == nil {
		return nil
	}
	return scope.Parent.Scope
}

// checkVariables refuses a variable that is read but assigned nowhere in reach,
// and one that an inner scope shares with an outer one.
func (c *compiler) checkVariables() {
	for _, scope := range c.scopes {
		for _, name := range slices.Sorted(maps.Keys(scope.assigned)) {
			if scope.outer().Reaches(name) {
				first := scope.assigned[name]
				c.about(first.state).refuseKey(first.pointer, diag.Variable, "the variable "+name+" is also assigned outside this branch or Map",
					"an inner scope can read an outer variable, but not assign it")
			}
		}
	}
	var unset []unsetVariable
	index, isRead := map[string]int{}, map[string]bool{}
	for _, s := range c.definition.States {
		for _, e := range s.Exprs {
			for _, read := range e.Reads {
				name := read.Variable
				isRead[name] = true
				switch {
				case name == "", read.Optional && !s.Scope.Reaches(name) && s.Scope.mayReach(name):
				case !s.Scope.mayReach(name):
					if _, seen := index[name]; !seen {
						index[name] = len(unset)
						unset = append(unset, unsetVariable{name: name})
					}
					unset[index[name]].reads = append(unset[index[name]].reads, stateRead{s, read})
				case s.Scope.readsAcrossMapRun(name):
					c.about(s).doubt(read.Site.Pointer, "AWS's guide says that a distributed Map's states cannot read the outer variable $"+name,
						"pass it in with ItemSelector")
				}
			}
		}
	}
	c.refuseUnset(unset, isRead)
}

// mayReach is like Reaches, but also true if an Assign in reach is unknown.
func (scope *Scope) mayReach(name string) bool {
	return scope != nil && (scope.anyVariables || scope.assigns(name) || scope.outer().mayReach(name))
}

// readsAcrossMapRun reports whether a variable is assigned only outside the
// distributed Map that the scope is in.
func (scope *Scope) readsAcrossMapRun(name string) bool {
	if scope.anyVariables || scope.assigns(name) || scope.Parent == nil {
		return false
	}
	return scope.Parent.IsDistributed() || scope.outer().readsAcrossMapRun(name)
}

func (c *compiler) variableHint(reader *Scope, name string) string {
	for _, scope := range c.scopes {
		if scope.assigns(name) {
			return "state " + wording.Quote(scope.assigned[name].state.Name) + " assigns it, but a variable ends with its branch or iteration"
		}
	}
	return reader.variableHint(name, "$.")
}

// variableHint advises on a variable that nothing in reach assigns. Input is how a key of the input starts.
func (scope *Scope) variableHint(name, input string) string {
	for ; scope != nil; scope = scope.outer() {
		if nearest, ok := wording.Nearest(name, slices.Values(slices.Sorted(maps.Keys(scope.assigned)))); ok {
			return "did you mean $" + nearest + "?"
		}
	}
	return "a key of the input is written " + input + display.Cut(name, longestName)
}

// assigns reports whether a state of this scope sets a variable.
func (scope *Scope) assigns(name string) bool { return scope.assigned[name].state != nil }

// Reaches reports whether a state of this scope, or of one around it, sets a variable.
func (scope *Scope) Reaches(name string) bool {
	return scope != nil && (scope.assigns(name) || scope.outer().Reaches(name))
}
