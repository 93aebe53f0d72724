package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

const transformKey = "Fn::Transform"

// include returns the content of the file that an Fn::Transform includes, or nil if it is another macro.
func (l *linker) include(transform *tree.Node) (*tree.Node, *diag.Error) {
	if transform.Kind == value.KindArray && len(transform.Items) == 1 {
		transform = transform.Items[0]
	}
	link := transform.Get("Parameters", "Location")
	if transform.TextAt("Name") != "AWS::Include" || link == nil {
		return nil, nil
	}
	path, err := l.pathIn(link)
	if err != nil {
		return nil, err
	}
	root, err := l.document(link, path)
	if err != nil {
		return nil, err
	}
	return l.open(root)
}

func isLoop(key *tree.Node) bool { return strings.HasPrefix(key.Text.S, "Fn::ForEach::") }

// unroll returns the members that an Fn::ForEach makes. If only a deployment knows its
// collection, it takes one turn, in which the identifier is a placeholder.
func (l *linker) unroll(key, loop *tree.Node) (*tree.Node, *diag.Error) {
	l.accounted = append(l.accounted, loop)
	if loop.Kind != value.KindArray || len(loop.Items) != 3 || !loop.Items[0].Is(value.KindString) || !loop.Items[2].Is(value.KindObject) {
		return nil, tree.Broken(key.Text.At(0), "Fn::ForEach takes a list of an identifier, a collection and an object")
	}
	identifier, collection, body := loop.Items[0].Text.S, loop.Items[1], loop.Items[2]
	elements := collection.Items
	if collection.Kind != value.KindArray {
		elements = []*tree.Node{collection}
	}
	out := &tree.Node{Kind: value.KindObject, Text: key.Text}
	var failure *diag.Error
	for _, element := range elements {
		t := turn{l, key, identifier, element.Text.S, alphanumeric(element.Text.S)}
		if element.Kind.IsContainer() || collection.Kind != value.KindArray {
			l.openLoops[identifier] = true
			t.element, t.plain = "${"+identifier+"}", "${"+identifier+"}"
		}
		members, err := t.apply(body)
		if err != nil {
			return nil, err
		}
		members, err = l.open(members)
		failure = cmp.Or(failure, err)
		for key, item := range members.Members() {
			out.Add(key, item)
		}
	}
	return out, failure
}

func alphanumeric(s string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return r
	}, s)
}

// A turn is one element's turn of a loop.
type turn struct {
	*linker
	loop       *tree.Node
	identifier string
	element    string // in place of ${identifier} and its Ref
	plain      string // in place of &{identifier}
}

// apply returns n with the element in place of the identifier.
func (t turn) apply(n *tree.Node) (*tree.Node, *diag.Error) {
	if err := t.spendValues(t.loop, 1+len(n.Text.S)/bytesPerValue); err != nil {
		return nil, err
	}
	if n.Kind == value.KindString {
		return t.applyToText(n)
	}
	if len(n.Keys) == 1 && n.TextAt("Ref") == t.identifier {
		return &tree.Node{Kind: value.KindString, Text: n.Text.StandIn(t.element)}, nil
	}
	out := new(*n)
	out.Keys, out.Items = slices.Clone(n.Keys), slices.Clone(n.Items)
	for _, parts := range [][]*tree.Node{out.Keys, out.Items} {
		for i, part := range parts {
			var err *diag.Error
			if parts[i], err = t.apply(part); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

// applyToText replaces each ${identifier} and &{identifier} of a string.
func (t turn) applyToText(n *tree.Node) (*tree.Node, *diag.Error) {
	var pieces []tree.Text
	braced, s, done := "{"+t.identifier+"}", n.Text.S, 0
	for from := 1; from < len(s); {
		i := strings.Index(s[from:], braced)
		if i < 0 {
			break
		}
		start, end := from+i-1, from+i+len(braced)
		from = end + 1
		if s[start] != '$' && s[start] != '&' {
			continue
		}
		given := t.element
		if s[start] == '&' {
			given = t.plain
		}
		if err := t.spendValues(t.loop, 1+len(given)/bytesPerValue); err != nil {
			return nil, err
		}
		pieces = append(pieces, n.Text.Slice(done, start), n.Text.Slice(start, end).StandIn(given))
		done = end
	}
	if pieces == nil {
		return n, nil
	}
	return &tree.Node{Kind: value.KindString, Text: tree.Concat(append(pieces, n.Text.Slice(done, len(s))))}, nil
}
