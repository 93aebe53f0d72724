package eval

import (
	"context"
	"fmt"
	"math"

	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// EvalJSON evaluates the program on JSON text and returns compact JSON. An
// empty input or context object means {}. It validates all of both, but builds
// only the parts that the program reads, which makes it faster than
// [value.Parse] followed by [Program.Eval]. For bad JSON the error wraps a
// [*value.ParseError].
func (p *Program) EvalJSON(ctx context.Context, input, contextObject []byte) ([]byte, error) {
	r := p.start(ctx, &Env{})
	defer r.finishJSON()
	var err error
	if r.env.Context, err = r.read(parser.Context, contextObject); err != nil {
		return nil, fmt.Errorf("context object: %w", err)
	}
	return r.appendJSON(nil, input)
}

// AppendJSON is like [Program.EvalJSON], for a stream of documents or for
// variables: it appends the result to dst, and takes all but the input from env.
// dst and input may overlap.
func (p *Program) AppendJSON(ctx context.Context, dst, input []byte, env Env) ([]byte, error) {
	r := p.start(ctx, &env)
	defer r.finishJSON()
	return r.appendJSON(dst, input)
}

func (r *run) appendJSON(dst, input []byte) (_ []byte, err error) {
	if err := r.ctx.Err(); err != nil {
		return dst, err
	}
	if r.env.Input, err = r.read(parser.Input, input); err != nil {
		return dst, fmt.Errorf("input: %w", err)
	}
	v, err := r.evaluate(&r.root)
	if err != nil {
		return dst, err
	}
	return r.readers[parser.Input].AppendJSON(dst, v), nil
}

var emptyObject = value.Object()

func (r *run) read(root parser.Root, data []byte) (value.Value, error) {
	switch {
	case len(data) == 0:
		return emptyObject, nil
	case r.custom || r.env.Trace != nil: // borrowed memory must not reach the caller's code
		return r.limits.document().Parse(data)
	}
	r.selectOnce.Do(func() {
		r.selections = new([2]value.Selection)
		r.root.selectInto(r.selections, false)
	})
	r.readers[root].Limits = r.limits.document()
	return r.readers[root].Read(data, &r.selections[root])
}

func (r *run) finishJSON() {
	r.readers[parser.Input].Release()
	r.readers[parser.Context].Release()
	r.finish()
}

// selectInto marks what n reads of the input and the context.
func (n *node) selectInto(roots *[2]value.Selection, lengthOnly bool) {
	if n.op == opPath && isDocument(n.path.root) {
		n.path.selectInto(&roots[n.path.root], 0, lengthOnly)
	}
	if n.op == opPath && n.path.root == parser.Variable {
		roots[parser.Input].Key(n.path.variable) // for the hint that $name should be $.name
	}
	for i := range n.children {
		n.children[i].selectInto(roots, n.readsOnlyLength(i))
	}
}

func (n *node) readsOnlyLength(arg int) bool {
	return n.op == opCall && n.failure == nil && n.call.Param(arg).LengthOnly
}

// selectInto marks what the steps from the given one on read of a document.
func (p *path) selectInto(document *value.Selection, first int, lengthOnly bool) {
	for _, terms := range p.filters {
		for _, t := range terms {
			for _, o := range []*parser.Path{t.left.path, t.right.path} {
				if o != nil && o.Root == parser.Input {
					selectSteps(document, o.Steps).Whole()
				}
			}
		}
	}
	if last := selectSteps(document, p.steps[first:]); lengthOnly && p.definite() {
		last.Elements()
	} else {
		last.Whole()
	}
}

// selectSteps returns the selection at the end of the steps.
func selectSteps(s *value.Selection, steps []parser.Step) *value.Selection {
	for i := range steps {
		switch step := &steps[i]; {
		case step.Descend || step.Kind == parser.KeysStep:
			s.Whole()
			return s
		case step.Kind == parser.KeyStep:
			s = s.Key(step.Key)
		default:
			s = s.Head(headOf(step))
			for _, t := range step.Filter {
				for _, operand := range []parser.Expr{t.Left, t.Right} {
					if o, ok := operand.(*parser.Path); ok && (o.Root == parser.Current || t.Op == "") {
						selectSteps(s, o.Steps).Whole()
					}
				}
			}
		}
	}
	return s
}

// headOf returns how many of an array's first elements hold all that a step can select.
// A negative index selects none of them, since only a slice can count from the end with one.
func headOf(step *parser.Step) int {
	switch {
	case step.Kind == parser.IndexStep && step.Index < math.MaxInt32:
		return max(step.Index, 0) + 1
	case step.Kind == parser.SliceStep && step.Slice.To > 0:
		return step.Slice.To
	}
	return math.MaxInt
}
