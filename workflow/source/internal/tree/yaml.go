package tree

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// A yamlReader turns the YAML library's nodes into ours.
type yamlReader struct {
	src          Text
	placeholders Placeholders
	masked       []string // the placeholders that are hidden from the library
	lineStarts   []int
	anchored     map[*yaml.Node]*Node // nil while the node is being read
	merged       int                  // members copied by << so far
}

// ReadYAML reads each document of YAML 1.2, with CloudFormation's short forms of functions.
func ReadYAML(src Text, placeholders Placeholders) (documents []*Node, _ *diag.Error) {
	if err := checkCount(src, ",", "[", ":", "- ", "-\n", "-\r", "? "); err != nil {
		return nil, err
	}
	r := &yamlReader{src: src, placeholders: placeholders, anchored: map[*yaml.Node]*Node{}}
	decoder := yaml.NewDecoder(strings.NewReader(hideVersion(r.mask())))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
			at := r.offset(syntax.Mark.Line, syntax.Mark.Column)
			return nil, Broken(src.At(at), "this is not valid YAML: "+r.unmask(syntax.Message), syntaxHints(src.S, at)...)
		}
		if err != nil {
			return nil, Broken(src.At(0), "this is not valid YAML: "+r.unmask(err.Error()))
		}
		for _, content := range document.Content {
			root, err := r.read(content, 0)
			if err != nil {
				return nil, err
			}
			documents = append(documents, root)
		}
	}
}

// syntaxHints names the causes of a syntax error that are hard to see.
func syntaxHints(text string, at int) (hints []string) {
	if strings.HasPrefix(text[at:], "\t") {
		return []string{"YAML is indented with spaces, and this is a tab"}
	}
	if i := strings.LastIndex(text[:at], ":\u00a0"); i >= 0 {
		line, _ := diag.Position(text, i)
		return []string{fmt.Sprintf("line %d has a no-break space (U+00A0) after its colon", line)}
	}
	line := text[strings.LastIndexByte(text[:at], '\n')+1 : min(at+1, len(text))]
	if strings.Contains(line, ": States.") {
		return []string{`a call that holds ": " must be in double quotes`}
	}
	if strings.HasSuffix(line, " {%") {
		return []string{"a {% %} expression must be in quotes"}
	}
	return nil
}

func (r *yamlReader) pos(y *yaml.Node) Pos { return r.src.At(r.offset(y.Line, y.Column)) }

// offset converts a place as the library gives it, which counts lines and runes from 1.
func (r *yamlReader) offset(line, column int) int {
	if r.lineStarts == nil {
		r.lineStarts = []int{0}
		for i, c := range r.src.S { // YAML's line breaks
			if c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029' || c == '\r' && !strings.HasPrefix(r.src.S[i:], "\r\n") {
				r.lineStarts = append(r.lineStarts, i+utf8.RuneLen(c))
			}
		}
	}
	if line > len(r.lineStarts) {
		return len(r.src.S)
	}
	offset := r.lineStarts[max(line, 1)-1]
	for ; column > 1; column-- {
		_, size := utf8.DecodeRuneInString(r.src.S[offset:])
		offset += size
	}
	return offset
}

func (r *yamlReader) read(y *yaml.Node, depth int) (n *Node, err *diag.Error) {
	switch {
	case depth > value.DefaultMaxDepth:
		return nil, PastLimit(r.pos(y), fmt.Sprintf("the document nests deeper than the limit of %d", value.DefaultMaxDepth))
	case y.Kind == yaml.AliasNode && r.anchored[y.Alias] == nil:
		return nil, Broken(r.pos(y), "this alias is inside its own anchor")
	case y.Kind == yaml.AliasNode:
		return r.anchored[y.Alias], nil
	}
	here := Text{"-", func(int) Pos { return r.pos(y) }}
	switch y.Kind {
	case yaml.ScalarNode:
		n = r.scalar(y)
	case yaml.MappingNode:
		n = &Node{Kind: value.KindObject, Text: here}
		err = r.mapping(n, y, depth)
	default:
		n = &Node{Kind: value.KindArray, Text: here, Items: make([]*Node, len(y.Content))}
		for i := 0; i < len(y.Content) && err == nil; i++ {
			n.Items[i], err = r.read(y.Content[i], depth+1)
		}
	}
	if name, ok := strings.CutPrefix(y.Tag, "!"); ok && name != "" && name[0] != '!' { // !Sub x is {"Fn::Sub": x}
		if name != "Ref" {
			name = "Fn::" + name
		}
		key := &Node{Kind: value.KindString, Text: here.StandIn(name)}
		n = &Node{Kind: value.KindObject, Text: here, Tagged: true, Keys: []*Node{key}, Items: []*Node{n}}
	}
	if y.Anchor != "" {
		r.anchored[y] = n
	}
	return n, err
}

// mapping fills in the members of the object n.
func (r *yamlReader) mapping(n *Node, y *yaml.Node, depth int) *diag.Error {
	var merges []*Node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, err := r.read(y.Content[i], depth+1)
		if err != nil {
			return err
		}
		item, err := r.read(y.Content[i+1], depth+1)
		switch isMerge := y.Content[i].ShortTag() == "!!merge"; {
		case err != nil:
			return err
		case isMerge:
			all := []*Node{item}
			if item.Kind == value.KindArray {
				all = item.Items
			}
			for _, other := range all {
				if other.Tagged || r.placeholders.Holds(other.Text.S) { // the builder merges it
					key.Merges = true
					n.Add(key, other)
				} else {
					merges = append(merges, other)
				}
			}
		case key.Kind.IsContainer():
			return Broken(key.Text.At(0), "a key must be plain text")
		default:
			n.Add(key, item)
		}
	}
	return r.merge(n, merges)
}

// merge adds to an object the members of others whose keys it lacks. An earlier one wins.
func (r *yamlReader) merge(n *Node, others []*Node) *diag.Error {
	if len(others) == 0 {
		return nil
	}
	has := map[string]bool{}
	for _, key := range n.Keys {
		has[key.Text.S] = true
	}
	for _, other := range others {
		r.merged += 1 + len(other.Keys)
		if r.merged > mostMerged {
			return PastLimit(n.Text.At(0), fmt.Sprintf("merge keys copy more than the limit of %d members", mostMerged))
		}
		for i, key := range other.Keys {
			if !has[key.Text.S] {
				has[key.Text.S] = true
				n.Add(key, other.Items[i])
			}
		}
	}
	return nil
}

// mostMerged bounds the members that << copies in one file, which aliases can multiply.
const mostMerged = 1_000_000
