// Package explain evaluates an expression for a person. It collects the warnings
// and the trace, and asks for a second opinion: what common JSONPath, as online
// testers have it, makes of a path that Step Functions reads in its own way.
package explain

import (
	"context"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// An Evaluation is the outcome of an expression, with all that there is to tell.
type Evaluation struct {
	Value    value.Value
	Err      error
	Warnings []diag.Diagnostic
	Parts    []Part // if it was traced; the inner ones come first
}

// A Part is the outcome of one path or call.
type Part struct {
	eval.Event
	Opinion string // what common JSONPath gives, if that differs
}

// mostOpinions bounds how often one evaluation asks for a second opinion.
const mostOpinions = 8

// Evaluate runs a program, or passes on its refusal by the compiler. Where a path
// fails or is a known trap, it adds a hint with what common JSONPath gives.
func Evaluate(ctx context.Context, program *eval.Program, refusal error, env eval.Env, trace bool) *Evaluation {
	e := &Evaluation{Err: refusal}
	if refusal == nil {
		e.Warnings = program.Warnings()
		heard := env
		heard.Warn = func(d diag.Diagnostic) { e.Warnings = append(e.Warnings, d) }
		if trace {
			heard.Trace = func(event eval.Event) { e.Parts = append(e.Parts, Part{Event: event}) }
		}
		e.Value, e.Err = program.Eval(ctx, heard)
	}
	e.addOpinions(ctx, env)
	return e
}

func (e *Evaluation) addOpinions(ctx context.Context, env eval.Env) {
	var diagnostics []*diag.Diagnostic
	for _, failure := range eval.Errors(e.Err) {
		diagnostics = append(diagnostics, &failure.Diagnostic)
	}
	for i := range e.Warnings {
		diagnostics = append(diagnostics, &e.Warnings[i])
	}
	for _, d := range diagnostics[:min(len(diagnostics), mostOpinions)] {
		addOpinion(ctx, d, env)
	}
	for i, asked := 0, 0; i < len(e.Parts) && asked < mostOpinions; i++ {
		part := &e.Parts[i]
		if path, ok := part.Expr.(*parser.Path); ok && part.Err == nil && strings.ContainsAny(path.String(), "[*") {
			asked++
			part.Opinion = secondOpinion(ctx, part.Source[path.Start:path.End], env, false)
		}
	}
}
