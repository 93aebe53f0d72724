// Package textfile reads text as people save it, and replaces files safely.
package textfile

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// NewReader returns r as UTF-8. A byte order mark is dropped, and selects UTF-16.
// It waits for the first byte.
func NewReader(r io.Reader) io.Reader {
	// The decoder would hold a stream's first line back until it had three bytes.
	buffered := bufio.NewReader(r)
	switch first, err := buffered.Peek(1); {
	case err != nil:
		return failedReader{err}
	case first[0] < 0xEF:
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// ReadAll returns the text of r, within the limit on a document's size.
func ReadAll(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(NewReader(r), value.DefaultMaxBytes+1))
	if err != nil {
		return "", err
	}
	if len(text) > value.DefaultMaxBytes {
		return "", fmt.Errorf("%w: the text is larger than %s", value.ErrLimit, wording.Bytes(value.DefaultMaxBytes))
	}
	return string(text), nil
}

// Read returns the text of a file. Its errors name the file.
func Read(path string) (string, error) {
	f, err := os.Open(path)
	return readOpened(path, f, err)
}

// ReadFS is like [Read] in a file system.
func ReadFS(fsys fs.FS, path string) (string, error) {
	f, err := fsys.Open(path)
	return readOpened(path, f, err)
}

func readOpened(path string, f io.ReadCloser, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := ReadAll(f)
	if _, named := err.(*fs.PathError); err != nil && !named { //nolint:errorlint // only the outermost names the file
		err = fmt.Errorf("%s: %w", path, err)
	}
	return text, err
}
