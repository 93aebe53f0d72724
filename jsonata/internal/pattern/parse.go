package pattern

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	unbounded = math.MaxInt32 // the most times that * and + repeat
	maxDepth  = 200           // of groups in groups
	maxSize   = 1 << 17       // of the source in bytes, and of all its \p escapes in spans
)

// ErrTooLarge reports a pattern that may be well formed, but is past a limit of this package.
var ErrTooLarge = errors.New("the pattern is too large")

// A mode is the flags in force.
type mode struct{ ignoreCase, multiline, dotAll bool }

// set turns a flag on or off, and reports whether there is such a flag.
func (m *mode) set(flag rune, on bool) bool {
	switch flag {
	case 'i':
		m.ignoreCase = on
	case 'm':
		m.multiline = on
	case 's':
		m.dotAll = on
	default:
		return false
	}
	return true
}

type parser struct {
	rest       string // the source not yet read
	mode       mode
	depth      int
	groups     int            // capturing groups opened so far
	names      map[string]int // of the named groups
	references []*backReference
	spans      int // in all the \p escapes so far
}

// parse returns the tree of a pattern and the number of its capturing groups.
func parse(source string, m mode) (tree node, groups int, err error) {
	if len(source) > maxSize {
		return nil, 0, ErrTooLarge
	}
	p := parser{rest: source, mode: m, names: map[string]int{}}
	if tree, err = p.alternatives(); err != nil {
		return nil, 0, err
	}
	if p.rest != "" {
		return nil, 0, errors.New("a ) closes no group")
	}
	return tree, p.groups, p.resolveReferences()
}

func (p *parser) resolveReferences() error {
	for _, ref := range p.references {
		group, ok := p.names[ref.name]
		if n, err := strconv.Atoi(ref.name); err == nil {
			group, ok = n-1, 1 <= n && n <= p.groups
		}
		if !ok {
			return fmt.Errorf("a back-reference names group %q, which does not exist", ref.name)
		}
		ref.group = group
	}
	return nil
}

// accept reads prefix if it comes next.
func (p *parser) accept(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *parser) peek() rune {
	r, _ := utf8.DecodeRuneInString(p.rest)
	return r
}

func (p *parser) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[size:]
	return r
}

// takeWhile reads the characters that pass the test.
func (p *parser) takeWhile(test func(rune) bool) string {
	all := p.rest
	p.rest = strings.TrimLeftFunc(all, test)
	return all[:len(all)-len(p.rest)]
}

func (p *parser) alternatives() (node, error) {
	var all alternatives
	for {
		s, err := p.sequence()
		if err != nil {
			return nil, err
		}
		all = append(all, s)
		if !p.accept("|") {
			return all, nil
		}
	}
}

func (p *parser) sequence() (node, error) {
	var all sequence
	for p.rest != "" && p.peek() != '|' && p.peek() != ')' {
		n, err := p.term()
		if err != nil {
			return nil, err
		}
		all = append(all, n)
	}
	return all, nil
}

// term reads an atom and its quantifier, if it has one.
func (p *parser) term() (node, error) {
	if _, ok := p.quantifier(); ok {
		return nil, errors.New("a quantifier has nothing to repeat")
	}
	firstGroup := p.groups
	atom, err := p.atom()
	if err != nil {
		return nil, err
	}
	q, ok := p.quantifier()
	if !ok {
		return atom, nil
	}
	if q.min > q.max {
		return nil, fmt.Errorf("the counts in {%d,%d} are out of order", q.min, q.max)
	}
	q.lazy = p.accept("?")
	repeated := repetition{body: atom, quantifier: q, groups: groupRange{firstGroup, p.groups}}
	if !q.lazy && p.accept("+") {
		return subpattern{op: opAtomic, body: repeated}, nil
	}
	return repeated, nil
}

// quantifier reads a quantifier if one comes next. A brace that starts none
// is an ordinary character.
func (p *parser) quantifier() (q quantifier, ok bool) {
	start := p.rest
	switch p.next() {
	case '*':
		return quantifier{max: unbounded}, true
	case '+':
		return quantifier{min: 1, max: unbounded}, true
	case '?':
		return quantifier{max: 1}, true
	case '{':
		if q, ok = p.counts(); ok && p.accept("}") {
			return q, true
		}
	}
	p.rest = start
	return quantifier{}, false
}

// counts reads the inside of {n}, {n,} or {n,m}.
func (p *parser) counts() (q quantifier, ok bool) {
	q.min, ok = p.count()
	q.max = q.min
	if p.accept(",") {
		q.max, _ = p.count()
	}
	return q, ok
}

// count reads a number. One that is missing or huge is unbounded.
func (p *parser) count() (n int, found bool) {
	digits := p.takeWhile(isDigit)
	if n, err := strconv.ParseInt(digits, 10, 32); err == nil {
		return int(n), true
	}
	return unbounded, digits != ""
}

func (p *parser) atom() (node, error) {
	switch r := p.next(); r {
	case '(':
		return p.group()
	case '[':
		return p.class()
	case '\\':
		return p.escape()
	case '.':
		if p.mode.dotAll {
			return newCharSet(nil, true, false), nil
		}
		return newCharSet(lineBreaks(), true, false), nil
	case '^':
		if p.mode.multiline {
			return lineStart, nil
		}
		return textStart, nil
	case '$':
		if p.mode.multiline {
			return lineEnd, nil
		}
		return textEnd, nil
	default:
		return newCharSet(only(r), false, p.mode.ignoreCase), nil
	}
}

// group reads what follows an opening parenthesis.
func (p *parser) group() (node, error) {
	switch {
	case p.accept("?="):
		return p.subpattern(opLook, false)
	case p.accept("?!"):
		return p.subpattern(opLookNot, false)
	case p.accept("?<="):
		return p.subpattern(opLook, true)
	case p.accept("?<!"):
		return p.subpattern(opLookNot, true)
	case p.accept("?>"):
		return p.subpattern(opAtomic, false)
	case p.accept("?<"):
		return p.namedCapture()
	case p.accept("?"):
		return p.flagGroup()
	default:
		return p.capture()
	}
}

// groupBody reads up to and including the closing parenthesis, in mode m.
func (p *parser) groupBody(m mode) (node, error) {
	if p.depth == maxDepth {
		return nil, fmt.Errorf("%w: groups are nested more than %d deep", ErrTooLarge, maxDepth)
	}
	outer := p.mode
	p.mode, p.depth = m, p.depth+1
	body, err := p.alternatives()
	p.mode, p.depth = outer, p.depth-1
	if err == nil && !p.accept(")") {
		return nil, errors.New("a ( is never closed")
	}
	return body, err
}

func (p *parser) subpattern(op opcode, behind bool) (node, error) {
	body, err := p.groupBody(p.mode)
	return subpattern{op: op, body: body, behind: behind}, err
}

func (p *parser) capture() (node, error) {
	group := p.groups
	p.groups++
	body, err := p.groupBody(p.mode)
	return capture{body: body, group: group}, err
}

func (p *parser) namedCapture() (node, error) {
	name, err := p.groupName()
	if err != nil {
		return nil, err
	}
	if _, taken := p.names[name]; taken {
		return nil, fmt.Errorf("two groups are named %q", name)
	}
	p.names[name] = p.groups
	return p.capture()
}

// groupName reads a name and the > after it.
func (p *parser) groupName() (string, error) {
	name := p.takeWhile(isWord)
	if name == "" || isDigit(rune(name[0])) || !p.accept(">") {
		return "", errors.New("a group's name must be a word between < and >")
	}
	return name, nil
}

// flagGroup reads the rest of (?:...), (?i-m:...) or (?i). The last sets its
// flags up to the end of the enclosing group.
func (p *parser) flagGroup() (node, error) {
	m, on := p.mode, true
	for {
		switch r := p.next(); {
		case r == ':':
			return p.groupBody(m)
		case r == ')':
			p.mode = m
			return sequence{}, nil
		case r == '-' && on:
			on = false
		case !m.set(r, on):
			return nil, errors.New("(? starts no known kind of group")
		}
	}
}
