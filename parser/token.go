package parser

import (
	"iter"
	"slices"
	"strings"
)

// A TokenKind says what a [Token] is.
type TokenKind uint8

// The kinds of token.
const (
	SpaceToken      TokenKind = iota // a run of white space
	RootToken                        // $, $$, $name or @
	KeyToken                         // a dot and the key or * after it, if any; ..a is two tokens
	NumberToken                      // -1.5e3, or the start of a number
	StringToken                      // 'text'
	JSONStringToken                  // "text", which AWS does not read as a string
	OpenToken                        // ( [ or {
	CloseToken                       // ) ] or }
	SymbolToken                      // one character of , : ? * = ! < > & |
	WordToken                        // anything else: a function's name, true, or bare text
)

// A Token is a piece of source text.
type Token struct {
	Span
	Kind     TokenKind
	Text     string // as written
	Unclosed bool   // it is a string without its closing quote
}

// Tokens splits any text into tokens, for tools that must cope with what [Parse]
// refuses: a half-typed line, another dialect of JSONPath, or JSON.
//
// The tokens are never empty, and together they are exactly src. If Parse accepts
// src, each node of its tree starts and ends where a token does.
func Tokens(src string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		l := lexer{src: src}
		for _, l.end = range boundaries(src) {
			for !l.done() {
				if !yield(l.token()) {
					return
				}
			}
		}
	}
}

// boundaries returns, in order, the offsets that no token may cross: the end of
// src and, if it parses, the edges of its nodes. Only the parser can tell where AWS
// reads a quote as ordinary text, as in the filter [?(@.size =~ /5"/)].
func boundaries(src string) []int {
	offsets := []int{len(src)}
	if tree, err := Parse(src); err == nil {
		Inspect(tree, func(node Node) bool {
			offsets = append(offsets, node.Range().Start, node.Range().End)
			return true
		})
	}
	slices.Sort(offsets)
	return offsets
}

// token reads one token. The lexer must not be done.
func (l *lexer) token() (t Token) {
	const separators = "()[]{},=!<>&|'" // they end both a key and a word
	t.Start = l.pos
	switch c := l.peek(); {
	case isSpace(c):
		t.Kind = SpaceToken
		l.skipSpace()
	case c == '$' || c == '@':
		t.Kind = RootToken
		l.root()
	case c == '-' || isDigit(c):
		t.Kind = NumberToken
		_, _ = l.number() // a malformed number is read up to its mistake
	case l.accept("."):
		t.Kind = KeyToken
		l.skipUntil(separators + ".")
	case l.accept("'"):
		t.Kind, t.Unclosed = StringToken, !l.closeString("'")
	case l.accept(`"`):
		t.Kind, t.Unclosed = JSONStringToken, !l.closeString(`"`)
	case l.acceptAny("([{"):
		t.Kind = OpenToken
	case l.acceptAny(")]}"):
		t.Kind = CloseToken
	case l.acceptAny(",:?*=!<>&|"):
		t.Kind = SymbolToken
	default:
		t.Kind = WordToken
		l.skipUntil(separators + `:"`)
	}
	t.End, t.Text = l.pos, l.src[t.Start:l.pos]
	return t
}

// acceptAny reads the next byte if it is in the set.
func (l *lexer) acceptAny(set string) bool {
	if strings.IndexByte(set, l.peek()) < 0 {
		return false
	}
	l.pos++
	return true
}

// skipUntil reads up to white space or one of the stops.
func (l *lexer) skipUntil(stops string) {
	for !l.done() && !isSpace(l.peek()) && strings.IndexByte(stops, l.peek()) < 0 {
		l.pos++
	}
}

// closeString reads the rest of a string, whatever its escapes, and reports
// whether it has its closing quote.
func (l *lexer) closeString(quote string) bool {
	l.escapedUntil(quote)
	return l.accept(quote)
}
