package jsonata

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

// vet reports what AWS refuses beyond the grammar, and what is sure to fail. On AWS an
// expression has no context item, except inside a later step, a filter, a sort, a
// grouping or a transform.
func (c *compiler) vet(e syntax.Expr, hasContext bool, cfg *Config) {
	children := syntax.Children(e)
	outer := len(children) // how many of them share e's context
	switch e := e.(type) {
	case *syntax.Name:
		if !hasContext {
			c.refuse(e.Span, "AWS allows no bare name at the top level, since there is no context item", topLevelHint(c.site.Source, e))
		}
	case *syntax.Variable:
		if e.Name == "$" {
			c.refuse(e.Span, "AWS does not allow $$", "the context object is $states.context")
		} else if e.Name == "" && !hasContext {
			c.refuse(e.Span, "AWS allows no $ at the top level, since there is no context item", "the input is $states.input")
		}
	case *syntax.Path:
		if name := statesMember(e); name != nil && !c.bound["states"] {
			c.vetMember(name, cfg)
		}
		outer = 1
	case *syntax.Filter, *syntax.Group:
		outer = 1
	case *syntax.Transform:
		outer = 0
	case *syntax.Call:
		c.vetCall(e)
	}
	for i, child := range children {
		c.vet(child, hasContext || i >= outer, cfg)
	}
}

func topLevelHint(source string, name *syntax.Name) string {
	written := display.Cut(source[name.Start:name.End], 60)
	switch rest := source[name.End:]; {
	case name.Key == "States" && strings.HasPrefix(rest, "."):
		function, _, _ := strings.Cut(rest, "(")
		return "the States.* functions are JSONPath's; sfnx help States" + display.Cut(function, 40) + " shows the JSONata form"
	case name.Key == "states", strings.HasPrefix(rest, "("):
		return "did you mean $" + written + "?"
	}
	return "write $states.input." + written + " for a key of the input, or $" + written + " for a variable"
}

func (c *compiler) vetMember(name *syntax.Name, cfg *Config) {
	refuse := func(message, hint string) {
		c.problems = append(c.problems, diag.New(diag.Refused, diag.StatesMember, message, hint).In(c.site, name.Span))
	}
	switch member(name.Key) {
	case inputMember, contextMember:
	case resultMember:
		if cfg.NoResult {
			refuse("there is no $states.result here", "it is only in the Output and Assign of a Task, Parallel or Map state")
		}
	case errorOutputMember:
		if cfg.NoErrorOutput {
			refuse("there is no $states.errorOutput here", "it is only in a catcher's Output and Assign")
		}
	default:
		names := []string{string(inputMember), string(contextMember), string(resultMember), string(errorOutputMember)}
		refuse("$states has no member "+wording.Quote(name.Key), wording.Missing(name.Key, slices.Values(names), len(names), "members")[0])
	}
}

// vetCall warns of a call of a function that does not exist. A workflow's variable is never one.
func (c *compiler) vetCall(call *syntax.Call) {
	if v, ok := call.Func.(*syntax.Variable); ok && v.Name != "" && !c.bound[v.Name] && builtins()[v.Name].isNothing() {
		c.problems = append(c.problems, diag.New(diag.Fails, diag.NotAFunction, "there is no function $"+display.Cut(v.Name, 80), builtins().hint(v.Name)).In(c.site, v.Span))
	}
}
