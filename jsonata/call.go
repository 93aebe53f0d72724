package jsonata

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/jsonata/internal/pattern"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

// A function is a value that can be called.
type function struct {
	name      string // for messages
	params    []string
	arity     int               // how many arguments $map and its like give it
	signature *syntax.Signature // nil means that any arguments will do
	body      func(call) datum
	declared  *Func            // of a built-in one
	pattern   *pattern.Pattern // of a regular expression
}

const stepsPerFunction = 4 * stepsPerItem

// A call is what the body of a function gets. After a signature, args has one datum for
// each parameter. The slice is valid only until the body returns.
type call struct {
	*run
	args []datum
	site *callSite
}

// A callSite is a call in the source.
type callSite struct {
	diag.Span
	function *op
	args     []*op // nil for a ?

	// indirect is the same place without its arguments, for the calls that a function makes.
	indirect *callSite
}

// A pendingCall is the last thing that a function does. The loop in apply makes it
// after the function has returned, so recursion of that kind does not nest.
type pendingCall struct {
	site  *callSite
	in    datum
	scope *scope
}

// call compiles f(args). Piped, if it is not nil, gives the first argument.
func (c *compiler) call(o *op, e *syntax.Call, piped *op, at position) {
	site := &callSite{Span: e.Span, function: c.compile(e.Func, at.operand()), indirect: &callSite{Span: e.Span}}
	site.indirect.indirect = site.indirect
	site.function.isTraced = false
	if piped != nil {
		site.args = []*op{piped}
	}
	for _, arg := range e.Args {
		if _, blank := arg.(*syntax.Blank); blank {
			site.args = append(site.args, nil)
		} else {
			site.args = append(site.args, c.compile(arg, at.operand()))
		}
	}
	switch {
	case slices.Contains(site.args, nil):
		o.run = site.partial
	case at.isTail:
		o.run = func(r *run, in datum, s *scope) datum {
			r.tail = pendingCall{site, in, s}
			return datum{marks: tailCall}
		}
	default:
		o.run = func(r *run, in datum, s *scope) datum {
			base := len(r.args)
			return r.apply(site.prepare(r, in, s), base, in, site)
		}
	}
}

// prepare pushes the arguments, and returns the function. It is nil after a failure.
func (site *callSite) prepare(r *run, in datum, s *scope) *function {
	callee := r.eval(site.function, in, s)
	for _, arg := range site.args {
		d := r.eval(arg, in, s)
		r.args = append(r.args, d)
	}
	if callee.typ != functionType {
		site.failToCall(r, callee, s, notAFunction, "T1005")
	}
	return callee.function()
}

// failToCall reports a callee that is no function. JSONata has another code for a name that lacks its $.
func (site *callSite) failToCall(r *run, callee datum, s *scope, code, withoutDollar errorCode) {
	at := site.function.Span
	written := r.expr.site.Source[at.Start:at.End]
	_, isLocal := r.find(s, written)
	r.needStructure(callee)
	switch {
	case callee.isNothing() && (isLocal || !r.program.functions[written].isNothing()):
		r.fail(at, withoutDollar, written+" is not a function", "did you mean $"+written+"?")
	case site.function.why != noVariable:
		r.fail(at, code, "this is "+callee.describe()+", and not a function")
	case callee.isNothing():
		r.fail(at, code, "there is no function "+display.Cut(written, 80), r.program.functions.hint(site.function.name))
	case !r.program.functions[site.function.name].isNothing():
		r.fail(at, code, written+" is "+callee.describe()+", and not a function", "the variable "+site.function.name+" hides the function; give it another name")
	default:
		r.fail(at, code, display.Cut(written, 80)+" is "+callee.describe()+", and not a function")
	}
}

// apply calls a function on the arguments that were pushed from base on, and pops them.
func (r *run) apply(f *function, base int, in datum, site *callSite) (d datum) {
	for f != nil && r.spend(2) {
		if f.signature != nil {
			site = r.fit(f, base, in, site)
		}
		d = (datum{})
		if r.err == nil {
			d = f.body(call{r, r.args[base:], site})
		}
		r.args = r.args[:base]
		if !d.has(tailCall) {
			return d
		}
		next := r.tail
		f, in, site = next.site.prepare(r, next.in, next.scope), next.in, next.site
	}
	r.args = r.args[:base]
	return datum{}
}

// invoke calls a function from inside another one.
func (c call) invoke(f datum, args ...datum) datum {
	base := len(c.run.args)
	c.run.args = append(c.run.args, args...)
	return c.apply(f.function(), base, datum{typ: nullType}, c.site.indirect)
}

// invokeWith is invoke with only as many of the arguments as the function takes, but at least one.
func (c call) invokeWith(f datum, args ...datum) datum {
	return c.invoke(f, args[:min(max(f.function().arity, 1), len(args))]...)
}

// nested is invoke for a function that is made of others, which can nest without end.
func (c call) nested(f datum, args ...datum) datum {
	if !c.descend() {
		return datum{}
	}
	defer c.ascend()
	return c.invoke(f, args...)
}

// partial evaluates f(a, ?), which gives a function of the missing arguments.
func (site *callSite) partial(r *run, in datum, s *scope) datum {
	given, arity := make([]datum, len(site.args)), 0
	for i, arg := range site.args {
		if arg == nil {
			arity++
		} else {
			given[i] = r.eval(arg, in, s)
		}
	}
	callee := r.eval(site.function, in, s)
	if callee.typ != functionType {
		site.failToCall(r, callee, s, "T1008", "T1007")
		return datum{}
	}
	r.spend(stepsPerFunction + stepsPerItem*len(given))
	return fromFunction(&function{name: callee.function().name, arity: arity, body: func(c call) datum {
		c.spend(len(given))
		all, rest := slices.Clone(given), c.args
		for i, arg := range site.args {
			if arg == nil && len(rest) > 0 {
				all[i], rest = rest[0], rest[1:]
			}
		}
		return c.nested(callee, all...)
	}})
}

// chain compiles left ~> right: a call with one more argument, or else two functions in a row.
func (c *compiler) chain(o *op, left *op, right syntax.Expr, at position) {
	if e := pipedCall(right); e != nil {
		_, keeps := right.(*syntax.KeepArray)
		c.call(o, e, left, at)
		if apply := o.run; keeps {
			o.run = func(r *run, in datum, s *scope) datum { return apply(r, in, s).marked(kept) }
		}
		return
	}
	callee, site := c.compile(right, at), &callSite{Span: right.Range()}
	site.indirect = site
	o.run = func(r *run, in datum, s *scope) datum {
		first := r.eval(left, in, s)
		second := r.eval(callee, in, s)
		if second.typ != functionType {
			return r.fail(callee.Span, "T2006", "~> needs a function after it, but this is "+second.describe())
		} else if first.typ != functionType {
			return call{run: r, site: site}.invoke(second, first)
		}
		r.spend(stepsPerFunction)
		return fromFunction(&function{name: "the chain", arity: 1, body: func(c call) datum {
			return c.nested(second, c.nested(first, c.arg(0)).collapse())
		}})
	}
}

// pipedCall returns the call to which ~> adds an argument, if its right side is one.
func pipedCall(right syntax.Expr) *syntax.Call {
	if keep, ok := right.(*syntax.KeepArray); ok {
		right = keep.Operand
	}
	if f, ok := right.(*syntax.Filter); ok { // as in JSONata, a filter after the call has no effect
		right = f.Operand
	}
	if e, ok := right.(*syntax.Call); ok && !slices.ContainsFunc(e.Args, isBlank) {
		return e
	}
	return nil
}

func isBlank(e syntax.Expr) bool {
	_, blank := e.(*syntax.Blank)
	return blank
}

func (c *compiler) lambda(o *op, e *syntax.Lambda) {
	outerBinds := c.binds
	body := c.compile(e.Body, position{context: detached, isTail: true, repeated: true})
	c.binds = outerBinds
	params := make([]string, len(e.Params))
	for i, param := range e.Params {
		params[i] = param.Name
	}
	o.run = func(r *run, in datum, outer *scope) datum {
		r.spend(stepsPerFunction)
		return fromFunction(&function{name: "the function", params: params, arity: len(params), signature: e.Signature, body: func(c call) datum {
			s := newScope(outer, len(params))
			for i, name := range params {
				s.bound = append(s.bound, binding{name, c.arg(i)})
			}
			c.spend(stepsPerItem * len(params))
			return c.eval(body, in, s)
		}})
	}
}

// newScope makes a scope with room for some variables. Most have one, and take one allocation.
func newScope(outer *scope, room int) *scope {
	if room != 1 {
		return &scope{outer, make([]binding, 0, room)}
	}
	both := &struct {
		scope
		only [1]binding
	}{}
	both.scope = scope{outer, both.only[:0]}
	return &both.scope
}

// arg returns an argument, or nothing.
func (c call) arg(i int) datum {
	if i < len(c.args) {
		return c.args[i]
	}
	return datum{}
}

// spanOf returns where an argument was written, or else where the call was.
func (site *callSite) spanOf(arg int) diag.Span {
	if 0 <= arg && arg < len(site.args) {
		return site.args[arg].Span
	}
	return site.Span
}

// failArg stops the run, and blames an argument.
func (c call) failArg(i int, code errorCode, message string, hints ...string) datum {
	return c.fail(c.site.spanOf(i), code, message, hints...)
}
