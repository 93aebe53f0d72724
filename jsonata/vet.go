package jsonata

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

// A setting is what vet knows of the place of a node.
type setting struct {
	hasContext   bool
	mayBeSkipped bool         // an evaluation need not reach it
	piped        *syntax.Call // the call that ~> gives a first argument
}

// vet reports what AWS refuses beyond the grammar, and what is sure to fail. On AWS an
// expression has no context item, except inside a later step, a filter, a sort, a
// grouping or a transform.
func (c *compiler) vet(e syntax.Expr, at setting, cfg *Config) {
	children := syntax.Children(e)
	outer := len(children) // how many of them share e's context
	switch e := e.(type) {
	case *syntax.Name:
		if !at.hasContext {
			c.refuse(e.Span, "AWS allows no bare name at the top level, since there is no context item", topLevelHint(c.site.Source, e))
		}
	case *syntax.Variable:
		if e.Name == "$" {
			c.refuse(e.Span, "AWS does not allow $$", "the context object is $states.context")
		} else if e.Name == "" && !at.hasContext {
			c.refuse(e.Span, "AWS allows no $ at the top level, since there is no context item", "the input is $states.input")
		}
	case *syntax.Path:
		if name := statesMember(e); name != nil && !c.bound["states"] {
			c.vetMember(name, cfg)
		}
		for _, step := range e.Steps {
			for _, stage := range step.Stages {
				c.vetTest(stage.Test)
			}
		}
		outer = 1
	case *syntax.Filter:
		for _, test := range e.Tests {
			c.vetTest(test)
		}
		outer = 1
	case *syntax.Group:
		outer = 1
	case *syntax.Transform:
		outer = 0
	case *syntax.Call:
		c.vetCall(e, at)
	case *syntax.Binary:
		c.vetOperands(e, at)
		if e.Op == syntax.Chain {
			at.piped = pipedCall(e.Right)
		}
	}
	for i, child := range children {
		c.vet(child, setting{at.hasContext || i >= outer, at.mayBeSkipped || i >= outer || maySkip(e, i), at.piped}, cfg)
	}
}

// maySkip reports whether e can be evaluated without its child of an index.
func maySkip(e syntax.Expr, child int) bool {
	switch e := e.(type) {
	case *syntax.Condition:
		return child > 0
	case *syntax.Binary:
		return child > 0 && (e.Op == syntax.And || e.Op == syntax.Or)
	case *syntax.Object: // a key that is nothing drops its value
		_, isLiteral := e.Pairs[child/2].Key.(*syntax.Literal)
		return child%2 == 1 && !isLiteral
	case *syntax.Lambda:
		return true
	}
	return false
}

// hyphenatedKey finds keys such as detail-type, which JSONata reads as a subtraction.
var hyphenatedKey = lazy.Regexp(`\.[\pL_][\pL\d_]*(-[\pL\d_]+)+`)

func topLevelHint(source string, name *syntax.Name) string {
	written := display.Cut(source[name.Start:name.End], 60)
	const reach = 100
	from := max(name.Start-reach, 0)
	near := source[from:min(name.End+reach, len(source))]
	for _, key := range hyphenatedKey().FindAllStringIndex(near, -1) {
		if from+key[0] < name.Start && name.End <= from+key[1] {
			return "a key with a hyphen needs backquotes: .`" + near[key[0]+1:key[1]] + "`"
		}
	}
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
