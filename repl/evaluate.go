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

// env returns what a subject sees now.
func (s *Session) env(what explain.Subject) eval.Env {
	return eval.Env{Input: s.input, Context: s.contextObject(), Vars: s.vars.readBy(what)}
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
	env, seed := s.env(what), s.nextSeed()
	random := &countedSource{Source: execution.Seeded(seed)}
	env.Rand = random
	c := &conformance.Case{Kind: conformance.Expr, Expr: what.Expr, Template: what.Template, Input: env.Input, Vars: env.Vars}
	if what.IsTemplate {
		c.Kind = conformance.Template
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

	s.last, s.lastIsState = c, false
	if random.used {
		c.Seed = seed
	}
	if s.context.Kind() != value.KindNull || strings.Contains(what.Expr+what.Template.String(), "$$") {
		c.Context = env.Context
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
	if name := ":" + text; findCommand(name) != nil || text == "exit" {
		return errors.New("commands start with a colon: " + strings.Replace(name, "exit", "quit", 1))
	}
	what, err := s.parseSubject(text, s.placeholders)
	if err != nil {
		return err
	}
	if name, state, ok := asState(what); ok {
		return s.pastedState(ctx, name, state)
	}
	v, err := s.evaluate(ctx, what, trace)
	if err == nil && trace {
		s.shown = &v
	} else if err == nil {
		s.show(v)
	}
	return err
}
