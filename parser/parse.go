package parser

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// maxDepth bounds the parser's recursion. AWS allows only 10 calls in all.
const maxDepth = 1000

// Parse reads one path or one call, as a field whose name ends in .$ holds it.
// Its errors are of type [*Error].
func Parse(src string) (Expr, error) { return Options{}.Parse(src) }

// Options adjusts parsing.
type Options struct {
	Reference bool // read a reference path, as [ParseReference] does

	// Holes are the ranges of the source, in order, that a deployment will fill in.
	// One inside a string is part of its [Literal]. Any other gives an [Unknown].
	Holes []Span
}

// Parse is like the function [Parse], with these options.
func (o Options) Parse(src string) (Expr, error) {
	l := (&lexer{src: src, holes: o.Holes}).within(0, len(src))
	whole := l.span()
	var expr Expr
	var err *Error
	if o.Reference {
		expr, err = l.orUnknown(l.reference())
	} else {
		expr, err = l.expression()
	}
	if err == nil {
		return expr, nil
	}
	// What fills a placeholder may mend an error in it, but not one before it.
	if holes := l.holesIn(err.Start, err.Start+1); len(holes) > 0 {
		return &Unknown{whole, src[whole.Start:whole.End], holes[0]}, nil
	}
	return nil, err
}

func (l *lexer) expression() (Expr, *Error) {
	whole := *l
	switch {
	case l.done():
		return nil, errorf(l.span(), "the expression is empty")
	case strings.HasPrefix(l.rest(), "{%"):
		return nil, errorf(l.span(), `this is a JSONata expression, which needs "QueryLanguage": "JSONata"`)
	case l.peek() == '$':
		return l.orUnknown(l.wholePath())
	}
	name := l.identifier(true)
	if name == "" || l.peek() != '(' && !strings.HasPrefix(name, "States.") {
		err := errorf(whole.span(), "wanted a path or a function call, but found %s", wording.Quote(whole.rest()))
		return nil, err.hint("a path starts with $ and a call with States.; a fixed value goes under a key without .$")
	}
	call, err := l.call(name, 1)
	if err != nil {
		return nil, err
	}
	l.skipSpace()
	if !l.done() {
		return nil, errorf(l.span(), "found more text after the closing parenthesis")
	}
	return call, nil
}

// call reads from the parenthesis that should follow a name just read.
func (l *lexer) call(name string, depth int) (*Call, *Error) {
	call := &Call{Span: Span{Start: l.pos - len(name), End: l.pos}, Name: name}
	if depth > maxDepth {
		return nil, errorf(call.Span, "calls nest deeper than the limit of %d", maxDepth)
	}
	if !l.accept("(") {
		return nil, l.unexpected("( straight after " + display.Cut(name, 40))
	}
	for l.skipSpace(); !l.accept(")"); l.skipSpace() {
		if call.Args == nil {
			call.Args = make([]Expr, 0, 3)
		} else if !l.accept(",") {
			return nil, l.afterArgument(call.Args[len(call.Args)-1])
		}
		l.skipSpace()
		arg, err := l.argument(depth)
		if err != nil {
			return nil, err
		}
		call.Args = append(call.Args, arg)
	}
	var err *Error
	call.Steps, err = l.steps(depth > 1)
	call.End = l.pos
	return call, err
}

func (l *lexer) afterArgument(last Expr) *Error {
	err := l.unexpected("a comma or )")
	if literal, ok := last.(*Literal); ok && literal.Kind == String && l.pos == literal.End && !l.done() {
		return err.hint(`an apostrophe inside a string is written \' (in a JSON file, \\')`)
	}
	return err
}

func (l *lexer) argument(depth int) (Expr, *Error) {
	start := l.pos
	switch c := l.peek(); {
	case c == '$':
		return l.orUnknown(l.path(true))
	case c == '\'':
		return l.stringLiteral()
	case c == '-' || isDigit(c):
		return l.number()
	case c == '"':
		return nil, l.doubleQuoted()
	case c == '{' || c == '[':
		return nil, l.unexpected("an argument").hint(
			`there are no object or array literals; use States.StringToJson('{"k": 1}') or States.Array(1, 2)`)
	}
	name := l.identifier(true)
	span := Span{Start: start, End: l.pos}
	switch {
	case name == "":
		return nil, l.unexpected("an argument")
	case name == "true" || name == "false":
		return &Literal{span, Boolean, name, name, nil}, nil
	case name == "null":
		return &Literal{span, Null, name, name, nil}, nil
	case l.peek() == '(' || strings.HasPrefix(name, "States."):
		return l.call(name, depth+1)
	}
	err := errorf(span, "wanted an argument, but found the bare word %s", wording.Quote(name))
	if lower := strings.ToLower(name); lower == "true" || lower == "false" || lower == "null" {
		return nil, err.hint("write " + lower)
	}
	return nil, err.hint("a string takes single quotes, and a path starts with $")
}

func (l *lexer) doubleQuoted() *Error {
	text, _, _ := strings.Cut(l.rest()[1:], `"`)
	return errorf(Span{Start: l.pos, End: min(l.pos+len(text)+2, l.end)}, "wanted single quotes, but found double quotes").
		hint("write '" + display.Cut(strings.ReplaceAll(text, "'", `\'`), 60) + "'")
}

func (l *lexer) stringLiteral() (*Literal, *Error) {
	start := l.pos
	for l.advance(); !l.done(); l.advance() {
		switch l.src[l.pos] {
		case '\'':
			l.pos++
			raw := l.src[start:l.pos]
			return &Literal{Span{Start: start, End: l.pos}, String, raw, unescape(raw[1 : len(raw)-1]), slices.Clone(l.holesIn(start, l.pos))}, nil
		case '\\':
			l.pos++
			if strings.IndexByte(`'{}\`, l.peek()) < 0 {
				err := l.unexpected(`', {, } or \ after the backslash`)
				err.Start--
				return nil, err.hint(`these are the only escapes; a double quote or a line break stands for itself`)
			}
		}
	}
	return nil, errorf(Span{Start: start, End: l.end}, "the string is not closed")
}

// unescape drops the backslash before each escaped character.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	b := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
		}
		b = append(b, s[i])
	}
	return string(b)
}

// number reads a number as JSON writes it.
func (l *lexer) number() (*Literal, *Error) {
	start := l.pos
	l.accept("-")
	ok := l.accept("0") || l.digits()
	if ok && l.accept(".") {
		ok = l.digits()
	}
	if ok && (l.accept("e") || l.accept("E")) {
		_ = l.accept("+") || l.accept("-")
		ok = l.digits()
	}
	if !ok {
		return nil, l.unexpected("a digit")
	}
	if l.digits() {
		return nil, errorf(Span{Start: start, End: l.pos}, "a number may not start with 0")
	}
	raw := l.src[start:l.pos]
	return &Literal{Span{Start: start, End: l.pos}, Number, raw, raw, nil}, nil
}
