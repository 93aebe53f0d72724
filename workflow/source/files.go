package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// Files gives a [Loader] the files that others name. Names are as package filepath
// makes them. Goroutines may call its methods at once.
type Files interface {
	// ReadFile returns the text of a file. The error of a missing one matches fs.ErrNotExist.
	ReadFile(name string) (string, error)
	// ReadDir returns the sorted names of what is in a folder. That of a folder ends in a slash.
	ReadDir(name string) ([]string, error)
}

// Disk is the [Files] of the operating system. It reads only regular files, since a
// pipe or a device may never end. The error of one past [LargestFile] matches value.ErrLimit.
type Disk struct{}

// ReadFile implements [Files].
func (Disk) ReadFile(name string) (string, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", &fs.PathError{Op: "read", Path: name, Err: errors.New("it is a folder")}
	case !info.Mode().IsRegular():
		return "", &fs.PathError{Op: "read", Path: name, Err: errors.New("it is not a regular file")}
	case info.Size() > 2*LargestFile: // too large even as UTF-16
		return "", tooLarge(name)
	}
	text, err := textfile.Read(name)
	if len(text) > LargestFile {
		return "", tooLarge(name)
	}
	return text, err
}

func tooLarge(name string) error {
	return &fs.PathError{Op: "read", Path: name, Err: fmt.Errorf("%w: it is larger than %s", value.ErrLimit, wording.Bytes(LargestFile))}
}

// ReadDir implements [Files].
func (Disk) ReadDir(name string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Clean(name))
	return textfile.Names(entries), err
}

// noFiles is the [Files] of a Loader that has none.
type noFiles struct{}

func (noFiles) ReadFile(name string) (string, error) {
	return "", &fs.PathError{Op: "read", Path: name, Err: errors.New("other files cannot be read here")}
}

func (noFiles) ReadDir(string) ([]string, error) { return nil, nil }
