package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// addOpinion adds a hint to d if common JSONPath reads the path that it blames differently.
func addOpinion(ctx context.Context, d *diag.Diagnostic, env eval.Env) {
	if !slices.Contains([]diag.Code{diag.Syntax, diag.MissingPath, diag.Filter, diag.PathTrap, diag.PathFunction}, d.Code) {
		return
	}
	if span, ok := pathAt(d.Source, d.Span.Start); ok {
		if other := secondOpinion(ctx, d.Source[span.Start:span.End], env, d.Code == diag.MissingPath); other != "" {
			d.Hints = append(slices.Clip(d.Hints), other)
		}
	}
}

// secondOpinion says what common JSONPath gives, if that differs. That it selects
// nothing is left unsaid where Step Functions fails.
func secondOpinion(ctx context.Context, path string, env eval.Env, failed bool) string {
	switch c := Compare(ctx, path, env); {
	case c.CommonErr != nil, c.Agree, (c.Err != nil || failed) && c.Matches == 0:
		return ""
	case c.Matches == 0:
		return "common JSONPath selects nothing"
	default:
		return "common JSONPath gives " + brief(c.Common)
	}
}

// A Comparison is one path, as Step Functions and as common JSONPath read it.
type Comparison struct {
	Value value.Value
	Err   error
	Hints []string // on the path's traps and its failure

	Definite  bool        // the path names one value
	Common    value.Value // that value, or else an array of the matches
	Matches   int
	CommonErr error // why common JSONPath has no answer
	Agree     bool
}

// Compare evaluates a path in both dialects.
func Compare(ctx context.Context, path string, env eval.Env) (c Comparison) {
	var program *eval.Program
	c.Definite = !strings.ContainsAny(path, "*?:,") && !strings.Contains(path, "..") // a guess, for a path that is refused
	if program, c.Err = eval.Compile(path, nil); c.Err == nil {
		program.Inspect(func(_ diag.Site, tree parser.Expr) {
			path, ok := tree.(*parser.Path)
			c.Definite = ok && path.Definite()
		})
		for _, warning := range program.Warnings() {
			c.Hints = append(c.Hints, warning.Hints...)
		}
		c.Value, c.Err = program.Eval(ctx, eval.Env{Input: env.Input, Context: env.Context, Vars: env.Vars})
	}
	for _, failure := range eval.Errors(c.Err) {
		c.Hints = slices.Compact(append(c.Hints, failure.Hints...))
	}
	c.Common, c.CommonErr = commonMatches(path, env)
	c.Agree = c.Err == nil && c.CommonErr == nil && agree(c.Common, c.Value, c.Definite)
	c.Matches = c.Common.Len()
	if c.Definite && c.Matches == 1 {
		c.Common = c.Common.Index(0)
	}
	return c
}
