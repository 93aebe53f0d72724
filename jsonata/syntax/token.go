package syntax

import (
	"iter"
	"slices"
	"strings"
)

// A TokenKind is the class of a token.
type TokenKind uint8

// The kinds of token.
const (
	endToken      TokenKind = iota
	CommentToken            // /* … */
	SymbolToken             // an operator or punctuation
	NameToken               // bare or in backquotes; and, or and in are names too
	VariableToken           // with its $
	StringToken             // with its quotes
	NumberToken
	ConstantToken // true, false or null
	RegexpToken   // with its slashes and flags
	HoleToken     // a placeholder, with any name that it is part of
)

// A Token is a range of the source.
type Token struct {
	Kind TokenKind
	Span
	Unclosed bool // a string, name, regular expression or comment that lacks its end
}

// Tokens iterates over the tokens of any text, whether or not it is well formed.
func Tokens(src string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		l, wantsOperand := lexer{src: src}, true
		for t := l.next(wantsOperand); t.Kind != endToken && yield(t); t = l.next(wantsOperand) {
			if text := src[t.Start:t.End]; t.Kind != CommentToken {
				wantsOperand = t.Kind == SymbolToken && !isClosing(text) || isWordOperator(text)
			}
		}
	}
}

const (
	space   = " \t\n\r\v"
	symbols = ".[]{}(),@#;:?+-*/%|=<>^&!~"
	digits  = "0123456789"
)

func isClosing(symbol string) bool { return symbol == ")" || symbol == "]" || symbol == "}" }

func isWordOperator(text string) bool { return text == "and" || text == "or" || text == "in" }

type lexer struct {
	src   string
	at    int
	holes []Span // in order
}

// next returns the next token. A slash starts a regular expression where an operand
// is wanted, and divides elsewhere.
func (l *lexer) next(wantsOperand bool) Token {
	l.skipAny(space)
	t := Token{Span: Span{Start: l.at}}
	switch rest := l.src[l.at:]; {
	case rest == "":
	case l.holeAt(l.at) != nil:
		t.Kind = l.word()
	case strings.HasPrefix(rest, "/*"):
		t.Kind, t.Unclosed = CommentToken, !l.skipPast(len("/*"), "*/")
	case rest[0] == '/' && wantsOperand:
		t.Kind, t.Unclosed = RegexpToken, !l.regexp()
	case len(rest) > 1 && slices.Contains([]string{"..", ":=", "!=", "<=", ">=", "**", "~>"}, rest[:2]):
		t.Kind, l.at = SymbolToken, l.at+2
	case l.startsWithAny(symbols):
		t.Kind, l.at = SymbolToken, l.at+1
	case l.startsWithAny(`"'`):
		t.Kind, t.Unclosed = StringToken, !l.string()
	case rest[0] == '`':
		t.Kind, t.Unclosed = NameToken, !l.skipPast(1, "`")
	case l.startsWithAny(digits):
		t.Kind = l.number()
	default:
		t.Kind = l.word()
	}
	t.End = l.at
	return t
}

func (l *lexer) startsWithAny(set string) bool {
	return l.at < len(l.src) && strings.IndexByte(set, l.src[l.at]) >= 0
}

// skipAny passes over bytes of a set, and reports whether there were any.
func (l *lexer) skipAny(set string) bool {
	start := l.at
	for l.startsWithAny(set) {
		l.at++
	}
	return l.at > start
}

// skipPast passes over an opening of the given length, and then up to and over closing.
func (l *lexer) skipPast(opening int, closing string) (found bool) {
	_, after, found := strings.Cut(l.src[l.at+opening:], closing)
	l.at = len(l.src) - len(after)
	return found
}

func (l *lexer) holeAt(offset int) *Span {
	if i, ok := slices.BinarySearchFunc(l.holes, offset, func(hole Span, at int) int { return hole.Start - at }); ok {
		return &l.holes[i]
	}
	return nil
}

// advance passes over one byte, or over a whole placeholder, and reports which.
func (l *lexer) advance() (wasHole bool) {
	if hole := l.holeAt(l.at); hole != nil {
		l.at = hole.End
		return true
	}
	l.at++
	return false
}

func (l *lexer) word() TokenKind {
	start, hasHole := l.at, false
	for l.at < len(l.src) && (l.holeAt(l.at) != nil || !l.startsWithAny(space+symbols)) {
		hasHole = l.advance() || hasHole
	}
	switch text := l.src[start:l.at]; {
	case hasHole:
		return HoleToken
	case text[0] == '$':
		return VariableToken
	case text == "true", text == "false", text == "null":
		return ConstantToken
	}
	return NameToken
}

// number reads as much as JSON would, so that 1..2 is a range.
func (l *lexer) number() TokenKind {
	if l.src[l.at] == '0' {
		l.at++
	} else {
		l.skipAny(digits)
	}
	for _, mark := range []string{".", "eE"} {
		if end := l.at; l.startsWithAny(mark) {
			l.at++
			if mark != "." && l.startsWithAny("+-") {
				l.at++
			}
			if !l.skipAny(digits) {
				l.at = end
			}
		}
	}
	return NumberToken
}

func (l *lexer) string() (closed bool) {
	quote := l.src[l.at]
	for l.at++; l.at < len(l.src); l.advance() {
		if c := l.src[l.at]; c == quote {
			l.at++
			return true
		} else if c == '\\' && l.at+1 < len(l.src) {
			l.at++
		}
	}
	return false
}

// regexp reads up to a slash that is not escaped or inside brackets, and then the flags.
func (l *lexer) regexp() (closed bool) {
	depth := 0
	for l.at++; l.at < len(l.src); l.advance() {
		switch c := l.src[l.at]; {
		case c == '\\' && l.at+1 < len(l.src):
			l.at++
		case c == '(', c == '[', c == '{':
			depth++
		case c == ')', c == ']', c == '}':
			depth--
		case c == '/' && depth == 0:
			l.at++
			l.skipAny("im")
			return true
		}
	}
	return false
}
