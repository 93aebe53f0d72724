package eval

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
)

// This file warns of paths that AWS accepts but reads as few people expect.

const (
	keysNotLast          = "a list of keys must be the last step"
	indexAfterFilterHint = "an index after a filter applies to each match; for the first match, use States.ArrayGetItem(path, 0)"
)

func (c *compiler) trap(span parser.Span, message string, hints ...string) {
	c.warn(diag.New(diag.Suspect, diag.PathTrap, message, hints...).In(*c.site, span))
}

func (c *compiler) warnOfTraps(p *path) {
	for i := range p.steps {
		s, last := &p.steps[i], i == len(p.steps)-1
		switch s.Kind {
		case parser.KeyStep:
			c.warnOfFunction(s, p.definite())
		case parser.KeysStep:
			if !last {
				c.trap(s.Span, keysNotLast+", or the path fails")
			}
		case parser.IndexStep, parser.IndexesStep:
			c.warnOfNegativeIndex(s)
			if i > 0 && p.steps[i-1].Kind == parser.FilterStep && !s.Descend {
				c.trap(s.Span, "this does not pick among the filter's matches", indexAfterFilterHint)
			}
		case parser.SliceStep:
			c.warnOfSlice(s)
		case parser.FilterStep:
			c.warnOfFilter(s)
		}
		if s.Descend && !last && isIndexing(s.Kind) {
			c.trap(s.Span, "AWS ignores an index after .. when more steps follow, and takes every element", "name the array: ..items[0]")
		}
	}
}

// warnOfHyphen looks at the steps of a call's argument.
func (c *compiler) warnOfHyphen(steps []parser.Step) {
	for i := range steps {
		if s := &steps[i]; s.Dotted && strings.Contains(s.Key, "-") {
			c.trap(s.Span, "inside a call, AWS is reported to fail on a dotted key that has a hyphen", "write ['"+display.Cut(s.Key, 60)+"']")
		}
	}
}

func (c *compiler) warnOfFunction(s *parser.Step, fails bool) {
	if !s.Dotted || !strings.HasSuffix(s.Key, ")") {
		return
	}
	if hint := functionHint(s.Key, "array"); hint != "" {
		d := diag.New(diag.Suspect, diag.PathFunction, "paths have no functions, so AWS looks for a key named "+wording.Quote(s.Key), hint)
		if fails {
			d.Kind = diag.Fails
		}
		c.warn(d.In(*c.site, s.Span))
	}
}

// functionHint returns what to write for a key that was meant as a function.
func functionHint(key, array string) string {
	name, _, isCall := strings.Cut(key, "(")
	switch name = strings.ToLower(name); {
	case !isCall:
		return ""
	case name == "length" || name == "size":
		return "use States.ArrayLength(" + array + ")"
	case name == "first":
		return "write [0]"
	case name == "last":
		return "write [(@.length-1)]"
	case strings.HasSuffix(key, "()") || slices.Contains([]string{"min", "max", "sum", "avg", "concat", "append", "index"}, name):
		return "the only functions are the States.* ones"
	}
	return ""
}

func (c *compiler) warnOfNegativeIndex(s *parser.Step) {
	if hint := negativeIndexHint(s); hint != "" {
		c.trap(s.Span, "on AWS a negative index does not count from the end; it selects null", hint)
	}
}

func negativeIndexHint(s *parser.Step) string {
	index := s.Index
	if len(s.Indexes) > 0 {
		index = slices.Min(s.Indexes)
	}
	if index >= 0 {
		return ""
	}
	return fmt.Sprintf("write [(@.length%d)] for that element, or [%d:] for an array from there on", index, index)
}

func isIndexing(k parser.StepKind) bool {
	return k == parser.IndexStep || k == parser.FromEndStep || k == parser.IndexesStep || k == parser.SliceStep
}

func (c *compiler) warnOfSlice(s *parser.Step) {
	if s.Slice.HasStride && s.Slice.Stride != 1 {
		c.trap(s.Span, "AWS ignores a slice's step", "list the indexes, as in [0,2,4]")
	}
	if s.Slice.HasFrom && s.Slice.HasTo && min(s.Slice.From, s.Slice.To) < 0 {
		c.trap(s.Span, "on AWS a negative bound counts from the end only when it stands alone", "write [-2:] or [:-1], in two states if you need both")
	}
}

func (c *compiler) warnOfFilter(s *parser.Step) {
	for i := range s.Filter {
		c.warnOfTerm(&s.Filter[i])
	}
	depth, shallowestAnd, deepestOr := 0, math.MaxInt, 0
	for i, t := range s.Filter {
		if t.Or {
			deepestOr = max(deepestOr, depth)
		} else if i > 0 {
			shallowestAnd = min(shallowestAnd, depth)
		}
		depth += t.Opens - t.Closes
	}
	if shallowestAnd < deepestOr {
		c.trap(s.Span, "AWS drops the parentheses in a filter, so && binds before ||", multipliedOut(s.Filter))
	}
}

func (c *compiler) warnOfTerm(t *parser.Term) {
	word, isLiteral := t.Left.(*parser.Literal)
	_, rightIsPath := t.Right.(*parser.Path)
	switch path, _ := t.Left.(*parser.Path); {
	case t.Op != "" && (t.Not || isLiteral && strings.HasPrefix(word.Raw, "!(")):
		c.trap(t.Span, "on AWS ! does not negate a comparison", "use the opposite operator, such as != for ==")
	case t.Op == "" && path.Root == parser.Input:
		c.trap(t.Span, "in a test for presence AWS reads $ as @", "compare the value, as in $.key != null")
	case isLiteral && rightIsPath && word.Kind == parser.Word:
		c.trap(word.Span, "a literal on the left is a string, and matches no number or boolean", "put the path on the left")
	}
	for _, operand := range []parser.Expr{t.Left, t.Right} {
		switch operand := operand.(type) {
		case *parser.Literal:
			if text, ok := strings.CutPrefix(operand.Raw, `"`); ok {
				c.trap(operand.Span, "on AWS double quotes are part of the text to match", "write '"+display.Cut(strings.TrimSuffix(text, `"`), 60)+"'")
			}
		case *parser.Path:
			for i := range operand.Steps {
				c.warnOfFunction(&operand.Steps[i], false)
				c.warnOfNegativeIndex(&operand.Steps[i])
			}
		}
	}
}

// multipliedOut returns a hint that says the same as the terms do with their
// parentheses, but without any.
func multipliedOut(terms []parser.Term) string {
	const general = "multiply it out: (A || B) && C is A && C || B && C"
	if len(terms) > 6 {
		return general
	}
	// A group is alternatives that are done, and those that && still extends.
	type group struct{ done, open []string }
	and := func(g *group, alternatives []string) {
		var product []string
		for _, a := range g.open {
			for _, b := range alternatives {
				product = append(product, strings.TrimPrefix(a+" && "+b, " && "))
			}
		}
		g.open = product
	}
	groups := []group{{open: []string{""}}}
	for _, t := range terms {
		if g := &groups[len(groups)-1]; t.Or {
			g.done, g.open = append(g.done, g.open...), []string{""}
		}
		for range t.Opens {
			groups = append(groups, group{open: []string{""}})
		}
		closes := t.Closes
		t.Opens, t.Closes = 0, 0
		and(&groups[len(groups)-1], []string{t.String()})
		for range closes {
			if len(groups) == 1 { // it closes a !(
				return general
			}
			inner := groups[len(groups)-1]
			groups = groups[:len(groups)-1]
			and(&groups[len(groups)-1], append(inner.done, inner.open...))
		}
	}
	return "write [?(" + display.Cut(strings.Join(append(groups[0].done, groups[0].open...), " || "), 300) + ")]"
}
