package asl

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A syntax is what a field may hold.
type syntax uint8

const (
	anyPath syntax = iota
	nullablePath
	referencePath
	referenceOrCall
	resultPath
	template
	literal
)

// expr compiles a field of a JSONPath state. It returns nil if there is none.
func (f *fields) expr(name string, kind syntax) *Expr {
	if f.state.JSONata {
		return nil
	}
	raw, ok := f.any(name)
	if !ok {
		return nil
	}
	e := &Expr{Field: name, Pointer: f.at(name), Raw: raw}
	f.state.Exprs = append(f.state.Exprs, e)
	switch {
	case raw.Kind() == value.KindNull && (kind == nullablePath || kind == resultPath):
		e.Null = true
	case kind == literal:
	case kind == template:
		f.template(e)
	case f.expect(raw, value.KindString, name, e.Pointer, &e.Needs):
		f.path(e, kind)
	}
	return e
}

func (c *compiler) template(e *Expr) {
	if e.Needs = c.unknown(e.Raw); e.Needs != "" {
		return
	}
	c.build(e, func(rewrite func(string) string) (*eval.Program, error) {
		if rewrite == nil {
			return eval.CompileTemplate(e.Raw, &c.Eval)
		}
		return eval.CompileTemplate(rewriteExpressions(e.Raw, rewrite), &c.Eval)
	})
}

func (c *compiler) path(e *Expr, kind syntax) {
	text := strings.TrimSpace(e.Raw.Text())
	compile := eval.CompileReference // which also words the refusal of what is no path at all
	if kind == referenceOrCall && !strings.HasPrefix(e.Raw.Text(), "$") ||
		(kind == anyPath || kind == nullablePath) && (strings.HasPrefix(text, "$") || strings.HasPrefix(text, "{%")) {
		compile = eval.Compile
	}
	c.build(e, func(rewrite func(string) string) (*eval.Program, error) {
		if rewrite == nil {
			return compile(e.Raw.Text(), &c.Eval)
		}
		return compile(rewrite(e.Raw.Text()), &c.Eval)
	})
	if e.Masked == nil {
		return
	}
	e.Masked.Inspect(func(_ eval.Site, tree parser.Expr) { e.Path, _ = tree.(*parser.Path) })
	switch {
	case e.Program == nil:
		return
	case e.Path == nil && kind != referenceOrCall:
		c.refuse(e.Pointer, "syntax", e.Field+" must be a path, but is a call")
	case kind == resultPath && e.Path.Root != parser.Input:
		c.refuse(e.Pointer, "syntax", e.Field+" must be a place in the input, so it cannot start with $$ or a variable",
			"to set a variable, use Assign")
	default:
		return
	}
	e.Program, e.Masked, e.Path = nil, nil, nil
}

// build compiles a field, and reports the problems that do not lie in a
// placeholder. Compile applies its argument, if any, to each expression.
func (c *compiler) build(e *Expr, compile func(rewrite func(string) string) (*eval.Program, error)) {
	unknowns := c.definition.Unknowns
	var mask func(string) string
	masked := false
	if len(unknowns) > 0 {
		mask = func(s string) string {
			out := unknowns.mask(s)
			masked = masked || out != s
			return out
		}
	}
	program, err := compile(mask)
	e.Program, e.Masked = program, program
	if masked {
		e.Program, _ = compile(func(s string) string { // the masked one has the same errors
			escaped, needs := unknowns.escape(s)
			e.Needs = cmp.Or(e.Needs, needs)
			return escaped
		})
		if e.Needs != "" {
			e.Program = nil
		}
	}

	broken := map[string]bool{}
	for _, refused := range eval.Errors(err) {
		broken[refused.Source] = true
		c.expressionProblem(e, Problem{Diagnostic: refused.Diagnostic, Refused: true, Limit: refused.Name == eval.LimitExceeded, OnKey: refused.Code == "duplicate-key"})
	}
	if err != nil { // leave out the refused expressions, to hear about the others
		e.Masked, _ = compile(func(s string) string {
			if s = unknowns.mask(s); broken[s] {
				return "States.StringToJson('null')"
			}
			return s
		})
	}
	if e.Masked == nil {
		return
	}
	for _, warning := range e.Masked.Warnings() {
		c.expressionProblem(e, Problem{Diagnostic: warning})
	}
	e.Paths(func(_ eval.Site, path *parser.Path) {
		c.state.ReadsContext = c.state.ReadsContext || path.Root == parser.Context
	})
}

func (c *compiler) expressionProblem(e *Expr, p Problem) {
	unknowns := c.definition.Unknowns
	p.Site = e.Locate(p.Site)
	if _, masked := unknowns.next(p.Source, 0); masked {
		if e.weighed++; e.weighed > mostWeighed || unknowns.mayExplain(p.Diagnostic) {
			return
		}
	}
	if unknowns.Touches(p.Source, p.Span) { // the message may quote the masked text
		p.Message = strings.Replace(p.Message, unknowns.mask(p.Source)[p.Span.Start:p.Span.End], p.Source[p.Span.Start:p.Span.End], 1)
	}
	c.report(p)
}

// Place moves a diagnostic of the field's Program to the definition, as written.
func (e *Expr) Place(d eval.Diagnostic, unknowns Unknowns) eval.Diagnostic {
	d.Site = e.Locate(d.Site)
	d.Span = unknowns.unescape(d.Source, d.Span)
	return d
}

// Locate returns the place in the definition, and the text as written, of an
// expression in this field.
func (e *Expr) Locate(site eval.Site) eval.Site {
	v := e.Raw
	for token := range jsontext.Pointer(site.Pointer).Tokens() {
		if v.Kind() == value.KindArray {
			index, _ := strconv.Atoi(token)
			v = v.Index(index)
		} else {
			v, _ = v.Get(token)
		}
	}
	site.Pointer = e.Pointer + site.Pointer
	if site.Source != "" {
		site.Source = v.Text()
	}
	return site
}

// Paths visits the field's paths, but not those inside filters.
func (e *Expr) Paths(visit func(eval.Site, *parser.Path)) {
	if e.Masked == nil {
		return
	}
	e.Masked.Inspect(func(site eval.Site, tree parser.Expr) {
		parser.Inspect(tree, func(node parser.Node) bool {
			path, ok := node.(*parser.Path)
			if ok {
				visit(site, path)
			}
			_, isCall := node.(*parser.Call)
			return isCall
		})
	})
}

// setting compiles a field of the given kind, or its twin that ends in Path.
func (f *fields) setting(name string, kind value.Kind, twin syntax) (s Setting) {
	if v, ok := f.get(name, kind, &s.Needs); ok || f.has(name) {
		s.Field, s.Pointer, s.Literal = name, f.at(name), v
	}
	if s.Path = f.expr(name+"Path", twin); s.Path != nil {
		f.exclusive(name, s.Path.Field)
		s.Field, s.Pointer = s.Path.Field, s.Path.Pointer
	}
	return s
}

func (f *fields) numberSetting(name string, allowed Range) Setting {
	s := f.setting(name, value.KindNumber, referencePath)
	s.Range = allowed
	if s.Literal.Kind() == value.KindNumber {
		f.number(name, allowed, 0, &s.Needs)
	}
	return s
}

// timestamp compiles a setting whose literal must be a timestamp.
func (f *fields) timestamp(name string) Setting {
	s := f.setting(name, value.KindString, referencePath)
	if s.Needs = f.unknown(s.Literal); s.Needs != "" || s.Literal.Kind() != value.KindString {
		return s
	}
	if _, ok := ParseTime(s.Literal.Text()); !ok {
		f.refuse(s.Pointer, "field-value", name+" must be an RFC 3339 timestamp, but is "+wording.Quote(s.Literal.Text()),
			"write it like 2026-01-31T09:30:00Z")
	}
	return s
}
