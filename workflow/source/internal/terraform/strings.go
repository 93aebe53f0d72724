package terraform

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// These are the functions on strings that must keep places and holes. They leave each hole as it is.

// trimmer returns a function that cuts the ends of a string.
func trimmer(trim func(s, operand string) string) func(*call) term {
	return func(c *call) term {
		s := c.str(0)
		c.spend(c.at, len(s.S)/bytesPerSlowStep)
		kept := trim(s.S, c.str(len(c.args)-1).S)
		start := strings.Index(s.S, kept)
		if s.holeAround(start) != nil || s.holeAround(start+len(kept)) != nil {
			return c.unknown()
		}
		return s.slice(start, start+len(kept))
	}
}

func join(c *call) term {
	var items []term
	for _, arg := range c.args[1:] {
		if l := arg.(list); c.spend(c.at, len(l.items)) {
			items = append(items, l.items...)
		}
	}
	return c.joined(newList(c.at, items), c.str(0), c.at)
}

func indent(c *call) term {
	spaces := max(c.whole(c.args[0], c.at), 0)
	if !c.spend(c.at, spaces/bytesPerStep) {
		return null(c.at)
	}
	return c.replaceText(c.str(1), "\n", plain(c.at, "\n"+strings.Repeat(" ", spaces)))
}

func replace(c *call) term {
	s, old := c.str(0), c.str(1)
	switch last := len(old.S) - 1; {
	case last < 1 || old.S[0] != '/' || old.S[last] != '/':
		return c.replaceText(s, old.S, c.str(2))
	case old.holes != nil:
		return c.unknown()
	default:
		return c.replaceMatches(s, old.slice(1, last), c.str(2))
	}
}

func (c *call) replaceText(s text, old string, replacement text) text {
	var matches [][]int
	for done := 0; done <= len(s.S) && c.spend(c.at, 2); {
		i := strings.Index(s.S[done:], old)
		if i < 0 {
			break
		}
		matches = append(matches, []int{done + i, done + i + len(old)})
		_, size := utf8.DecodeRuneInString(s.S[done+i:])
		done += i + max(len(old), size, 1)
	}
	return c.rewrite(s, matches, func([]int) text { return replacement })
}

// rewrite replaces ranges of a text, which are given as by package regexp. It leaves
// those that would cut a hole.
func (e *evaluation) rewrite(s text, matches [][]int, replacement func(match []int) text) text {
	var parts []text
	done := 0
	for _, match := range matches {
		if !e.spend(s.Text, len(match)) {
			break
		}
		if !slices.ContainsFunc(match, func(offset int) bool { return s.holeAround(offset) != nil }) {
			parts = append(parts, s.slice(done, match[0]), replacement(match))
			done = match[1]
		}
	}
	return e.concat(s.Text, append(parts, s.slice(done, len(s.S)))...)
}

// A verb of format has flags, a width, a precision, the number of an argument, and a letter.
var verb = lazy.Regexp(`%([-+# 0]*)(\d*)\.?(\d*)(?:\[(\d+)\])?([a-zA-Z%])`)

func format(c *call) term {
	spec, next := c.str(0), 1
	c.spend(c.at, len(spec.S)/bytesPerSlowStep)
	return c.rewrite(spec, verb().FindAllStringSubmatchIndex(spec.S, mostSteps/stepsPerCall), func(match []int) text {
		at := spec.Slice(match[0], match[1])
		number := func(group int) int {
			n, _ := strconv.ParseInt(spec.S[max(match[2*group], 0):max(match[2*group+1], 0)], 10, 32) // the largest, if it overflows
			return int(n)
		}
		if at.S == "%%" {
			return plain(at, "%")
		}
		next = cmp.Or(number(4), next) // a verb may name its argument
		if next >= len(c.args) {
			c.refuse(at, "format has no argument for "+display.Cut(at.S, 40))
			return plain(at, "")
		}
		arg, letter := c.args[next], spec.S[match[10]:match[11]]
		next++
		c.spend(at, number(2)/bytesPerSlowStep)
		c.spend(at, product(number(3), number(3))/bytesPerStep)
		return c.formatOne(spec.S[match[0]:match[7]]+letter, arg, at)
	})
}

// formatOne formats one argument by a verb.
func (c *call) formatOne(verb string, arg term, at tree.Text) text {
	_, isText := arg.(text)
	_, isUnknown := arg.(*unknown)
	switch {
	case (verb == "%s" || verb == "%v") && (isText || isUnknown), verb == "%d" && isUnknown:
		return c.text(arg, at)
	case verb == "%q" && (isText || isUnknown):
		return c.encode(c.text(arg, at), at)
	case c.firstUnknown(arg) != nil:
		return c.text(c.derived(at, "format("+c.describe(plain(at, verb), arg)+")", arg), at)
	case strings.ContainsAny(verb, "bdoxXeEfgG"):
		arg = c.convert(arg, cty.Number, nil)
	}
	return c.text(c.apply(stdlib.FormatFunc, "format", at, []term{plain(at, verb), arg}, false), at)
}

func formatList(c *call) term {
	rows := -1
	for _, arg := range c.args {
		l, isList := arg.(list)
		if u, isUnknown := arg.(*unknown); l.isOpen || isUnknown && !u.typ.IsPrimitiveType() {
			return c.unknown()
		}
		if isList && rows >= 0 && rows != len(l.items) {
			c.refuse(c.at, "formatlist is given lists of different lengths")
		} else if isList {
			rows = len(l.items)
		}
	}
	if rows < 0 {
		rows = 1
	}
	var items []term
	for row := 0; row < rows && c.spend(c.at, len(c.args)); row++ {
		args := slices.Clone(c.args)
		for i, arg := range args {
			if l, isList := arg.(list); isList {
				args[i] = l.items[row]
			}
		}
		items = append(items, format(&call{c.scope, c.name, c.at, args}))
	}
	return newList(c.at, items)
}

func base64Encode(c *call) term {
	return plain(c.at, base64.StdEncoding.EncodeToString([]byte(c.str(0).S)))
}

func base64Decode(c *call) term {
	decoded, err := base64.StdEncoding.DecodeString(c.str(0).S)
	if err != nil || !utf8.Valid(decoded) {
		c.refuse(c.at, "base64decode is not given the Base64 of a string")
	}
	return plain(c.at, string(decoded))
}
