package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/sfnx/sfnx/internal/testkit"
)

func testApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{stdin: stdin, stdout: stream{Writer: stdout}, stderr: stream{Writer: stderr},
		getenv: func(string) string { return "" },
		now:    func() time.Time { return time.Date(2027, time.March, 4, 5, 6, 7, 0, time.UTC) }}
}

// words splits a command as a shell would, given only quotes and \$.
func words(command string) (args []string) {
	for _, word := range regexp.MustCompile(`(?:'[^']*'|"(?:\\.|[^"\\])*"|[^\s'"])+`).FindAllString(command, -1) {
		args = append(args, regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"`).ReplaceAllStringFunc(word, func(quoted string) string {
			if quoted[0] == '\'' {
				return quoted[1 : len(quoted)-1]
			}
			return strings.NewReplacer(`\$`, "$", `\"`, `"`, `\\`, `\`).Replace(quoted[1 : len(quoted)-1])
		}))
	}
	return args
}

// shell runs "sfnx ARGS [< FILE]" or "cat FILE" in-process. "tty sfnx ..." has a
// terminal of 60 columns as its output.
func shell(t *testing.T, command string) (output string, status int) {
	t.Helper()
	read := func(path string) []byte {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return data
	}
	args, stdin := words(command), []byte(nil)
	if n := len(args); args[0] == "cat" {
		return string(read(args[1])), 0
	} else if n > 2 && args[n-2] == "<" {
		args, stdin = args[:n-2], read(args[n-1])
	}
	var out bytes.Buffer
	a := testApp(bytes.NewReader(stdin), &out, &out)
	if args[0] == "tty" {
		args, a.stdout.columns, a.stderr.columns = args[1:], 60, 60
	}
	require.Equal(t, "sfnx", args[0])
	status = a.main(t.Context(), args[1:])
	return strings.ReplaceAll(out.String(), "\x1b", "␛"), status
}

var prompt = regexp.MustCompile(`^\$ `)

// A script is a txtar file: its comment is a transcript, run among its files.
// Output that would be a marker is shown with | before it.
func TestScripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			path, err := filepath.Abs(path)
			require.NoError(t, err)
			t.Chdir(t.TempDir())
			testkit.Check(t, path, func(text string) string {
				archive := txtar.Parse([]byte(text))
				for _, f := range archive.Files {
					require.NoError(t, os.MkdirAll(filepath.Dir(f.Name), 0o700))
					require.NoError(t, os.WriteFile(f.Name, regexp.MustCompile(`(?m)^\|-- `).ReplaceAll(f.Data, []byte("-- ")), 0o600))
				}
				archive.Comment = []byte(testkit.Replay(string(archive.Comment), prompt, func(command string) string {
					output, status := shell(t, command)
					if status != 0 {
						output += fmt.Sprintf("[exit %d]\n", status)
					}
					return regexp.MustCompile(`(?m)^(-- |\$ |# )`).ReplaceAllString(output, "|$1")
				}))
				return string(txtar.Format(archive))
			})
		})
	}
}

func TestDocsShowWhatCommandsPrint(t *testing.T) {
	t.Chdir("../..")
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	ran := 0
	for _, page := range append(pages, "README.md") {
		testkit.Check(t, page, func(text string) string {
			return testkit.Blocks(text, "console", func(block string) string {
				return testkit.Replay(block, prompt, func(command string) string {
					ran++
					output, _ := shell(t, strings.Replace(command, "go run ./cmd/sfnx", "sfnx", 1))
					return output
				})
			})
		})
	}
	require.Greater(t, ran, 10)
}
