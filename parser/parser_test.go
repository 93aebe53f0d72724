package parser_test

import (
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/parser"
)

func ExampleParse() {
	tree, err := parser.Parse(`States.Format( '{}/{}',$$.Execution.Name , $.items[ 0 ] )`)
	if err != nil {
		log.Fatal(err)
	}
	parser.Inspect(tree, func(node parser.Node) bool {
		if path, ok := node.(*parser.Path); ok {
			fmt.Println(path.Span, path)
		}
		return true
	})
	fmt.Println(tree)
	// Output:
	// {23 40} $$.Execution.Name
	// {43 55} $.items[0]
	// States.Format('{}/{}', $$.Execution.Name, $.items[0])
}

// outline lists what a tree says, without its spans.
func outline(t testing.TB, src string, tree parser.Node) (lines []string) {
	t.Helper()
	parser.Inspect(tree, func(node parser.Node) bool {
		span := node.Range()
		require.True(t, 0 <= span.Start && span.Start < span.End && span.End <= len(src), "%v of %q", span, src)
		line := reflect.TypeOf(node).String()
		switch node := node.(type) {
		case *parser.Call:
			line += fmt.Sprint(node.Name, len(node.Args))
		case *parser.Path:
			line += fmt.Sprint(node.Root, node.Name, len(node.Steps))
		case *parser.Literal:
			require.Equal(t, node.Raw, src[span.Start:span.End])
			line += fmt.Sprint(node.Kind, node.Text)
		case *parser.Step:
			line += fmt.Sprint(node.Kind, node.Descend, node.Key, node.Keys, node.Index, node.Indexes, node.Slice)
		case *parser.Term:
			line += fmt.Sprint(node.Or, node.Not, node.Op, node.Opens, node.Closes)
		}
		lines = append(lines, line)
		return true
	})
	return lines
}

// roundTrip reports whether src parses, and if so requires that it prints back.
func roundTrip(t testing.TB, src string, parse func(string) (parser.Expr, error)) bool {
	t.Helper()
	tree, err := parse(src)
	if err != nil {
		var refusal *parser.Error
		require.ErrorAs(t, err, &refusal)
		require.True(t, 0 <= refusal.Start && refusal.Start <= refusal.End && refusal.End <= len(src), "%v of %q", refusal.Span, src)
		return false
	}
	printed := tree.String()
	again, err := parse(printed)
	require.NoError(t, err, "%q printed as %q", src, printed)
	require.Equal(t, outline(t, src, tree), outline(t, printed, again), "%q printed as %q", src, printed)
	return true
}

func parseReference(src string) (parser.Expr, error) { return parser.ParseReference(src) }

func TestPrintAndParseRoundTrip(t *testing.T) {
	g := testkit.NewGenerator(1)
	for range 3000 {
		src := g.Expression(2)
		require.True(t, roundTrip(t, src, parser.Parse), src)
		cut := g.IntN(len(src))
		roundTrip(t, src[:cut]+src[cut+1:], parser.Parse)
		roundTrip(t, src[:cut], parseReference)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`States.Format('\{{}\'', $.a[0], -1.5e3, States.UUID()).b`, `$$..a['b','c'][1:-2:3][(@.length-1)]`,
		`$v[?((@.a == 'x' || !@.b) && $.c =~ /d/i)].*`, `$.a\.b['c\'d'][0]`, `$[?(!(@.a in [1]))]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		roundTrip(t, src, parser.Parse)
		roundTrip(t, src, parseReference)
	})
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := parser.Parse(strings.Repeat("f(", 1_000_000))
	require.ErrorContains(t, err, "limit")
}
