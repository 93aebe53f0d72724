package jsonata

import (
	"math"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// This file finds what AWS accepts, but what goes wrong whatever the input is.

// warn reports what fails if it is evaluated.
func (c *compiler) warn(at setting, span diag.Span, code diag.Code, message string, hints ...string) {
	kind := diag.Fails
	if at.mayBeSkipped {
		kind = diag.Suspect
	}
	c.problems = append(c.problems, diag.New(kind, code, message, hints...).In(c.site, span))
}

func (c *compiler) vetTest(test syntax.Expr) {
	if w, ok := test.(*syntax.Wildcard); ok && !w.Deep {
		c.problems = append(c.problems, diag.New(diag.Suspect, diag.PathTrap, "[*] is JSONPath's; in JSONata it is a filter, which can leave items out",
			"drop it: a step applies to each item of an array anyway").In(c.site, w.Span))
	}
}

func (c *compiler) vetOperands(e *syntax.Binary, at setting) {
	switch e.Op {
	case syntax.Chain:
		c.vetCallee(e.Right, at)
	case syntax.Add, syntax.Subtract, syntax.Multiply, syntax.Divide, syntax.Remainder:
		for _, side := range []syntax.Expr{e.Left, e.Right} {
			if l, ok := side.(*syntax.Literal); ok && l.Value.Kind() == value.KindString && l.Value.IsKnown() {
				c.warn(at, l.Span, diag.ArgumentType, string(e.Op)+" needs a number, but this is "+l.Value.Describe(), stringOperandHint)
				return
			}
		}
	default:
	}
}

// vetCallee warns of a function that does not exist. A workflow's variable is never one.
// It returns the built-in function that e names, or nil.
func (c *compiler) vetCallee(e syntax.Expr, at setting) *function {
	v, ok := e.(*syntax.Variable)
	if !ok || v.Name == "" || c.bound[v.Name] {
		return nil
	}
	f := builtins()[v.Name].function()
	if f == nil {
		c.warn(at, v.Span, diag.NotAFunction, "there is no function $"+display.Cut(v.Name, 80), builtins().hint(v.Name))
	}
	return f
}

// vetCall checks a call against the signature. An argument that is no literal may have any type.
func (c *compiler) vetCall(call *syntax.Call, at setting) {
	f := c.vetCallee(call.Func, at)
	if f == nil || slices.ContainsFunc(call.Args, isBlank) || !c.written.IsKnown() {
		return
	}
	written := call.Args
	if call == at.piped {
		written = slices.Concat([]syntax.Expr{call}, written) // the call stands for the piped argument
	}
	args := make([]datum, len(written))
	for i, arg := range written {
		args[i] = datum{typ: syntax.Any}
		if l, ok := arg.(*syntax.Literal); ok {
			args[i] = literal(l.Value)
		}
	}
	params, unlimited := f.signature.Params, run{evaluation: evaluation{nextCheck: math.MaxInt}}
	if !unlimited.match(params, args, make([]int, len(params))) {
		i, message := f.misfit(args)
		span, code := call.Span, diag.ArgumentCount
		if i < len(written) {
			span = written[i].Range()
		}
		if i < min(len(args), len(params)) {
			code = diag.ArgumentType
		}
		c.warn(at, span, code, message)
	} else if f.name == "$range" && len(args) == 2 {
		at.mayBeSkipped = c.tree != call // nothing fails only as the whole result
		c.warn(at, call.Span, diag.ArgumentValue, "$range gives nothing without a step", "add a third argument, such as 1")
	}
}
