package terminal

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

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
// Several REPLs share it, so each use of it is under a lock, and it is never replaced.
type history struct{ path string } // empty if nothing is saved

// openHistory returns the file's entries, after cutting a long file short.
func openHistory(path string) (h history, entries []string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return h, nil, err
	}
	err = withLock(path, func(file *lockedfile.File) error {
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
			return err
		}
		if entries, err = readEntries(file); err != nil {
			return err
		}
		return file.Chmod(0o600)
	})
	if err == nil && len(entries) > 2*mostHistory {
		entries, err = entries[len(entries)-mostHistory:], lockedfile.Transform(path, trimHistory)
	}
	if err != nil {
		return h, entries, err
	}
	return history{path}, entries, nil
}

func withLock(path string, use func(*lockedfile.File) error) error {
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

func readEntries(r io.Reader) (entries []string, err error) {
	text, err := textfile.ReadAll(r)
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, "\r\n"); line != "" {
			entries = append(entries, display.Safe(line))
		}
	}
	return entries, err
}

// trimHistory cuts a long file to its newest entries. Another REPL may have done so already.
func trimHistory(data []byte) ([]byte, error) {
	entries, err := readEntries(bytes.NewReader(data))
	if len(entries) <= 2*mostHistory {
		return data, err
	}
	return []byte(strings.Join(entries[len(entries)-mostHistory:], "\n") + "\n"), nil
}

// add appends an entry. After a failure it stops trying.
func (h *history) add(entry string) error {
	if h.path == "" {
		return nil
	}
	err := withLock(h.path, func(file *lockedfile.File) error {
		_, err := file.WriteString(entry + "\n")
		return err
	})
	if err != nil {
		h.path = ""
	}
	return err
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
