package conformance

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/internal/textfile"
)

// A File is a golden file: its cases, or else why it has none.
type File struct {
	Name  string
	Cases []*Case
	Err   error

	text string
}

// LoadFS reads every .txtar file in a file system. It fails if there is none.
func LoadFS(fsys fs.FS) ([]*File, error) {
	names, err := find(fsys, "the file system")
	files := make([]*File, len(names))
	for i, name := range names {
		files[i] = loadFile(name, func(name string) (string, error) { return textfile.ReadFS(fsys, name) },
			func(other string) string { return path.Join(path.Dir(name), other) })
	}
	return files, err
}

// Load reads a golden file, or every .txtar file below a folder. It fails if
// there is none.
func Load(fileOrFolder string) ([]*File, error) {
	info, err := os.Stat(fileOrFolder)
	if err != nil {
		return nil, err
	}
	names := []string{fileOrFolder}
	if info.IsDir() {
		names, err = find(os.DirFS(fileOrFolder), fileOrFolder)
		for i, name := range names {
			names[i] = filepath.Join(fileOrFolder, name)
		}
	}
	files := make([]*File, len(names))
	for i, name := range names {
		files[i] = loadFile(name, textfile.Read, beside(name))
	}
	return files, err
}

// beside resolves the names that a golden file gives to other files.
func beside(file string) func(string) string {
	return func(other string) string {
		if filepath.IsAbs(other) {
			return other
		}
		return filepath.Join(filepath.Dir(file), other)
	}
}

func find(fsys fs.FS, what string) (names []string, err error) {
	err = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && textfile.IsPassedOver(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && strings.EqualFold(path.Ext(name), ".txtar"):
			names = append(names, name)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no .txtar files, and so no cases", what)
	}
	return names, err
}

func loadFile(name string, read func(string) (string, error), resolve func(string) string) *File {
	f := &File{Name: name}
	if f.text, f.Err = read(name); f.Err == nil {
		f.Cases, f.Err = Parse(name, f.text, func(other string) (string, error) { return read(resolve(other)) })
	}
	return f
}
