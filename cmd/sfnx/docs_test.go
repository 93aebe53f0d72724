package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/testkit"
)

var (
	shellPrompt = regexp.MustCompile(`^\$ `)
	shellQuoted = regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"`)
	shellWord   = regexp.MustCompile(`(?:` + shellQuoted.String() + `|[^\s'"])+`)
)

// words splits a command as a shell would, given only quotes and their escapes.
func words(command string) (args []string) {
	for _, word := range shellWord.FindAllString(command, -1) {
		args = append(args, shellQuoted.ReplaceAllStringFunc(word, func(quoted string) string {
			if quoted[0] == '\'' {
				return quoted[1 : len(quoted)-1]
			}
			return strings.NewReplacer(`\$`, "$", `\"`, `"`, `\\`, `\`).Replace(quoted[1 : len(quoted)-1])
		}))
	}
	return args
}

// shell runs "sfnx ARGS [< FILE]" or "cat FILE" in this process, and returns all that it prints.
func shell(t *testing.T, command string) string {
	t.Helper()
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}
	args := words(strings.Replace(command, "go run ./cmd/sfnx", "sfnx", 1))
	if args[0] == "cat" {
		return read(args[1])
	}
	require.Equal(t, "sfnx", args[0])
	args, stdin := redirect(args[1:], read)
	var out strings.Builder
	testApp(stdin, &out, &out).main(t.Context(), args)
	return out.String()
}

func TestDocsShowWhatCommandsPrint(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	t.Chdir(t.TempDir()) // some commands write files
	require.NoError(t, os.CopyFS("examples", os.DirFS(filepath.Join(root, "examples"))))
	ran := 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		testkit.Check(t, page, func(text string) string {
			return testkit.Blocks(text, "console", func(block string) string {
				return testkit.Replay(block, shellPrompt, func(command string) string {
					ran++
					return shell(t, command)
				})
			})
		})
	}
	require.Greater(t, ran, 10)
}
