package terraform

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

func jsonDecode(c *call) term {
	s := c.str(0)
	if s.whole() != nil {
		return c.unknown()
	}
	return c.fromNode(c.readJSON(s), s.byPlaceholder())
}

// readJSON reads a text in which holes may stand outside strings. After an error it returns null.
func (e *evaluation) readJSON(s text) *tree.Node {
	if !e.spend(s.Text, len(s.S)/bytesPerStep+4*(strings.Count(s.S, ",")+strings.Count(s.S, ":")+strings.Count(s.S, "["))) {
		return &tree.Node{Text: s.Text}
	}
	root, err := tree.ReadJSON(s.Text, tree.Common, nil)
	if err == nil {
		return root
	}
	for _, h := range bareHoles(s) {
		if !isWholeValue(s, h) {
			e.need(h.of, s.Slice(h.Start, h.End), "whether this is valid JSON")
		}
	}
	e.fail(err)
	return &tree.Node{Text: s.Text}
}

// bareHoles returns the holes of a JSON text that stand outside its strings.
func bareHoles(s text) (bare []hole) {
	i, inString := 0, false
	for _, h := range s.holes {
		for ; i < h.Start; i++ {
			switch s.S[i] {
			case '\\':
				i++
			case '"':
				inString = !inString
			}
		}
		i = h.End
		if !inString {
			bare = append(bare, h)
		}
	}
	return bare
}

// isWholeValue reports whether a bare hole is all the value of a key or all of an array, so
// that no text in its place could mend a mistake elsewhere.
func isWholeValue(s text, h hole) bool {
	before, after := strings.TrimSpace(s.S[:h.Start]), strings.TrimSpace(s.S[h.End:])
	if strings.HasSuffix(before, ":") {
		return strings.HasPrefix(after, ",") || strings.HasPrefix(after, "}")
	}
	return strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]")
}

func yamlDecode(c *call) term {
	s := c.str(0)
	if s.whole() != nil {
		return c.unknown()
	}
	return c.fromNode(c.readYAML(s), s.byPlaceholder())
}

// readYAML is like readJSON.
func (e *evaluation) readYAML(s text) *tree.Node {
	if !e.spend(s.Text, stepsPerSlowJob+len(s.S)) {
		return &tree.Node{Text: s.Text}
	}
	documents, err := tree.ReadYAML(s.Text, tree.Common)
	switch {
	case err != nil:
		e.need(s, s.Text, "whether this is valid YAML")
		e.fail(err)
	case len(documents) > 1:
		e.refuse(documents[1].Text, "yamldecode takes one document")
	case len(documents) == 1:
		return documents[0]
	}
	return &tree.Node{Text: s.Text}
}

// fromNode converts a tree that was read from a text with the given unknowns.
func (e *evaluation) fromNode(n *tree.Node, unknowns map[string]*unknown) term {
	defer e.leave()
	if !e.enter(n.Text) {
		return null(n.Text)
	}
	switch n.Kind {
	case value.KindString:
		e.spend(n.Text, len(n.Text.S)/bytesPerStep)
		s := withHoles(n.Text, unknowns)
		if u := s.whole(); u != nil && len(s.S) == s.holes[0].End-s.holes[0].Start {
			return u
		}
		if truth, ok := yamlBoolean(s.S); ok && n.Bare {
			return boolean(n.Text, truth)
		}
		return s
	case value.KindNumber:
		return e.convert(plain(n.Text, n.Scalar.String()), cty.Number, nil)
	case value.KindBool:
		return e.convert(plain(n.Text, n.Scalar.String()), cty.Bool, nil)
	case value.KindArray:
		items := make([]term, len(n.Items))
		for i, item := range n.Items {
			items[i] = e.fromNode(item, unknowns)
		}
		return newList(n.Text, items)
	case value.KindObject:
		members := make([]member, len(n.Items))
		for i, item := range n.Items {
			members[i] = member{withHoles(n.Keys[i].Text, unknowns), e.fromNode(item, unknowns)}
			if merged, ok := members[i].value.(*unknown); ok && n.Keys[i].Merges {
				members[i] = moreMembers(merged)
			}
		}
		return newObject(n.Text, members)
	}
	return null(n.Text)
}

// yamlBoolean reads the words that yamldecode takes for booleans, and YAML 1.2 does not.
func yamlBoolean(s string) (truth, ok bool) {
	switch s {
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return true, true
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}
