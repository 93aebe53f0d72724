package terraform

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A scope is what an expression can refer to.
type scope struct {
	*evaluation
	module   *module
	source   text     // what the expression's ranges are ranges of
	bindings *binding // of for, each and count
	template *object  // the variables of the template that it is in, or nil
}

// A binding gives a name a value, before those of the outer bindings.
type binding struct {
	name  string
	value term
	outer *binding
}

func (s scope) with(name string, value term) scope {
	s.bindings = &binding{name, value, s.bindings}
	return s
}

// at returns the source text of a range.
func (s scope) at(r hcl.Range) tree.Text {
	end := min(r.End.Byte, len(s.source.S))
	return s.source.Slice(min(r.Start.Byte, end), end)
}

// value evaluates the expression of an attribute.
func (s scope) value(a *attribute) term {
	if a.json != nil {
		return s.jsonValue(a.json)
	}
	s.source = text{Text: a.file.Whole()}
	return s.eval(a.syntax)
}

func (s scope) eval(x hclsyntax.Expression) term {
	at := s.at(x.Range())
	defer s.leave()
	if !s.enter(at) {
		return null(at)
	}
	switch x := x.(type) {
	case *hclsyntax.LiteralValueExpr:
		return s.literal(x.Val, at)
	case *hclsyntax.ParenthesesExpr:
		return s.eval(x.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.eval(x.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.interpolate(x, at)
	case *hclsyntax.TemplateJoinExpr:
		return s.repeat(x, at)
	case *hclsyntax.TupleConsExpr:
		return newList(s.at(x.OpenRange), s.evalAll(x.Exprs))
	case *hclsyntax.ObjectConsExpr:
		members := make([]member, len(x.Items))
		for i, item := range x.Items {
			members[i] = member{s.evalText(item.KeyExpr), s.eval(item.ValueExpr)}
		}
		return newObject(s.at(x.OpenRange), members)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(x.Wrapped); name != "" && !x.ForceNonLiteral {
			return text{Text: at}
		}
		return s.eval(x.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(x.Traversal, at)
	case *hclsyntax.RelativeTraversalExpr:
		return s.traverse(s.eval(x.Source), x.Traversal, at)
	case *hclsyntax.IndexExpr:
		return s.met(s.index(s.eval(x.Collection), s.eval(x.Key), at))
	case *hclsyntax.SplatExpr:
		return s.splat(x, at)
	case *hclsyntax.AnonSymbolExpr:
		return s.lookup(splatItem)
	case *hclsyntax.ForExpr:
		return s.comprehension(x)
	case *hclsyntax.ConditionalExpr:
		if s.holds(x.Condition, nil) {
			return s.arm(x.TrueResult, x.FalseResult)
		}
		return s.arm(x.FalseResult, x.TrueResult)
	case *hclsyntax.UnaryOpExpr:
		return s.operate(x.Op, at, s.eval(x.Val))
	case *hclsyntax.BinaryOpExpr:
		return s.binary(x, at)
	case *hclsyntax.FunctionCallExpr:
		return s.call(x, at)
	}
	s.cannotTell(at, "sfnx does not evaluate this kind of expression")
	return null(at)
}

// arm evaluates one arm of a conditional. Terraform gives both arms one type, which is
// followed as far as the form of the other arm shows it.
func (s scope) arm(taken, other hclsyntax.Expression) term {
	t := s.eval(taken)
	switch other := other.(type) {
	case *hclsyntax.TemplateExpr:
		if _, isScalar := t.(scalar); isScalar {
			return s.convert(t, cty.String, nil)
		}
	case *hclsyntax.ObjectConsExpr:
		if _, isObject := t.(object); isObject && len(other.Items) == 0 {
			return s.convert(t, cty.Map(cty.DynamicPseudoType), nil)
		}
	}
	return t
}

func (s scope) evalAll(expressions []hclsyntax.Expression) []term {
	terms := make([]term, len(expressions))
	for i, x := range expressions {
		terms[i] = s.eval(x)
	}
	return terms
}

func (s scope) evalText(x hclsyntax.Expression) text { return s.text(s.eval(x), s.at(x.Range())) }

func (s scope) literal(v cty.Value, at tree.Text) term {
	if v.Type() != cty.String {
		return s.fromCty(v, at, nil)
	}
	content := v.AsString()
	s.spend(at, len(content)/bytesPerStep)
	if content == at.S {
		return text{Text: at}
	}
	isQuoted := strings.Count(at.S, `\`) != strings.Count(content, `\`) // a heredoc keeps its backslashes
	return text{Text: at.Decoded(content, isQuoted)}
}

func (s scope) interpolate(x *hclsyntax.TemplateExpr, at tree.Text) term {
	parts := make([]text, len(x.Parts))
	for i, part := range x.Parts {
		parts[i] = s.evalText(part)
	}
	return s.concat(at, parts...)
}

// repeat evaluates a %{ for }.
func (s scope) repeat(x *hclsyntax.TemplateJoinExpr, at tree.Text) term {
	pieces := s.eval(x.Tuple)
	if l, ok := pieces.(list); ok {
		return s.joined(l, plain(at, ""), at)
	}
	return s.text(pieces, at)
}

// joined returns the items of a list as one string.
func (e *evaluation) joined(l list, separator text, at tree.Text) text {
	var parts []text
	for i, item := range l.items {
		if i > 0 {
			parts = append(parts, separator)
		}
		if more, ok := item.(spread); ok {
			item = more.unknown
		}
		parts = append(parts, e.text(item, at))
	}
	return e.concat(at, parts...)
}

// lookup returns the value of the innermost binding of a name, or nil.
func (s scope) lookup(name string) term {
	for b := s.bindings; b != nil; b = b.outer {
		if b.name == name {
			return b.value
		}
	}
	return nil
}

func (s scope) traverse(t term, steps hcl.Traversal, at tree.Text) term {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			t = s.index(t, plain(s.at(step.SrcRange), step.Name), at)
		case hcl.TraverseIndex:
			t = s.index(t, s.fromCty(step.Key, s.at(step.SrcRange), nil), at)
		}
	}
	return s.met(t)
}

// met notes the name of an address that is still unknown, since the user may want to give it a value.
func (e *evaluation) met(t term) term {
	if u, ok := t.(*unknown); ok && u.isAddress() {
		e.names[u.name] = true
	}
	return t
}
