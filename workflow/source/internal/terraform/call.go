package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A builtin is one of Terraform's functions.
type builtin struct {
	params     []kind
	optional   int  // how many of the last may be left out
	isVariadic bool // the last may repeat
	run        func(*call) term
}

// A kind is what a parameter takes. Unless it takes anything or a piece, an unknown argument makes the result unknown.
type kind int

const (
	anything kind = iota
	aPiece        // a text that is only copied into the result, so it may be all one hole
	aText         // which may have holes
	aKnownText
	aList // which may be open
)

// A call is one use of a function.
type call struct {
	scope
	name string
	at   tree.Text
	args []term
}

// str returns an argument that fit has made a text.
func (c *call) str(i int) text { return c.args[i].(text) }

// unknown returns the result of a call that cannot be worked out.
func (c *call) unknown() term { return c.derived(c.at, c.description(), c.args...) }

func (c *call) description() string { return c.name + "(" + c.describe(c.args...) + ")" }

// unlisted is like unknown, for a function that sfnx lacks. Such a one may be there to hide its
// argument, as in md5(file("key")), so the name shows no text but what is written in the call.
func (c *call) unlisted() term {
	isHidden := func(arg term) bool {
		switch arg := arg.(type) {
		case text:
			return !strings.Contains(c.at.S, arg.S)
		case list, object:
			return true
		}
		return false
	}
	if c.spend(c.at, product(len(c.args), len(c.at.S))/bytesPerStep) && slices.ContainsFunc(c.args, isHidden) {
		return c.derived(c.at, withChecksum(strings.Join(strings.Fields(c.at.S), " "), c.description()), c.args...)
	}
	return c.unknown()
}

// fixed declares a function that takes one argument for each parameter.
func fixed(run func(*call) term, params ...kind) builtin { return builtin{params: params, run: run} }

// variadic declares a function whose last parameter takes any number of arguments.
func variadic(run func(*call) term, params ...kind) builtin {
	return builtin{params: params, optional: 1, isVariadic: true, run: run}
}

// pure declares a function of cty that reads all of its arguments.
func pure(f function.Function) builtin { return costly(f, func(*call) int { return 0 }) }

// costly is like pure, for a function whose work may grow faster than its arguments.
func costly(f function.Function, steps func(*call) int) builtin {
	return variadic(func(c *call) term {
		if c.firstUnknown(c.args...) != nil {
			return c.unknown()
		}
		c.spend(c.at, steps(c))
		return c.apply(f, c.name, c.at, c.args, false)
	}, anything)
}

// mover declares a function of cty that only moves the values in its collections, so they may be unknown.
func mover(f function.Function) builtin {
	return variadic(func(c *call) term {
		for i := range c.args {
			c.args[i] = expanded(c.args[i])
			if !hasKnownShape(c.args[i]) {
				return c.unknown()
			}
		}
		return c.apply(f, c.name, c.at, c.args, true)
	}, anything)
}

// hasKnownShape reports whether all of a term is known but for the values in it.
func hasKnownShape(t term) bool {
	switch t := t.(type) {
	case text:
		return t.holes == nil
	case list:
		return !t.isOpen
	case object:
		return !t.isOpen
	}
	_, isScalar := t.(scalar)
	return isScalar
}

func (s scope) call(x *hclsyntax.FunctionCallExpr, at tree.Text) term {
	c := &call{scope: s, name: strings.TrimPrefix(x.Name, "core::"), at: at}
	if c.name == "try" || c.name == "can" {
		return c.attempt(x.Args)
	}
	c.args = s.evalAll(x.Args)
	f, isListed := s.builtins[c.name]
	if !isListed {
		return c.unlisted()
	}
	if x.ExpandFinal && len(c.args) > 0 && !c.expandLast() || !c.fit(f) {
		return c.unknown()
	}
	return f.run(c)
}

// expandLast replaces the last argument with its elements, and reports whether it could.
func (c *call) expandLast() bool {
	last := len(c.args) - 1
	l, ok := expanded(c.args[last]).(list)
	if !ok || l.isOpen && c.name != "merge" && c.name != "concat" || !c.spend(c.at, len(l.items)) {
		return false
	}
	c.args = c.args[:last]
	for _, item := range l.items {
		if more, ok := item.(spread); ok {
			item = more.unknown
		}
		c.args = append(c.args, item)
	}
	return true
}

// fit converts the arguments to the kinds of the parameters, and reports whether the function can run.
func (c *call) fit(f builtin) bool {
	if len(c.args) < len(f.params)-f.optional || len(c.args) > len(f.params) && !f.isVariadic {
		c.refuse(c.at, c.name+" cannot take "+wording.Count(len(c.args), "argument"))
	}
	for i := 0; i < len(c.args) && c.spend(c.at, 1); i++ {
		want := f.params[min(i, len(f.params)-1)]
		if want == anything {
			continue
		}
		c.args[i] = expanded(c.args[i])
		if _, isUnknown := c.args[i].(*unknown); isUnknown && want != aPiece {
			return false
		}
		if want == aList {
			if _, isList := c.args[i].(list); !isList {
				c.refuse(c.at, c.name+" takes a list, and is given "+kindOf(c.args[i]))
			}
			continue
		}
		c.args[i] = c.text(c.args[i], c.at)
		if want == aKnownText && !hasKnownShape(c.args[i]) {
			return false
		}
	}
	return c.err == nil
}

// attempt evaluates try and can. Try takes an expression that gives an unknown to succeed.
func (c *call) attempt(expressions []hclsyntax.Expression) term {
	var failure *diag.Error
	for _, x := range expressions {
		result := null(c.at)
		if failure = c.try(func() { result = c.eval(x) }); failure != nil {
			continue
		}
		if c.name == "try" {
			return result
		}
		if _, isUnknown := result.(*unknown); isUnknown {
			c.args = []term{result}
			return c.unknown()
		}
		return boolean(c.at, true)
	}
	if c.name == "try" && failure != nil {
		c.fail(failure)
	}
	return boolean(c.at, false)
}
