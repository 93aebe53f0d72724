package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/textfile"
)

// An output is a kind of file that a flag writes. A flag that is given no name takes the
// next argument for one, and that is often the user's own file.
type output struct {
	flag, what string
	example    string                 // a usual name
	isEarlier  func(text string) bool // it is such a file already
}

// vet returns an error unless the output can be written to a path with no loss: the file is
// new, empty or an earlier one of its kind, and has not the name of a definition or a golden file.
func (o output) vet(path string) error {
	extensions := strings.Split(strings.ToLower(filepath.Base(path)), ".")[1:]
	switch info, err := os.Stat(path); {
	case path == "" || strings.HasPrefix(path, "-"):
		return fmt.Errorf("%s needs the name of a file, such as %s", o.flag, o.example)
	case strings.EqualFold(filepath.Ext(path), ".txtar"):
		return fmt.Errorf("%s names the file to write, but %s is the name of a golden file", o.flag, path)
	case slices.Contains(extensions, "asl") && slices.Contains([]string{"asl", "json", "yaml", "yml"}, extensions[len(extensions)-1]):
		return fmt.Errorf("%s names the file to write, but %s is the name of a definition", o.flag, path)
	case errors.Is(err, fs.ErrNotExist), isStream(path):
		return nil
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%s names the file to write, but %s is not a regular file", o.flag, path)
	}
	text, err := textfile.Read(path)
	if err == nil && text != "" && !o.isEarlier(text) {
		return fmt.Errorf("%s would overwrite %s, which is not %s", o.flag, path, o.what)
	}
	return err
}

// isStream reports whether a path is a pipe or a device such as /dev/stdout, which holds nothing to lose.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
}

// writeOutput writes to a path that has been vetted.
func writeOutput(path, text string) error {
	if isStream(path) {
		return os.WriteFile(path, []byte(text), 0o666)
	}
	return textfile.Write(path, text)
}
