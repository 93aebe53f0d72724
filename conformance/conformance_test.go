package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/conformance/conformancetest"
	"github.com/sfnx/sfnx/value"
)

func ExampleParse() {
	cases, err := conformance.Parse("keys.txtar", `
-- case the sum --
-- expr --
States.MathAdd(1, 2)
-- want --
"3"
`, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(cases[0].Check(context.Background(), nil).Failure)
	// Output:
	// keys.txtar:5: the sum
	//     the value differs at $
	//     want: "3"
	//     got:  3
}

func TestBuiltin(t *testing.T) { conformancetest.Run(t, conformance.Builtin(), nil) }

func TestExamples(t *testing.T) { conformancetest.RunDir(t, "../examples", nil) }

func TestEveryBuiltinCaseNamesItsSource(t *testing.T) {
	files, err := conformance.LoadFS(conformance.Builtin())
	require.NoError(t, err)
	for _, f := range files {
		for _, c := range f.Cases {
			assert.Contains(t, []string{"observed", "documented", "inferred", "jayway", "extension"}, c.Evidence(), c.ID())
		}
	}
}

// echo is an implementation that gives its input, and has no templates.
type echo struct{}

func (echo) Evaluate(_ context.Context, c *conformance.Case) (conformance.Outcome, error) {
	if c.Kind == conformance.Template {
		return conformance.Outcome{}, errors.ErrUnsupported
	}
	return conformance.Outcome{Output: c.Input, Failed: c.Expr == "$.gone", Error: "States.Runtime"}, nil
}

func TestLoneCarriageReturnsAreNamed(t *testing.T) {
	_, err := conformance.Parse("a.txtar", "-- case a --\r-- expr --\r$\r-- want --\r{}\r", nil)
	assert.ErrorContains(t, err, "CR alone")
}

func TestAnotherEvaluator(t *testing.T) {
	suite := fstest.MapFS{"sub/a.txtar": {Data: []byte(`-- case root --
-- expr --
$
-- want --
{}
-- case the wording is not compared --
-- expr --
$.gone
-- error --
States.Runtime: has no key
-- case unsupported --
-- template --
1
-- want --
1
-- case wrong --
-- expr --
States.Array()
-- want --
[]
`)}}
	conformancetest.Run(t, suite, &conformancetest.Options{Evaluator: echo{}, KnownFailures: []string{"sub/a/wrong"}})
	files, err := conformance.LoadFS(suite)
	require.NoError(t, err)
	assert.Contains(t, files[0].Cases[3].Check(t.Context(), echo{}).Failure, "got:  {}")
}

// update runs --update on a file, and returns how many cases it changed.
func update(t testing.TB, path string) (int, error) {
	t.Helper()
	files, err := conformance.Load(path)
	require.NoError(t, err)
	require.NoError(t, files[0].Err)
	var results []conformance.Result
	for _, c := range files[0].Cases {
		results = append(results, c.Check(t.Context(), nil))
	}
	updated, err := files[0].Update(results)
	return len(updated), err
}

func TestUpdateKeepsEveryOtherByte(t *testing.T) {
	const layout = "é  comment\n\n-- case right -- \n-- expr --\nStates.Array(1.5)\n-- want --\n  [ 1.50 ]\n\n\n" +
		"-- case wrong --\nnote\n-- expr --\n$.a\n-- %s --\n\n%s\n\n-- case missing --\n-- expr --\n$%s"
	before, after := fmt.Sprintf(layout, "want", "[\n1]", ""), fmt.Sprintf(layout, "error", "States.Runtime: $ has no key \"a\"", "\n-- want --\n{}")
	for _, e := range []encoding.Encoding{encoding.Nop, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		for _, eol := range []string{"\n", "\r\n"} {
			encode := func(text string) []byte {
				data, err := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", eol)))
				require.NoError(t, err)
				return data
			}
			path := filepath.Join(t.TempDir(), "a.txtar")
			require.NoError(t, os.WriteFile(path, encode(before), 0o600))
			for _, want := range []int{2, 0} {
				updated, err := update(t, path)
				require.NoError(t, err)
				assert.Equal(t, want, updated)
			}
			got, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(encode(after)), string(got))
		}
	}
}

func TestUpdateTakesOnlyItsOwnResults(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.txtar": "-- case a --\n-- expr --\n$\n", "b.txtar": "-- case b --\n-- want --\n1\n-- expr --\n$\n"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	files, err := conformance.Load(folder)
	require.NoError(t, err)
	a, b := files[0].Cases[0].Check(t.Context(), nil), files[1].Cases[0].Check(t.Context(), nil)
	_, err = files[0].Update([]conformance.Result{b, a, a})
	require.NoError(t, err)
	got, err := os.ReadFile(files[0].Name)
	require.NoError(t, err)
	assert.Equal(t, "-- case a --\n-- expr --\n$\n-- want --\n{}\n", string(got))
}

func TestUpdateLeavesAFileThatChangedMeanwhile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txtar")
	require.NoError(t, os.WriteFile(path, []byte("-- case a --\n-- expr --\n$\n"), 0o600))
	files, err := conformance.Load(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte("edited"), 0o600))
	_, err = files[0].Update([]conformance.Result{files[0].Cases[0].Check(t.Context(), nil)})
	require.ErrorContains(t, err, "changed")
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestAppendStatesAndMachines(t *testing.T) {
	const state = `{"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:f", "End": true}`
	const machine = `{"StartAt": "A", "States": {"A": {"Type": "Pass", "Result": "${Name}", "Next": "B"}, "B": ` + state + `}}`
	parse := func(text string) value.Value {
		v, err := value.Parse([]byte(text))
		require.NoError(t, err)
		return v
	}
	folder := t.TempDir()
	path, link := filepath.Join(folder, "tests", "a.txtar"), conformance.Link{File: filepath.Join(folder, "m.json"), Set: map[string]string{"Name": "n"}}
	require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(link.File, []byte(machine), 0o600))
	filled := parse(strings.Replace(machine, "${Name}", "n", 1))
	for _, c := range []conformance.Case{
		{Kind: conformance.Machine, Definition: filled, Link: link},
		{Kind: conformance.State, Definition: filled, State: "A", Link: link},
		{Kind: conformance.State, Definition: parse(state), State: "B"},
	} {
		c.Input, c.Mocks = value.Object(), parse(`{"B": {"Return": 7}}`)
		_, err := conformance.Append(t.Context(), path, c)
		require.NoError(t, err)
	}
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, part := range []string{"set: Name=n\n", "-- machine --\n@../m.json\n-- want --\n7\n-- route --\n[\"A\", \"B\"]\n",
		"-- state --\nA\n-- want --\n\"n\"\n-- next --\nB\n", "state-name: B\n"} {
		assert.Contains(t, string(text), part)
	}
}

func TestAppendNeverDamagesAFile(t *testing.T) {
	for want, c := range map[string]struct {
		text string
		conformance.Case
	}{
		"already has a case": {"-- case a --\n-- expr --\n$\n-- want --\n{}", conformance.Case{Name: "a", Expr: "$"}},
		"not a golden file":  {`{"my": "data"}`, conformance.Case{Expr: "$"}},
		"no section":         {"-- wnat --\n", conformance.Case{Expr: "$"}},
		"would not read back": {"-- case a --\n-- expr --\n$\n-- want --\n{}",
			conformance.Case{Expr: "States.Array('\n-- vars --\n{}\n-- warning --\n')"}},
	} {
		path := filepath.Join(t.TempDir(), "a.txtar")
		require.NoError(t, os.WriteFile(path, []byte(c.text), 0o600))
		c.Kind, c.Input = conformance.Expr, value.Object()
		_, err := conformance.Append(t.Context(), path, c.Case)
		require.ErrorContains(t, err, want)
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, c.text, string(got))
	}
}

// FuzzParse also requires that an update leaves a file that reads, and needs no other.
func FuzzParse(f *testing.F) {
	f.Add("seed: 1\n-- input --\n[1]\n-- case a --\n-- expr --\n$[0]\n-- want --\n2\n-- warning --\nx\n\n-- case b --\r\n-- template --\r\n{\"a.$\": \"x\"}")
	f.Add("-- case s --\n-- state --\n{\"Type\": \"Fail\", \"Error\": \"a: b\"}\n-- next --\nB\n-- waits --\n-- error --\nE\ntext\n")
	f.Add("-- machine --\nStartAt: A\nStates: {A: {Type: Succeed}}\n-- case m --\n-- route --\n[]\n-- invalid --\n-- case s --\n-- state --\nA\n")
	path := filepath.Join(f.TempDir(), "a.txtar")
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := conformance.Parse("a.txtar", text, nil)
		if err != nil {
			var malformed *conformance.FormatError
			require.ErrorAs(t, err, &malformed)
			require.True(t, 1 <= malformed.Line && malformed.Line <= strings.Count(text, "\n")+2, "%v", err)
			return
		}
		if strings.IndexAny(text, "\uFEFF\uFFFD") == 0 || slices.ContainsFunc(cases, func(c *conformance.Case) bool { return c.Express }) {
			return
		}
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		if _, err := update(t, path); err != nil {
			require.ErrorContains(t, err, "is not updated")
			return
		}
		again, err := update(t, path)
		require.NoError(t, err)
		require.Zero(t, again)
	})
}
