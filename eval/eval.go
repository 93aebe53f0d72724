// Package eval evaluates Step Functions paths, intrinsic calls and payload
// templates against an input document and a $$ context object.
//
// [Compile] refuses what AWS refuses when a state machine is created. The
// [Program] that it returns never changes, so goroutines may share it, each
// with its own [Env]. Evaluation does no I/O and leaves its input untouched.
// Values that are only passed along keep their key order and number spelling.
// That goes for a value.Unknown too; an answer that would depend on one is the
// error [MissingValue].
package eval

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A Config adjusts compilation. Its zero value, and nil, mean the defaults.
type Config struct {
	// Extensions turns on three things that AWS does not have: path steps after a
	// call, a deep JsonMerge and a string as MathRandom's seed. Each use then warns.
	Extensions bool

	// Functions are added to the built-in ones. Their names may not start with "States.".
	Functions []intrinsics.Func

	Limits Limits
}

// The defaults of [Limits].Steps and [Limits].Expression.
const (
	DefaultMaxSteps      = 20_000_000
	DefaultMaxExpression = 64 << 10
)

// Limits bounds the work of a program. A zero field means its default. An error
// that reports a limit wraps [value.ErrLimit].
type Limits struct {
	Bytes      int // of a document or a result as JSON: 64 MiB
	Depth      int // the nesting of a document or a result: 1,000
	Expression int // the bytes of one expression: 64 KiB
	Steps      int // the values that one evaluation visits: 20,000,000
}

func (l Limits) orDefaults() Limits {
	return Limits{
		Bytes:      cmp.Or(l.Bytes, value.DefaultMaxBytes),
		Depth:      cmp.Or(l.Depth, value.DefaultMaxDepth),
		Expression: cmp.Or(l.Expression, DefaultMaxExpression),
		Steps:      cmp.Or(l.Steps, DefaultMaxSteps),
	}
}

func (l Limits) document() value.Limits { return value.Limits{Bytes: l.Bytes, Depth: l.Depth} }

// An Env is what one evaluation reads, and where it reports.
type Env struct {
	Input   value.Value // $
	Context value.Value // $$
	Vars    value.Value // an object, whose member "name" is $name

	// Rand feeds UUID, and MathRandom without a seed. Nil means unpredictable.
	Rand rand.Source

	// Trace, if set, hears of each path and call, the inner ones first.
	Trace func(Event)

	// Warn, if set, hears the warnings that depend on the data. The others are
	// in [Program.Warnings].
	Warn func(Diagnostic)

	// Steps, if set, is increased by the steps taken, so that a caller can bound
	// the sum of many evaluations.
	Steps *int
}

// An Event is the outcome of one path or call.
type Event struct {
	diag.Site
	Expr  parser.Expr // a copy
	Depth int         // the number of calls around it
	Value value.Value
	Err   error // of the failure, and of each call around it
}

// A Program is a compiled expression or payload template.
type Program struct {
	root       node
	extensions bool
	custom     bool // it calls a function that may keep its arguments
	limits     Limits
	warnings   []Diagnostic

	selectOnce sync.Once
	selections *[2]value.Selection // by root: of the input and of the context
}

// Warnings returns what compilation found that AWS accepts but that is likely
// or sure to go wrong, and each use of an extension.
func (p *Program) Warnings() []Diagnostic {
	warnings := slices.Clone(p.warnings)
	for i := range warnings {
		warnings[i].Hints = slices.Clone(warnings[i].Hints)
	}
	return warnings
}

// Inspect calls visit with a copy of the syntax tree of each expression in the
// program: the only one, or that of each .$ field of a template.
func (p *Program) Inspect(visit func(diag.Site, parser.Expr)) {
	p.root.eachExpression(func(n *node) { visit(*n.site, parser.Clone(n.syntax)) })
}

// Eval evaluates the program. It fails with an [*Error], or with ctx's error.
func (p *Program) Eval(ctx context.Context, env Env) (value.Value, error) {
	if err := ctx.Err(); err != nil {
		return value.Value{}, err
	}
	if n := &p.root; n.op == opPath && n.path.plain && env.Trace == nil {
		root := env.Input
		if n.path.root == parser.Context {
			root = env.Context
		}
		if v, result := lookup(n.path.steps, root, element); result == found && p.within(v) {
			return v, nil
		}
	}
	r := p.start(ctx, &env)
	defer r.finish()
	return r.evaluate(&p.root)
}

// Has reports whether a program that is one path selects anything, as a Choice
// rule's IsPresent asks. An index outside its array selects nothing.
func (p *Program) Has(ctx context.Context, env Env) (bool, error) {
	if p.root.op == opFailure {
		return false, copyOf(p.root.failure)
	}
	if p.root.op != opPath {
		return false, nil
	}
	r := p.start(ctx, &env)
	defer r.finish()
	root, ok := r.rootOf(&p.root.path)
	if !ok {
		return false, nil
	}
	v, result := r.follow(&p.root.path, 0, root)
	if result == stopped {
		return false, r.pathError(&p.root)
	}
	return result == found && (p.root.path.definite() || v.Len() > 0), nil
}

func (p *Program) within(v value.Value) bool {
	return v.Size() <= p.limits.Bytes && v.Depth() <= p.limits.Depth
}
