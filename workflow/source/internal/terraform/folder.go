package terraform

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A folder is the files of one module. Each is parsed when first needed, and never changes after that.
type folder struct {
	path    string
	sources []*source // override files last
	found   sync.Map  // from an address to its *block
}

// A source is one file of a folder.
type source struct {
	*tree.File
	clues     func() clues
	blocks    func() ([]*block, *diag.Error)
	byAddress func() map[string]*block // empty if the file is broken
}

func newSource(name, content string) *source {
	f := newFile(name, content)
	s := &source{
		File:   f,
		clues:  sync.OnceValue(func() clues { return cluesIn(f.Text) }),
		blocks: sync.OnceValues(func() ([]*block, *diag.Error) { return readBlocks(f) }),
	}
	s.byAddress = sync.OnceValue(func() map[string]*block {
		blocks, _ := s.blocks() // the error is reported where the file is needed
		byAddress := make(map[string]*block, len(blocks))
		for _, b := range slices.Backward(blocks) {
			byAddress[b.address] = b
		}
		return byAddress
	})
	return s
}

// IsConfig reports whether a file has the name of a configuration of Terraform or OpenTofu.
func IsConfig(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(name, ".json"))
	return extension == ".tf" || extension == ".tofu"
}

func isOverride(name string) bool {
	name = strings.TrimSuffix(filepath.Base(name), ".json")
	return IsConfig(name) && strings.HasSuffix("_"+name, "_override"+filepath.Ext(name))
}

// isValues reports whether Terraform takes the values of variables from a file unasked.
func isValues(name string) bool {
	return isMainValues(name) || strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars")
}

// isMainValues reports whether a file is terraform.tfvars, in either syntax.
func isMainValues(name string) bool {
	return strings.TrimSuffix(filepath.Base(name), ".json") == "terraform.tfvars"
}

// folder returns the module in a folder, which it reads once.
func (r *Reader) folder(path string) *folder {
	read, _ := r.folders.LoadOrStore(path, sync.OnceValue(func() *folder {
		var sources []*source
		names, _ := r.files.ReadDir(path) // one that cannot be read has no files
		for _, name := range names {
			if strings.HasPrefix(name, ".") || !IsConfig(name) && !isValues(name) {
				continue
			}
			if content, err := r.files.ReadFile(filepath.Join(path, name)); err == nil {
				sources = append(sources, newSource(filepath.Join(path, name), content))
			}
		}
		return newFolder(path, sources)
	}))
	return read.(func() *folder)()
}

// folderWith returns the module of a file, taking the given text for that file.
func (r *Reader) folderWith(name, content string) (*folder, *source) {
	f, own := r.folder(filepath.Dir(name)), newSource(name, content)
	isOwn := func(s *source) bool { return s.Name == filepath.Clean(name) }
	if i := slices.IndexFunc(f.sources, isOwn); i >= 0 && *f.sources[i].File == *own.File {
		return f, f.sources[i]
	}
	return newFolder(f.path, append(slices.DeleteFunc(slices.Clone(f.sources), isOwn), own)), own
}

func newFolder(path string, sources []*source) *folder {
	slices.SortStableFunc(sources, func(a, b *source) int { return cmp.Compare(a.precedence(), b.precedence()) })
	return &folder{path: path, sources: sources}
}

// precedence orders files as Terraform reads them. A later one overrides an earlier one.
func (s *source) precedence() int {
	switch {
	case isOverride(s.Name), isMainValues(s.Name):
		return 1
	case isValues(s.Name):
		return 2
	}
	return 0
}

// block returns the block at an address, with its overrides, or nil. It parses only the files that may have it.
func (f *folder) block(address string) *block {
	found, ok := f.found.Load(address)
	if !ok {
		found, _ = f.found.LoadOrStore(address, f.merge(address))
	}
	return found.(*block)
}

func (f *folder) merge(address string) (merged *block) {
	for _, s := range f.sources {
		if !s.mayDeclare(address) {
			continue
		}
		switch b := s.byAddress()[address]; {
		case b == nil:
		case merged == nil || isValues(s.Name):
			merged = b
		case isOverride(s.Name):
			changed := *merged
			changed.attributes = maps.Clone(merged.attributes)
			maps.Copy(changed.attributes, b.attributes)
			merged = &changed
		}
	}
	return merged
}

// mayDeclare reports whether a file has the words with which the block at an address starts.
func (s *source) mayDeclare(address string) bool {
	words := strings.Split(address, ".")
	kind, name := words[max(len(words)-2, 0)], words[len(words)-1]
	if kind == "tfvars" {
		return isValues(s.Name)
	}
	kind = cmp.Or(map[string]string{"var": "variable", "local": "locals"}[kind], kind)
	return strings.Contains(s.Text, name) && slices.ContainsFunc([]string{`"`, " ", "\t", "{"}, func(next string) bool { return strings.Contains(s.Text, kind+next) })
}

// isMachine reports whether a block is the resource of a state machine.
func (b *block) isMachine() bool { return slices.Contains(machineTypes(), b.kind) }

func machineTypes() []string {
	return []string{"aws_sfn_state_machine", "awscc_stepfunctions_state_machine"}
}

// callee returns the folder of the module that a block calls, or nil if that is not a local one.
func (r *Reader) callee(f *folder, call *block) *folder {
	source := call.attributes["source"].constant()
	if first, _, _ := strings.Cut(source, "/"); first != "." && first != ".." {
		return nil
	}
	if callee := r.folder(filepath.Join(f.path, source)); len(callee.sources) > 0 {
		return callee
	}
	return nil
}
