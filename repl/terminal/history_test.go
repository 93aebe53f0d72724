package terminal

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// addToHistory opens a history file and adds an entry. It returns the entries
// that were there, and the file's new text.
func addToHistory(t *testing.T, path, entry string) (entries []string, text string) {
	t.Helper()
	h, entries, err := openHistory(path)
	require.NoError(t, err)
	require.NoError(t, h.add(entry))
	info, err := os.Stat(path)
	require.NoError(t, err)
	if runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	}
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return entries, string(data)
}

func TestHistoryIsOneEntryALine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "history")
	addToHistory(t, path, "$.a")
	entries, text := addToHistory(t, path, "$.é")
	assert.Equal(t, []string{"$.a"}, entries)
	assert.Equal(t, "$.a\n$.é\n", text)
}

func TestAnEditedHistoryIsReadSafely(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	require.NoError(t, os.WriteFile(path, []byte("$.a\r\n\n$.\x1b[2J\n"), 0o644))
	entries, _ := addToHistory(t, path, "$")
	assert.Equal(t, []string{"$.a", `$.\u001b[2J`}, entries)
}

func TestALongHistoryKeepsItsNewestEntries(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("$.old\n", 2*mostHistory)), 0o600))
	entries, _ := addToHistory(t, path, "$.new")
	assert.Len(t, entries, 2*mostHistory)
	_, text := addToHistory(t, path, "$.newest")
	assert.Equal(t, strings.Repeat("$.old\n", mostHistory-1)+"$.new\n$.newest\n", text)
}

func TestTrimmingKeepsTheEntriesOfOtherSessions(t *testing.T) {
	const sessions, each = 8, 20
	path := filepath.Join(t.TempDir(), "history")
	require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("$.old\n", 2*mostHistory)), 0o600))
	early, _, err := openHistory(path)
	require.NoError(t, err)
	require.NoError(t, early.add("$.before"))
	var wg sync.WaitGroup
	for range sessions {
		wg.Go(func() {
			h, _, err := openHistory(path)
			assert.NoError(t, err)
			for range each {
				assert.NoError(t, h.add("$.new"))
			}
		})
	}
	wg.Wait()
	require.NoError(t, early.add("$.after"))
	_, text := addToHistory(t, path, "$")
	assert.Equal(t, strings.Repeat("$.old\n", mostHistory-1)+"$.before\n"+strings.Repeat("$.new\n", sessions*each)+"$.after\n$\n", text)
}

func TestAHistoryThatCannotBeOpenedFailsOnce(t *testing.T) {
	h, _, err := openHistory(t.TempDir())
	require.Error(t, err)
	assert.NoError(t, h.add("$"))
}

func TestWhatIsRemembered(t *testing.T) {
	for lines, want := range map[string]string{
		"$.a ":                              "$.a",
		"States.Array(1,\n    2)":           "States.Array(1, 2)",
		`  "id.$": "$.id",`:                 `"id.$": "$.id",`,
		" $.secret":                         "",
		"States.Array('a\nb')":              "",
		"$.\x1b":                            "",
		strings.Repeat("x", longestEntry+1): "",
	} {
		assert.Equal(t, want, historyEntry(strings.Split(lines, "\n")), "%.40q", lines)
	}
}

// The first release wrote this file. Never rewrite it.
func TestAHistoryOfFormat1OpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/history-format-1")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "history")
	require.NoError(t, os.WriteFile(path, stored, 0o600))
	entries, text := addToHistory(t, path, "$")
	assert.Equal(t, strings.Split(strings.TrimSpace(string(stored)), "\n"), entries)
	assert.Equal(t, string(stored)+"$\n", text)
}
