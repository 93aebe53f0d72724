package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// mostCalls is AWS's limit for one field. It counts calls, not their depth.
const mostCalls = 10

type op uint8

const (
	opConstant op = iota
	opPath
	opCall
	opArray  // of a template
	opObject // of a template
)

// A node is a compiled expression, or a part of a template.
type node struct {
	op       op
	constant value.Value // of an opObject, an object with its keys
	path     path        // of an opCall, the steps after it
	call     *call
	children []node // arguments, elements or members
	site     *Site
	syntax   parser.Expr
}

type call struct {
	intrinsics.Func
	failure *Diagnostic // what every evaluation gives, if that is known
}

// eachExpression visits the outermost paths and calls.
func (n *node) eachExpression(visit func(*node)) {
	if n.op == opPath || n.op == opCall {
		visit(n)
		return
	}
	for i := range n.children {
		n.children[i].eachExpression(visit)
	}
}

// Compile compiles a path or a call: the value of a field whose name ends in .$.
// It fails with an [*Error]. What AWS accepts and then fails on, such as a
// wrong number of arguments, compiles with a warning.
func Compile(src string, cfg *Config) (*Program, error) {
	return compileOne(src, cfg, parser.Parse)
}

// CompileReference is like [Compile] for a reference path, as ItemsPath holds.
func CompileReference(src string, cfg *Config) (*Program, error) {
	return compileOne(src, cfg, func(src string) (parser.Expr, error) { return parser.ParseReference(src) })
}

func compileOne(src string, cfg *Config, parse func(string) (parser.Expr, error)) (*Program, error) {
	c, err := newCompiler(cfg)
	if err != nil {
		return nil, err
	}
	c.source(&c.program.root, &Site{Source: src}, parse)
	if len(c.errors) > 0 {
		return nil, c.errors[0]
	}
	return c.program, nil
}

type compiler struct {
	program   *Program
	functions []intrinsics.Func
	errors    []error

	site  *Site // of the expression in hand
	calls int   // in it so far

	// pointerBytes is what is left for the pointers of a template's fields. Each
	// repeats the keys above it, so unbounded they could take quadratic memory.
	pointerBytes int
}

func newCompiler(cfg *Config) (compiler, error) {
	if cfg == nil {
		cfg = new(Config)
	}
	for i, f := range cfg.Functions {
		switch {
		case strings.HasPrefix(f.Name, "States."):
			return compiler{}, fmt.Errorf("custom function %s: the prefix States. is reserved", f.Name)
		case slices.ContainsFunc(strings.Split(f.Name, "."), func(part string) bool { return !parser.IsIdentifier(part) }):
			return compiler{}, fmt.Errorf("custom function %q: the name must be identifiers joined by dots", f.Name)
		case f.Run == nil:
			return compiler{}, fmt.Errorf("custom function %s: Run is nil", f.Name)
		case slices.ContainsFunc(cfg.Functions[:i], func(g intrinsics.Func) bool { return g.Name == f.Name }):
			return compiler{}, fmt.Errorf("custom function %s is declared twice", f.Name)
		}
	}
	return compiler{program: &Program{strict: cfg.Strict, limits: cfg.Limits.orDefaults()}, functions: cfg.Functions}, nil
}

func (c *compiler) refuse(span parser.Span, code, message string, hints ...string) {
	c.errors = append(c.errors, &Error{Name: InvalidDefinition, Diagnostic: diagnose(c.site, span, code, message, hints...)})
}

func (c *compiler) warn(d Diagnostic) { c.program.warnings = append(c.program.warnings, d) }

func (c *compiler) source(n *node, site *Site, parse func(string) (parser.Expr, error)) {
	c.site, c.calls = site, 0
	if limit := c.program.limits.Expression; len(site.Source) > limit {
		c.errors = append(c.errors, limitError(site, parser.Span{}, "the expression is longer than the limit of "+wording.Bytes(limit)))
		return
	}
	tree, err := parse(site.Source)
	if syntax, ok := errors.AsType[*parser.Error](err); ok {
		c.refuse(syntax.Span, "syntax", syntax.Message, syntax.Hint)
		return
	}
	c.expression(n, tree)
}

func limitError(site *Site, span parser.Span, message string) *Error {
	return &Error{Name: LimitExceeded, Diagnostic: diagnose(site, span, "limit", message), cause: value.ErrLimit}
}

func (c *compiler) expression(n *node, tree parser.Expr) {
	n.site, n.syntax = c.site, tree
	switch tree := tree.(type) {
	case *parser.Literal:
		n.constant = constant(tree)
	case *parser.Path:
		if tree.Name == "states" {
			c.refuse(tree.Span, "variable", "$states is for JSONata states only", "here the input is $ and the context is $$")
		}
		n.op = opPath
		c.path(&n.path, tree.Root, tree.Steps)
		n.path.variable = tree.Name
	case *parser.Call:
		n.op = opCall
		c.call(n, tree)
	}
}

func constant(literal *parser.Literal) value.Value {
	switch literal.Kind {
	case parser.Number:
		number, _ := value.Limits{}.ParseString(literal.Text) // the lexer takes only JSON's numbers
		return java.Respell(number)
	case parser.Boolean:
		return value.Bool(literal.Text == "true")
	case parser.Null:
		return value.Value{}
	}
	return value.String(literal.Text)
}

func (c *compiler) call(n *node, tree *parser.Call) {
	name := parser.Span{Start: tree.Start, End: tree.Start + len(tree.Name)}
	if c.calls++; c.calls == mostCalls+1 {
		c.refuse(name, "too-many-calls", fmt.Sprintf("AWS allows %d calls in one field, and this is one more", mostCalls),
			"compute a part in an earlier state")
	}
	f, known := c.function(tree.Name, name)
	n.call = &call{Func: f}
	n.children = make([]node, len(tree.Args))
	for i, arg := range tree.Args {
		c.expression(&n.children[i], arg)
	}
	if len(tree.Steps) > 0 {
		c.stepsAfterCall(n, tree)
	}
	if known {
		c.vet(n)
	}
}

func (c *compiler) function(name string, span parser.Span) (intrinsics.Func, bool) {
	if f, ok := intrinsics.Lookup(name); ok {
		return f, true
	}
	names := intrinsics.Names()
	for _, f := range c.functions {
		if f.Name == name {
			c.program.custom = true
			f.Params = slices.Clone(f.Params)
			return f, true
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
	c.refuse(span, "unknown-function", "there is no function "+display.Cut(name, 60), hint)
	return intrinsics.Func{}, false
}

func (c *compiler) stepsAfterCall(n *node, tree *parser.Call) {
	const (
		message = "AWS allows no path steps after a call"
		hint    = "put the call's result in a field or variable, and take the steps in OutputPath or the next state"
	)
	span := parser.Span{Start: tree.Steps[0].Start, End: tree.End}
	if c.program.strict {
		c.refuse(span, "extension", message, hint)
		return
	}
	c.warn(diagnose(c.site, span, "extension", message+", and refuses this; sfnx evaluates it as an extension", hint))
	c.path(&n.path, parser.Current, tree.Steps)
}

// vet checks what can be checked without data: the number of arguments, each
// literal, and the type of each nested call or many-valued path.
func (c *compiler) vet(n *node) {
	f := &n.call.Func
	fail := func(err error) {
		d := n.diagnose(err)
		d.Fails = true
		c.warn(d)
		if n.call.failure == nil {
			n.call.failure = &d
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
				arg.constant = value.String(literal.Raw[1 : len(literal.Raw)-1])
			}
			if args == nil {
				args = &intrinsics.Call{Args: make([]value.Value, len(n.children)), Strict: c.program.strict}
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
			c.warn(n.diagnose(problem))
		}
	}
}

// diagnose places a function's error on the argument that it blames.
func (n *node) diagnose(err error) Diagnostic {
	problem, ok := errors.AsType[*intrinsics.Problem](err)
	if !ok {
		return diagnose(n.site, n.syntax.Range(), "argument-value", n.call.Name+": "+err.Error())
	}
	blamed, extra := n, ""
	if 0 <= problem.Arg && problem.Arg < len(n.children) {
		blamed = &n.children[problem.Arg]
		if problem.Code == "argument-type" && !blamed.path.definite() {
			extra = "a path with *, .., a slice or a filter gives an array; take its first match with States.ArrayGetItem(path, 0)"
		}
	}
	return diagnose(n.site, blamed.syntax.Range(), problem.Code, problem.Message, extra, problem.Hint)
}
