package terminal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/repl"
)

// The history file is UTF-8, with one entry a line and the newest last.
const (
	mostHistory  = 1000    // the entries that are kept once the file has more than twice as many
	longestEntry = 4 << 10 // a longer one is a document, and slow to edit
)

// A history is a file that only its owner can read, since payloads hold secrets.
type history struct{ file *os.File }

// openHistory returns the file's entries, and opens it for more.
func openHistory(path string) (h history, entries []string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return h, nil, err
	}
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return h, nil, err
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, "\r\n"); line != "" {
			entries = append(entries, display.Safe(line))
		}
	}
	if len(entries) > 2*mostHistory {
		entries = entries[len(entries)-mostHistory:]
		if err := textfile.Replace(path, []byte(strings.Join(entries, "\n")+"\n"), 0o600); err != nil {
			return h, entries, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return h, entries, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if err := file.Chmod(0o600); err != nil {
			return h, entries, errors.Join(err, file.Close())
		}
	}
	return history{file}, entries, nil
}

// add appends an entry. After a failure it stops trying.
func (h *history) add(entry string) error {
	if h.file == nil {
		return nil
	}
	_, err := h.file.WriteString(entry + "\n")
	if err != nil {
		h.close()
	}
	return err
}

func (h *history) close() {
	if h.file != nil {
		_ = h.file.Close() // each write was checked
		h.file = nil
	}
}

// historyEntry returns the line to remember for an entry's lines, or "" for none.
func historyEntry(lines []string) string {
	// A leading space keeps an entry private, unless it indents a field pasted from a definition.
	if len(lines) == 0 || strings.HasPrefix(lines[0], " ") && !strings.HasPrefix(strings.TrimSpace(lines[0]), `"`) {
		return ""
	}
	size := 0
	for _, line := range lines {
		size += len(line)
	}
	if size > 4*longestEntry { // not worth joining, even though that drops the indentation
		return ""
	}
	joined, ok := repl.JoinLines(lines)
	if !ok || len(joined) > longestEntry || display.Safe(joined) != joined {
		return ""
	}
	return joined
}
