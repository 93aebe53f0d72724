package jsonata

import (
	"context"
	"fmt"

	"github.com/sfnx/sfnx/value"
)

// The documents that a run reads from JSON text.
const (
	inputDocument = iota
	contextDocument
)

// EvalJSON evaluates the program on JSON text and returns compact JSON. An empty input
// or context object means {}. It validates all of both, but builds only the parts that
// the program reads, which makes it faster than [value.Parse] followed by [Program.Eval].
// For bad JSON the error wraps a [*value.ParseError].
func (p *Program) EvalJSON(ctx context.Context, input, contextObject []byte) ([]byte, error) {
	r := p.start(ctx, &Env{})
	defer r.releaseJSON()
	var err error
	if r.env.Context, err = r.read(contextDocument, contextObject); err != nil {
		return nil, fmt.Errorf("context object: %w", err)
	}
	return r.appendJSON(nil, input)
}

// AppendJSON is like [Program.EvalJSON], for a stream of documents or for variables: it
// appends the result to dst, and takes all but the input from env. dst and input may overlap.
func (p *Program) AppendJSON(ctx context.Context, dst, input []byte, env Env) ([]byte, error) {
	r := p.start(ctx, &env)
	defer r.releaseJSON()
	return r.appendJSON(dst, input)
}

func (r *run) appendJSON(dst, input []byte) (_ []byte, err error) {
	if r.env.Input, err = r.read(inputDocument, input); err != nil {
		return dst, fmt.Errorf("input: %w", err)
	}
	v, err := r.evaluate()
	if err != nil {
		return dst, err
	}
	return r.readers[inputDocument].AppendJSON(dst, v), nil
}

func (r *run) read(document int, data []byte) (value.Value, error) {
	p := r.program
	limits := value.Limits{Bytes: p.limits.Bytes, Depth: p.limits.Depth}
	switch {
	case len(data) == 0:
		return emptyObject, nil
	case r.env.Trace != nil: // borrowed memory must not reach the caller's code
		return limits.Parse(data)
	}
	p.selectOnce.Do(p.selectReads)
	r.readers[document].Limits = limits
	return r.readers[document].Read(data, &p.selections[document])
}

var emptyObject = value.Object()

func (r *run) releaseJSON() {
	r.readers[inputDocument].Release()
	r.readers[contextDocument].Release()
	r.release()
}
