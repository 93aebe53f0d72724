package lineage

import (
	"context"
	"regexp/syntax"
	"strings"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/jsonata"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// This file says what JSONata's functions want of their arguments.

// wantOf returns what the function wants of its argument i.
func (c call) wantOf(i int) Want {
	want := Want{Types: shape.Types(c.parameter(i).Type & tree.JSON)}
	switch {
	case c.name == "exists":
		return Want{Optional: true}
	case c.name == "number":
		return Want{Like: value.Int(1)}
	case c.name == "partition" && i == 0:
		return Want{Types: shape.Array}
	case c.name == "keys" || c.name == "spread":
		return Want{Types: shape.Object, OrMany: true}
	case c.name == "string" && i == 0:
		want.Like = c.want.Like
		if v, err := (value.Limits{}).ParseString(want.Like.Text()); err == nil && v.Kind() == value.KindNumber {
			want.Like = v // which suits a use as text too
		}
	case c.name == "hash" && i == 1:
		want.Like = value.String(hashAlgorithm)
	case c.name == "lookup" && i == 1:
		if table, ok := c.args[0].(*tree.Object); ok && len(table.Pairs) > 0 {
			want.Like, _ = literalOf(table.Pairs[0].Key)
		}
	case i == 0:
		if text := c.example(); text != "" {
			want.Like = value.String(text)
		}
	}
	return want
}

// parameter returns parameter i of a built-in function, or the zero Param.
func (c call) parameter(i int) tree.Param {
	if f, builtIn := jsonata.Lookup("$" + c.name); builtIn {
		if params := f.Types().Params; i < len(params) {
			return params[i]
		}
	}
	return tree.Param{}
}

// example returns text with which, as its first argument, a function gives what is wanted of it, or "".
func (c call) example() string {
	second, result := c.second(), c.want.Like
	switch c.name {
	case "toMillis":
		return timeIn(second)
	case "contains", "match":
		if pattern, ok := c.args[len(c.args)-1].(*tree.Regexp); ok {
			return matchOf(pattern.Pattern)
		}
		return second.Text()
	case "length":
		return filler(result)
	}
	if result.Kind() != value.KindString && result.Kind() != value.KindNumber {
		return ""
	}
	switch c.name {
	case "substringBefore":
		return result.Text()
	case "substring":
		return filler(second) + result.Text()
	case "substringAfter":
		return "x" + second.Text() + result.Text()
	}
	return ""
}

// timeIn returns the fixed time as a picture writes it, or as ISO 8601 does if there is no valid picture.
func timeIn(picture value.Value) string {
	env := jsonata.Env{Input: picture, Now: execution.FixedTime()}
	if now, err := jsonata.Compile("$now($states.input)", nil); err == nil {
		if text, err := now.Eval(context.Background(), env); err == nil {
			return text.Text()
		}
	}
	return execution.Timestamp(env.Now).Text()
}

// longestExample bounds the text that is made up to have a length or to match a pattern.
const longestExample = 1000

// filler returns text of a length, or "" if that is no number.
func filler(length value.Value) string {
	if length.Kind() != value.KindNumber {
		return ""
	}
	return strings.Repeat("x", int(min(max(length.Float64(), 0), longestExample)))
}

// matchOf returns short text that a pattern is likely to match, or "". Go's syntax is
// JavaScript's less look-around and back-references.
func matchOf(pattern string) string {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	return string(appendMatch(nil, re))
}

func appendMatch(text []rune, re *syntax.Regexp) []rune {
	switch re.Op {
	case syntax.OpLiteral:
		return append(text, re.Rune...)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return append(text, 'x')
	case syntax.OpCharClass:
		return append(text, plainest(re.Rune))
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return appendMatch(text, re.Sub[0])
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			text = appendMatch(text, sub)
		}
	case syntax.OpRepeat:
		for i := 0; i < re.Min && len(text) < longestExample; i++ {
			text = appendMatch(text, re.Sub[0])
		}
	default: // it matches no text
	}
	return text
}

// plainest returns a readable character of a class, which is pairs of a first and a last one.
func plainest(class []rune) rune {
	for _, r := range "xaXA1" {
		for i := 0; i < len(class); i += 2 {
			if class[i] <= r && r <= class[i+1] {
				return r
			}
		}
	}
	if len(class) == 0 {
		return 'x'
	}
	return class[0]
}
