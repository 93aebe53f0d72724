// Package source finds state machine definitions in files as people store
// them, and maps places in a definition back to the file.
//
// Start with [Parse] for one text, or with a [Loader] to follow links. [Select] picks one of the
// definitions, and [Definition.Locate] gives a diagnostic its line and column.
//
// A Loader reads stand-alone JSON and YAML, SAM and CloudFormation templates,
// serverless.yml, Terraform, and the output of describe-state-machine, with the files
// that they link to. What a deployment would fill in, such as ${Queue} or !Ref Queue,
// becomes a value.Unknown.
package source

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// The error of a file that cannot be read may wrap one of these, or value.ErrLimit.
var (
	ErrNoDefinition = errors.New("no state machine definition")
	ErrUnrendered   = tree.ErrUnrendered
)

// A Definition is one state machine, or a bare state.
type Definition struct {
	Name     string // of its resource, or "" if it stands alone
	Value    value.Value
	Unknowns []string // the placeholders in Value, such as "${Queue}"
	Names    []string // of all the file's placeholders, filled or not
	Repeated []string // JSON Pointers of keys that an object has twice; the last counts
	Express  bool     // the file gives it that type

	// UnknownType is the placeholder, if any, that decides whether it is Express.
	UnknownType value.Placeholder
	// Warnings are about what a deployment will make of it. [Definition.Locate] places them.
	Warnings []diag.Diagnostic
	// Reads has the other files, and the folders of Terraform modules, that were read for its file.
	Reads []string
	// Variants has each form of a definition that depends on Terraform's conditions or defaults.
	// Value is then what they share, with an unknown wherever they differ.
	Variants []Variant

	// Err is why it cannot be read, while others in the file may be. It wraps
	// ErrNoDefinition if it is in a place that sfnx does not read, such as S3.
	Err *diag.Error

	root       *tree.Node
	holder     *tree.Node // the part of the file that it accounts for
	lookalike  bool       // see IsLookalike
	isIndirect bool       // a link or a loop of its template leads to it
}

// Parse returns the definitions in the text of a file, of which there is at
// least one. Set gives values to placeholders, by the name between the braces.
// The error is a *diag.Error. If the file only refers to definitions, they come with it.
func Parse(text string, set map[string]string) ([]*Definition, error) {
	return (&Loader{Set: set}).Parse("", text)
}

// IsStray reports whether what was taken for a definition stands alone and is no
// machine: it is one bare state, or other data that has a key StartAt or States.
func (d *Definition) IsStray() bool {
	states, _ := d.Value.Get("States")
	_, starts := d.Value.Get("StartAt")
	switch {
	case d.Err != nil, d.Name != "", !states.IsKnown():
		return false
	case starts && (states.Kind() == value.KindObject || holdsState(d.Value) || states.Len() == 0 && hasOnlyMachineFields(d.Value)):
		return false
	}
	first, _ := states.Index(0).Get("Type")
	return first.Kind() != value.KindString || !asl.IsState(states.Index(0))
}

// holdsState reports whether v is or holds an object with the Type of a state.
func holdsState(v value.Value) bool {
	if kind, ok := v.Get("Type"); ok && asl.IsState(value.Object().With("Type", kind)) {
		return true
	}
	for i := range v.Len() {
		if holdsState(v.Index(i)) {
			return true
		}
	}
	return false
}

func hasOnlyMachineFields(v value.Value) bool {
	for key := range v.Keys() {
		if !slices.Contains([]string{"Comment", "QueryLanguage", "StartAt", "States", "TimeoutSeconds", "Version"}, key) {
			return false
		}
	}
	return true
}

// IsLookalike reports whether it is not known to be a machine. It has only an Err, about
// something that looks like one or a link that may hide some, and cannot be selected.
func (d *Definition) IsLookalike() bool { return d.lookalike }

// isHere reports whether it is a machine in a place that sfnx reads, even if it is broken.
func (d *Definition) isHere() bool {
	return !d.lookalike && (d.Err == nil || !errors.Is(d.Err, ErrNoDefinition))
}

// Locate returns a diagnostic about the definition with its File set.
func (d *Definition) Locate(diagnostic diag.Diagnostic) diag.Diagnostic {
	if d.root == nil { // it came from no file
		return diagnostic
	}
	n, key := d.root, d.root
	for token := range jsontext.Pointer(diagnostic.Pointer).Tokens() {
		i, err := strconv.Atoi(token)
		if n.Kind == value.KindObject {
			i, err = n.IndexOf(token), nil
		}
		if err != nil || i < 0 || i >= len(n.Items) {
			break
		}
		key = n.Items[i]
		if n.Kind == value.KindObject {
			key = n.Keys[i]
		}
		n = n.Items[i]
	}
	span := diagnostic.Span
	if diagnostic.Source == "" || n.Kind != value.KindString {
		if diagnostic.OnKey || n.Kind.IsContainer() {
			n = key
		}
		span = diag.Span{End: len(n.Text.S)}
	}
	diagnostic.File = n.Text.Place(span)
	return diagnostic
}

// CheckSet returns an error, with the nearest name, unless each name that is set
// is among the names of some placeholders.
func CheckSet(set map[string]string, names []string) error {
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no placeholder %s; %s", wording.Quote(name), wording.Missing(name, slices.Values(names), len(names), "placeholders")[0])
		}
	}
	return nil
}

// Fill returns text with the placeholders that are set replaced, as in a definition.
func Fill(s string, set map[string]string) string {
	b := (&file{set: set, names: map[string]bool{}}).newBuilder(false, nil)
	return b.replace(&tree.Node{Text: (&tree.File{Text: s}).Whole()}, set).S
}
