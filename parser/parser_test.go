package parser_test

import (
	"fmt"
	"log"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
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
		`$v[?((@.a == 'x' || !@.b) && $.c =~ /d/i)].*`, `$.a\.b['c\'d'][0]`, `$[?(!(@.a in [1]))]`,
		`States.Format('${a}/{}', $.${b}[${c}], ${d})`, `$[?(@.a == '${b}')]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		roundTrip(t, src, parser.Parse)
		roundTrip(t, src, parseReference)
		roundTrip(t, src, withHoles(false))
		roundTrip(t, src, withHoles(true))
	})
}

// withHoles returns a parser that takes each ${...} for a hole.
func withHoles(reference bool) func(string) (parser.Expr, error) {
	return func(src string) (parser.Expr, error) {
		options := parser.Options{Reference: reference}
		for _, at := range placeholder.FindAllStringIndex(src, -1) {
			options.Holes = append(options.Holes, parser.Span{Start: at[0], End: at[1]})
		}
		return options.Parse(src)
	}
}

var placeholder = regexp.MustCompile(`\$\{[^{}]*\}`)

func TestAHoleIsPartOfAStringOrMakesAnUnknown(t *testing.T) {
	for src, want := range map[string][]string{
		`${a}`:                           {"${a} is unknown for ${a}"},
		`$.a.${b}.${c}`:                  {"$.a.${b}.${c} is unknown for ${b}"},
		`$.a[${i}]`:                      {"$.a[${i}] is unknown for ${i}"},
		`$[?(@.a == '${b}')]`:            {"$[?(@.a == '${b}')] is unknown for ${b}"},
		`States.Array($.${a}, $.b)`:      {"$.${a} is unknown for ${a}"},
		`States.Array('${a}-${b}', 'c')`: {"'${a}-${b}' holds ${a}", "'${a}-${b}' holds ${b}"},
		`States.Array('${f('x', 1)}')`:   {"'${f('x', 1)}' holds ${f('x', 1)}"},
		`States.Array($.a)`:              nil,
	} {
		tree, err := withHoles(false)(src)
		require.NoError(t, err, src)
		var got []string
		parser.Inspect(tree, func(node parser.Node) bool {
			switch node := node.(type) {
			case *parser.Unknown:
				got = append(got, node.String()+" is unknown for "+src[node.Hole.Start:node.Hole.End])
			case *parser.Literal:
				for _, hole := range node.Holes {
					got = append(got, node.Raw+" holds "+src[hole.Start:hole.End])
				}
			}
			return true
		})
		assert.Equal(t, want, got, src)
	}
}

func TestAHoleDoesNotHideAnErrorBeforeIt(t *testing.T) {
	for _, src := range []string{`States.Array(1 2, ${a})`, `oops ${a}`, `$.a[x].${b}`} {
		_, err := withHoles(false)(src)
		require.ErrorAs(t, err, new(*parser.Error), src)
	}
}

func TestAReferencePathWithAHoleIsUnknown(t *testing.T) {
	tree, err := withHoles(true)(`$.a.${b[*]}`)
	require.NoError(t, err)
	assert.IsType(t, new(parser.Unknown), tree)

	_, err = withHoles(true)(`$.a[*].${b}`)
	require.ErrorAs(t, err, new(*parser.Error))
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := parser.Parse(strings.Repeat("f(", 1_000_000))
	require.ErrorContains(t, err, "limit")
}
