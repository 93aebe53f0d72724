package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// errNotYet is the cause of the error of a link that sfnx does not follow, though a deployment may.
var errNotYet = fmt.Errorf("%w: it is known only to a deployment", ErrNoDefinition)

// read returns the file that a link names by its path from the template's folder.
func (f *file) read(link *tree.Node, path string) (*tree.File, *diag.Error) {
	at, quoted := link.Text.At(0), wording.Quote(path)
	switch {
	case strings.Contains(path, "://"):
		return nil, remote(link, quoted)
	case f.placeholders.Holds(path):
		return nil, tree.Unsupported(at, errNotYet, "the path "+quoted+" has a part that a deployment fills in", "give that placeholder a value")
	case f.files == nil:
		return nil, tree.Unsupported(at, errNotYet, "this links to "+quoted+", and other files cannot be read here")
	}
	name := f.beside(path)
	if f.linked[name] == nil {
		if err := f.spendValues(link, 0); err != nil { // past the limit, no more files are read
			return nil, err
		}
		text, err := f.files.ReadFile(name)
		if err != nil {
			return nil, tree.Unread(at, name, err, func() string {
				return f.nearest(filepath.Base(name), func() []string {
					names, _ := f.files.ReadDir(filepath.Dir(name)) // without them there is no hint
					return names
				})
			})
		}
		f.linked[name] = &tree.File{Name: name, Text: text}
		f.reads[name] = true
	}
	return f.linked[name], f.spendValues(link, len(f.linked[name].Text)/bytesPerValue)
}

// beside returns the name of a file by its path from the template's folder.
func (f *file) beside(path string) string { return tree.Resolve(filepath.Dir(f.Name), path) }

func remote(link *tree.Node, where string) *diag.Error {
	return tree.Unsupported(link.Text.At(0), ErrNoDefinition, "this links to "+where+", and sfnx reads only local files",
		"check the template as it is before it is packaged, or a copy of that file")
}

// parseLinked returns the one document of a linked file.
func (f *file) parseLinked(link *tree.Node, other *tree.File, values map[string]string) (*tree.Node, *diag.Error) {
	documents, err := f.documents(other, values)
	if err != nil {
		return nil, err
	}
	if len(documents) != 1 {
		return nil, tree.Broken(link.Text.At(0), fmt.Sprintf("%s has %s, and a linked file must have one",
			wording.Quote(filepath.ToSlash(other.Name)), wording.Count(len(documents), "document")))
	}
	all := map[*tree.Node]bool{}
	documents[0].Search(all, func(*tree.Node) bool { return false })
	return documents[0], f.spendValues(link, len(all))
}

// document returns the content of the file that a link names. Each file is parsed once,
// so that its nodes are the same on each visit and a cycle shows.
func (l *linker) document(link *tree.Node, path string) (*tree.Node, *diag.Error) {
	name := l.beside(path)
	if known, ok := l.parsed[name]; ok {
		return known.node, known.err
	}
	other, err := l.read(link, path)
	if err != nil {
		return nil, err
	}
	root, err := l.parseLinked(link, other, l.set)
	l.parsed[name] = linked{root, err}
	return root, err
}

// definitionAt returns the definition that a DefinitionUri or a DefinitionS3Location leads to.
func (f *file) definitionAt(link *tree.Node, values map[string]string) (*tree.Node, *diag.Error) {
	path, err := f.pathIn(link)
	if err != nil {
		return nil, err
	}
	other, err := f.read(link, path)
	if err != nil {
		return nil, err
	}
	root, err := f.parseLinked(link, other, values)
	if !tree.MayDefine(other.Text) || err == nil && root.Get("StartAt") == nil && root.Get("States") == nil {
		return nil, tree.NoDefinition(link.Text.At(0), path)
	}
	return root, err
}

// pathIn returns the path that a link gives as text, by a function, or as the Key of one of CDK's assets.
func (f *file) pathIn(link *tree.Node) (string, *diag.Error) {
	if link.Get("Bucket") != nil || link.Get("Key") != nil {
		if asset, ok := f.asset(link.TextAt("Key")); ok {
			return asset, nil
		}
		return "", remote(link, "an object in S3")
	}
	b := f.newBuilder(true, nil)
	path := b.build(link, "")
	if b.err == nil && (!path.node.Is(value.KindString) || path.node.Text.S == "") {
		b.err = tree.Broken(link.Text.At(0), "this must be the path of a file")
	}
	if b.err != nil {
		return "", b.err
	}
	return path.node.Text.S, nil
}

// asset returns the path of the file that CDK uploads under a key. It is beside the
// template, or above the folders of the template's stages.
func (f *file) asset(key string) (path string, ok bool) {
	if f.files == nil || key == "" {
		return "", false
	}
	path = "asset." + filepath.Base(key)
	for folder := filepath.Dir(f.Name); strings.HasPrefix(filepath.Base(folder), "assembly-"); folder = filepath.Dir(folder) {
		path = "../" + path
	}
	_, err := f.files.ReadFile(f.beside(path))
	return path, !errors.Is(err, fs.ErrNotExist)
}
