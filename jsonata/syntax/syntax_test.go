package syntax_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

func ExampleInspect() {
	tree, err := syntax.Parse(`$sum($items.price) * $rate`)
	if err != nil {
		log.Fatal(err)
	}
	syntax.Inspect(tree, func(e syntax.Expr) bool {
		if v, ok := e.(*syntax.Variable); ok {
			fmt.Println(v.Start, v.Name)
		}
		return true
	})
	// Output:
	// 0 sum
	// 5 items
	// 21 rate
}

// spans maps an expression to the text of each of its nodes after the first.
func spans() map[string]string {
	return map[string]string{
		"1 + 2 * -$x":                 "1¦2 * -$x¦2¦-$x¦$x",
		"$a.`b c`[0].*":               "$a¦`b c`¦0¦*",
		"$f(1, ?) ~> /a/i":            "$f(1, ?)¦$f¦1¦?¦/a/i",
		"($x := [1..2]; $x[])":        "$x := [1..2]¦[1..2]¦1..2¦1¦2¦$x[]¦$x",
		"function($x)<n:n> { $x }":    "$x",
		"$a@$v#$i^(>%){'k': null}":    "$a¦%¦{'k': null}¦'k'¦null",
		"$a ? /* no */ 'é' : |$|{}|":  "$a¦'é'¦|$|{}|¦$¦{}",
		`$a[1][true]{"\u00e9": 1e+2}`: `$a[1][true]¦$a¦1¦true¦{"\u00e9": 1e+2}¦"\u00e9"¦1e+2`,
	}
}

func TestSpans(t *testing.T) {
	for src, want := range spans() {
		tree, err := syntax.Parse(src)
		require.NoError(t, err, src)
		var texts []string
		syntax.Inspect(tree, func(e syntax.Expr) bool {
			texts = append(texts, src[e.Range().Start:e.Range().End])
			return true
		})
		assert.Equal(t, src+"¦"+want, strings.Join(texts, "¦"))
	}
}

func TestAMistakeIsBlamed(t *testing.T) {
	for src, want := range map[string]string{"1 2": "2", "'a": "'a", `'\q'`: `\q`, "a.1": "1", "1 := 2": "1", "1e999": "1e999", "[1,": ""} {
		var e *diag.Error
		_, err := syntax.Parse(src)
		require.ErrorAs(t, err, &e, src)
		assert.Equal(t, want, src[e.Span.Start:e.Span.End], src)
	}
}

func TestDepthIsLimited(t *testing.T) {
	for _, src := range []string{strings.Repeat("(", 5000), "1" + strings.Repeat("+1", 5000), "$f" + strings.Repeat("()", 5000)} {
		_, err := syntax.Parse(src)
		require.ErrorIs(t, err, value.ErrLimit)
	}
}

func FuzzParse(f *testing.F) {
	for src := range spans() {
		f.Add(src, 0, 0)
		f.Add(src, 3, 6)
	}
	f.Fuzz(func(t *testing.T, src string, holeStart, holeEnd int) {
		end := 0
		for token := range syntax.Tokens(src) {
			require.Less(t, token.Start, token.End)
			require.Empty(t, strings.TrimSpace(src[end:token.Start]))
			end = token.End
		}
		require.Empty(t, strings.TrimSpace(src[end:]))

		var requireInside func(syntax.Expr, syntax.Span)
		requireInside = func(e syntax.Expr, outer syntax.Span) {
			span := e.Range()
			require.True(t, outer.Start <= span.Start && span.Start < span.End && span.End <= outer.End, "%T at %v in %v", e, span, outer)
			for _, child := range syntax.Children(e) {
				requireInside(child, span)
			}
		}
		if tree, err := syntax.Parse(src, syntax.Span{Start: holeStart, End: holeEnd}); err == nil {
			requireInside(tree, syntax.Span{End: len(src)})
		}
	})
}
