package asl

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// assign compiles an Assign field, and declares its variables.
func (f *fields) assign() *Expr {
	scope, needs := f.state.Scope, ""
	variables, _ := f.get("Assign", value.KindObject, &needs)
	scope.anyVars = scope.anyVars || needs != ""
	for key := range variables.Keys() {
		name, pointer := strings.TrimSuffix(key, ".$"), Join(f.at("Assign"), key)
		switch {
		case f.unknown(value.String(name)) != "":
			scope.anyVars = true
		case name == "states":
			f.refuseKey(pointer, "variable", "the variable name states is reserved")
		case strings.HasPrefix(name, "$"):
			f.refuseKey(pointer, "variable", wording.Quote(name)+" is not a variable name", "leave out the $ here; it is only for reading the variable")
		case !parser.IsIdentifier(name) || utf8.RuneCountInString(name) > longestName:
			f.refuseKey(pointer, "variable", wording.Quote(name)+" is not a variable name",
				fmt.Sprintf("a name has up to %d letters, digits and underscores, and does not start with a digit", longestName))
		case scope.assigned == nil:
			scope.assigned = map[string]assignment{name: {f.state, pointer}}
		case !scope.assigns(name):
			scope.assigned[name] = assignment{f.state, pointer}
		}
	}
	return f.expr("Assign", template)
}

// outer returns the scope around s, or nil.
func (s *Scope) outer() *Scope {
	if s.Parent == nil {
		return nil
	}
	return s.Parent.Scope
}

// checkVariables refuses a variable that is read but assigned nowhere in reach,
// and one that an inner scope shares with an outer one.
func (c *compiler) checkVariables() {
	for _, scope := range c.scopes {
		for _, name := range slices.Sorted(maps.Keys(scope.assigned)) {
			for outer := scope.outer(); outer != nil; outer = outer.outer() {
				if outer.assigns(name) {
					c.state = scope.assigned[name].state
					c.refuseKey(scope.assigned[name].pointer, "variable", "the variable "+name+" is also assigned outside this branch or Map",
						"an inner scope can read an outer variable, but not assign it")
					break
				}
			}
		}
	}
	suggestions := 50 // each one reads every name
	for _, c.state = range c.definition.States {
		for _, e := range c.state.Exprs {
			e.Paths(func(site eval.Site, path *parser.Path) {
				if path.Root != parser.Variable {
					return
				}
				if c.state.Scope.sees(path.Name) {
					if c.state.Scope.readsAcrossMapRun(path.Name) {
						c.doubt(e.Pointer+site.Pointer, "AWS's guide says that a distributed Map's states cannot read the outer variable $"+path.Name,
							"pass it in with ItemSelector")
					}
					return
				}
				p := refusal("", "undefined-variable", "no Assign in reach sets the variable $"+display.Cut(path.Name, longestName))
				p.Site, p.Span = site, parser.Span{Start: path.Start, End: path.Start + 1 + len(path.Name)}
				if suggestions--; suggestions >= 0 {
					p.Hints = []string{c.variableHint(path.Name)}
				}
				c.expressionProblem(e, p)
			})
		}
	}
}

func (s *Scope) sees(name string) bool {
	return s != nil && (s.anyVars || s.assigns(name) || s.outer().sees(name))
}

// readsAcrossMapRun reports whether a variable is assigned only outside the
// distributed Map that s is in.
func (s *Scope) readsAcrossMapRun(name string) bool {
	if s.anyVars || s.assigns(name) || s.Parent == nil {
		return false
	}
	return s.Parent.Iteration != nil && s.Parent.Distributed || s.outer().readsAcrossMapRun(name)
}

func (c *compiler) variableHint(name string) string {
	for _, scope := range c.scopes {
		if scope.assigns(name) {
			return "state " + wording.Quote(scope.assigned[name].state.Name) + " assigns it, but a variable ends with its branch or iteration"
		}
	}
	for s := c.state.Scope; s != nil; s = s.outer() {
		if nearest, ok := wording.Nearest(name, slices.Values(slices.Sorted(maps.Keys(s.assigned)))); ok {
			return "did you mean $" + nearest + "?"
		}
	}
	return "a key of the input is written $." + display.Cut(name, longestName)
}

// assigns reports whether a state of this scope sets a variable.
func (s *Scope) assigns(name string) bool { return s.assigned[name].state != nil }

// Reaches reports whether a state of this scope, or of one around it, sets a variable.
func (s *Scope) Reaches(name string) bool {
	return s != nil && (s.assigns(name) || s.outer().Reaches(name))
}
