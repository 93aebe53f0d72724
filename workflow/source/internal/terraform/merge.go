package terraform

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// Common returns what all the variants of a machine share, for those who cannot take each in turn.
// Where they differ it has an unknown, which is named after what decides between them.
func (m Machine) Common() Variant {
	common := m.Variants[0]
	common.Unknowns = maps.Clone(common.Unknowns)
	marks := map[*tree.Node]bool{}
	for _, v := range m.Variants[1:] {
		cause := decider(m.Variants[0].choices, v.choices)
		if cause == nil {
			return v // the error of a limit
		}
		placeholder := "${" + cause.cause() + "}"
		if common.Err == nil && v.Err == nil {
			common.Root = sharing{placeholder, marks}.of(common.Root, v.Root)
			maps.Copy(common.Unknowns, v.Unknowns)
			common.Unknowns[placeholder] = false
		}
		if common.Err != nil || v.Err != nil || !common.Root.Get("States").Is(value.KindObject) {
			message := "the definition depends on " + cause.cause() + ", which only a deployment knows"
			return Variant{Err: covering(cause.at, tree.Unsupported(cause.at.At(0), tree.ErrUnrendered, message, setHint(cause.cause())))}
		}
		if common.Express != v.Express || common.UnknownType != v.UnknownType {
			common.Express, common.UnknownType = false, cmp.Or(common.UnknownType, value.Placeholder(placeholder))
		}
	}
	return common
}

// decider returns the first question that other answers unlike first. It returns nil only if other is empty.
func decider(first, other []choice) (question *unknown) {
	for _, c := range other {
		isAnswered := func(o choice) bool { return o.question.name == c.question.name && o.answer == c.answer }
		if !slices.ContainsFunc(first, isAnswered) {
			return c.question
		}
		question = c.question
	}
	return question
}

// A sharing finds what two trees have in common.
type sharing struct {
	placeholder string              // stands where they differ
	marks       map[*tree.Node]bool // the nodes that stand for a difference, this or an earlier one
}

// mark returns the node that stands for a difference at n.
func (s sharing) mark(n *tree.Node) *tree.Node {
	if !s.marks[n] {
		n = &tree.Node{Kind: value.KindString, Text: n.Text.StandIn(s.placeholder)}
		s.marks[n] = true
	}
	return n
}

// of returns the tree a, with a mark wherever b differs from it.
func (s sharing) of(a, b *tree.Node) *tree.Node {
	switch {
	case a.Kind != b.Kind, a.Kind == value.KindArray && len(a.Items) != len(b.Items), !a.Kind.IsContainer() && a.Text.S != b.Text.S:
		return s.mark(a)
	case a.Kind == value.KindObject:
		return s.ofObjects(a, b)
	case a.Kind != value.KindArray:
		return a
	}
	out := &tree.Node{Kind: a.Kind, Text: a.Text}
	for i, item := range a.Items {
		out.Items = append(out.Items, s.of(item, b.Items[i]))
	}
	return out
}

// ofObjects keeps the keys that both objects have. One unknown key stands for any others.
func (s sharing) ofObjects(a, b *tree.Node) *tree.Node {
	others := make(map[string]*tree.Node, len(b.Keys))
	for i, key := range b.Keys {
		others[key.Text.S] = b.Items[i]
	}
	out, rest := &tree.Node{Kind: a.Kind, Text: a.Text}, a
	for i, key := range a.Keys {
		if other := others[key.Text.S]; other != nil {
			out.Add(key, s.of(a.Items[i], other))
		} else if s.marks[key] {
			rest = key
		}
	}
	if len(out.Keys) < max(len(a.Keys), len(b.Keys)) {
		rest = s.mark(rest)
		out.Add(rest, rest)
	}
	return out
}
