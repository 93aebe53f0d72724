package textfile

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Walk yields the path of each regular file below a folder. It follows links, and
// enters each folder once, by a path without links if there is one. It leaves out
// hidden folders, node_modules, and the .#NAME and ._NAME files of editors and macOS.
//
// A folder or link that cannot be read is yielded with its error, and the walk goes
// on. For a link that leads nowhere, the error matches [fs.ErrNotExist].
func Walk(folder string) iter.Seq2[string, error] {
	return WalkExcept(folder, nil)
}

// WalkExcept is like [Walk], and also leaves out each file and folder that skip reports.
func WalkExcept(folder string, skip func(path string) bool) iter.Seq2[string, error] {
	return tree{os.ReadDir, os.Stat, filepath.Join}.walk(folder, skip)
}

// WalkFS is like [Walk] in a file system.
func WalkFS(fsys fs.FS) iter.Seq2[string, error] {
	return tree{
		func(name string) ([]fs.DirEntry, error) { return fs.ReadDir(fsys, name) },
		func(name string) (fs.FileInfo, error) { return fs.Stat(fsys, name) },
		path.Join,
	}.walk(".", nil)
}

// A tree is a file system. Unlike an [fs.FS], it may have names that are not UTF-8.
type tree struct {
	readDir func(string) ([]fs.DirEntry, error)
	stat    func(string) (fs.FileInfo, error)
	join    func(...string) string
}

func (t tree) walk(root string, skip func(string) bool) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		w := walker{tree: t, yield: yield, skip: skip}
		ok := w.enter(root, false)
		for i := 0; ok && i < len(w.links); i++ {
			ok = w.enter(w.links[i], true)
		}
	}
}

// A walker is one walk. Its methods report whether to go on.
type walker struct {
	tree
	yield   func(string, error) bool
	skip    func(string) bool // may be nil
	entered []fs.FileInfo
	links   []string // to folders; they wait until the others are done
}

func (w *walker) enter(folder string, behindLink bool) bool {
	info, err := w.stat(folder)
	switch {
	case err != nil:
		return w.yield(folder, err)
	case behindLink && !os.SameFile(info, info): // nothing would tell a cycle
		return w.yield(folder, &fs.PathError{Op: "follow", Path: folder, Err: errors.ErrUnsupported})
	case behindLink && slices.ContainsFunc(w.entered, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
		return true
	}
	w.entered = append(w.entered, info)
	entries, err := w.readDir(folder)
	if err != nil && !w.yield(folder, err) {
		return false
	}
	for _, entry := range entries {
		if !w.visit(w.join(folder, entry.Name()), entry, behindLink) {
			return false
		}
	}
	return true
}

func (w *walker) visit(name string, entry fs.DirEntry, behindLink bool) bool {
	if strings.HasPrefix(entry.Name(), ".#") || strings.HasPrefix(entry.Name(), "._") || w.skip != nil && w.skip(name) {
		return true
	}
	mode := entry.Type()
	if mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a junction on Windows is irregular
		target, err := w.stat(name)
		if errors.Is(err, fs.ErrPermission) {
			return w.yield(name, err)
		}
		if err != nil {
			return w.yield(name, &fs.PathError{Op: "follow", Path: name, Err: fs.ErrNotExist})
		}
		mode = target.Mode()
	}
	switch {
	case mode.IsRegular():
		return w.yield(name, nil)
	case !mode.IsDir() || isPassedOver(entry.Name()):
	case entry.IsDir():
		return w.enter(name, behindLink)
	default:
		w.links = append(w.links, name)
	}
	return true
}

// isPassedOver reports whether a search for files leaves out a folder of this name.
func isPassedOver(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "node_modules"
}

// Names returns the names of a folder's entries, with a slash after each that is a folder.
func Names(entries []fs.DirEntry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		if entry.IsDir() {
			names[i] += "/"
		}
	}
	return names
}
