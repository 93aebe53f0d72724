package source

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// resolve returns the string that a CloudFormation function stands for, with
// placeholders for what only a deployment knows. Other nodes come back unchanged.
func (b *builder) resolve(n *tree.Node, depth int) *tree.Node {
	if n.Kind != value.KindObject || len(n.Keys) != 1 {
		return n
	}
	function, argument := n.Keys[0].Text.S, n.Items[0]
	isRef := function == "Ref" && (b.template || n.Tagged || len(b.path) > 0 && b.path[len(b.path)-1] == "Resource")
	if b.embedded || !isRef && !strings.HasPrefix(function, "Fn::") {
		return n
	}
	if depth > value.DefaultMaxDepth {
		b.pastLimit(n, "functions nest too deeply")
	}
	result := &tree.Node{Kind: value.KindString, Text: n.Text.StandIn("")}
	if !b.spend(n, 4*bytesPerValue) {
		return result
	}
	arguments := argument.Items
	if argument.Kind != value.KindArray {
		arguments = []*tree.Node{argument}
	}
	switch {
	case function == "Fn::ToJsonString":
		return b.resolve(argument, depth+1)
	case function == "Fn::Sub" && len(arguments) > 0 && arguments[0].Kind == value.KindString:
		result.Text = arguments[0].Text
		var variables *tree.Node
		if len(arguments) > 1 {
			variables = arguments[1]
			result.Text = b.replace(result, b.literals(variables))
		}
		b.noteSub(result.Text.S, variables)
	case function == "Fn::Join" && len(arguments) == 2 && arguments[1].Kind == value.KindArray:
		if joined, ok := b.join(n, arguments[0], arguments[1].Without(isNoValue).Items, depth); ok {
			result.Text = joined
			break
		}
		fallthrough
	default:
		name := b.nameOf(function, arguments)
		result.Text = n.Text.StandIn("${" + name + "}")
		b.supplied[name] = true
	}
	return result
}

// join returns the text of an Fn::Join, unless one of its parts is not text.
func (b *builder) join(n, separator *tree.Node, items []*tree.Node, depth int) (_ tree.Text, ok bool) {
	separator = b.resolve(separator, depth+1)
	pieces := []tree.Text{n.Text.StandIn("")}
	for i, item := range items {
		item = b.resolve(item, depth+1)
		if separator.Kind.IsContainer() || item.Kind.IsContainer() || !b.spend(n, bytesPerValue+len(item.Text.S)+len(separator.Text.S)) {
			return tree.Text{}, false
		}
		if i > 0 {
			pieces = append(pieces, item.Text.StandIn(separator.Text.S))
		}
		pieces = append(pieces, item.Text)
	}
	return tree.Concat(pieces), true
}

// isNoValue recognises !Ref AWS::NoValue, which removes its field or element.
func isNoValue(n *tree.Node) bool {
	ref := n.Get("Ref")
	return ref != nil && ref.Text.S == "AWS::NoValue"
}

// mayBeNoValue recognises an Fn::If that has !Ref AWS::NoValue as an arm.
func mayBeNoValue(n *tree.Node, depth int) bool {
	const deepest = 8 // aliases can make the arms a very large tree
	arms := n.Get("Fn::If")
	return arms != nil && depth < deepest && slices.ContainsFunc(arms.Items[:min(len(arms.Items), 3)], func(arm *tree.Node) bool {
		return isNoValue(arm) || mayBeNoValue(arm, depth+1)
	})
}

// nameOf names the value of a function: Queue for Ref, Queue.Arn for GetAtt, and
// for the others such as If.IsProd, the function and its leading arguments.
func (f *file) nameOf(function string, arguments []*tree.Node) string {
	var parts []string
	if function != "Ref" && function != "Fn::GetAtt" {
		parts = append(parts, strings.TrimPrefix(function, "Fn::"))
	}
	for _, argument := range arguments[:min(len(arguments), 4)] {
		if ref := argument.Get("Ref"); ref != nil {
			argument = ref
		}
		if !argument.Kind.IsContainer() && len(argument.Text.S) < 200 {
			parts = append(parts, argument.Text.S)
		}
		if function == "Fn::If" {
			break
		}
	}
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`${}"\`, r) {
			return -1
		}
		return r
	}, strings.Join(parts, "."))
	if !f.placeholders.Is("${"+name+"}") || name[0] == '!' {
		return "Unknown"
	}
	return name
}
