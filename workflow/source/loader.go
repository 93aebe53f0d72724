package source

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/source/internal/terraform"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A Loader finds definitions in files, and follows their links to other files.
// Goroutines may share one.
type Loader struct {
	Set   map[string]string // values for placeholders, by the name between the braces
	Files Files             // where links lead; if it is nil, a link is an error

	once      sync.Once
	terraform *terraform.Reader
}

// Parse is like the function [Parse], for the text of the named file. The name goes
// into each place, and links are taken from its folder.
func (l *Loader) Parse(name, text string) ([]*Definition, error) {
	f := &file{File: &tree.File{Name: name, Text: text}, files: l.Files, set: l.Set, names: map[string]bool{},
		linked: map[string]*tree.File{}, reads: map[string]bool{}}
	if IsTerraform(name) {
		return l.parseTerraform(f)
	}
	definitions, err := f.parse()
	names, reads := slices.Sorted(maps.Keys(f.names)), slices.Sorted(maps.Keys(f.reads))
	for _, d := range definitions {
		d.Names, d.Reads = names, reads
	}
	switch {
	case err != nil: // another tool's syntax may explain it, below
	case slices.ContainsFunc(definitions, (*Definition).isHere):
		return definitions, nil
	case len(definitions) > 0:
		return definitions, definitions[0].Err
	default:
		err = tree.Unsupported(f.at(0), ErrNoDefinition, "found no state machine definition")
		if !f.isTemplate { // then it is itself what AWS would be given
			err.Kind, err.Code = diag.Refused, diag.Unreadable
		}
	}
	return definitions, cmp.Or(f.foreignForm(err), err)
}
