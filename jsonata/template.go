package jsonata

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// A part is a value in a template: an expression, a container that has one below it, or a literal.
type part struct {
	written value.Value
	expr    *expression
	inner   []part
}

// A builder compiles the parts of one program.
type builder struct {
	*Program
	cfg      *Config
	refusals []error
	places   int // the bytes of the pointers so far
}

func newBuilder(cfg *Config) *builder {
	cfg = cmp.Or(cfg, new(Config))
	limits := eval.Limits{
		Bytes: cmp.Or(cfg.Limits.Bytes, value.DefaultMaxBytes), Depth: cmp.Or(cfg.Limits.Depth, value.DefaultMaxDepth),
		Expression: cmp.Or(cfg.Limits.Expression, eval.DefaultMaxExpression), Steps: cmp.Or(cfg.Limits.Steps, DefaultMaxSteps),
	}
	return &builder{Program: &Program{limits: limits, functions: builtins()}, cfg: cfg}
}

func (b *builder) finish() (*Program, error) {
	b.refusal = errors.Join(b.refusals...)
	if len(b.refusals) == 1 {
		b.refusal = b.refusals[0]
	}
	return b.Program, b.refusal
}

func (b *builder) report(d diag.Diagnostic) {
	switch d.Kind {
	case diag.Refused:
		b.refusals = append(b.refusals, &diag.Error{Name: eval.InvalidDefinition, Diagnostic: d})
	case diag.Unchecked:
		b.refusals = append(b.refusals, &diag.Error{Name: eval.LimitExceeded, Diagnostic: d, Err: value.ErrLimit})
	default:
		b.warnings = append(b.warnings, d)
	}
}

// mostPlaces bounds the memory of the pointers, each of which repeats the keys above it.
const mostPlaces = 32 << 20

// part compiles a value. Pointer is its place in the template, and field that in AWS's spelling.
func (b *builder) part(v value.Value, pointer, field string) part {
	if b.places > mostPlaces {
		return part{}
	} else if b.places += len(pointer); b.places > mostPlaces {
		b.report(diag.New(diag.Unchecked, diag.Limit, "the template's keys are too long for its depth and size"))
	}
	if v.Kind() == value.KindString {
		return b.text(v, pointer, field)
	}
	p := part{written: v}
	for i, element := range v.Elements() {
		p.inner = append(p.inner, b.part(element, pointer+"/"+strconv.Itoa(i), field+"["+strconv.Itoa(i)+"]"))
	}
	for key, member := range v.Members() {
		p.inner = append(p.inner, b.part(member, string(jsontext.Pointer(pointer).AppendToken(key)), strings.TrimPrefix(field+"/"+key, "/")))
	}
	if !slices.ContainsFunc(p.inner, func(inner part) bool { return inner.expr != nil || inner.inner != nil }) {
		p.inner = nil
	}
	return p
}

func (b *builder) text(v value.Value, pointer, field string) part {
	text := v.Text()
	blame := func(kind diag.Kind, code diag.Code, message string, hints ...string) {
		b.report(diag.New(kind, code, message, hints...).In(diag.Site{Pointer: pointer, Source: text}, diag.Span{End: len(text)}))
	}
	opening, closing := strings.Index(text, "{%"), strings.LastIndex(text, "%}")
	switch trimmed := strings.TrimSpace(text); {
	case IsExpression(text):
		return b.expression(v, pointer, field)
	case !v.IsKnown() && opening == 0: // a placeholder may close it
		return b.expression(v, pointer, field)
	case opening == 0 && IsExpression(trimmed) && strings.HasSuffix(text, "\n"):
		blame(diag.Refused, diag.Syntax, "nothing may follow the %} of an expression", "remove the line break after it; in YAML, start the block with >- or |-")
	case opening == 0 && IsExpression(trimmed):
		blame(diag.Refused, diag.Syntax, "nothing may follow the %} of an expression", "remove the space after it")
	case opening == 0 && closing > 0:
		blame(diag.Refused, diag.Syntax, "nothing may follow the %} of an expression", interpolationHint)
	case opening == 0, opening < 0 && strings.HasSuffix(text, "%}") && v.IsKnown():
		blame(diag.Refused, diag.Syntax, "an expression must start with {% and end with %}")
	case IsExpression(trimmed):
		blame(diag.Suspect, diag.LiteralExpression, "a space stands before {%, so this is passed on as text", "remove it")
	case opening > 0 && closing > opening && strings.Contains(text[opening:closing], "$"):
		blame(diag.Suspect, diag.LiteralExpression, "this {% %} is inside text, so it is passed on as it is", interpolationHint)
	}
	return part{written: v}
}

const interpolationHint = "make the whole string one expression, and join its parts with &: {% 'Hello, ' & $name %}"

func (b *builder) expression(v value.Value, pointer, field string) part {
	c := &compiler{expression: &expression{site: diag.Site{Pointer: pointer, Source: v.Text()}, field: field, written: v}}
	if len(c.site.Source) > b.limits.Expression {
		b.report(diag.New(diag.Unchecked, diag.Limit, "the expression is longer than the limit of "+wording.Bytes(b.limits.Expression)).At(pointer))
		return part{}
	}
	c.compileRoot(b.cfg)
	for _, problem := range c.problems[:min(len(c.problems), mostProblems)] {
		b.report(problem)
	}
	b.unknowns = b.unknowns || !v.IsKnown()
	if c.tree != nil {
		b.exprs = append(b.exprs, c.expression)
	}
	return part{expr: c.expression}
}

const mostProblems = 20 // of one expression

// build returns the value of a part.
func (r *run) build(p *part) value.Value {
	switch {
	case r.err != nil, p.expr == nil && p.inner == nil:
		return p.written
	case p.expr != nil:
		v := r.result(p.expr)
		if r.produced += v.Size(); r.produced > r.program.limits.Bytes {
			r.noAnswer(value.ErrLimit, "the result is larger than the limit of "+wording.Bytes(r.program.limits.Bytes))
		}
		return v
	}
	var room [8]value.Value
	values := room[:0]
	for i := range p.inner {
		values = append(values, r.build(&p.inner[i]))
	}
	if p.written.Kind() == value.KindArray {
		return value.Array(values...)
	}
	return p.written.WithValues(values)
}
