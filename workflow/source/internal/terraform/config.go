package terraform

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A block is a resource, a data source, a call of a module, a variable, an output or one local value.
type block struct {
	kind        string // such as aws_iam_role, data.local_file, module, var, output or local
	address     string // the kind, a dot and the name
	label       tree.Text
	attributes  map[string]*attribute // a local has only "value"
	isValidated bool                  // it has a validation
}

// An attribute is a name and an expression, which is in HCL's own syntax or in JSON.
type attribute struct {
	name   tree.Text
	file   *tree.File
	syntax hclsyntax.Expression
	json   *tree.Node
}

// labelsOf returns the kind of a type of block, and how many labels it has. It returns none for the types that do not matter.
func labelsOf(blockType string) (kind []string, labels int) {
	switch blockType {
	case "resource":
		return nil, 2
	case "data":
		return []string{"data"}, 2
	case "variable":
		return []string{"var"}, 1
	case "module", "output":
		return []string{blockType}, 1
	}
	return nil, 0
}

func newBlock(path []string, label tree.Text, attributes map[string]*attribute) *block {
	return &block{kind: strings.Join(path[:len(path)-1], "."), address: strings.Join(path, "."), label: label, attributes: attributes}
}

// values makes a block of some kind of each attribute, in the order of their names.
func values(kind string, attributes map[string]*attribute) (blocks []*block) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		blocks = append(blocks, newBlock([]string{kind, name}, attributes[name].name, map[string]*attribute{"value": attributes[name]}))
	}
	return blocks
}

// readBlocks parses a file in HCL or in JSON. Each attribute of a file of values is a block of the kind tfvars.
func readBlocks(f *tree.File) (blocks []*block, _ *diag.Error) {
	if strings.HasSuffix(f.Name, ".json") {
		return readJSONBlocks(f)
	}
	body, err := parseConfig(f.Whole())
	if err != nil {
		return nil, err
	}
	if isValues(f.Name) {
		return values("tfvars", attributesOf(f, body)), nil
	}
	for _, b := range body.Blocks {
		if kind, labels := labelsOf(b.Type); labels > 0 && labels == len(b.Labels) {
			block := newBlock(append(kind, b.Labels...), textOf(f, b.LabelRanges[labels-1]), attributesOf(f, b.Body))
			block.isValidated = slices.ContainsFunc(b.Body.Blocks, func(inner *hclsyntax.Block) bool { return inner.Type == "validation" })
			blocks = append(blocks, block)
		} else if b.Type == "locals" {
			blocks = append(blocks, values("local", attributesOf(f, b.Body))...)
		}
	}
	return blocks, nil
}

func textOf(f *tree.File, r hcl.Range) tree.Text { return f.Whole().Slice(r.Start.Byte, r.End.Byte) }

func attributesOf(f *tree.File, body *hclsyntax.Body) map[string]*attribute {
	attributes := make(map[string]*attribute, len(body.Attributes))
	for name, a := range body.Attributes {
		attributes[name] = &attribute{name: textOf(f, a.NameRange), file: f, syntax: a.Expr}
	}
	return attributes
}

func readJSONBlocks(f *tree.File) (blocks []*block, _ *diag.Error) {
	root, err := tree.ReadJSON(f.Whole(), tree.Common, nil)
	if err != nil {
		return nil, err
	}
	if isValues(f.Name) {
		return values("tfvars", jsonAttributes(root)), nil
	}
	for key, n := range jsonMembers(root) {
		if kind, labels := labelsOf(key.S); labels > 0 {
			blocks = append(blocks, jsonBlocks(n, kind, labels)...)
		} else if key.S == "locals" {
			blocks = append(blocks, values("local", jsonAttributes(n))...)
		}
	}
	return blocks, nil
}

// jsonBlocks returns the blocks that lie some labels below a node.
func jsonBlocks(n *tree.Node, path []string, labels int) (blocks []*block) {
	for label, inner := range jsonMembers(n) {
		path := append(slices.Clip(path), label.S)
		if labels > 1 {
			blocks = append(blocks, jsonBlocks(inner, path, labels-1)...)
		} else {
			b := newBlock(path, label, jsonAttributes(inner))
			b.isValidated = b.attributes["validation"] != nil
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func jsonAttributes(n *tree.Node) map[string]*attribute {
	attributes := map[string]*attribute{}
	for name, value := range jsonMembers(n) {
		attributes[name.S] = &attribute{name: name, json: value}
	}
	return attributes
}

// jsonMembers iterates over the members of an object, or of each object in an array, less comments.
func jsonMembers(n *tree.Node) iter.Seq2[tree.Text, *tree.Node] {
	return func(yield func(tree.Text, *tree.Node) bool) {
		objects := []*tree.Node{n}
		if n.Kind == value.KindArray {
			objects = n.Items
		}
		for _, o := range objects {
			for i, key := range o.Keys {
				if key.Text.S != "//" && !yield(key.Text, o.Items[i]) {
					return
				}
			}
		}
	}
}

// constant returns an attribute's string if it is written as a plain one, or "".
func (a *attribute) constant() string {
	if a == nil {
		return ""
	}
	if a.json != nil {
		return a.json.TextAt()
	}
	if x, ok := a.syntax.(*hclsyntax.TemplateExpr); ok && x.IsStringLiteral() {
		return x.Parts[0].(*hclsyntax.LiteralValueExpr).Val.AsString()
	}
	return ""
}

// source returns the text of an attribute's expression. In JSON that is only known of a string.
func (a *attribute) source() tree.Text {
	if a.json != nil {
		return a.json.Text
	}
	return textOf(a.file, a.syntax.Range())
}

// is reports whether an attribute is there, and is written as the given word.
func (a *attribute) is(word string) bool { return a != nil && a.source().S == word }

func (b *block) name() string { return b.address[len(b.kind)+1:] }

// allText returns the text of an attribute's expression, or in JSON all its keys and scalars.
func (a *attribute) allText() string {
	if a.json == nil {
		return a.source().S
	}
	var texts []string
	a.json.Search(map[*tree.Node]bool{}, func(n *tree.Node) bool {
		for _, part := range append(slices.Clip(n.Keys), n) {
			texts = append(texts, part.Text.S)
		}
		return false
	})
	return strings.Join(texts, "\n")
}
