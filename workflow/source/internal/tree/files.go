package tree

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// LargestFile is far above AWS's quotas for a definition and for a template.
const LargestFile = 8 << 20

// Files gives the files that others name. Package source states its contract.
type Files interface {
	ReadFile(name string) (string, error)
	ReadDir(name string) ([]string, error)
}

// Resolve returns the name of the file that a path with slashes leads to from a folder.
func Resolve(folder, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Unread words the error of [Files] for a file that is named at a place. Hint is asked only if the file is missing.
func Unread(at Pos, name string, err error, hint func() string) *diag.Error {
	quoted := quotePath(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Unsupported(at, fs.ErrNotExist, "there is no file "+quoted, hint())
	case errors.Is(err, value.ErrLimit):
		return PastLimit(at, quoted+" is larger than the limit of "+wording.Bytes(LargestFile)+" for definitions")
	}
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		err = named.Err
	}
	return Unsupported(at, err, quoted+" cannot be read: "+display.Cut(err.Error(), 200))
}

// MayDefine reports whether a text has the words of a definition.
func MayDefine(text string) bool {
	return strings.Contains(text, "StartAt") || strings.Contains(text, "States")
}

// NoDefinition is the error of a file that is named as a definition and is something else. It
// points at the name, and so shows no line of a file that may be secret.
func NoDefinition(at Pos, name string) *diag.Error {
	return Broken(at, quotePath(name)+" holds no definition: it has neither StartAt nor States")
}

func quotePath(name string) string { return strconv.Quote(display.Cut(filepath.ToSlash(name), 400)) }
