package asl

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// This file deals with fields and states that stand at the wrong depth. Each is refused where
// it is, and not again where it is missed.

// strays is what the compiler has refused for being in the wrong place, or for being absent.
type strays struct {
	fields   map[string][]int // for each key, the indexes of its problems
	states   map[string]bool  // the names of the states that are outside any States
	leadsTo  map[string]bool  // the names that those fields may have as transitions
	absences []absence
}

// An absence is the refusal of an object that needs one of some fields.
type absence struct {
	problem int    // its index
	pointer string // of the object
	names   []string
}

// refuseAbsence refuses the object for having none of the named fields.
func (f *fields) refuseAbsence(message string, names ...string) {
	f.noteAbsence(names...)
	f.refuseKey(f.pointer, diag.MissingField, message)
}

// noteAbsence records that the next problem is that the object has none of the named fields.
func (f *fields) noteAbsence(names ...string) {
	f.lacking = append(f.lacking, names...)
	f.strays.absences = append(f.strays.absences, absence{len(f.definition.Problems), f.pointer, names})
}

// refuseStray refuses a key that does not belong in its object, and notes what it may be meant for.
func (c *compiler) refuseStray(pointer string, v value.Value, message, hint string) {
	if c.strays.fields == nil {
		c.strays.fields = map[string][]int{}
		c.strays.states = map[string]bool{}
		c.strays.leadsTo = map[string]bool{}
	}
	key := jsontext.Pointer(pointer).LastToken()
	if kind, _ := v.Get("Type"); slices.Contains(types, Type(kind.Text())) {
		c.strays.states[key] = true
		hint = "this is a state; move it into States, beside the others"
	} else if key == languageField {
		hint = "move it beside the machine's StartAt, or beside a state's Type"
	}
	c.strays.leadsTo[v.Text()] = true
	for _, entry := range v.Elements() {
		next, _ := entry.Get("Next")
		c.strays.leadsTo[next.Text()] = true
	}
	c.strays.fields[key] = append(c.strays.fields[key], len(c.definition.Problems))
	c.refuseKey(pointer, diag.UnknownField, message, hint)
}

// isField reports whether a member of States is a field of a state or of the machine, and no state.
func isField(name string, v value.Value) bool {
	if v.Kind() == value.KindObject {
		_, typed := v.Get("Type")
		return !typed && !IsState(v) && v.RequireStructure() == nil &&
			(isQueryField(name) || slices.Contains([]string{"Assign", "ItemProcessor", "Iterator", "ItemSelector"}, name))
	}
	return !isUnknownString(v) && (isQueryField(name) || slices.Contains([]string{languageField, "Comment", "StartAt", "Version", "TimeoutSeconds",
		"Type", "Next", "End", "Resource", "Retry", "Catch", "Choices", "Default", "Branches", "Seconds", "Timestamp"}, name))
}

// pairStrays drops the refusal of each absent field that stands a little too deep or not deep
// enough, and has the refusal of that field say where it belongs.
func (c *compiler) pairStrays() {
	problems := c.definition.Problems
	for _, absent := range c.strays.absences[:min(len(c.strays.absences), mostSuggestions)] {
		for _, name := range absent.names {
			candidates := c.strays.fields[name]
			i := slices.IndexFunc(candidates, func(i int) bool {
				return areClose(absent.pointer, string(jsontext.Pointer(problems[i].Pointer).Parent()))
			})
			if i < 0 {
				continue
			}
			problems[candidates[i]].Hints = []string{"move it to " + c.describeObject(problems[absent.problem].State, absent.pointer) + ", which lacks it"}
			problems[absent.problem].Kind = ""
			c.strays.fields[name] = slices.Delete(candidates, i, i+1)
			break
		}
	}
	c.definition.Problems = slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Kind == "" })
}

// areClose reports whether one object is directly in the other, or in one of its lists or States.
func areClose(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, inside := strings.CutPrefix(b, a+"/")
	return inside && strings.Count(rest, "/") <= 1
}

// describeObject names an object in a state, or else the machine.
func (c *compiler) describeObject(state, pointer string) string {
	s := c.definition.ByName[state]
	switch {
	case s == nil:
		return "the top of the machine"
	case s.Pointer == pointer:
		return "state " + wording.Quote(s.Name)
	}
	return wording.Quote(strings.TrimPrefix(pointer, s.Pointer+"/")) + " of state " + wording.Quote(s.Name)
}
