package intrinsics_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/render"
)

func ExampleLookup() {
	f, _ := intrinsics.Lookup("States.MathRandom")
	fmt.Println(f.Signature(), f.Returns)
	// Output: States.MathRandom(start, end[, seed]) number
}

func TestEveryExampleIsTrue(t *testing.T) {
	require.Len(t, intrinsics.All(), 18)
	for _, f := range intrinsics.All() {
		require.NotEmpty(t, f.Examples, f.Name)
		for _, example := range f.Examples {
			program, err := eval.Compile(example.Expr, nil)
			require.NoError(t, err)
			got, err := program.EvalJSON(t.Context(), []byte(example.Input), nil)
			require.NoError(t, err)
			assert.Equal(t, example.Want, string(got), example.Expr)
		}
	}
}

func TestEveryJSONataTwinIsTrue(t *testing.T) {
	for _, f := range intrinsics.All() {
		require.NotEmpty(t, f.JSONata.Form, f.Name)
		require.NotEmpty(t, f.JSONata.Differences, f.Name)
		twin := f.JSONataExample()
		program, err := jsonata.Compile(twin.Expr, nil)
		require.NoError(t, err)
		got, err := program.EvalJSON(t.Context(), []byte(twin.Input), nil)
		require.NoError(t, err)
		assert.Equal(t, twin.Want, string(got), twin.Expr)
	}
}

func TestReferencePageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Intrinsic functions\n\n<!-- Generated from the declarations: go test ./intrinsics -update -->\n\n" +
		"`sfnx help NAME` prints the same. Strings are never converted to numbers. An `integer` is a number that\n" +
		"fits in 32 bits once its fraction is cut off. Every failure is `States.Runtime`.\n\n" +
		"Each function is also shown in [JSONata](jsonata.md), with the ways in which that form differs.\n")
	plain := strings.NewReplacer(`\`, `\\`, "$", `\$`, "*", `\*`)
	for _, f := range intrinsics.All() {
		fmt.Fprintf(&page, "\n## %s\n\n`%s`, with `%s`\n\n%s\n\n", f.Name, f.Signature(), render.Types(&f), plain.Replace(f.Doc))
		for _, note := range f.Notes {
			fmt.Fprintf(&page, "- %s\n", plain.Replace(note))
		}
		page.WriteString(strings.Repeat("\n", min(len(f.Notes), 1)) + "| Expression | Input | Result |\n|---|---|---|\n")
		for _, example := range f.Examples {
			fmt.Fprintf(&page, "| `%s` | `%s` | `%s` |\n", example.Expr, cmp.Or(example.Input, "{}"), example.Want)
		}
		twin := f.JSONataExample()
		fmt.Fprintf(&page, "| `%s` | `%s` | `%s` |\n\nIn JSONata: `%s`\n\n", twin.Expr, cmp.Or(twin.Input, "{}"), twin.Want, f.JSONata.Form)
		for _, difference := range f.JSONata.Differences {
			fmt.Fprintf(&page, "- %s\n", plain.Replace(difference))
		}
	}
	testkit.Check(t, "../docs/functions.md", func(string) string { return page.String() })
}
