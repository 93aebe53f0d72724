// Package testkit holds what the tests of several packages share: random documents
// and expressions, and transcripts, which -update rewrites.
package testkit

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Generator repeats its output for a seed. It draws on few keys, so that paths often match.
type Generator struct{ *rand.Rand }

// NewGenerator returns a generator.
func NewGenerator(seed uint64) Generator { return Generator{rand.New(rand.NewPCG(seed, seed))} }

// Pick returns one of the choices.
func (g Generator) Pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g Generator) list(most int, item func() string) string {
	items := make([]string, g.IntN(most+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, g.Pick(",", ",", ", ", "\n,\t"))
}

// Document returns JSON text, with odd spacing, escapes and repeated keys.
func (g Generator) Document(depth int) string {
	switch n := g.IntN(10); {
	case depth == 0 || n < 2:
		return g.Pick("0", "1", "2", "-7", "2.5", "9007199254740993", "true", "false", "null",
			`""`, `"u"`, `"1"`, `"a,b"`, `"null"`, `"\u00e9\n"`, `"é\"\\"`, `"\/😀"`, `"{\"a\":[1]}"`)
	case n < 6:
		return "[" + g.list(4, func() string { return g.Document(depth - 1) }) + "]"
	}
	return "{" + g.list(4, func() string {
		return g.Pick(`"a"`, `"a"`, `"b"`, `"b"`, `"k"`, `"\u006b"`, `"x y"`, `"\""`) + g.Pick(":", ": ") + g.Document(depth-1)
	}) + "}"
}

// Table returns an array of objects that have the same keys and often the same
// values, on which a filter's comparisons can go either way.
func (g Generator) Table() string {
	cell := func() string { return g.Pick("1", "1", "2", `"u"`, g.Document(2)) }
	return "[" + g.list(4, func() string { return `{"a":` + cell() + `,"b":` + cell() + "}" }) + "]"
}

// TablePath returns a path that takes some rows of a [Generator.Table], and may go on
// to compare them with another row or to take a column.
func (g Generator) TablePath() string {
	rows := g.Pick("", "[*]", fmt.Sprintf(g.Pick("[%d]", "[:%d]", "[%d:]", "[0:%d]", "[(@.length-%d)]"), g.IntN(3)))
	test := fmt.Sprintf("[?(@.a %s $[%d].%s)]", g.Pick("==", "!=", "<"), g.IntN(4), g.Pick("a", "b"))
	return "$" + rows + g.Pick("", test) + g.Pick("", ".a", ".b", g.step())
}

func (g Generator) index() int { return g.IntN(6) - 2 }

func (g Generator) term() string {
	operand := func() string { return g.Pick("@", "@.a", "@.b", "@.a.b", "@['k']", "@[0]", "$.a", "$[0]") }
	switch g.IntN(5) {
	case 0:
		return g.Pick("", "!") + g.Pick("@.a", "@.b.a", "@[1]")
	case 1:
		return "(" + operand() + " =~ /u|1.*/)"
	}
	return operand() + g.Pick(" == ", "!=", " < ", ">=") + g.Pick("1", "2.5", "'u'", "u", "null", "true", operand())
}

func (g Generator) step() string {
	switch g.IntN(12) {
	case 0:
		return g.Pick("[*]", ".*", "..*")
	case 1, 2:
		return fmt.Sprintf("[%d]", g.index())
	case 3:
		return fmt.Sprintf(g.Pick("[%d,%d]", "[%d:%d]", "..[%d:%d:2]"), g.index(), g.index())
	case 4:
		return fmt.Sprintf(g.Pick("[%d:]", "[:%d]"), g.index())
	case 5:
		return g.Pick("[(@.length-1)]", "['a','b']", "..a", "..['b']", ".['x y']", `['"']`)
	case 6:
		return g.Pick("", "", "..") + "[?(" + g.term() + g.Pick("", "", " && "+g.term(), "||"+g.term()) + ")]"
	}
	return g.Pick(".a", ".a", ".b", "['k']")
}

// Path returns a path from $ or $$.
func (g Generator) Path() string {
	parts := []string{g.Pick("$", "$", "$", "$$")}
	for range g.IntN(4) {
		parts = append(parts, g.step())
	}
	return strings.Join(parts, "")
}

// Expression returns a path, or a call that compiles and is not random.
func (g Generator) Expression(depth int) string {
	if depth == 0 || g.IntN(3) == 0 {
		return g.Path()
	}
	call := g.Pick("Format('\\{{}\\'', _)", "Array(_, null, -1.50)", "ArrayLength(_)", "ArrayGetItem(_, 1)", "ArrayUnique(_)",
		"ArrayContains(_,_)", "ArrayPartition(_, 2)", "JsonToString(_)", "StringToJson(_).a", "JsonMerge(_, _, false)",
		"StringSplit(_, ',')", "MathAdd(_, 1)", "Hash(_, 'MD5')", "Base64Encode(_)")
	parts := strings.Split(call, "_")
	for i := range parts[1:] {
		parts[i] += g.Expression(depth - 1)
	}
	return "States." + strings.Join(parts, "")
}
