package asl

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A query is the program of a JSONPath field: a path, a call or a template. This
// file evaluates it, and infer.go gives its shape.
type query struct {
	*Expr
	compiled *eval.Program
	root     part
	path     *parser.Path // if it is one path
}

// A part is a place in a template that is an expression, or has some below it.
type part struct {
	tree  parser.Expr
	site  diag.Site        // in the definition
	inner map[string]*part // by key or index
}

func newQuery(e *Expr, compiled *eval.Program) *query {
	q := &query{Expr: e, compiled: compiled}
	compiled.Inspect(func(site diag.Site, tree parser.Expr) {
		p := &q.root
		for token := range jsontext.Pointer(site.Pointer).Tokens() {
			if p.inner == nil {
				p.inner = map[string]*part{}
			}
			if p.inner[token] == nil {
				p.inner[token] = new(part)
			}
			p = p.inner[token]
		}
		p.tree, p.site = tree, e.site(site)
		e.Reads = appendReads(e.Reads, p.site, tree)
		parser.Inspect(tree, func(node parser.Node) bool {
			path, isPath := node.(*parser.Path)
			e.isLenient = e.isLenient || isPath && !path.Definite()
			return !isPath
		})
	})
	q.path, _ = q.root.tree.(*parser.Path)
	return q
}

func appendReads(reads []Read, site diag.Site, tree parser.Expr) []Read {
	switch tree := tree.(type) {
	case *parser.Call:
		for _, arg := range tree.Args {
			reads = appendReads(reads, site, arg)
		}
	case *parser.Unknown: // it may be any path
		reads = append(reads, Read{Site: site, Span: tree.Span})
	case *parser.Path:
		if tree.Root == parser.Input {
			break
		}
		read := Read{Variable: tree.Name, Site: site, Span: tree.Span}
		for i := 0; i < len(tree.Steps) && tree.Steps[i].Kind == parser.KeyStep && !tree.Steps[i].Descend; i++ {
			read.Keys = append(read.Keys, tree.Steps[i].Key)
		}
		reads = append(reads, read)
	}
	return reads
}

func (q *query) evalEnv(env *Env) eval.Env {
	return eval.Env{Input: env.Data[q.From], Context: env.Context, Vars: env.Vars, Rand: env.Rand, Steps: env.Steps}
}

func (q *query) eval(env *Env) (value.Value, error) {
	given := q.evalEnv(env)
	if q.path == nil { // only a call can warn
		given.Warn = func(d diag.Diagnostic) { env.Warn(q.place(d)) }
	}
	v, err := q.compiled.Eval(env.Ctx, given)
	switch {
	case err != nil:
		return v, q.failed(env, err)
	case v.Kind() != value.KindNull || !q.isInChoice():
		return v, nil
	case q.path.Root == parser.Input && len(q.path.Steps) == 0:
		return v, q.failure(diag.MissingPath, "a Choice rule cannot read $ when the input is null")
	}
	// Unlike in a template, an index outside its array is missing and not null.
	if present, err := q.has(env); present || err != nil {
		return v, err
	}
	outside := q.failure(diag.MissingPath, "the index is outside its array", guardHint)
	outside.Span = q.path.Steps[len(q.path.Steps)-1].Span
	return v, outside
}

const guardHint = "only IsPresent tolerates a missing value; put it first in an And"

func (q *query) isInChoice() bool { return q.syntax == choiceSubject || q.syntax == choiceOperand }

// has reports whether the path selects anything.
func (q *query) has(env *Env) (bool, error) {
	present, err := q.compiled.Has(env.Ctx, q.evalEnv(env))
	if err != nil {
		return false, q.failed(env, err)
	}
	return present, nil
}

// failed moves the error of the compiled program to the definition, and names it as
// AWS does in this field.
func (q *query) failed(env *Env, err error) error {
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok {
		return err
	}
	failure.Diagnostic = q.place(failure.Diagnostic)
	if q.path != nil {
		failure.SpecName = "" // the specification's names are for templates
	}
	if failure.Code == diag.MissingPath && q.isInChoice() {
		failure.Diagnostic = failure.WithHints(guardHint)
	}
	if failure.Code == diag.MissingPath && q.syntax == itemsPath {
		target := *rootIn(q.path, &env.Frame, q.From)
		for _, step := range stepsOf(q.path) {
			next, ok := child(target, step)
			if !ok {
				nameConflict(failure, env, q.Expr, step, target)
				break
			}
			target = next
		}
	}
	return failure
}

// rootIn returns the part of a frame that a path starts from.
func rootIn[T any](path *parser.Path, frame *Frame[T], from Stage) *T {
	switch path.Root {
	case parser.Context:
		return &frame.Context
	case parser.Variable:
		return &frame.Vars
	}
	return &frame.Data[from]
}

// stepsOf returns a path's leading keys and indexes. A variable's name counts as the first key.
func stepsOf(path *parser.Path) (steps []shape.Step) {
	if path.Root == parser.Variable {
		steps = append(steps, shape.Step{Key: path.Name})
	}
	for i := 0; i < len(path.Steps) && isPlain(path.Steps[i]); i++ {
		steps = append(steps, plainStep(path.Steps[i]))
	}
	return steps
}

func keysOf(steps []shape.Step) []string {
	keys := make([]string, len(steps))
	for i, step := range steps {
		keys[i] = step.Key
	}
	return keys
}

// isPlain reports whether a step is one key or one index.
func isPlain(s parser.Step) bool {
	return !s.Descend && (s.Kind == parser.KeyStep || s.Kind == parser.IndexStep)
}

func allPlain(path *parser.Path) bool {
	return !slices.ContainsFunc(path.Steps, func(s parser.Step) bool { return !isPlain(s) })
}

func plainStep(s parser.Step) shape.Step {
	return shape.Step{Key: s.Key, Index: s.Index, IsIndex: s.Kind == parser.IndexStep}
}

// prefix returns a path's text up to one of its steps.
func prefix(path *parser.Path, steps int) string {
	part := *path
	part.Steps = path.Steps[:steps]
	return display.Cut(part.String(), 100)
}
