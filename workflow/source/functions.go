package source

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
)

// resolve returns the string that a CloudFormation function stands for, with
// placeholders for what only a deployment knows. Other nodes come back unchanged.
func (b *builder) resolve(n *node, depth int) *node {
	if n.kind != value.KindObject || len(n.keys) != 1 {
		return n
	}
	function, argument := n.keys[0].text.s, n.items[0]
	isRef := function == "Ref" && (b.template || n.tagged || len(b.path) > 0 && b.path[len(b.path)-1] == "Resource")
	if b.embedded || !isRef && !strings.HasPrefix(function, "Fn::") {
		return n
	}
	if depth > value.DefaultMaxDepth {
		b.pastLimit(n, "functions nest too deeply")
	}
	result := &node{kind: value.KindString, text: n.text.standIn("")}
	if !b.spend(n, 256) {
		return result
	}
	arguments := argument.items
	if argument.kind != value.KindArray {
		arguments = []*node{argument}
	}
	switch {
	case function == "Fn::ToJsonString":
		return b.resolve(argument, depth+1)
	case function == "Fn::Sub" && len(arguments) > 0 && arguments[0].kind == value.KindString:
		result.text = arguments[0].text
		if len(arguments) > 1 {
			result.text = b.replace(result, b.literals(arguments[1]))
		}
	case function == "Fn::Join" && len(arguments) == 2 && arguments[1].kind == value.KindArray:
		var joined bool
		if result.text, joined = b.join(n, arguments[0], arguments[1].without(isNoValue).items, depth); joined {
			break
		}
		fallthrough
	default:
		result.text = n.text.standIn("${" + b.nameOf(function, arguments) + "}")
	}
	return result
}

// join returns the text of an Fn::Join, unless one of its parts is not text.
func (b *builder) join(n, separator *node, items []*node, depth int) (_ text, ok bool) {
	separator = b.resolve(separator, depth+1)
	pieces := []text{n.text.standIn("")}
	for i, item := range items {
		item = b.resolve(item, depth+1)
		if separator.kind.IsContainer() || item.kind.IsContainer() || !b.spend(n, 64+len(item.text.s)+len(separator.text.s)) {
			return text{}, false
		}
		if i > 0 {
			pieces = append(pieces, item.text.standIn(separator.text.s))
		}
		pieces = append(pieces, item.text)
	}
	return concat(pieces), true
}

// isNoValue recognises !Ref AWS::NoValue, which removes its field or element.
func isNoValue(n *node) bool {
	ref := n.get("Ref")
	return ref != nil && ref.text.s == "AWS::NoValue"
}

// mayBeNoValue recognises an Fn::If that has !Ref AWS::NoValue as an arm.
func mayBeNoValue(n *node, depth int) bool {
	const deepest = 8 // aliases can make the arms a very large tree
	arms := n.get("Fn::If")
	return arms != nil && depth < deepest && slices.ContainsFunc(arms.items[:min(len(arms.items), 3)], func(arm *node) bool {
		return isNoValue(arm) || mayBeNoValue(arm, depth+1)
	})
}

// nameOf names the value of a function: Queue for Ref, Queue.Arn for GetAtt, and
// for the others such as If.IsProd, the function and its leading arguments.
func (f *file) nameOf(function string, arguments []*node) string {
	var parts []string
	if function != "Ref" && function != "Fn::GetAtt" {
		parts = append(parts, strings.TrimPrefix(function, "Fn::"))
	}
	for _, argument := range arguments[:min(len(arguments), 4)] {
		if ref := argument.get("Ref"); ref != nil {
			argument = ref
		}
		if !argument.kind.IsContainer() && len(argument.text.s) < 200 {
			parts = append(parts, argument.text.s)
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
	if !f.isPlaceholder("${"+name+"}") || name[0] == '!' {
		return "Unknown"
	}
	return name
}
