package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A linker does for one template what its tools do before a deployment: it follows links
// to other files and to other parts of the template, and unrolls loops. It does so on
// demand, so a link that no machine depends on is never read.
type linker struct {
	*file
	root *tree.Node

	opened   map[*tree.Node]linked
	expanded map[*tree.Node]linked
	parsed   map[string]linked // files, by name
	depth    int

	// openLoops has the identifier of each loop whose collection is unknown.
	openLoops map[string]bool
}

// linked is what a node stands for. Its zero value marks one that is being worked out.
type linked struct {
	node *tree.Node
	err  *diag.Error
}

func (f *file) newLinker(root *tree.Node) *linker {
	return &linker{file: f, root: root, opened: map[*tree.Node]linked{}, expanded: map[*tree.Node]linked{},
		parsed: map[string]linked{}, openLoops: map[string]bool{}}
}

// once works out what n stands for, unless that is remembered. To meet n again on the way is a cycle.
func (l *linker) once(memory map[*tree.Node]linked, n *tree.Node, work func(*tree.Node) (*tree.Node, *diag.Error)) (*tree.Node, *diag.Error) {
	switch known, ok := memory[n]; {
	case ok && known.node == nil:
		return n, tree.Broken(linkIn(n).Text.At(0), "this link leads back to itself")
	case ok:
		return known.node, known.err
	}
	memory[n] = linked{}
	result, err := l.deeper(n, work)
	memory[n] = linked{result, err}
	return result, err
}

// deeper does work on n one level further down, unless that is too deep.
func (l *linker) deeper(n *tree.Node, work func(*tree.Node) (*tree.Node, *diag.Error)) (*tree.Node, *diag.Error) {
	const deepest = 2 * value.DefaultMaxDepth // the levels of a definition count too
	if l.depth == deepest {
		return n, tree.PastLimit(n.Text.At(0), fmt.Sprintf("links nest deeper than the limit of %d", deepest))
	}
	l.depth++
	defer func() { l.depth-- }()
	return work(n)
}

// linkIn returns the part of a node that names another file, or else the node.
func linkIn(n *tree.Node) *tree.Node {
	return cmp.Or(n.Get(transformKey, "Parameters", "Location"), n.Get("<<"), n)
}

// open returns what n stands for, and leaves its parts as they are. N may be nil. With
// an error comes as much as could be worked out, which is n if nothing could.
func (l *linker) open(n *tree.Node) (*tree.Node, *diag.Error) {
	switch {
	case n.Is(value.KindString) && l.placeholders == tree.Serverless && l.placeholders.Holds(n.Text.S):
		return l.once(l.opened, n, l.openVariables)
	case n.Is(value.KindObject) && slices.ContainsFunc(n.Keys, bringsMembers):
		return l.once(l.opened, n, l.openMembers)
	}
	return n, nil
}

// get opens n, and then the value of its key.
func (l *linker) get(n *tree.Node, key string) (*tree.Node, *diag.Error) {
	if n.Get(key) == nil { // else n need not be opened, since its own keys win
		var err *diag.Error
		n, err = l.open(n)
		if n.Get(key) == nil {
			return nil, err
		}
	}
	return l.open(n.Get(key))
}

func bringsMembers(key *tree.Node) bool {
	return key.Merges || key.Text.S == transformKey || isLoop(key)
}

// openMembers replaces each merge, include and loop of an object with the members that it brings.
func (l *linker) openMembers(n *tree.Node) (_ *tree.Node, err *diag.Error) {
	out := &tree.Node{Kind: n.Kind, Text: n.Text}
	has := map[string]bool{}
	for _, key := range n.Keys {
		has[key.Text.S] = !bringsMembers(key)
	}
	for i, key := range n.Keys {
		brought, failure := l.broughtBy(key, n.Items[i])
		switch {
		case brought == nil:
			out.Add(key, n.Items[i])
			err = cmp.Or(err, failure)
			continue
		case brought.Kind != value.KindObject && len(n.Keys) == 1:
			return brought, failure
		case brought.Kind != value.KindObject:
			return n, tree.Broken(key.Text.At(0), "this stands among the keys of an object, and brings something that is no object")
		}
		if err := l.spendValues(key, len(brought.Keys)); err != nil {
			return n, err
		}
		for j, other := range brought.Keys {
			if !has[other.Text.S] || isLoop(key) { // a loop that repeats a key is a mistake to report
				has[other.Text.S] = !bringsMembers(other)
				out.Add(other, brought.Items[j])
			}
		}
		err = cmp.Or(err, failure)
	}
	return out, err
}

// broughtBy returns what a member stands for, or nil if it stays as it is.
func (l *linker) broughtBy(key, item *tree.Node) (*tree.Node, *diag.Error) {
	switch {
	case isLoop(key):
		return l.unroll(key, item)
	case key.Text.S == transformKey:
		return l.include(item)
	case key.Merges:
		merged, err := l.open(item)
		if merged != item && merged.Kind == value.KindObject {
			return merged, err
		}
		return nil, err
	}
	return nil, nil
}

// expand opens n and all its parts. N may be nil. A value that only a deployment can
// know stays a placeholder, but states that are out of sight are an error.
func (l *linker) expand(n *tree.Node) (*tree.Node, *diag.Error) { return l.expandAt(n, "", "") }

// expandAt is expand for the value of a field in the value of another.
func (l *linker) expandAt(n *tree.Node, outer, field string) (*tree.Node, *diag.Error) {
	opened, err := l.open(n)
	if err != nil && (!errors.Is(err, errNotYet) || holdsStates(outer, field)) {
		return n, err
	}
	if opened == nil || !opened.Kind.IsContainer() {
		return opened, nil
	}
	if known, ok := l.expanded[n]; ok && known.node == nil && opened == n {
		delete(l.expanded, n) // n is on a cycle but is no link, so go on to the link and blame that
	}
	return l.once(l.expanded, n, func(*tree.Node) (*tree.Node, *diag.Error) {
		return mapItems(opened, func(key string, item *tree.Node) (*tree.Node, *diag.Error) {
			return l.expandAt(item, field, key)
		})
	})
}

// holdsStates reports whether a field's value is a state or has some.
func holdsStates(outer, field string) bool {
	return outer == "States" || outer == "Branches" || slices.Contains([]string{"States", "Branches", "Iterator", "ItemProcessor"}, field)
}

// mapItems returns a container with what f makes of each item. It is n itself if none changes.
func mapItems(n *tree.Node, f func(key string, item *tree.Node) (*tree.Node, *diag.Error)) (*tree.Node, *diag.Error) {
	out := n
	for i, item := range n.Items {
		key := ""
		if n.Kind == value.KindObject {
			key = n.Keys[i].Text.S
		}
		changed, err := f(key, item)
		if err != nil {
			return n, err
		}
		if changed != item {
			if out == n {
				out = new(*n)
				out.Items = slices.Clone(n.Items)
			}
			out.Items[i] = changed
		}
	}
	return out, nil
}

// mostLinkedValues bounds what the links and loops of one file read and make.
const mostLinkedValues = 2 * tree.MostValues

// bytesPerValue is how much text counts as one value.
const bytesPerValue = 64

// spendValues counts n values, and returns the same error each time that they are too many.
func (f *file) spendValues(at *tree.Node, n int) *diag.Error {
	f.linkedValues += n
	if f.linkedValues > mostLinkedValues {
		if f.exhausted == nil {
			f.exhausted = tree.PastLimit(at.Text.At(0), fmt.Sprintf("links and loops expand the file past the limit of %d values", mostLinkedValues))
		}
		return f.exhausted
	}
	return nil
}
