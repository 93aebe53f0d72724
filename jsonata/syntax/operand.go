package syntax

import "github.com/sfnx/sfnx/value"

// This file reads operands: all that can start an expression.

func (p *parser) operand() Expr {
	t := p.token
	if t.Kind == endToken || t.Kind == SymbolToken {
		return p.prefix()
	}
	p.advance(false)
	if unknown := p.unknownIn(t); unknown != nil && t.Kind != StringToken {
		return unknown
	}
	switch text := p.text(t); t.Kind {
	case StringToken:
		return p.string(t)
	case RegexpToken:
		return p.regexp(t)
	case VariableToken:
		return &Variable{t.Span, text[1:]}
	case NameToken:
		if (text == "function" || text == "λ") && p.at("(") {
			return p.lambda(t)
		} else if text[0] == '`' {
			text = text[1 : len(text)-1]
		}
		return pathOf(&Name{t.Span, text})
	}
	return p.constant(t)
}

func (p *parser) unknownIn(t Token) *Unknown {
	for at := t.Start; at < t.End && p.lexer.holes != nil; at++ {
		if hole := p.lexer.holeAt(at); hole != nil {
			return &Unknown{t.Span, value.Placeholder(p.src[at:hole.End])}
		}
	}
	return nil
}

// prefix reads an operand that starts with a symbol.
func (p *parser) prefix() Expr {
	first := p.token
	switch {
	case p.at("*"), p.at("**"):
		return &Wildcard{p.advance(false).Span, p.text(first) == "**"}
	case p.at("%"):
		return &Parent{p.advance(false).Span}
	case p.take("-"):
		operand := p.expression(negationPower)
		if l, ok := operand.(*Literal); ok && l.Value.Kind() == value.KindNumber && l.Value.Text()[0] != '-' {
			negative, _ := value.Limits{}.ParseString("-" + l.Value.Text())
			return &Literal{p.since(first), negative}
		}
		return &Negation{p.since(first), operand}
	case p.take("("):
		var exprs []Expr
		for !p.at(")") {
			exprs = append(exprs, p.expression(0))
			if !p.take(";") {
				break
			}
		}
		p.expect(")")
		return &Block{p.since(first), exprs}
	case p.take("["):
		elements := list(p, "]", p.element)
		return &Array{p.since(first), elements}
	case p.take("{"):
		return p.object(first)
	case p.take("|"):
		return p.transform(first)
	}
	p.unexpected("a value")
	return nil
}

func (p *parser) element() Expr {
	first := p.expression(0)
	if !p.take("..") {
		return first
	}
	last := p.expression(0)
	return &Binary{p.since(first), Range, first, last}
}

func (p *parser) object(opening Token) *Object {
	pairs := list(p, "}", func() Pair {
		key := p.expression(0)
		p.expect(":")
		return Pair{key, p.expression(0)}
	})
	return &Object{p.since(opening), pairs}
}

func (p *parser) transform(opening Token) *Transform {
	t := &Transform{Pattern: p.expression(0)}
	p.expect("|")
	t.Update = p.expression(0)
	if p.take(",") {
		t.Delete = p.expression(0)
	}
	p.expect("|")
	t.Span = p.since(opening)
	return t
}

func (p *parser) variable() *Variable {
	if p.token.Kind != VariableToken {
		p.unexpected("a variable, such as $x,")
	}
	t := p.advance(false)
	return &Variable{t.Span, p.text(t)[1:]}
}

func (p *parser) lambda(keyword Token) *Lambda {
	p.expect("(")
	l := &Lambda{Params: list(p, ")", p.variable)}
	if start := p.token.Start; p.at("<") {
		end := start + closingAngle(p.lexer.src[start:]) + 1
		if end == start {
			p.fail(p.token.Span, "this signature is never closed")
		}
		var err error
		if l.Signature, err = ParseSignature(p.src[start:end]); err != nil {
			p.fail(Span{Start: start, End: end}, "this signature is malformed: "+err.Error())
		}
		p.lexer.at = end
		p.advance(false)
	}
	p.expect("{")
	l.Body = p.expression(0)
	p.expect("}")
	l.Span = p.since(keyword)
	return l
}
