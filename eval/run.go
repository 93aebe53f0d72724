package eval

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A run is the state of one evaluation.
type run struct {
	*Program
	ctx    context.Context
	env    Env
	native *[2]any // EvalGo's documents, by root

	stack []value.Value // arguments, members and matches being collected
	depth int           // of calls
	call  intrinsics.Call
	noted noted
	built int // the size of a template's fields so far

	steps     int   // taken so far
	nextPause int   // when to look at the limit and ctx again
	stop      error // a limit, a cancellation or a placeholder

	walker
	readers [2]value.Reader // by root
}

var runs = sync.Pool{New: func() any { return new(run) }}

func (p *Program) start(ctx context.Context, env *Env) *run {
	r := runs.Get().(*run)
	r.Program, r.ctx = p, ctx
	r.env = *env
	r.call.Extensions, r.call.Rand, r.call.Limits = p.extensions, env.Rand, p.limits.document()
	r.depth, r.built, r.steps, r.nextPause = 0, 0, 0, min(stepsPerPause, p.limits.Steps)
	return r
}

// finish returns r to the pool, keeping none of the caller's memory alive.
func (r *run) finish() {
	if r.env.Steps != nil {
		*r.env.Steps += r.steps
	}
	r.pop(0)
	if cap(r.stack) > manyMatches {
		r.stack = nil
	}
	r.env = Env{}
	r.Program, r.ctx, r.native, r.stop = nil, nil, nil, nil
	r.call.Args, r.call.Warnings, r.call.Rand = nil, nil, nil
	if r.noted.call != nil {
		clear(r.noted.args)
		r.noted.call = nil
	}
	if r.walked {
		r.walker = walker{}
	}
	runs.Put(r)
}

func (r *run) push(v value.Value) {
	if len(r.stack) == cap(r.stack) {
		r.stack = slices.Grow(r.stack, len(r.stack)+16) // append's gentler growth makes more garbage
	}
	r.stack = append(r.stack, v)
}

// pop drops what was pushed since the stack had the given length.
func (r *run) pop(length int) {
	if popped := r.stack[length:]; len(popped) > 8 {
		clear(popped)
	} else {
		for i := len(popped) - 1; i >= 0; i-- { // for so few, a loop beats the call that clear makes
			popped[i] = value.Value{}
		}
	}
	r.stack = r.stack[:length]
}

const stepsPerPause = 4096

// spend counts steps, and reports whether the evaluation may go on.
func (r *run) spend(steps int) bool {
	r.steps += steps
	return r.steps <= r.nextPause || r.pause()
}

// requires takes the error of a value's RequireStructure or RequireAll, and reports whether
// the evaluation may go on.
func (r *run) requires(unknown error) bool {
	if unknown != nil {
		r.stop = unknown
	}
	return unknown == nil
}

func (r *run) pause() bool {
	if r.steps > r.limits.Steps {
		r.stop = fmt.Errorf("%w: the evaluation takes more than the limit of %d steps", value.ErrLimit, r.limits.Steps)
	} else {
		r.stop = r.ctx.Err()
	}
	r.nextPause = min(r.steps+stepsPerPause, r.limits.Steps)
	return r.stop == nil
}

func (p *Program) pastLimit(site *diag.Site, span parser.Span, what string, v value.Value) error {
	if v.Depth() > p.limits.Depth {
		return limitError(site, span, fmt.Sprintf("%s nests deeper than the limit of %d", what, p.limits.Depth))
	}
	return limitError(site, span, what+" is larger than the limit of "+wording.Bytes(p.limits.Bytes))
}

func (r *run) evaluate(n *node) (v value.Value, err error) {
	switch n.op {
	case opConstant:
		return n.constant, nil
	case opPath:
		v, err = r.evaluatePath(n)
	case opCall:
		v, err = r.evaluateCall(n)
	case opFailure:
		return value.Value{}, copyOf(n.failure)
	default:
		return r.evaluateTemplate(n)
	}
	if err == nil && !r.within(v) {
		v, err = value.Value{}, r.pastLimit(n.site, n.syntax.Range(), "the result", v)
	}
	if r.env.Trace != nil {
		r.env.Trace(Event{Site: *n.site, Expr: parser.Clone(n.syntax), Depth: r.depth, Value: v, Err: err})
	}
	return v, err
}

func (r *run) evaluateTemplate(n *node) (value.Value, error) {
	base := len(r.stack)
	for i := range n.children {
		v, err := r.evaluate(&n.children[i])
		if err != nil {
			return value.Value{}, err
		}
		// The fields are counted as they come, before the memory is spent.
		if op := n.children[i].op; op != opArray && op != opObject {
			if r.built += v.Size(); r.built > r.limits.Bytes {
				return value.Value{}, r.pastLimit(&diag.Site{}, parser.Span{}, "the result", value.Value{})
			}
		}
		r.push(v)
	}
	r.steps += len(n.children)
	var v value.Value
	if n.op == opObject {
		v = n.constant.WithValues(r.stack[base:])
	} else {
		v = value.Array(r.stack[base:]...)
	}
	r.pop(base)
	if !r.within(v) {
		return value.Value{}, r.pastLimit(&diag.Site{}, parser.Span{}, "the result", v)
	}
	return v, nil
}

func (r *run) evaluateCall(n *node) (value.Value, error) {
	if r.native != nil {
		if length, ok := r.nativeLength(n); ok {
			return length, nil
		}
	}
	base := len(r.stack)
	r.depth++
	for i := range n.children {
		v, err := r.evaluate(&n.children[i])
		if err != nil {
			r.depth--
			return value.Value{}, err
		}
		r.push(v)
	}
	r.depth--
	if n.failure != nil {
		return value.Value{}, copyOf(n.failure)
	}

	r.call.Args, r.call.Warnings, r.call.Steps = r.stack[base:], nil, 1
	v, err := r.invoke(n)
	if n.call.IndexHint != nil && err == nil {
		r.noted = noted{n, append(r.noted.args[:0], r.call.Args...)}
	}
	r.pop(base)
	if r.env.Warn != nil {
		for _, problem := range r.call.Warnings {
			r.env.Warn(r.explain(n, diag.Suspect, problem))
		}
	}
	switch {
	case err != nil:
		if own := n.noAnswer(err); own != nil {
			return value.Value{}, own
		}
		return value.Value{}, &Error{Name: Runtime, SpecName: IntrinsicFailure, Diagnostic: r.explain(n, diag.Fails, err), Err: err}
	case !r.spend(r.call.Steps):
		return value.Value{}, n.stopError(r.stop)
	}
	if len(n.path.steps) > 0 {
		return r.takeSteps(n, 0, v)
	}
	return v, nil
}

func (r *run) invoke(n *node) (value.Value, error) {
	for i := range n.children {
		if n.children[i].op == opConstant {
			continue // vetted when compiling
		}
		if err := n.call.CheckArg(&r.call, i); err != nil {
			return value.Value{}, err
		}
	}
	return n.call.Run(&r.call)
}
