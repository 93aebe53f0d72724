package conformance

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/workflow/source"
)

// A File is a golden file: its cases, or else why it has none. A folder that cannot
// be read is a File with its error.
type File struct {
	Name  string
	Cases []*Case
	Err   error

	text string
}

// LoadFS reads every .txtar file in a file system. It fails if there is none.
func LoadFS(fsys fs.FS) ([]*File, error) {
	shared := new(cache)
	return loadAll("the file system", textfile.WalkFS(fsys), func(name string) *File {
		p := reader{file: name, cache: shared,
			open:    func(name string) (string, error) { return textfile.ReadFS(fsys, name) },
			resolve: func(other string) string { return path.Join(path.Dir(name), other) }}
		p.files = openedFiles{p.open, fsys}
		return p.load()
	})
}

// Load reads a golden file, or every .txtar file below a folder. It fails if
// there is none.
func Load(fileOrFolder string) ([]*File, error) { return new(Loader).Load(fileOrFolder) }

// A Loader loads golden files that share memory: a file that several of them name is
// read once, and a machine is compiled once. Its zero value is ready, for one goroutine.
type Loader struct{ cache cache }

// Load is like the function [Load].
func (l *Loader) Load(fileOrFolder string) ([]*File, error) {
	load := func(name string) *File { return diskReader(name, &l.cache).load() }
	switch info, err := os.Stat(fileOrFolder); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return loadAll(fileOrFolder, textfile.Walk(fileOrFolder), load)
	}
	return []*File{load(fileOrFolder)}, nil
}

func loadAll(folder string, walk iter.Seq2[string, error], load func(name string) *File) (files []*File, _ error) {
	for name, err := range walk {
		switch isGolden := strings.EqualFold(path.Ext(name), ".txtar"); {
		case err == nil && isGolden:
			files = append(files, load(name))
		case err != nil && (isGolden || !errors.Is(err, fs.ErrNotExist)):
			files = append(files, &File{Name: name, Err: err})
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no .txtar files, and so no cases", folder)
	}
	return files, nil
}

// diskReader returns the reader of a golden file on disk.
func diskReader(file string, shared *cache) *reader {
	return &reader{file: file, cache: shared, open: textfile.Read, files: source.Disk{}, resolve: func(other string) string {
		if filepath.IsAbs(other) {
			return other
		}
		return filepath.Join(filepath.Dir(file), other)
	}}
}

// openedFiles is the [source.Files] of a function, and of a file system if there is one to list.
type openedFiles struct {
	open func(name string) (string, error)
	fsys fs.FS
}

func (o openedFiles) ReadFile(name string) (string, error) { return o.open(filepath.ToSlash(name)) }

func (o openedFiles) ReadDir(name string) ([]string, error) {
	if o.fsys == nil {
		return nil, &fs.PathError{Op: "list", Path: name, Err: errors.ErrUnsupported}
	}
	entries, err := fs.ReadDir(o.fsys, filepath.ToSlash(filepath.Clean(name)))
	return textfile.Names(entries), err
}

func (p *reader) load() *File {
	f := &File{Name: p.file}
	if f.text, f.Err = p.open(p.file); f.Err == nil {
		f.Cases, f.Err = p.parse(f.text)
	}
	return f
}
