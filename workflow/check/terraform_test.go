package check_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/check"
)

// terraformSamples returns the files of each sample, which is a folder whose name starts
// with the number of its machines. Findings are marked as in [TestSamples].
func terraformSamples(t testing.TB) map[string][]txtar.File {
	t.Helper()
	paths, err := filepath.Glob("testdata/terraform/*.txtar")
	require.NoError(t, err)
	folders := map[string][]txtar.File{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		for _, file := range archive.Files {
			folder, name, _ := strings.Cut(file.Name, "/")
			folders[folder] = append(folders[folder], txtar.File{Name: name, Data: file.Data})
		}
	}
	require.NotEmpty(t, folders)
	return folders
}

func TestTerraformSamples(t *testing.T) {
	for name, files := range terraformSamples(t) {
		t.Run(name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n"} {
				folder := t.TempDir()
				var want, got []string
				for _, file := range files {
					text, findings := splitSample(string(file.Data))
					path := filepath.Join(folder, file.Name)
					require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
					require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(text, "\n", newline)), 0o600))
					for _, finding := range findings {
						want = append(want, path+":"+finding)
					}
				}
				report, err := check.Paths([]string{folder}, check.Options{})
				require.NoError(t, err)
				for _, f := range report.Findings {
					line, _ := f.File.Position()
					got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%d: %s %s %s", f.File.Name, line, f.Kind, f.Code, f.File.Text[f.File.Start:f.File.End])))
				}
				assert.ElementsMatch(t, want, got)
				assert.Equal(t, strings.Fields(name)[0], fmt.Sprint(report.Machines))
			}
		})
	}
}

// memory is a folder of files.
type memory map[string]string

func (m memory) ReadFile(name string) (string, error) {
	if text, ok := m[name]; ok {
		return text, nil
	}
	return "", fs.ErrNotExist
}

func (m memory) ReadDir(string) ([]string, error) { return slices.Sorted(maps.Keys(m)), nil }

func TestTerraformThatExplodesIsRefused(t *testing.T) {
	doubling := func(first, twice string) string {
		locals := "l0 = " + first + "\n"
		for i := range 60 {
			locals += fmt.Sprintf("l%d = %s\n", i+1, strings.ReplaceAll(twice, "@", fmt.Sprint("local.l", i)))
		}
		return "local.l60)\n}\nlocals {\n" + locals + "x = (0"
	}
	for name, expression := range map[string]string{
		"loops":      `[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]]`,
		"caught":     `try([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : try(a.b, 1)]]], 1)`,
		"strings":    doubling(`"ab"`, `"${@}${@}"`),
		"lists":      doubling(`[1]`, `[@, @]`),
		"concat":     doubling(`[1]`, `concat(@, @)`),
		"encodings":  doubling(`"\""`, `jsonencode(@)`),
		"numbers":    doubling(`3`, `@ * @`),
		"replace":    doubling(`"ab"`, `replace(@, "", @)`),
		"setproduct": `setproduct(range(1000), range(1000), range(1000))`,
		"distinct":   `distinct(flatten([for a in range(100) : range(a * 1000, a * 1000 + 1000)]))`,
		"width":      `format("%999999999d", 1)`,
		"precision":  `format("%.999999999f", 1)`,
		"indent":     `indent(999999999, "\n")`,
		"exponent":   `"x${"1e99999999" + 1}"`,
		"pattern":    `regexall("` + strings.Repeat(".{1000}", 100) + `x", format("%100000s", ""))`,
		"rescanning": `replace(format("%100000s", ""), "/ *x| /", "")`,
		"tokens":     "[" + strings.Repeat("1,", 200_000) + "]",
		"recursion":  `templatefile("self", {})`,
		"aliases":    `yamldecode(join("\n", concat(["a0: &a0 [1]"], [for i in range(60) : "a${i + 1}: &a${i + 1} [*a${i}, *a${i}]"])))`,
		"brackets":   strings.Repeat("[", 100_000),
		"signs":      strings.Repeat("!", 100_000) + "true",
		"sums":       strings.Repeat("1 + ", 10_000) + "1",
		"braces":     `fileset(".", "` + strings.Repeat("{a,}", 60) + `x")`,
		"lines":      "<<E\n" + strings.Repeat("\n", 100_000) + "E\n",
	} {
		t.Run(name, func(t *testing.T) {
			text := "resource \"aws_sfn_state_machine\" \"m\" {\ndefinition = jsonencode(" + expression + ")\n}\n"
			findings := check.File(text, check.Options{Name: "main.tf", Files: memory{"self": `${templatefile("self", {})}`}}).Findings
			require.Len(t, findings, 1)
			assert.Equal(t, diag.Limit, findings[0].Code, findings[0].Message)
		})
	}
}

// FuzzTerraform takes a configuration, and a file that it may read, through the checker.
func FuzzTerraform(f *testing.F) {
	for _, files := range terraformSamples(f) {
		first, _ := splitSample(string(files[0].Data))
		last, _ := splitSample(string(files[len(files)-1].Data))
		f.Add(first, last)
	}
	f.Fuzz(func(t *testing.T, text, other string) {
		for _, name := range []string{"main.tf", "main.tf.json"} {
			options := check.Options{Name: name, Set: map[string]string{"var.nap": "1"}, Files: memory{"m.asl.json": other, "m.tftpl": other}}
			for _, finding := range check.File(text, options).Findings {
				require.True(t, 0 <= finding.File.Start && finding.File.Start <= finding.File.End && finding.File.End <= len(finding.File.Text), "%v", finding.File.Span)
				require.NotEmpty(t, finding.String()+finding.Detail(60))
			}
		}
	})
}
