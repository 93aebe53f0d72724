package terraform

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// These are the functions that read files. Terraform takes their paths from the folder of the root module.

// read returns the text of the file at a path. It is unknown if the path is, and no default helps.
func (e *evaluation) read(filePath term, at tree.Text) text {
	if e.firstUnknown(filePath) != nil {
		e.assume(filePath)
		return e.text(e.derived(at, "file("+e.describe(filePath)+")", filePath), at)
	}
	name := tree.Resolve(e.root.path, e.text(filePath, at).S)
	if e.texts[name] == nil && e.spend(at, stepsPerSlowJob) {
		content, err := e.files.ReadFile(name)
		if err != nil {
			e.failToRead(name, err, at)
		} else if e.spend(at, len(content)/bytesPerStep) {
			e.texts[name] = newFile(name, content)
		}
	}
	if e.err != nil {
		return plain(at, "")
	}
	e.reads[name] = true
	return text{Text: e.texts[name].Whole()}
}

// failToRead records the error of a file. Terraform may well read one that is there, so try() catches only a missing one.
func (e *evaluation) failToRead(name string, err error, at tree.Text) {
	failure := covering(at, tree.Unread(at.At(0), name, err, func() string {
		return wording.Hint(filepath.Base(name), e.list(filepath.Dir(name), at))
	}))
	if errors.Is(err, fs.ErrNotExist) {
		e.fail(failure)
	} else {
		e.abort(failure)
	}
}

// list returns the names in a folder. That of a folder ends in a slash.
func (e *evaluation) list(folder string, at tree.Text) (names []string) {
	if e.spend(at, stepsPerSlowJob) {
		names, _ = e.files.ReadDir(folder) // one that is not there has none
		e.spend(at, stepsPerCall*len(names))
	}
	return names
}

func file(c *call) term { return c.read(c.args[0], c.at) }

func fileExists(c *call) term {
	name := tree.Resolve(c.root.path, c.str(0).S)
	return boolean(c.at, slices.Contains(c.list(filepath.Dir(name), c.at), filepath.Base(name)))
}

func fileSet(c *call) term {
	root, pattern := tree.Resolve(c.root.path, c.str(0).S), path.Clean(c.str(1).S)
	if !doublestar.ValidatePattern(pattern) {
		c.refuse(c.at, "fileset is given a broken pattern")
	}
	stepsPerName := 1 // a match tries every combination of the alternatives in braces
	for alternatives := range strings.SplitSeq(pattern, "}") {
		stepsPerName = product(stepsPerName, 1+strings.Count(alternatives, ","))
	}
	var matches []string
	start, _ := doublestar.SplitPattern(pattern)
	for folders := []string{start}; len(folders) > 0; folders = folders[1:] {
		for _, entry := range c.list(tree.Resolve(root, folders[0]), c.at) {
			name := path.Join(folders[0], entry)
			switch isFolder := strings.HasSuffix(entry, "/"); {
			case !c.spend(c.at, product(stepsPerName, 1+len(pattern)/bytesPerStep)):
			case !isFolder && doublestar.MatchUnvalidated(pattern, name):
				matches = append(matches, name)
			case isFolder && (strings.Contains(pattern, "**") || strings.Count(name, "/") < strings.Count(pattern, "/")):
				folders = append(folders, name)
			}
		}
	}
	set := list{written: written{c.at}, isSet: true}
	for _, name := range slices.Sorted(slices.Values(matches)) {
		set.items = append(set.items, plain(c.at, name))
	}
	return set
}
