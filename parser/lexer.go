package parser

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/wording"
)

// An Error is a mistake in the syntax of an expression.
type Error struct {
	Span
	Message string
	Hint    string // how to write it instead, if that is known
}

func (e *Error) Error() string { return e.Message }

func errorf(span Span, format string, args ...any) *Error {
	return &Error{Span: span, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) hint(hint string) *Error {
	e.Hint = hint
	return e
}

// A lexer reads src[pos:end]. What a character means depends on where it
// stands, so the parser asks for the kind of token that it expects.
type lexer struct {
	src      string
	pos, end int
	holes    []Span // the placeholders in src, in order
}

func isSpace(c byte) bool { return c <= ' ' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// within returns a lexer for part of the source, less the space around it.
func (l *lexer) within(start, end int) lexer {
	part := lexer{l.src, start, end, l.holes}
	part.skipSpace()
	for part.end > part.pos && isSpace(l.src[part.end-1]) {
		part.end--
	}
	return part
}

func (l *lexer) done() bool   { return l.pos >= l.end }
func (l *lexer) rest() string { return l.src[l.pos:l.end] }
func (l *lexer) span() Span   { return Span{Start: l.pos, End: l.end} }

// peek returns the next byte, or 0 at the end.
func (l *lexer) peek() byte {
	if l.done() {
		return 0
	}
	return l.src[l.pos]
}

func (l *lexer) accept(text string) bool {
	if !strings.HasPrefix(l.rest(), text) {
		return false
	}
	l.pos += len(text)
	return true
}

func (l *lexer) skipSpace() {
	for !l.done() && isSpace(l.src[l.pos]) {
		l.pos++
	}
}

// holesIn returns the placeholders that overlap src[start:end].
func (l *lexer) holesIn(start, end int) []Span {
	if l.holes == nil {
		return nil
	}
	first := sort.Search(len(l.holes), func(i int) bool { return l.holes[i].End > start })
	last := sort.Search(len(l.holes), func(i int) bool { return l.holes[i].Start >= end })
	return l.holes[first:max(first, last)]
}

// advance passes over one byte, and then over any placeholders, whose text is not syntax.
func (l *lexer) advance() {
	l.pos++
	if l.holes != nil {
		l.skipHoles()
	}
}

func (l *lexer) skipHoles() {
	for l.holes != nil {
		here := l.holesIn(l.pos, l.pos+1)
		if len(here) == 0 {
			return
		}
		l.pos = min(here[0].End, len(l.src))
	}
}

// orUnknown returns a path, or an Unknown if a placeholder stands in it.
func (l *lexer) orUnknown(path *Path, err *Error) (Expr, *Error) {
	if err != nil {
		return nil, err
	}
	if holes := l.holesIn(path.Start, path.End); len(holes) > 0 {
		return &Unknown{path.Span, l.src[path.Start:path.End], holes[0]}, nil
	}
	return path, nil
}

// digits reads a run of digits and reports whether there was one.
func (l *lexer) digits() bool {
	start := l.pos
	for isDigit(l.peek()) {
		l.pos++
	}
	return l.pos > start
}

// identifier reads a Unicode identifier, with dots in it if dotted.
func (l *lexer) identifier(dotted bool) string {
	start := l.pos
	for !l.done() {
		r, size := utf8.DecodeRuneInString(l.rest())
		starts := 'a' <= r|0x20 && r|0x20 <= 'z' || r == '_' || r >= utf8.RuneSelf && unicode.In(r, unicode.L, unicode.Nl)
		belongs := starts || l.pos > start && (dotted && r == '.' || unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc))
		if !belongs {
			break
		}
		l.pos += size
	}
	return l.src[start:l.pos]
}

// IsIdentifier reports whether name can follow $ as the name of a variable.
func IsIdentifier(name string) bool {
	l := lexer{src: name, end: len(name)}
	return l.identifier(false) != "" && l.done()
}

// unexpected blames the next character for not being what was wanted.
func (l *lexer) unexpected(wanted string) *Error {
	if l.pos >= len(l.src) {
		return &Error{Span: Span{Start: l.pos, End: l.pos}, Message: "wanted " + wanted + ", but the expression ends here"}
	}
	_, size := utf8.DecodeRuneInString(l.src[l.pos:])
	found := wording.Quote(l.src[l.pos : l.pos+size])
	switch found {
	case `" "`:
		found = "a space"
	case `"\""`:
		found = "a double quote"
	}
	return &Error{Span: Span{Start: l.pos, End: l.pos + size}, Message: "wanted " + wanted + ", but found " + found}
}
