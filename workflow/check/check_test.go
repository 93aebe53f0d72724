package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/check"
	"github.com/sfnx/sfnx/workflow/source"
)

func ExampleFile() {
	report := check.File(`
StartAt: Label
States:
  Label:
    Type: Pass
    Parameters:
      run.$: $$.Execution.Nmae
    End: true
`, check.Options{})
	for _, finding := range report.Findings {
		fmt.Println(finding.Kind, finding.Code, finding.Diagnostic, finding.Hints[0])
	}
	// Output: fails context-field 7:26: $$.Execution has no key "Nmae" here did you mean "Name"?
}

func samples(t testing.TB) (files []txtar.File) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		files = append(files, archive.Files...)
	}
	require.NotEmpty(t, files)
	return files
}

// In a sample, a line "<< KIND RULE TEXT" says that the line above it has such a
// finding, whose carets stand under TEXT. There must be no other finding. To be
// short, a sample may be a bare state.
func TestSamples(t *testing.T) {
	kinds, exercised := map[diag.Code]diag.Kind{}, map[diag.Code]bool{}
	for _, rule := range check.Rules() {
		kinds[rule.Name] = rule.Kind
	}
	for _, file := range samples(t) {
		t.Run(file.Name, func(t *testing.T) {
			text, want := splitSample(string(file.Data))
			var options check.Options
			if !strings.Contains(string(file.Data), "bare-state") {
				options.Ignore = []string{"bare-state"}
			}
			for _, variant := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
				var got []string
				for _, f := range check.File(variant, options).Findings {
					line, _ := f.File.Position()
					got = append(got, strings.TrimSpace(fmt.Sprintf("%d: %s %s %s", line, f.Kind, f.Code, variant[f.File.Start:f.File.End])))
					if kinds[f.Code] != diag.Refused {
						assert.Contains(t, []diag.Kind{kinds[f.Code], diag.Suspect, diag.Refused}, f.Kind, f.Code)
					}
					exercised[f.Code] = true
				}
				assert.ElementsMatch(t, want, got)
			}
		})
	}
	for name := range kinds {
		assert.True(t, exercised[name], "no sample has the rule %s", name)
	}
}

func splitSample(sample string) (text string, findings []string) {
	for line := range strings.Lines(sample) {
		if finding, ok := strings.CutPrefix(strings.TrimSpace(line), "<< "); ok {
			findings = append(findings, fmt.Sprintf("%d: %s", strings.Count(text, "\n"), finding))
		} else {
			text += line
		}
	}
	return text, findings
}

func TestRulesAreDocumented(t *testing.T) {
	table := "| Rule | Kind | Finding |\n|---|---|---|\n"
	for _, rule := range check.Rules() {
		table += fmt.Sprintf("| `%s` | %s | %s |\n", rule.Name, rule.Kind, rule.Doc)
	}
	testkit.Check(t, "../../docs/check.md", func(page string) string {
		return regexp.MustCompile(`(?m)^\| Rule .*\n(\|.*\n)*`).ReplaceAllLiteralString(page, table)
	})
}

func TestIgnore(t *testing.T) {
	example, err := os.ReadFile("../../examples/mistake.asl.yaml")
	require.NoError(t, err)
	assert.Len(t, check.File(string(example), check.Options{}).Findings, 1)
	assert.Empty(t, check.File(string(example), check.Options{Ignore: []string{"missing-path"}}).Findings)
}

func TestAnUnseenCharacterIsNamed(t *testing.T) {
	for text, want := range map[string]string{"States:\n\tA: 1": "tab", "StartAt:\u00a0A\nStates:\n": "line 1 has a no-break space"} {
		findings := check.File(text, check.Options{}).Findings
		require.Len(t, findings, 1)
		assert.Contains(t, findings[0].Detail(200), want)
	}
}

// FuzzFile takes any text through the loader, the compiler, the checker and a run.
func FuzzFile(f *testing.F) {
	for _, file := range samples(f) {
		text, _ := splitSample(string(file.Data))
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		report := check.File(text, check.Options{})
		for _, finding := range report.Findings {
			require.True(t, 0 <= finding.File.Start && finding.File.Start <= finding.File.End && finding.File.End <= len(text), "%v", finding.File.Span)
			require.NotEmpty(t, finding.String()+finding.Detail(60))
		}
		definitions, _ := source.Parse(text, map[string]string{"a": "1"})
		for _, d := range slices.DeleteFunc(definitions, func(d *source.Definition) bool { return d.Err != nil }) {
			cfg := &workflow.Config{Unknowns: d.Unknowns, Eval: eval.Config{Limits: eval.Limits{Steps: 20_000}}}
			m, err := workflow.Compile(d.Value, cfg)
			if err == nil {
				mocks, _ := workflow.ParseMocks(value.Object().With("T", value.Object().With("Throw", value.Object())), "")
				_, err = m.Run(t.Context(), workflow.Env{Input: value.Object().With("a", value.Array(value.Int(1), value.Int(2))), Mocks: mocks})
			}
			for _, failure := range workflow.Errors(err) {
				require.LessOrEqual(t, d.Locate(failure.Diagnostic).File.End, len(text))
			}
		}
	})
}
