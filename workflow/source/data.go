package source

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// Data is a value that is no definition, and so has no placeholders, functions or links.
type Data struct {
	Value value.Value
	root  *tree.Node
}

// ParseYAML reads the one document of a file as plain data. The error is a *diag.Error.
func ParseYAML(name, text string) (Data, error) {
	whole := (&tree.File{Name: name, Text: text}).Whole()
	if len(text) > LargestFile {
		return Data{}, tree.PastLimit(whole.At(0), "the file is larger than the limit of "+wording.Bytes(LargestFile)+" for YAML")
	}
	documents, err := tree.ReadYAML(whole, tree.Common)
	switch {
	case err != nil:
		line := text[strings.LastIndexByte(text[:err.File.Start], '\n')+1:]
		if strings.HasPrefix(strings.TrimLeft(line, " {"), "*:") {
			err.Hints = []string{`YAML takes a bare * for an alias; write "*"`}
		}
		return Data{}, err
	case len(documents) == 0:
		return Data{}, nil
	case len(documents) > 1:
		return Data{}, tree.Broken(documents[1].Text.At(0), "wanted one YAML document, but here is a second")
	}
	v, err := plainValues{}.of(documents[0])
	if err != nil {
		return Data{}, err
	}
	return Data{v, documents[0]}, nil
}

// Locate returns a diagnostic about the data with its File set, if the data came from [ParseYAML].
func (d Data) Locate(diagnostic diag.Diagnostic) diag.Diagnostic {
	return (&Definition{root: d.root}).Locate(diagnostic)
}

// plainValues holds the values made so far, since aliases share them.
type plainValues map[*tree.Node]value.Value

func (done plainValues) of(n *tree.Node) (v value.Value, err *diag.Error) {
	switch v, ok := done[n]; {
	case ok:
		return v, nil
	case n.Tagged, n.Merges:
		return v, tree.Broken(n.Text.At(0), "only a template can have a tag such as !Ref, or merge a placeholder", "for text, put it in quotes")
	case n.Kind == value.KindString:
		done[n] = value.String(n.Text.S)
		return done[n], nil
	case !n.Kind.IsContainer():
		return n.Scalar, nil
	}
	items := make([]value.Value, len(n.Items))
	for i, item := range n.Items {
		if items[i], err = done.of(item); err != nil {
			return v, err
		}
	}
	v = value.Array(items...)
	if n.Kind == value.KindObject {
		members := make([]value.Member, len(items))
		for i, key := range n.Keys {
			if _, err := done.of(key); err != nil {
				return v, err
			}
			members[i] = value.Member{Key: key.Text.S, Value: items[i]}
		}
		v = value.Object(members...)
	}
	if v.Size() > value.DefaultMaxBytes || v.Depth() > value.DefaultMaxDepth {
		return v, tree.PastLimit(n.Text.At(0), "aliases expand this value past the limits on size and depth")
	}
	done[n] = v
	return v, nil
}
