package terminal

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pause, among the reads of a terminal, is a wait longer than any paste's.
const pause = ""

// typeIn gives a keyboard some reads of a terminal, on a fake clock. It returns what
// the editor gets, and that text with its pastes put back.
func typeIn(t *testing.T, lineEmpty bool, reads ...string) (shown, entered string) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		k := newKeyboard(r, func() {})
		k.lineEmpty.Store(lineEmpty)
		go func() {
			for _, read := range reads {
				if read == pause {
					time.Sleep(2 * pastePause)
				} else {
					_, _ = io.WriteString(w, read)
				}
			}
			_ = w.Close()
		}()
		data, err := io.ReadAll(k)
		require.NoError(t, err)
		require.NoError(t, k.Close())
		shown, entered = string(data), k.expand(string(data))
	})
	return shown, entered
}

func TestPastes(t *testing.T) {
	long := strings.Repeat("x", longestTyped+1)
	for _, c := range []struct {
		name           string
		reads          []string
		shown, entered string
	}{
		{"keys pass", []string{"$.a\t\x1b[A\r"}, "$.a\t\x1b[A\r", "$.a\t\x1b[A\r"},
		{"one line is typed, but not entered", []string{"f(" + pasteStart + "\t$.a\r" + pasteEnd + ")"}, "f($.a)", "f($.a)"},
		{"a tab does not complete", []string{pasteStart + "$.a\tb" + pasteEnd}, "<paste 1: 5 bytes>", "$.a\tb"},
		{"lines are held back", []string{pasteStart + "a\r\nb\r" + pasteEnd + "c"}, "<paste 1: 2 lines>c", "a\nb\nc"},
		{"each has its number", []string{pasteStart + long + pasteEnd, pasteStart + "a\rb" + pasteEnd},
			"<paste 1: 401 bytes><paste 2: 2 lines>", long + "a\nb"},
		{"markers are cut in two", []string{"\x1b[2", "00~a\rb\x1b[20", "1~c"}, "<paste 1: 2 lines>c", "a\nbc"},
		{"the end marker is lost", []string{pasteStart + "a\rb", pause, "c"}, "<paste 1: 2 lines>c", "a\nbc"},
		{"a burst has no markers", []string{long, "y\r", pause, "z"}, "<paste 1: 402 bytes>\rz", long + "y\rz"},
		{"a short block has none", []string{"a:\r  b: 1\r", pause}, "<paste 1: 2 lines>\r", "a:\n  b: 1\r"},
		{"lines typed ahead are no block", []string{"$.a\r$.b\r"}, "$.a\r$.b\r", "$.a\r$.b\r"},
		{"an editing key ends a burst", []string{long, "\x03"}, "<paste 1: 401 bytes>\x03", long + "\x03"},
	} {
		shown, entered := typeIn(t, false, c.reads...)
		assert.Equal(t, c.shown, shown, c.name)
		assert.Equal(t, c.entered, entered, c.name)
	}
}

func TestKeysThatWouldEndTheEditorAreDropped(t *testing.T) {
	shown, _ := typeIn(t, true, deleteKey, "a\x00b")
	assert.Equal(t, "ab", shown)
	shown, _ = typeIn(t, false, deleteKey)
	assert.Equal(t, deleteKey, shown, "Delete works on a line with text")
}
