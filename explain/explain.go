// Package explain evaluates an expression for a person. A [Subject] decides which
// language it is in, so that the front ends treat both alike. [Evaluate] collects the
// warnings and the trace, and asks for a second opinion: what common JSONPath, as
// online testers have it, makes of a path that Step Functions reads in its own way.
package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/eval/literal"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
)

// An Evaluation is the outcome of an expression, with all that there is to tell.
type Evaluation struct {
	Value    value.Value
	Err      error
	Warnings []diag.Diagnostic
	Parts    []Part // if it was traced; the inner ones come first
}

// A Part is the outcome of one path, call or operation.
type Part struct {
	jsonata.Event
	Opinion string // what common JSONPath gives, if that differs
}

// Text returns the part as it is written.
func (p *Part) Text() string { return p.Source[p.Span.Start:p.Span.End] }

// mostOpinions bounds how often one evaluation asks for a second opinion.
const mostOpinions = 8

// Evaluate compiles and evaluates a subject. Where a path fails or is a known trap, it
// adds a hint with what common JSONPath gives, and where an extension is off, a hint
// with what that gives.
func Evaluate(ctx context.Context, s Subject, extensions bool, env Env, trace bool) *Evaluation {
	program, refusal := s.Compile(extensions)
	e := &Evaluation{Err: refusal}
	if refusal == nil {
		e.Warnings = program.Warnings()
		heard := env
		heard.Warn = func(d diag.Diagnostic) { e.Warnings = append(e.Warnings, d) }
		if trace {
			heard.Trace = func(event jsonata.Event) { e.Parts = append(e.Parts, Part{Event: event}) }
		}
		e.Value, e.Err = program.Eval(ctx, heard)
	}
	if s.IsJSONata() {
		addUnsetHint(e.Err, &env)
		return e
	}
	if refusal == nil {
		e.Warnings = append(e.Warnings, s.Unevaluated(env.Vars)...)
	}
	e.addOpinions(ctx, jsonPathEnv(&env))
	if failure := NeedsExtensions(e.Err); failure != nil {
		if extended := Evaluate(ctx, s, true, env, false); extended.Err == nil {
			failure.Hints = append(failure.Hints, "with the extensions on, the value is "+brief(extended.Value))
		}
	}
	return e
}

// mostUnevaluated bounds the warnings of [Subject.Unevaluated].
const mostUnevaluated = 100

// Unevaluated warns of the text in a JSONPath template that looks like an expression, as
// when a key lacks its .$. Vars is an object of the variables that such text may name.
func (s Subject) Unevaluated(vars value.Value) (warnings []diag.Diagnostic) {
	if !s.IsTemplate || s.IsJSONata() {
		return nil
	}
	if holds(s.Template, looksLikeJSONata) {
		warnings = append(warnings, diag.New(diag.Suspect, diag.LiteralExpression, "this template's {% %} is passed on as text",
			"a template is JSONata only if no key ends in .$, and a string is an expression only if no space stands around it"))
	}
	isVariable := func(name string) bool {
		_, set := vars.Get(name)
		return set
	}
	for piece := range literal.Pieces(s.Template) {
		if len(warnings) == mostUnevaluated {
			break
		}
		if d, _, suspect := piece.Suspect("", isVariable); suspect && len(piece.Path) > 0 && !looksLikeJSONata(piece.Value) {
			warnings = append(warnings, d)
		}
	}
	return warnings
}

// NeedsExtensions returns the first refusal or failure in err that an extension would
// evaluate, or nil.
func NeedsExtensions(err error) *eval.Error {
	for _, failure := range eval.Errors(err) {
		if slices.Contains(failure.Hints, wording.ExtensionsHint) {
			return failure
		}
	}
	return nil
}

func brief(v value.Value) string { return display.Safe(display.Cut(v.String(), 120)) }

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
		if path := part.Text(); part.Err == nil && strings.HasPrefix(path, "$") && strings.ContainsAny(path, "[*") {
			asked++
			part.Opinion = secondOpinion(ctx, path, env, false)
		}
	}
}
