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
	for _, v := range m.Variants[1:] {
		cause := decider(m.Variants[0].choices, v.choices)
		if cause == nil {
			return v // the error of a limit
		}
		placeholder := cause.at.StandIn("${" + cause.cause() + "}")
		if common.Err == nil && v.Err == nil {
			common.Root = shared(common.Root, v.Root, placeholder)
			maps.Copy(common.Unknowns, v.Unknowns)
			common.Unknowns[placeholder.S] = false
		}
		if common.Err != nil || v.Err != nil || !common.Root.Get("States").Is(value.KindObject) {
			message := "the definition depends on " + cause.cause() + ", which only a deployment knows"
			return Variant{Err: covering(cause.at, tree.Unsupported(cause.at.At(0), tree.ErrUnrendered, message, setHint(cause.cause())))}
		}
		if common.Express != v.Express || common.UnknownType != v.UnknownType {
			common.Express, common.UnknownType = false, cmp.Or(common.UnknownType, value.Placeholder(placeholder.S))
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

// shared returns a with the placeholder wherever b differs.
func shared(a, b *tree.Node, placeholder tree.Text) *tree.Node {
	differs := &tree.Node{Kind: value.KindString, Text: a.Text.StandIn(placeholder.S)}
	switch {
	case a.Kind != b.Kind, a.Kind == value.KindArray && len(a.Items) != len(b.Items):
		return differs
	case !a.Kind.IsContainer() && a.Text.S != b.Text.S:
		return differs
	case !a.Kind.IsContainer():
		return a
	}
	out := &tree.Node{Kind: a.Kind, Text: a.Text}
	if a.Kind == value.KindArray {
		for i, item := range a.Items {
			out.Items = append(out.Items, shared(item, b.Items[i], placeholder))
		}
		return out
	}
	others := make(map[string]*tree.Node, len(b.Keys))
	for i, key := range b.Keys {
		others[key.Text.S] = b.Items[i]
	}
	for i, key := range a.Keys {
		if other := others[key.Text.S]; other != nil {
			out.Keys, out.Items = append(out.Keys, key), append(out.Items, shared(a.Items[i], other, placeholder))
		}
	}
	if len(out.Keys) < max(len(a.Keys), len(b.Keys)) {
		out.Keys, out.Items = append(out.Keys, differs), append(out.Items, differs)
	}
	return out
}
