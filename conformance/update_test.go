package conformance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/value"
)

// tryUpdate runs --update on a text. It returns the new text, and the failures,
// warnings and errors from before and during the update.
func tryUpdate(t *testing.T, text string) (updated, said string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.txtar", []byte(text), 0o600))
	files, err := conformance.Load("a.txtar")
	require.NoError(t, err)
	var results []conformance.Result
	for _, c := range files[0].Cases {
		r := c.Check(t.Context(), nil)
		results, said = append(results, r), said+r.Failure+strings.Join(r.Warnings, "\n")
	}
	if err = files[0].Err; err == nil {
		_, err = files[0].Update(results)
	}
	if err != nil {
		said += err.Error()
	}
	data, err := os.ReadFile("a.txtar")
	require.NoError(t, err)
	return string(data), said
}

const (
	failing = "-- case one --\n-- expr --\n$.a\n"
	pinned  = "-- error --\nStates.Runtime: $ has no key \"a\"\n"
)

func TestUpdateKeepsAMistypedMarker(t *testing.T) {
	for _, marker := range []string{"--case two--", "-- case two--", "--case two --", "-- case two", "-- case two -", "- case two --", "case two --",
		" -- case two --", "\u00a0-- case two --", "--- case two ---", "— case two —", "--CASE two--", "-- case two -- # new", "== case two ==", "--csae two--", "--want--", "-- input"} {
		for _, before := range []string{"", "-- error --\nStates.Runtime\n", "-- want --\n1\n", "-- invalid --\n", "-- warning --\n"} {
			for _, after := range []string{"\n1\n", "\n-- expr --\n$\n"} {
				text := failing + before + marker + after
				updated, said := tryUpdate(t, text)
				assert.Equal(t, text, updated)
				assert.Contains(t, said, "mistyped marker", text)
			}
		}
	}
}

func TestAMistypedMarkerFailsACaseThatWouldPass(t *testing.T) {
	for _, marker := range []string{"--case two--", "--- case two ---", "  -- case two --", "- case two -", "— case two —", "--csae two--", "-- case two",
		"-- case two -- # new", "--want--", " --want--", "--- want ---", "-- wnat", "-- want", "want --", "--Task-Input--"} {
		for _, layout := range []string{
			"%s\n" + failing + pinned,
			"-- expr --\n$\n-- case one --\n%s\n-- input --\n1\n-- want --\n1\n",
			"-- expr --\n$\n-- case one --\n%s\n",
			"-- expr --\n$\n%s\n" + failing + pinned,
			failing + "%s\n1\n-- error --\nStates.Runtime\n",
		} {
			text := fmt.Sprintf(layout, marker)
			cases, err := conformance.Parse("a.txtar", text, nil)
			require.NoError(t, err, text)
			before, _, _ := strings.Cut(layout, "%s")
			line := 1 + strings.Count(before, "\n")
			assert.Regexp(t, fmt.Sprintf(`a.txtar:%d: one\n.* mistyped marker`, line), cases[0].Check(t.Context(), nil).Failure, text)
			updated, _ := tryUpdate(t, text)
			assert.Equal(t, text, updated)
		}
	}
}

func TestUpdateErasesNoNote(t *testing.T) {
	for _, expr := range []string{"$", "$.a"} {
		for _, expectation := range []string{"error --\nStates.Runtime # keep me", "error --\nOther: text // keep me", "error --\nOther keep me",
			"error --\nStates.Runtime\nTODO keep me", "error --\nStates.Runtime\ncase two\n-- input --\n{}", "error --\nStates.Runtime\n__ case two __",
			"invalid --\ncase two", "warning --\nTODO keep me"} {
			text := "-- case one --\n-- expr --\n" + expr + "\n-- " + expectation + "\n"
			updated, said := tryUpdate(t, text)
			assert.Equal(t, text, updated)
			assert.Contains(t, said, "--update does not erase")
		}
	}
}

func TestAMessagePinnedWithNoNameIsExportedWithNone(t *testing.T) {
	updated, _ := tryUpdate(t, "-- case a --\n-- state --\n{\"Type\": \"Fail\", \"Cause\": \"why\"}\n-- want --\n1\n")
	require.Contains(t, updated, "-- error --\n\"\": why\n")
	cases, err := conformance.Parse("a.txtar", updated, nil)
	require.NoError(t, err)
	line, err := cases[0].MarshalJSON()
	require.NoError(t, err)
	assert.Contains(t, string(line), `"error":""`)
}

func TestASetThatNoCaseUsesIsAWarning(t *testing.T) {
	const state = "-- state --\n{\"Type\": \"Pass\", \"Comment\": \"${queue}\", \"End\": true}\n-- want --\n{}\n"
	_, said := tryUpdate(t, "set: queue=1\n"+failing+pinned+"-- case two --\n"+state)
	assert.Empty(t, said)
	_, said = tryUpdate(t, "-- case two --\nset: queu=1\n"+state+failing+pinned)
	assert.Equal(t, `a.txtar:2: set: there is no placeholder "queu"; did you mean "queue"?`, said)
}

func TestWhatResemblesAMarkerMayBeData(t *testing.T) {
	for _, text := range []string{
		"#  -- case an example --\n--- errors ---\n--- text ---\n--- case-blind keys ---\n--base cases--\n-- case matters here\n- input\n--input is a flag\n- case one\n# -- want --\n-----\ncaf\xe9\n" + failing + pinned,
		"-- case a --\n-- state --\nType: Pass\nComment: |\n  -- input --\nEnd: true\n-- want --\n{}\n",
		"-- case a --\n-- input --\n{\"\\n--want--\\n\": 1}\n-- expr --\n$['\n--want--\n']\n-- want --\n1\n",
		"-- case a --\nsource: caf\xe9\n-- expr --\nStates.Array('\n--want--\n')\n-- want --\n[\"\\n--want--\\n\"]\n",
		"-- case a --\n-- state --\n{\"Type\": \"Fail\", \"Error\": \"E\", \"Cause\": \"-- want -- # 1\"}\n-- error --\nE\n -- want --\n# 1\n",
		"-- case a --\n-- expr --\nStates.Format('caf\xe9')\n-- want --\n\"caf\uFFFD\"\n",
	} {
		updated, said := tryUpdate(t, text)
		assert.Equal(t, text, updated)
		assert.Empty(t, said)
	}
}

func TestUpdateLeavesWhatItWouldDamage(t *testing.T) {
	const pass = "-- state --\n{\"Type\": \"Pass\", \"Result\": \"${X}\", \"End\": true}\n"
	for text, cause := range map[string]string{
		"--case zero--\n" + failing + pinned:                                         "a.txtar:1: one\n    \"--case zero--\" looks like a mistyped marker",
		failing + "\n# note\n-- want --\n1\n":                                        "got:  invalid",
		"-- case a --\n--input--\n[1]\n-- expr --\n$\n":                              "mistyped marker",
		failing + "-- error --\nStates.Runtime\n\nThe next is slow.\n":               "a comment there follows a blank line",
		failing + "-- error --\nStates.Runtime\n# The next is slow.\n":               "a comment there follows a blank line",
		"-- case a --\n-- expr --\nStates.Format('caf\xe9')\n":                       "a.txtar:3: a\n    byte 0xE9 is not UTF-8, and may be Windows-1252",
		"set: X=caf\xe9\n-- case a --\n" + pass:                                      "Windows-1252",
		failing + "-- error --\nStates.Runtime\ncaf\xe9\n":                           "Windows-1252",
		"-- case a --\n-- want --\n{}\n-- expr --\n$\n-- warning --\n\n# Why.\n":     "more than its expectations would change",
		"-- case a --\n-- next --\n-- state --\n" + `{"Type": "Pass", "Next": " B"}`: "cannot be written as an expectation",
		"-- case a --\n-- task-input --\n-- input --\n" + strings.Repeat("[", value.DefaultMaxDepth) + strings.Repeat("]", value.DefaultMaxDepth) +
			"\n-- mocks --\n{\"A\": {\"Return\": 1}}\n-- machine --\n" +
			`{"StartAt": "A", "States": {"A": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:f", "End": true}}}`: "would not read back",
	} {
		updated, said := tryUpdate(t, text)
		assert.Equal(t, text, updated)
		assert.Contains(t, said, cause)
	}
}

func TestUpdatePinsTheMessageAndKeepsAComment(t *testing.T) {
	const comment = "\n# About the next case.\n#\n\n## More.\n\n"
	for before, after := range map[string]string{
		pinned:                           pinned,
		"-- want --\n1\n":                pinned,
		"-- want --\n":                   pinned,
		"-- invalid --\n":                pinned,
		"-- error --\nOther: its text\n": pinned,
		"-- error --\nOther\n":           "-- error --\nStates.Runtime\n",
	} {
		updated, _ := tryUpdate(t, failing+before+comment)
		assert.Equal(t, failing+after+comment, updated)
	}
	const passing = "-- case a --\n-- expr --\n$\n"
	updated, _ := tryUpdate(t, passing+pinned+comment)
	assert.Equal(t, passing+"-- want --\n{}\n"+comment, updated)
}

func TestAppendsAtOnceLoseNothing(t *testing.T) {
	const writers, each = 4, 15
	path := filepath.Join(t.TempDir(), "a.txtar")
	var wg sync.WaitGroup
	for range writers {
		wg.Go(func() {
			for i := range each {
				_, err := conformance.Append(t.Context(), path, conformance.Case{Kind: conformance.Expr, Expr: fmt.Sprintf("States.Array(%d)", i)})
				assert.NoError(t, err)
			}
		})
	}
	wg.Wait()
	files, err := conformance.Load(path)
	require.NoError(t, err)
	assert.Len(t, files[0].Cases, writers*each)
}

func TestAFailedAppendMakesNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txtar")
	for _, expr := range []string{"States.Array('\n-- vars --\n')", "States.Format('caf\xe9')"} {
		_, err := conformance.Append(t.Context(), path, conformance.Case{Kind: conformance.Expr, Expr: expr})
		require.Error(t, err)
		assert.NoFileExists(t, path)
	}
}
