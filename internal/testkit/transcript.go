package testkit

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite transcripts and generated docs")

// Updating reports whether the tests were run with -update.
func Updating() bool { return *update }

// Replay returns a transcript with its output made afresh. A line that matches
// prompt is a command, and every other line is output, except those before the
// first command and those that start with "# ".
func Replay(text string, prompt *regexp.Regexp, run func(command string) string) string {
	var b strings.Builder
	started := false
	for line := range strings.Lines(text) {
		if lead := prompt.FindString(line); lead != "" {
			started = true
			b.WriteString(line + run(strings.TrimSuffix(line[len(lead):], "\n")))
		} else if !started || strings.HasPrefix(line, "# ") {
			b.WriteString(line)
		}
	}
	return b.String()
}

// Blocks returns Markdown with f applied to each fenced block of a language.
func Blocks(markdown, language string, f func(block string) string) string {
	fence := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
	return fence.ReplaceAllStringFunc(markdown, func(fenced string) string {
		return "```" + language + "\n" + f(fence.FindStringSubmatch(fenced)[1]) + "```"
	})
}

// Check fails unless remake leaves the text of a file as it is.
func Check(t *testing.T, path string, remake func(text string) string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	remade := remake(text)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(remade), 0o666))
	} else {
		assert.Equal(t, text, remade, "%s is stale; check the difference, then run this test with -update", path)
	}
}
