// Package jsonata evaluates JSONata as AWS Step Functions has it: version 2.0.6, less
// $eval, with six more functions and with AWS's limits and numbers.
//
// [Compile] refuses what AWS refuses when a state machine is created. The [Program]
// that it returns never changes, so goroutines may share it, each with its own [Env].
// Evaluation does no I/O, reads no clock and leaves its input untouched. It counts
// steps in place of AWS's one second, so a result never depends on the machine.
package jsonata

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// DefaultMaxSteps is the work that stands for the second which AWS allows an expression.
const DefaultMaxSteps = 10_000_000

// A Config adjusts compilation. Its zero value, and nil, mean the defaults.
type Config struct {
	// Field is the place in a state, such as "Output" or "Catch[0]/Assign", that causes name.
	Field string

	// These refuse $states.result and $states.errorOutput, which most fields lack.
	NoResult, NoErrorOutput bool

	// Limits bounds the documents and the expression. Steps defaults to [DefaultMaxSteps].
	Limits eval.Limits
}

// An Env is what one evaluation reads, and where it reports.
type Env struct {
	Input               value.Value  // $states.input
	Context             value.Value  // $states.context
	Result, ErrorOutput *value.Value // $states.result and $states.errorOutput; nil is nothing
	Vars                value.Value  // an object, whose member "name" is $name

	// Now is the time for $now and $millis. Zero means the context's State.EnteredTime.
	Now time.Time

	// Rand feeds $random, $uuid and $shuffle. Nil means unpredictable.
	Rand rand.Source

	// Trace, if set, hears of each part that is evaluated once, the inner ones first.
	Trace func(Event)

	// Warn, if set, hears when a result is a bare value because only one item matched.
	Warn func(diag.Diagnostic)

	// Steps, if set, is increased by the steps taken, so that a caller can bound
	// the sum of many evaluations.
	Steps *int
}

// An Event is the outcome of one part of an expression.
type Event struct {
	diag.Site
	Span      diag.Span
	Depth     int // the number of traced parts around it
	Value     value.Value
	IsNothing bool
	Err       error // of the failure, and of each part around it
}

// A Program is a compiled expression or template.
type Program struct {
	root      part
	exprs     []*expression
	warnings  []diag.Diagnostic
	refusal   error
	functions library
	limits    eval.Limits
	unknowns  bool // its own text has placeholders

	selectOnce sync.Once
	selections [2]value.Selection // of the input and the context
}

// An expression is one compiled {% %} string.
type expression struct {
	written    value.Value
	site       diag.Site
	field      string // as AWS's causes name it
	tree       syntax.Expr
	root       *op
	bound      map[string]bool // the variables that it binds anywhere
	needsScope bool            // it binds one outside any block
}

// IsExpression reports whether a string is an expression to AWS, and not plain text.
func IsExpression(s string) bool {
	return len(s) >= len("{%%}") && strings.HasPrefix(s, "{%") && strings.HasSuffix(s, "%}")
}

// insideOf returns the range of the expression in a string, with or without {% %}.
func insideOf(s string) diag.Span {
	if IsExpression(s) {
		return diag.Span{Start: len("{%"), End: len(s) - len("%}")}
	}
	return diag.Span{End: len(s)}
}

// Compile compiles one expression, with or without {% %} around it. The error joins a
// *diag.Error for each refusal. What AWS accepts and then fails on, such as a call of an
// unknown function, compiles with a warning.
func Compile(src string, cfg *Config) (*Program, error) {
	b := newBuilder(cfg)
	if strings.HasPrefix(src, "{%") {
		b.root = b.text(value.String(src), "", b.cfg.Field)
	} else {
		b.root = b.expression(value.String(src), "", b.cfg.Field)
	}
	p, err := b.finish()
	if err != nil {
		return nil, err
	}
	return p, nil
}

// CompileTemplate compiles a field such as Arguments or Output. At any depth, a string
// from {% to %} is an expression, and all else is literal. It may hold a value.Unknown.
//
// After a refusal the Program still comes, for the sake of the other expressions' trees
// and warnings, but evaluating it fails.
func CompileTemplate(template value.Value, cfg *Config) (*Program, error) {
	b := newBuilder(cfg)
	b.root = b.part(template, "", b.cfg.Field)
	return b.finish()
}

// Warnings returns what compilation found that AWS accepts but that is likely or sure to go wrong.
func (p *Program) Warnings() (warnings []diag.Diagnostic) {
	for _, w := range p.warnings {
		warnings = append(warnings, w.WithHints())
	}
	return warnings
}

// Inspect calls visit with a syntax tree of each expression in the program. The trees are the caller's.
func (p *Program) Inspect(visit func(diag.Site, syntax.Expr)) {
	for _, e := range p.exprs {
		tree, _ := parse(e.written)
		visit(e.site, tree)
	}
}

// Eval evaluates the program. It fails with a *diag.Error, or with ctx's error. An
// expression that gives nothing, or a function, fails as it does on AWS.
func (p *Program) Eval(ctx context.Context, env Env) (value.Value, error) {
	r := p.start(ctx, &env)
	defer r.release()
	return r.evaluate()
}

var runs = sync.Pool{New: func() any { return new(run) }}

func (p *Program) start(ctx context.Context, env *Env) *run {
	r := runs.Get().(*run) //nolint:forcetypeassert // the pool holds nothing else
	r.program, r.ctx, r.env = p, ctx, *env
	return r
}

func (r *run) release() {
	const largestKept = 256
	if cap(r.args) > largestKept || cap(r.members) > largestKept {
		return
	}
	clear(r.args[:cap(r.args)])
	clear(r.members[:cap(r.members)])
	r.evaluation = evaluation{}
	runs.Put(r)
}

func (r *run) evaluate() (value.Value, error) {
	p, env := r.program, &r.env
	if err := cmp.Or(p.refusal, r.ctx.Err()); err != nil {
		return value.Value{}, err
	}
	r.unknowns = p.unknowns || !env.Input.IsKnown() || !env.Context.IsKnown() || !env.Vars.IsKnown() ||
		env.Result != nil && !env.Result.IsKnown() || env.ErrorOutput != nil && !env.ErrorOutput.IsKnown()
	v := r.build(&p.root)
	if r.err != nil {
		return value.Value{}, r.err
	}
	return v, nil
}

// result evaluates one expression, with a budget of steps of its own.
func (r *run) result(e *expression) value.Value {
	r.expr, r.at, r.steps, r.nextCheck = e, e.root, 0, 0
	var s *scope
	if e.needsScope {
		s = new(scope)
	}
	var v value.Value
	switch d := r.eval(e.root, datum{}, s); {
	case r.err != nil:
	case d.isNothing():
		at, code, message, hints := r.explain(d)
		r.stop(e.failure(at, code, "returned nothing (undefined).", message, hints...))
	case d.has(rich):
		r.stop(e.failure(e.root.Span, diag.Evaluation, "returned an unsupported result type.", "the result is or holds a function, which JSON cannot"))
	default:
		if v = r.toJSON(d); r.fits(v.Size(), max(mostBytes, 2*r.env.Input.Size())) && r.nests(v.Depth()) {
			r.spend(v.Size() / (4 * bytesPerStep))
			v = respell(v)
		}
		if d.has(lone) && r.env.Warn != nil && r.err == nil {
			r.env.Warn(diag.New(diag.Suspect, diag.LoneItem, "one item matched, so the result is that item and not an array of it",
				"end the path with [] to get an array, however many match").In(e.site, e.root.Span))
		}
	}
	if r.env.Steps != nil {
		*r.env.Steps += r.steps
	}
	return v
}

func parse(written value.Value) (syntax.Expr, error) {
	inside := insideOf(written.Text())
	tree, err := syntax.ParseRange(written.Text(), inside, written.Holes()...)
	if unknown, ok := errors.AsType[value.Placeholder](written.RequireAll()); ok && tree == nil { // once filled, it may parse
		return &syntax.Unknown{Span: inside, Placeholder: unknown}, nil
	}
	return tree, err
}
