// Package tree reads JSON and YAML into nodes that know where they were written.
// One tree may hold text of several files, and text that a template made of others.
package tree

import (
	"iter"
	"slices"

	"github.com/sfnx/sfnx/value"
)

// A Node is a JSON or YAML value that knows its place. YAML's aliases make nodes
// shared, so a walk must not visit one twice.
type Node struct {
	Kind   value.Kind
	Text   Text        // a string's content; otherwise the first token as written
	Scalar value.Value // of null, a boolean or a number; a string may leave it out
	Bare   bool        // a string is unquoted, so what fills its placeholder decides its type
	Merges bool        // a key is the << of YAML, before a placeholder
	Tagged bool        // an object stands for a short form such as !Ref

	Keys, Items []*Node // of an object; an array has only items
}

// Add appends a member to an object.
func (n *Node) Add(key, item *Node) {
	n.Keys = append(n.Keys, key)
	n.Items = append(n.Items, item)
}

// IndexOf returns the index of an object's last such key, or -1.
func (n *Node) IndexOf(key string) int {
	for i, k := range slices.Backward(n.Keys) {
		if k.Text.S == key {
			return i
		}
	}
	return -1
}

// Get follows keys from n, and returns nil if one is not there.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil || n.IndexOf(key) < 0 {
			return nil
		}
		n = n.Items[n.IndexOf(key)]
	}
	return n
}

// Members iterates over the keys and values of an object. Anything else, or nil, has none.
func (n *Node) Members() iter.Seq2[*Node, *Node] {
	return func(yield func(key, item *Node) bool) {
		for i := 0; n != nil && i < len(n.Keys); i++ {
			if !yield(n.Keys[i], n.Items[i]) {
				return
			}
		}
	}
}

// Search returns the first node at any depth that matches. It adds the nodes that it
// visits to seen, and passes over those that are there.
func (n *Node) Search(seen map[*Node]bool, matches func(*Node) bool) *Node {
	if seen[n] {
		return nil
	}
	seen[n] = true
	if matches(n) {
		return n
	}
	for _, item := range n.Items {
		if found := item.Search(seen, matches); found != nil {
			return found
		}
	}
	return nil
}

// Without returns a container less some of its items.
func (n *Node) Without(drop func(item *Node) bool) *Node {
	out := &Node{Kind: n.Kind, Text: n.Text}
	for i, item := range n.Items {
		if drop(item) {
			continue
		}
		out.Items = append(out.Items, item)
		if n.Kind == value.KindObject {
			out.Keys = append(out.Keys, n.Keys[i])
		}
	}
	return out
}

// TextAt returns the text of the scalar that keys lead to, or "".
func (n *Node) TextAt(keys ...string) string {
	if n = n.Get(keys...); n == nil || n.Kind.IsContainer() {
		return ""
	}
	return n.Text.S
}

// Is reports whether n is there and of that kind.
func (n *Node) Is(kind value.Kind) bool { return n != nil && n.Kind == kind }

// Outline returns an object with n's keys, and the text of each scalar.
func (n *Node) Outline() value.Value {
	members := make([]value.Member, len(n.Keys))
	for i, key := range n.Keys {
		members[i] = value.Member{Key: key.Text.S, Value: value.String(n.Items[i].Text.S)}
	}
	return value.Object(members...)
}
