package asl

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// An unsetVariable has the reads of one name that no Assign in their reach sets.
type unsetVariable struct {
	name  string
	reads []stateRead
}

type stateRead struct {
	state *State
	Read
}

// A readPlace is where a read starts.
type readPlace struct {
	pointer string
	start   int
}

// refuseUnset refuses each variable once, unless AWS accepts all of its reads.
func (c *compiler) refuseUnset(unset []unsetVariable, isRead map[string]bool) {
	c.definition.misspelt = map[readPlace]diag.Diagnostic{}
	for i, v := range unset {
		cause, isMisspelt := diag.Diagnostic{}, false
		if i < mostSuggestions && len(v.reads) > 1 {
			cause, isMisspelt = v.misspelling(isRead)
		}
		if isMisspelt {
			for _, read := range v.reads {
				c.definition.misspelt[readPlace{read.Site.Pointer, read.Span.Start}] = cause
			}
		}
		refused := slices.IndexFunc(v.reads, func(r stateRead) bool { return !r.Optional })
		if refused < 0 {
			continue
		}
		if !isMisspelt {
			read := v.reads[refused]
			cause = diag.New(diag.Refused, diag.UndefinedVariable, "no Assign in reach sets the variable $"+display.Cut(v.name, longestName))
			cause = cause.In(read.Site, diag.Span{Start: read.Span.Start, End: read.Span.Start + len("$"+v.name)})
			cause.State = read.state.Name
			if i < mostSuggestions {
				cause = cause.WithHints(c.variableHint(read.state.Scope, v.name))
			}
			if len(v.reads) > 1 {
				cause = cause.WithHints(v.describeReads())
			}
		}
		c.about(nil).report(cause)
	}
}

// misspelling returns the refusal of a key in an Assign that is near the variable's name, and that nothing reads.
func (v unsetVariable) misspelling(isRead map[string]bool) (_ diag.Diagnostic, ok bool) {
	for scope := v.reads[0].state.Scope; scope != nil; scope = scope.outer() {
		unread := slices.DeleteFunc(slices.Sorted(maps.Keys(scope.assigned)), func(name string) bool { return isRead[name] })
		if name, ok := wording.Nearest(v.name, slices.Values(unread)); ok {
			d := diag.New(diag.Refused, diag.UndefinedVariable, "this sets $"+name+", which nothing reads, and nothing sets $"+v.name,
				"did you mean "+v.name+"?", v.describeReads())
			d.State = scope.assigned[name].state.Name
			return d.AtKey(scope.assigned[name].pointer), true
		}
	}
	return diag.Diagnostic{}, false
}

func (v unsetVariable) describeReads() string {
	var states []string
	for _, read := range v.reads {
		states = append(states, read.state.Name)
	}
	states = slices.Compact(states)
	return "$" + display.Cut(v.name, longestName) + " is read " + wording.Count(len(v.reads), "time") + ", in " + wording.List(states, len(states))
}

// MisspeltAssign moves the blame for a read of a variable that is not set to the Assign that
// misspells it. It is ok only if there is one, and other reads miss the variable too.
func (d *Definition) MisspeltAssign(miss diag.Diagnostic) (_ diag.Diagnostic, ok bool) {
	cause, ok := d.misspelt[readPlace{miss.Pointer, miss.Span.Start}]
	cause.Kind, cause.Code = miss.Kind, miss.Code
	return cause, ok
}
