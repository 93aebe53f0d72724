package eval

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// This file compiles calls, and checks what needs no data.

// mostCalls is AWS's limit for one field. It counts calls, not their depth.
const mostCalls = 10

// rawConstant returns a string literal's text with its backslashes, and its holes.
func rawConstant(literal *parser.Literal) value.Value {
	start, holes := literal.Start+len("'"), slices.Clone(literal.Holes)
	for i := range holes {
		holes[i].Start -= start
		holes[i].End -= start
	}
	return value.Unknown(literal.Raw[1:len(literal.Raw)-1], holes...)
}

func (c *compiler) call(n *node, tree *parser.Call) {
	name := parser.Span{Start: tree.Start, End: tree.Start + len(tree.Name)}
	if c.calls++; c.calls == mostCalls+1 {
		c.refuse(name, diag.TooManyCalls, fmt.Sprintf("AWS allows %d calls in one field, and this is one more", mostCalls),
			"compute a part in an earlier state")
	}
	f, known := c.function(tree.Name, name)
	n.call = f
	n.children = make([]node, len(tree.Args))
	for i, arg := range tree.Args {
		c.expression(&n.children[i], arg)
		c.warnOfHyphen(n.children[i].path.steps)
	}
	if len(tree.Steps) > 0 {
		c.stepsAfterCall(n, tree)
	}
	if known {
		c.vet(n)
	}
}

// builtins holds one copy of each function, which all programs share.
var builtins = sync.OnceValue(func() map[string]*intrinsics.Func {
	all := map[string]*intrinsics.Func{}
	for _, name := range intrinsics.Names() {
		f, _ := intrinsics.Lookup(name)
		all[name] = &f
	}
	return all
})

func (c *compiler) function(name string, span parser.Span) (*intrinsics.Func, bool) {
	if f := builtins()[name]; f != nil {
		return f, true
	}
	names := intrinsics.Names()
	for _, f := range c.functions {
		if f.Name == name {
			c.program.custom = true
			f.Params = slices.Clone(f.Params)
			return &f, true
		}
		names = append(names, f.Name)
	}
	hint := wording.Hint(name, names)
	if hint == "" {
		hint = wording.Hint("States."+name, names)
	}
	if hint == "" {
		hint = "the functions are " + strings.Join(names, ", ")
	}
	c.refuse(span, diag.UnknownFunction, "there is no function "+display.Cut(name, 60), hint)
	return new(intrinsics.Func), false
}

func (c *compiler) stepsAfterCall(n *node, tree *parser.Call) {
	const (
		message = "AWS allows no path steps after a call"
		hint    = "put the call's result in a field or variable, and take the steps in OutputPath or the next state"
	)
	span := parser.Span{Start: tree.Steps[0].Start, End: tree.End}
	if !c.program.extensions {
		c.refuse(span, diag.Extension, message, hint, wording.ExtensionsHint)
		return
	}
	c.warn(n.blame(diag.Suspect, diag.Extension, span, message+", and refuses this; sfnx evaluates it as an extension", hint))
	c.path(&n.path, parser.Current, tree.Steps)
}

// vet checks what can be checked without data: the number of arguments, each
// literal, and the type of each nested call or many-valued path.
func (c *compiler) vet(n *node) {
	f := n.call
	fail := func(err error) {
		failure := n.noAnswer(err)
		if failure == nil {
			failure = &Error{Name: Runtime, SpecName: IntrinsicFailure, Diagnostic: n.diagnose(diag.Fails, err)}
			c.warn(failure.Diagnostic)
		}
		if n.failure == nil || n.failure.Name == MissingValue { // a sure failure is the better answer
			n.failure = failure
		}
	}
	if err := f.CheckCount(len(n.children)); err != nil {
		fail(err)
		return
	}
	var args *intrinsics.Call
	for i := range n.children {
		var err error
		switch arg := &n.children[i]; {
		case arg.op == opConstant:
			if literal := arg.syntax.(*parser.Literal); literal.Kind == parser.String && f.Param(i).Raw {
				arg.constant = rawConstant(literal)
			}
			if args == nil {
				args = &intrinsics.Call{Args: make([]value.Value, len(n.children)), Extensions: c.program.extensions}
			}
			args.Args[i] = arg.constant
			err = f.CheckArg(args, i)
		case !arg.path.definite():
			err = f.CheckType(i, intrinsics.Array)
		case arg.op == opCall && len(arg.path.steps) == 0:
			err = f.CheckType(i, arg.call.Returns)
		}
		if err != nil {
			fail(err)
		}
	}
	if args != nil {
		for _, problem := range args.Warnings {
			c.warn(n.diagnose(diag.Suspect, problem))
		}
	}
}
