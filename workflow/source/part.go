package source

import (
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// This file takes a fragment apart and wraps it, keeping its places.

// Part returns the i'th member or element of a definition's value, with its places.
func (d *Definition) Part(i int) *Definition {
	part := *d
	part.Value = d.Value.Index(i)
	if d.root != nil && i < len(d.root.Items) {
		part.root = d.root.Items[i]
	}
	return &part
}

// ListedUnder returns a definition whose one member is an array: d's value, or else an array of that.
func (d *Definition) ListedUnder(key string) *Definition {
	whole, elements, list := *d, d.Value, d.root
	if elements.Kind() != value.KindArray {
		elements, list = value.Array(elements), &tree.Node{Kind: value.KindArray, Items: []*tree.Node{d.root}}
	}
	whole.Value = value.Object().With(key, elements)
	if d.root != nil {
		list.Text = d.root.Text
		name := &tree.Node{Kind: value.KindString, Text: d.root.Text.StandIn(key)}
		whole.root = &tree.Node{Kind: value.KindObject, Text: d.root.Text, Keys: []*tree.Node{name}, Items: []*tree.Node{list}}
	}
	return &whole
}
