package repl

import (
	"context"
	"errors"
	"io"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// A probe evaluates for completion and the preview. It works on a copy of the session that
// prints nothing, and all its evaluations share one budget of steps.
type probe struct {
	*Session
	steps  int  // those left
	chance bool // a value depended on randomness that Enter will not repeat
}

// The budget is in steps of JSONPath. Other work costs as many of those as take the same time.
const (
	jsonataStepCost = 2
	compileCost     = 10 // for each byte of an expression
	candidateCost   = 20
)

var errTooSlow = errors.New("too much work for a preview; Enter evaluates it")

func (s *Session) probe(steps int) *probe {
	quiet := *s
	quiet.out.W, quiet.err.W = io.Discard, io.Discard
	return &probe{Session: &quiet, steps: steps}
}

// spend takes steps from the budget, and reports whether it had them.
func (p *probe) spend(steps int) bool {
	p.steps -= steps
	return p.steps >= 0
}

// read returns what Enter would take an entry for, or else its error or errTooSlow.
func (p *probe) read(entry string) (piece, error) {
	what, err := readPiece(entry, p.placeholders, source.ParseSmallFragment)
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Code == diag.Limit {
		return piece{}, errTooSlow
	}
	return what, err
}

// try returns the value that Enter would give for a subject, or else its error or errTooSlow.
func (p *probe) try(what explain.Subject) (value.Value, error) {
	cost := 1
	if what.IsJSONata() {
		cost = jsonataStepCost
	}
	p.spend(compileCost * len(what.Expr))
	what.Limits.Steps = p.steps / cost
	if what.Limits.Steps <= 0 {
		return value.Value{}, errTooSlow
	}
	program, err := what.Compile(p.extensions)
	if err != nil {
		return value.Value{}, err
	}
	var seed int64
	if p.seed != nil {
		seed = *p.seed
	}
	env, random, steps := p.env(program.Reads()), &countedSource{Source: execution.Seeded(seed)}, 0
	env.Rand, env.Steps = random, &steps
	v, err := program.Eval(context.Background(), env)
	p.chance = random.used && p.seed == nil
	inBudget := p.spend(steps * cost)
	if err != nil && !inBudget {
		return value.Value{}, errTooSlow
	}
	return v, err
}
