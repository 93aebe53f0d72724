package syntax

import (
	"cmp"
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// MaxDepth is how deeply a tree may nest. AWS evaluates none that is deeper than 100.
const MaxDepth = 1000

// Parse reads an expression, without {% and %}. Holes are the ranges of any
// placeholders in it, in order. The error is a *diag.Error.
func Parse(src string, holes ...Span) (Expr, error) {
	return ParseRange(src, Span{End: len(src)}, holes...)
}

// ParseRange is like [Parse] for a range of src. All spans count from the start of src.
func ParseRange(src string, within Span, holes ...Span) (tree Expr, err error) {
	within.End = min(max(within.End, 0), len(src))
	p := &parser{src: src, lexer: lexer{src: src[:within.End], at: min(max(within.Start, 0), within.End)}}
	for _, hole := range holes {
		if hole.Start < hole.End && hole.End <= within.End {
			p.lexer.holes = append(p.lexer.holes, hole)
		}
	}
	defer func() {
		if recovered := recover(); recovered != nil {
			stop, ok := recovered.(bailout)
			if !ok {
				panic(recovered)
			}
			tree, err = nil, stop.Error
		}
	}()
	p.advance(true)
	tree = p.expression(0)
	if p.token.Kind != endToken {
		p.unexpected("an operator")
	}
	return tree, nil
}

// A parser reads by operator precedence. At a mistake it panics with a bailout.
type parser struct {
	src   string
	lexer lexer
	token Token // the next one
	last  Token // the one before it
	depth int
}

type bailout struct{ *diag.Error }

func (p *parser) fail(at Span, message string, hints ...string) {
	panic(bailout{&diag.Error{Diagnostic: diag.New(diag.Refused, diag.Syntax, message, hints...).In(diag.Site{Source: p.src}, at)}})
}

func (p *parser) text(t Token) string { return p.src[t.Start:t.End] }

// since returns the range from the start of a node to the end of what has been read.
func (p *parser) since(first interface{ Range() Span }) Span {
	return Span{Start: first.Range().Start, End: p.last.End}
}

// advance takes the next token, and returns it.
func (p *parser) advance(wantsOperand bool) Token {
	p.last = p.token
	for p.token = p.lexer.next(wantsOperand); p.token.Kind == CommentToken && !p.token.Unclosed; {
		p.token = p.lexer.next(wantsOperand)
	}
	if p.token.Unclosed {
		what := map[TokenKind]string{CommentToken: "comment", StringToken: "string", NameToken: "name", RegexpToken: "regular expression"}
		p.fail(p.token.Span, "this "+what[p.token.Kind]+" is never closed")
	}
	return p.last
}

func (p *parser) at(symbol string) bool {
	return p.token.Kind == SymbolToken && p.text(p.token) == symbol
}

// take takes the next token if it is the symbol.
func (p *parser) take(symbol string) bool {
	if !p.at(symbol) {
		return false
	}
	p.advance(!isClosing(symbol))
	return true
}

func (p *parser) expect(symbol string) {
	if !p.take(symbol) {
		p.unexpected(symbol)
	}
}

// unexpected fails at the next token.
func (p *parser) unexpected(wanted string) {
	if p.token.Kind == endToken {
		p.fail(p.token.Span, "the expression ends where "+wanted+" should follow")
	}
	text, pair := p.text(p.token), ""
	if p.last.End == p.token.Start {
		pair = p.text(p.last) + p.text(p.token)
	}
	hints := map[string]string{
		"??": "?? is from JSONata 2.1, and AWS has 2.0.6; write $exists(a) ? a : b",
		"?:": "?: is from JSONata 2.1, and AWS has 2.0.6; write a ? a : b",
		"==": "compare with one =", "&&": "write and", "||": "write or", "!": "write $not(…)",
		".[": "a filter or an index takes no dot before it", "[?": "a filter is [price > 1], without ?(@. and )",
		";": "put several expressions in parentheses: (a; b)", "..": "a range stands in brackets, [1..3]; for any depth write .**.",
	}
	p.fail(p.token.Span, fmt.Sprintf("found %s where %s should be", display.Cut(text, 40), wanted), cmp.Or(hints[pair], hints[text]))
}

// power returns how tightly the next token binds what stands before it, or 0 if it does not.
func (p *parser) power() int {
	if p.token.Kind != SymbolToken && p.token.Kind != NameToken {
		return 0
	}
	switch p.text(p.token) {
	case "[", "(", "@", "#":
		return 80
	case ".":
		return 75
	case "{":
		return 70
	case "*", "/", "%":
		return 60
	case "+", "-", "&":
		return 50
	case "=", "!=", "<", "<=", ">", ">=", "in", "^", "~>":
		return 40
	case "and":
		return 30
	case "or":
		return 25
	case "?":
		return 20
	case ":=":
		return 10
	}
	return 0
}

const negationPower = 70

// expression reads up to an operator that binds no tighter than floor.
func (p *parser) expression(floor int) Expr {
	outer := p.depth
	defer func() { p.depth = outer }()
	p.deepen()
	left := p.operand()
	for power := p.power(); power > floor; power = p.power() {
		before := left
		if left = p.infix(left, power); left != before {
			p.deepen()
		}
	}
	return left
}

func (p *parser) deepen() {
	if p.depth++; p.depth > MaxDepth {
		d := diag.New(diag.Unchecked, diag.Limit, fmt.Sprintf("the expression nests deeper than the limit of %d", MaxDepth))
		panic(bailout{&diag.Error{Diagnostic: d.In(diag.Site{Source: p.src}, p.token.Span), Err: value.ErrLimit}})
	}
}

// list reads items with commas between them, and then the closing symbol.
func list[T any](p *parser, closing string, item func() T) (items []T) {
	for more := !p.at(closing); more; more = p.take(",") {
		items = append(items, item())
	}
	p.expect(closing)
	return items
}

// infix reads the operator that follows left, and what belongs to it.
func (p *parser) infix(left Expr, power int) Expr {
	operator := p.advance(true)
	switch symbol := p.text(operator); symbol {
	case ".":
		return p.join(left, p.expression(power))
	case "[":
		return p.filter(left, operator)
	case "{":
		return p.group(left, p.object(operator))
	case "^":
		return p.sort(left, operator)
	case "@", "#":
		return p.bindStep(left, operator)
	case "(":
		args := list(p, ")", p.argument)
		return &Call{p.since(left), left, args}
	case "?":
		c := &Condition{If: left, Then: p.expression(0)}
		if p.take(":") {
			c.Else = p.expression(0)
		}
		c.Span = p.since(left)
		return c
	case ":=":
		variable, ok := left.(*Variable)
		if !ok {
			p.fail(left.Range(), "only a variable, such as $x, can stand before :=")
		}
		bound := p.expression(power - 1)
		return &Bind{p.since(left), variable, bound}
	default:
		right := p.expression(power)
		return &Binary{p.since(left), Operator(symbol), left, right}
	}
}

func (p *parser) argument() Expr {
	if p.take("?") {
		return &Blank{p.last.Span}
	}
	return p.expression(0)
}
