package jsonata

import (
	"errors"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/jsonata/internal/pattern"
	"github.com/sfnx/sfnx/jsonata/syntax"
)

func patternFuncs() []Func {
	return []Func{{
		Name: "$contains", Params: "text, pattern", Signature: "<s-(sf):b>",
		Doc:     "Tells whether the text holds a string, or matches a regular expression.",
		Example: Example{`$contains('Invoice.PDF', /\.pdf$/i)`, `true`},
		run: func(c call) datum {
			for range c.matches(c.args[0].text(), c.args[1], 1) {
				return boolean(true)
			}
			return boolean(false)
		},
	}, {
		Name: "$match", Params: "text, pattern, limit", Signature: "<s-f<s:o>n?:a<o>>",
		Doc:     "Returns the matches of a regular expression, each with its text, index and groups.",
		Example: Example{`$match('v1.20', /\.(\d+)/)`, `{"match":".20","index":2,"groups":["20"]}`},
		run: func(c call) datum {
			var all []datum
			text, index, counted := c.args[0].text(), 0, 0
			for m := range c.matches(text, c.args[1], c.limit(2, "D3040")) {
				index, counted = index+java.Length(text[counted:m.Start]), m.Start
				all = push(all, c.record(binding{"match", c.text(m.Text)}, binding{"index", number(index)}, binding{"groups", c.groups(m)}))
			}
			return c.sequence(all)
		},
	}, {
		Name: "$split", Params: "text, separator, limit", Signature: "<s-(sf)n?:a<s>>",
		Doc:     "Splits the text at a string or a regular expression. Empty pieces are kept.",
		Example: Example{`$split('a,,b', ',')`, `["a","","b"]`},
		run:     split,
	}, {
		Name: "$replace", Params: "text, pattern, replacement, limit", Signature: "<s-(sf)(sf)n?:s>",
		Doc:     "Replaces a string or a regular expression. For the latter, the replacement may use $0 and $1, or be a function of the match.",
		Example: Example{`$replace('Ada King', /(\w+) (\w+)/, '$2, $1')`, `"King, Ada"`},
		run:     replaceAll,
	}}
}

// regexp compiles /pattern/. It is a function that gives the first match in a string.
func (c *compiler) regexp(e *syntax.Regexp) datum {
	p, err := pattern.Compile(e.Pattern, e.Flags)
	if errors.Is(err, pattern.ErrTooLarge) {
		c.problems = append(c.problems, diag.New(diag.Unchecked, diag.Limit, err.Error()).In(c.site, e.Span))
	} else if err != nil {
		c.refuse(e.Span, "this regular expression is malformed: "+err.Error())
	}
	return fromFunction(&function{name: "the regular expression", arity: 1, pattern: p, body: func(c call) datum {
		c.needAll(c.arg(0))
		if c.arg(0).typ != stringType {
			return datum{}
		}
		return c.nextMatch(p.Search(c.arg(0).text()), c.arg(0).text())
	}})
}

// nextMatch returns a match as an object whose member "next" is a function that gives the one after it.
func (c call) nextMatch(search *pattern.Search, text string) datum {
	m, ok := c.next(search)
	if !ok {
		return datum{}
	}
	c.spend(stepsPerFunction)
	next := fromFunction(&function{name: "next", body: func(c call) datum {
		if m.End == len(text) {
			return datum{}
		}
		return c.nextMatch(search, text)
	}})
	return c.matchObject(m, text, next)
}

func (c call) next(search *pattern.Search) (_ pattern.Match, ok bool) {
	m, ok, err := search.Next(&c.steps, c.program.limits.Steps)
	if err != nil {
		c.exceed(timeLimit)
	}
	return m, c.spend(2*stepsPerItem+len(m.Groups)) && ok
}

// record returns an object of the given members.
func (c call) record(given ...binding) datum {
	var all members
	for _, member := range given {
		all.add(c.run, member.name, member.value)
	}
	return c.object(&all)
}

// matchObject returns a match as a regular expression gives it. Next may be nothing.
func (c call) matchObject(m pattern.Match, text string, next datum) datum {
	c.spend(m.Start / (2 * bytesPerStep))
	start := java.Length(text[:m.Start])
	return c.record(binding{"match", c.text(m.Text)}, binding{"start", number(start)}, binding{"end", number(start + java.Length(m.Text))},
		binding{"groups", c.groups(m)}, binding{"next", next})
}

func (c call) groups(m pattern.Match) datum {
	groups := make([]datum, len(m.Groups))
	for i, group := range m.Groups {
		groups[i] = (datum{typ: nullType})
		if group.Matched {
			groups[i] = c.text(group.Text)
		}
	}
	return c.array(groups)
}

// limit returns an optional argument that bounds the number of matches.
func (c call) limit(i int, code errorCode) int {
	if c.args[i].number() < 0 {
		c.failArg(i, code, "the limit cannot be negative")
	}
	return c.intOr(i, math.MaxInt)
}

// matches iterates over at most limit matches of a string, of a regular expression, or of
// a function that gives objects as a regular expression does. They never overlap.
func (c call) matches(text string, matcher datum, limit int) iter.Seq[pattern.Match] {
	return func(yield func(pattern.Match) bool) { c.eachMatch(text, matcher, limit, yield) }
}

func (c call) eachMatch(text string, matcher datum, limit int, yield func(pattern.Match) bool) {
	var next func(after int) (pattern.Match, bool)
	switch f := matcher.function(); {
	case f == nil:
		wanted := matcher.text()
		next = func(after int) (pattern.Match, bool) {
			i := strings.Index(text[after:], wanted)
			return pattern.Match{Start: after + i, End: after + i + len(wanted), Text: wanted}, i >= 0 && !matcher.isNothing() && c.spend(1)
		}
	case f.pattern != nil:
		search := f.pattern.Search(text)
		next = func(int) (pattern.Match, bool) { return c.next(search) }
	default:
		next = c.customMatcher(text, matcher)
	}
	for n, end := 0, 0; n < limit && (n == 0 || end < len(text)); n++ {
		m, ok := next(end)
		if ok && n > 0 && m.Text == "" {
			c.failArg(1, "D1004", "the pattern matches an empty string, so the search would not end")
		}
		end = m.End
		if !ok || c.err != nil || !yield(m) {
			return
		}
	}
}

func (c call) customMatcher(text string, matcher datum) func(after int) (pattern.Match, bool) {
	args := []datum{c.text(text)}
	return func(after int) (m pattern.Match, ok bool) {
		found := datum{}
		if matcher.typ == functionType && c.spend(len(text)/bytesPerStep) {
			found = c.invoke(matcher, args...)
		}
		if found.isNothing() {
			return m, false
		} else if found.get("start").typ != numberType || found.get("match").typ != stringType {
			c.failArg(1, "T1010", "a function that stands for a pattern must give an object with match, start, end, groups and next")
		}
		matcher, args, m.Text = found.get("next"), nil, found.get("match").text()
		m.Start = max(runeOffset(text, found.get("start").int()), after)
		m.End = min(m.Start+len(m.Text), len(text))
		for _, group := range found.get("groups").items() {
			if !c.spend(stepsPerItem + group.json.Size()/bytesPerStep) {
				break
			}
			m.Groups = append(m.Groups, pattern.Group{Text: group.text(), Matched: group.typ == stringType})
		}
		return m, true
	}
}

func split(c call) datum {
	text, separator, limit := c.args[0].text(), c.args[1], c.limit(2, "D3020")
	pieces := make([]string, 0, 8)
	if separator.typ == stringType && separator.text() == "" {
		pieces = strings.SplitN(text, "", max(min(limit, mostItems+1), 0)+1)
	} else {
		end := 0
		for m := range c.matches(text, separator, min(limit, mostItems+1)) {
			pieces, end = append(pieces, text[end:m.Start]), m.End
		}
		pieces = append(pieces, text[end:])
	}
	return c.texts(pieces[:max(min(len(pieces), limit), 0)])
}

func replaceAll(c call) datum {
	text, matcher, replacement := c.args[0].text(), c.args[1], c.args[2]
	if matcher.typ == stringType && matcher.text() == "" {
		return c.failArg(1, "D3010", "the string to replace cannot be empty")
	}
	out := make([]byte, 0, 128) // on the stack
	end, with := 0, replacement.text()
	for m := range c.matches(text, matcher, c.limit(3, "D3011")) {
		out, end = append(out, text[end:m.Start]...), m.End
		switch {
		case replacement.typ == stringType && matcher.typ == stringType:
			out = append(out, with...)
		case replacement.typ == stringType:
			c.spend(len(with))
			out = expand(out, with, m)
		default:
			out = append(out, c.replacementOf(m, text, replacement)...)
		}
		if !c.fits(len(out), mostBytes) || !c.spend(len(with)/bytesPerStep) {
			break
		}
	}
	return c.text(string(append(out, text[end:]...)))
}

func (c call) replacementOf(m pattern.Match, text string, f datum) string {
	var with datum
	if f.typ == functionType {
		with = c.invoke(f, c.matchObject(m, text, datum{}))
	}
	c.needAll(with)
	if with.typ != stringType {
		c.failArg(2, "D3012", "a replacement must be a string, but is "+with.describe())
	}
	return with.text()
}

// expand appends a replacement in which $0 is the match, $1 its first group, and $$ a dollar sign.
func expand(out []byte, replacement string, m pattern.Match) []byte {
	for len(out) <= mostBytes {
		before, rest, found := strings.Cut(replacement, "$")
		out = append(out, before...)
		if !found {
			break
		}
		digits := min(len(rest)-len(strings.TrimLeft(rest, "0123456789")), len(strconv.Itoa(len(m.Groups))))
		group, _ := strconv.Atoi(rest[:digits])
		if group > len(m.Groups) && digits > 1 { // the last digit is text
			digits, group = digits-1, group/10
		}
		replacement = rest[digits:]
		switch {
		case digits == 0:
			out, replacement = append(out, '$'), strings.TrimPrefix(rest, "$")
		case rest[0] == '0':
			out, replacement = append(out, m.Text...), rest[1:]
		case group <= len(m.Groups):
			out = append(out, m.Groups[group-1].Text...)
		}
	}
	return out
}
