package repl

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

// env returns what a subject that has these reads sees now.
func (s *Session) env(reads explain.Reads) explain.Env {
	return explain.Env{Input: s.input, Context: s.contextObject(), Vars: s.vars.readBy(reads, s.shown), Result: s.result, ErrorOutput: s.errorOutput, Now: s.startTime()}
}

// pathEnv returns what a JSONPath path sees now.
func (s *Session) pathEnv(path string) eval.Env {
	env := s.env(readsOf(explain.Subject{Expr: path}))
	return eval.Env{Input: env.Input, Context: env.Context, Vars: env.Vars}
}

// readsOf returns what a subject may read. Its evaluation reports any refusal.
func readsOf(what explain.Subject) explain.Reads {
	if program, _ := what.Compile(true); program != nil {
		return program.Reads()
	}
	return nil
}

// A countedSource tells whether an evaluation depended on its seed.
type countedSource struct {
	rand.Source
	used bool
}

func (c *countedSource) Uint64() uint64 {
	c.used = true
	return c.Source.Uint64()
}

// nextSeed returns the session's seed, or else a fresh one that :save can record.
func (s *Session) nextSeed() int64 {
	if s.seed != nil {
		return *s.seed
	}
	return rand.Int64()
}

// evaluate evaluates a subject, reports its problems, and remembers it for
// :copy and :save.
func (s *Session) evaluate(ctx context.Context, what explain.Subject, trace bool) (value.Value, error) {
	reads := readsOf(what)
	env, seed := s.env(reads), s.nextSeed()
	random := &countedSource{Source: execution.Seeded(seed)}
	env.Rand = random
	c := &conformance.Case{Kind: conformance.Expr, Expr: what.Expr, Template: what.Template, Input: env.Input, Vars: env.Vars}
	if what.IsTemplate {
		c.Kind = conformance.Template
		if strings.Contains(what.Template.String(), "$") { // text that names a variable gets a warning
			env.Vars = s.vars.allWith(s.shown)
		}
	}
	e := explain.Evaluate(ctx, what, s.extensions, env, trace)
	if errors.Is(e.Err, context.Canceled) {
		return value.Value{}, e.Err
	}
	if failure, ok := errors.AsType[*eval.Error](e.Err); ok && s.context.Kind() == value.KindNull {
		explain.MadeUpContext(&failure.Diagnostic)
	}
	if trace {
		s.out.Explain(e)
	}
	s.err.Problems(e)

	s.last, s.toSave = c, func(context.Context) (conformance.Case, error) { return *c, nil }
	if random.used {
		c.Seed = seed
	}
	if s.context.Kind() != value.KindNull || reads.Reach("context") {
		c.Context = env.Context
	}
	if reads.Reach("result") {
		c.Result = env.Result
	}
	if reads.Reach("errorOutput") {
		c.ErrorOutput = env.ErrorOutput
	}
	for _, warning := range e.Warnings {
		c.Extensions = c.Extensions || warning.Code == diag.Extension
	}
	if e.Err != nil {
		return value.Value{}, errShown
	}
	return e.Value, nil
}

func (s *Session) evaluateAndShow(ctx context.Context, text string, trace bool) error {
	if err := meantAsCommand(strings.TrimSpace(text)); err != nil {
		return err
	}
	p, err := s.parsePiece(text, s.placeholders)
	if err != nil {
		return err
	}
	if p.states != nil {
		return s.pastedStates(ctx, text, p.states)
	}
	v, err := s.evaluate(ctx, p.Subject, trace)
	if err == nil && trace {
		s.shown = &v
	} else if err == nil {
		s.show(v)
	}
	return err
}
