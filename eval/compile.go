package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

type op uint8

const (
	opConstant op = iota
	opPath
	opCall
	opArray   // of a template
	opObject  // of a template
	opFailure // an expression that is refused, or whose syntax is unknown
)

// A node is a compiled expression, or a part of a template.
type node struct {
	op       op
	constant value.Value // of an opObject, an object with its keys
	path     path        // of an opCall, the steps after it
	call     *intrinsics.Func
	children []node // arguments, elements or members
	site     *diag.Site
	syntax   parser.Expr // nil if it is refused
	failure  *Error      // what every evaluation gives, if that is known
}

// eachExpression visits the outermost expressions that are not refused.
func (n *node) eachExpression(visit func(*node)) {
	if n.syntax != nil {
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
	return compileOne(src, parser.Options{}, cfg)
}

// CompileField is like [Compile] for the string in a field of a definition, which
// may be a value.Unknown. With reference set it reads a reference path, as
// ItemsPath holds.
func CompileField(field value.Value, reference bool, cfg *Config) (*Program, error) {
	return compileOne(field.Text(), parser.Options{Reference: reference, Holes: field.Holes()}, cfg)
}

func compileOne(src string, syntax parser.Options, cfg *Config) (*Program, error) {
	c, err := newCompiler(cfg)
	if err != nil {
		return nil, err
	}
	c.source(&c.program.root, &diag.Site{Source: src}, syntax)
	if len(c.errors) > 0 {
		return nil, c.errors[0]
	}
	return c.program, nil
}

type compiler struct {
	program   *Program
	functions []intrinsics.Func
	errors    []*Error

	site  *diag.Site // of the expression in hand
	calls int        // in it so far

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
	return compiler{program: &Program{extensions: cfg.Extensions, limits: cfg.Limits.orDefaults()}, functions: cfg.Functions}, nil
}

func (c *compiler) refuse(span parser.Span, code diag.Code, message string, hints ...string) {
	d := diag.New(diag.Refused, code, message, hints...).In(*c.site, span)
	d.OnKey = code == diag.DuplicateKey
	c.errors = append(c.errors, &Error{Name: InvalidDefinition, Diagnostic: d})
}

func (c *compiler) warn(d Diagnostic) { c.program.warnings = append(c.program.warnings, d) }

// source compiles one expression. If it is refused, its warnings are dropped.
func (c *compiler) source(n *node, site *diag.Site, syntax parser.Options) {
	c.site, c.calls = site, 0
	errorsBefore, warningsBefore := len(c.errors), len(c.program.warnings)
	if limit := c.program.limits.Expression; len(site.Source) > limit {
		c.errors = append(c.errors, limitError(site, parser.Span{}, "the expression is longer than the limit of "+wording.Bytes(limit)))
	} else if tree, err := syntax.Parse(site.Source); err == nil {
		c.expression(n, tree)
	} else if mistake, ok := errors.AsType[*parser.Error](err); ok {
		c.refuse(mistake.Span, diag.Syntax, mistake.Message, mistake.Hint)
	}
	if len(c.errors) > errorsBefore {
		*n, c.program.warnings = c.refused(), c.program.warnings[:warningsBefore]
	}
}

// refused returns a node that fails with the latest refusal.
func (c *compiler) refused() node {
	return node{op: opFailure, site: c.site, failure: c.errors[len(c.errors)-1]}
}

// copyOf keeps a caller's changes to an error from reaching the program that holds it.
func copyOf(e *Error) *Error {
	out := *e
	out.Hints = slices.Clone(e.Hints)
	return &out
}

func (c *compiler) expression(n *node, tree parser.Expr) {
	n.site, n.syntax = c.site, tree
	switch tree := tree.(type) {
	case *parser.Literal:
		n.constant = constant(tree)
		if len(tree.Holes) > 0 {
			n.constant = c.placeholder(tree.Holes[0]).Derive(tree.Text)
		}
	case *parser.Unknown:
		n.op, n.failure = opFailure, n.noAnswer(c.placeholder(tree.Hole))
	case *parser.Path:
		if tree.Name == "states" {
			c.refuse(tree.Span, diag.Variable, "$states is for JSONata states only", "here the input is $ and the context is $$")
		}
		n.op = opPath
		c.path(&n.path, tree.Root, tree.Steps)
		n.path.variable = tree.Name
	case *parser.Call:
		n.op = opCall
		c.call(n, tree)
	}
}

func (c *compiler) placeholder(hole parser.Span) value.Placeholder {
	return value.Placeholder(c.site.Source[hole.Start:hole.End])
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
