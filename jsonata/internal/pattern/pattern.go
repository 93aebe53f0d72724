// Package pattern matches JSONata's regular expressions with a bound on the
// work done.
//
// Syntax and meaning are JavaScript's, look-around and back-references
// included, but a character is a code point, and \s is ASCII only, as on AWS.
// Since AWS's engine is Java's, these work too: \p{Name}, \A, \z, atomic
// groups, possessive quantifiers and inline flags.
//
// The matcher backtracks, so some patterns take exponential time. Other Go
// engines that backtrack can be stopped only by a clock. This one counts its
// work, so that a search has the same outcome on every machine.
package pattern

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"
)

// ErrTooMuchWork reports that a search ran out of steps, or had too many
// untried alternatives to remember.
var ErrTooMuchWork = errors.New("the regular expression takes too much work to match")

// A Pattern is a compiled regular expression. Goroutines may share it.
type Pattern struct {
	start     *instruction
	first     *charSet // holds the first character of every match; nil if unknown
	groups    int
	registers int
}

// Compile compiles the text between the slashes of a regular expression.
// The flags are any of i (ignore case) and m (^ and $ match at each line).
func Compile(source, flags string) (*Pattern, error) {
	var m mode
	for _, flag := range flags {
		if flag != 'i' && flag != 'm' {
			return nil, fmt.Errorf("unknown flag %q", flag)
		}
		m.set(flag, true)
	}
	tree, groups, err := parse(source, m)
	if err != nil {
		return nil, err
	}
	c := compiler{registers: 2 * groups}
	start := tree.compile(&c, &instruction{op: opAccept})
	return &Pattern{start: start, first: firstChars(start), groups: groups, registers: c.registers}, nil
}

// A Match is a part of a text that a pattern matches.
type Match struct {
	Start, End int // byte offsets
	Text       string
	Groups     []Group // Groups[0] is the first capturing group
}

// A Group is what a capturing group matched, if it took part in the match.
type Group struct {
	Text    string
	Matched bool
}

// A Search finds the matches in one text, from left to right. It is for one
// goroutine at a time.
type Search struct {
	pattern *Pattern
	matcher matcher
	from    int // where the next match may start
	err     error
	room    [4]frame // for the matcher's stack, which is seldom deeper
}

// Search prepares to find the matches in text.
func (p *Pattern) Search(text string) *Search {
	s := &Search{pattern: p}
	s.matcher = matcher{text: text, registers: make([]int, p.registers), stack: s.room[:0]}
	return s
}

// ticksPerStep converts the matcher's unit of work, which is about one
// instruction or character, to the caller's, which is 20 to 50 ns.
const ticksPerStep = 4

// Next returns the next match after the previous one. After an empty match,
// it starts one character further on.
//
// Next adds the work done to *steps, and fails with [ErrTooMuchWork] once
// *steps passes limit. A search that has failed stays failed.
func (s *Search) Next(steps *int, limit int) (m Match, ok bool, err error) {
	if s.err != nil {
		return Match{}, false, s.err
	}
	budget := min(int64(limit)-int64(*steps), math.MaxInt32) * ticksPerStep
	s.matcher.fuel = budget
	start, end, ok := s.find()
	*steps += int(min((budget-s.matcher.fuel)/ticksPerStep+1, int64(math.MaxInt-*steps)))
	if s.matcher.exhausted() || *steps > limit {
		s.err = ErrTooMuchWork
	}
	if !ok || s.err != nil {
		return Match{}, false, s.err
	}
	return Match{Start: start, End: end, Text: s.matcher.text[start:end], Groups: s.groups()}, true, nil
}

// find tries each position in turn, and moves past the match it returns.
func (s *Search) find() (start, end int, ok bool) {
	m, first := &s.matcher, s.pattern.first
	m.reset()
	for s.from <= len(m.text) && !m.exhausted() {
		m.fuel--
		start = s.from
		r, size := utf8.DecodeRuneInString(m.text[start:])
		s.from += max(size, 1)
		if first != nil && !first.contains(r) {
			continue
		}
		if end, ok = m.run(s.pattern.start, start); ok {
			s.from = max(s.from, end)
			return start, end, true
		}
	}
	return 0, 0, false
}

func (s *Search) groups() []Group {
	if s.pattern.groups == 0 {
		return nil
	}
	groups := make([]Group, s.pattern.groups)
	for i := range groups {
		groups[i] = s.matcher.group(i)
	}
	return groups
}
