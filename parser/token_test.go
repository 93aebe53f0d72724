package parser_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/parser"
)

func ExampleTokens() {
	for token := range parser.Tokens(`States.Array($.a, 'half typ`) {
		fmt.Printf("%v %q\n", token.Span, token.Text)
	}
	// Output:
	// {0 12} "States.Array"
	// {12 13} "("
	// {13 14} "$"
	// {14 16} ".a"
	// {16 17} ","
	// {17 18} " "
	// {18 27} "'half typ"
}

func TestTokenKinds(t *testing.T) {
	for kind, texts := range map[parser.TokenKind][]string{
		parser.SpaceToken:      {" \t\n"},
		parser.RootToken:       {"$", "$$", "$größe", "@"},
		parser.KeyToken:        {".", ".*", ".a-b:c", `.5"`},
		parser.NumberToken:     {"-1.5e3", "-", "1.", "007"},
		parser.StringToken:     {`''`, `'a\'("'`, `'\q'`},
		parser.JSONStringToken: {`"it's \"("`},
		parser.OpenToken:       {"(", "[", "{"},
		parser.CloseToken:      {")", "]", "}"},
		parser.SymbolToken:     {",", ":", "?", "*", "="},
		parser.WordToken:       {"States.Format", "null", "key.$", "/a.*/i", "\xff"},
	} {
		for _, text := range texts {
			want := parser.Token{Span: parser.Span{End: len(text)}, Kind: kind, Text: text}
			assert.Equal(t, []parser.Token{want}, slices.Collect(parser.Tokens(text)))
		}
	}
	for _, text := range []string{`'`, `'a\'`, `'a\`, `"a'`} {
		tokens := slices.Collect(parser.Tokens(text))
		assert.True(t, len(tokens) == 1 && tokens[0].Unclosed, text)
	}
}

// requireTokensFit requires that the tokens cover src, and agree with its tree if it has one.
func requireTokensFit(t testing.TB, src string) {
	t.Helper()
	end, endingAt := 0, map[int]parser.Token{0: {}}
	for token := range parser.Tokens(src) {
		require.True(t, token.Start == end && token.End > end && token.Text == src[end:token.End], "%v of %q", token, src)
		end, endingAt[token.End] = token.End, token
	}
	require.Len(t, src, end)
	tree, err := parser.Parse(src)
	if err != nil {
		return
	}
	parser.Inspect(tree, func(node parser.Node) bool {
		_, starts := endingAt[node.Range().Start]
		_, ends := endingAt[node.Range().End]
		require.True(t, starts && ends, "%v of %q", node.Range(), src)
		if call, ok := node.(*parser.Call); ok {
			for _, arg := range call.Args {
				if literal, ok := arg.(*parser.Literal); ok {
					require.Equal(t, literal.Raw, endingAt[literal.End].Text, "a literal argument of %q is one token", src)
				}
			}
		}
		return true
	})
}

func TestTokensFitTheText(t *testing.T) {
	g := testkit.NewGenerator(3)
	for range 3000 {
		src := g.Expression(2)
		cut := g.IntN(len(src))
		for _, text := range []string{src, src[:cut], src[:cut] + g.Pick(`'`, `"`, `\`, " ", "]", "é") + src[cut:], g.Document(2)} {
			requireTokensFit(t, text)
		}
		// Being unfinished does not change how an ordinary expression is split.
		tokens := slices.Collect(parser.Tokens(src))
		require.Equal(t, tokens, slices.Collect(parser.Tokens(src + " ("))[:len(tokens)], src)
	}
}

func FuzzTokens(f *testing.F) {
	for _, seed := range []string{`States.Format('\{{}\'', $.a[0], -1.5e3, null).b`, `$$..a['b\'][1:-2][(@.length-1)]`,
		`$v[?(@.a =~/5"/ || @.b == 'x\\'y' && !@.c)]`, `f($.a("), 'b')`, `{"a.$": "$.b['c`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) { requireTokensFit(t, src) })
}
