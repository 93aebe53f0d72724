package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

func only(r rune) []span { return []span{{r, r}} }

// single returns the character in spans, if there is exactly one.
func single(spans []span) (r rune, ok bool) {
	if len(spans) != 1 {
		return 0, false
	}
	return spans[0].lo, spans[0].lo == spans[0].hi
}

// class reads what follows an opening bracket.
func (p *parser) class() (node, error) {
	negated := p.accept("^")
	var all []span
	for !p.accept("]") {
		spans, err := p.classRange()
		if err != nil {
			return nil, err
		}
		all = append(all, spans...)
	}
	return newCharSet(all, negated, p.mode.ignoreCase), nil
}

// classRange reads one member of a class, or two with a hyphen between them.
func (p *parser) classRange() ([]span, error) {
	from, err := p.classMember()
	if err != nil || strings.HasPrefix(p.rest, "-]") || !p.accept("-") {
		return from, err
	}
	to, err := p.classMember()
	if err != nil {
		return nil, err
	}
	lo, loOK := single(from)
	hi, hiOK := single(to)
	if !loOK || !hiOK { // In [\w-.] the hyphen is an ordinary character.
		return append(append(from, to...), span{'-', '-'}), nil
	}
	if lo > hi {
		return nil, fmt.Errorf("the range from %q to %q is out of order", lo, hi)
	}
	return []span{{lo, hi}}, nil
}

func (p *parser) classMember() ([]span, error) {
	switch {
	case p.rest == "":
		return nil, errors.New("a [ is never closed")
	case p.accept(`\b`):
		return only('\b'), nil
	case p.accept(`\`):
		return p.escapedChars()
	default:
		return only(p.next()), nil
	}
}

// escape reads what follows a backslash outside a class.
func (p *parser) escape() (node, error) {
	switch {
	case p.accept("b"):
		return wordBoundary, nil
	case p.accept("B"):
		return noWordBoundary, nil
	case p.accept("A"):
		return textStart, nil
	case p.accept("z"):
		return textEnd, nil
	case p.accept("k<"):
		name, err := p.groupName()
		return p.reference(name), err
	case isDigit(p.peek()) && p.peek() != '0':
		return p.reference(p.takeWhile(isDigit)), nil
	}
	spans, err := p.escapedChars()
	return newCharSet(spans, false, p.mode.ignoreCase), err
}

func (p *parser) reference(name string) node {
	ref := &backReference{name: name, ignoreCase: p.mode.ignoreCase}
	p.references = append(p.references, ref)
	return ref
}

// escapedChars reads an escape that stands for a character or a set of them.
func (p *parser) escapedChars() ([]span, error) {
	if p.rest == "" {
		return nil, errors.New("the pattern ends with a backslash")
	}
	switch r := p.next(); {
	case r == 'd' || r == 's' || r == 'w':
		return shorthand(r), nil
	case r == 'D' || r == 'S' || r == 'W':
		return complement(shorthand(unicode.ToLower(r))), nil
	case r == 'p' && p.accept("{"):
		return p.property()
	case r == 'P' && p.accept("{"):
		spans, err := p.property()
		return complement(spans), err
	default:
		return only(p.escapedChar(r)), nil
	}
}

// escapedChar reads the rest of the escape that starts with r. An unknown or
// incomplete one stands for r itself.
func (p *parser) escapedChar(r rune) rune {
	if i := strings.IndexRune("fnrtv", r); i >= 0 {
		return rune("\f\n\r\t\v"[i])
	}
	switch {
	case r == 'c' && isLetter(p.peek()):
		return p.next() % 32
	case '0' <= r && r <= '7':
		return p.octal(r - '0')
	case r == 'x':
		return p.hex(2, r)
	case r == 'u':
		return p.surrogatePair(p.hex(4, r))
	default:
		return r
	}
}

// octal reads up to two more digits of a code below 256.
func (p *parser) octal(code rune) rune {
	for range 2 {
		if r := p.peek(); '0' <= r && r <= '7' && code < 32 {
			code = code*8 + p.next() - '0'
		}
	}
	return code
}

// hex reads a code of so many digits, or returns otherwise if there is none.
func (p *parser) hex(digits int, otherwise rune) rune {
	if len(p.rest) < digits {
		return otherwise
	}
	code, err := strconv.ParseUint(p.rest[:digits], 16, 16)
	if err != nil {
		return otherwise
	}
	p.rest = p.rest[digits:]
	return rune(code)
}

// surrogatePair joins first with the next \u escape if the two are the halves
// of one character.
func (p *parser) surrogatePair(first rune) rune {
	start := p.rest
	if p.accept(`\u`) {
		if r := utf16.DecodeRune(first, p.hex(4, 0)); r != unicode.ReplacementChar {
			return r
		}
	}
	p.rest = start
	return first
}

// property reads the rest of \p{L} or \p{IsGreek}.
func (p *parser) property() ([]span, error) {
	p.accept("Is")
	name := p.takeWhile(isWord)
	table := cmp.Or(unicode.Categories[name], unicode.Scripts[name])
	if table == nil || !p.accept("}") {
		return nil, fmt.Errorf(`\p{%s} names no Unicode category or script`, name)
	}
	spans := tableSpans(table)
	if p.spans += len(spans); p.spans > maxSize {
		return nil, ErrTooLarge
	}
	return spans, nil
}
