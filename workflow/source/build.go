package source

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A builder makes one definition of its nodes, doing what a deployment would as
// far as the file and the given values allow.
type builder struct {
	*file
	template bool              // the definition is inside a template, so {"Ref": ...} is no payload
	embedded bool              // it was a string, in which nothing is a function
	deployed bool              // nothing is left to fill in
	yaml11   bool              // CloudFormation reads it, to which yes and no are booleans
	sam      bool              // SAM deploys it, which turns each function into a string
	values   map[string]string // of placeholders, by name
	declared map[string]bool   // the names in DefinitionSubstitutions
	scope    *scope            // nil unless it is known which names the template fills
	supplied map[string]bool   // the names that functions fill in the text in hand
	underSub bool              // that text is of an Fn::Sub
	only     map[string]bool   // nil, or all the placeholders there are; true for one that may be any number of elements
	unknown  map[string]bool   // the placeholders that are left
	repeated []string          // JSON Pointers of the keys that an object has twice
	warnings []diag.Diagnostic
	built    map[*tree.Node]built // the containers so far, since aliases share them
	path     []string             // the keys and indexes that lead to the value in hand
	err      *diag.Error
}

// built is what a builder makes of a node.
type built struct {
	node  *tree.Node // with its functions resolved, so that it mirrors the value
	value value.Value
}

// definition builds the definition that a node holds as an object, or as the text of one in JSON.
func (b *builder) definition(name string, stored *tree.Node) *Definition {
	d := &Definition{Name: name}
	stored = b.resolve(stored, 0)
	if stored.Kind == value.KindString && b.err == nil {
		if b.placeholders.Is(stored.Text.S) {
			b.err = tree.Unsupported(stored.Text.At(0), ErrUnrendered, "the whole definition is "+display.Cut(stored.Text.S, 80)+", which a deployment fills in", "render the template first")
		} else {
			b.embedded = true
			stored, b.err = b.readJSON(stored.Text, b.values)
		}
	}
	if b.err == nil {
		result := b.build(stored, "")
		d.root, d.Value = result.node, result.value
	}
	d.Unknowns = slices.Sorted(maps.Keys(b.unknown))
	d.Repeated, d.Warnings, d.Err = b.repeated, b.warnings, b.err
	return d
}

// build returns the value of a node, which stands under the given key or index. After an error
// the result is void.
func (b *builder) build(n *tree.Node, field string) built {
	if done, ok := b.built[n]; ok || b.err != nil {
		return done
	}
	if !b.embedded {
		clear(b.supplied)
		b.underSub = false
	}
	resolved := b.resolve(n, 0)
	result := built{resolved, resolved.Scalar}
	switch resolved.Kind {
	case value.KindString:
		result = b.fill(resolved, field)
		if b.sam && resolved != n && neverStrings().MatchString(field) && !b.inPayload() {
			b.warnOfQuoting(field)
		}
	case value.KindArray, value.KindObject:
		result = b.container(resolved)
		b.built[n] = result
	}
	if result.value.Depth() > value.DefaultMaxDepth {
		b.pastLimit(n, fmt.Sprintf("the definition nests deeper than the limit of %d", value.DefaultMaxDepth))
	} else if result.value.Size() > asl.LargestDefinition && b.err == nil {
		b.err = tree.PastQuota(n.Text.At(0))
	}
	return result
}

func (b *builder) pastLimit(n *tree.Node, message string) {
	if b.err == nil {
		b.err = tree.PastLimit(n.Text.At(0), message)
	}
}

// spend counts text that is made or scanned, which aliases can multiply, and reports whether
// the builder may go on.
func (b *builder) spend(n *tree.Node, bytes int) bool {
	b.spent += bytes
	if b.spent > 2*value.DefaultMaxBytes {
		b.pastLimit(n, "aliases and functions expand the file past the limit of "+wording.Bytes(2*value.DefaultMaxBytes))
	}
	return b.err == nil
}

func (b *builder) container(n *tree.Node) built {
	if b.template && !b.embedded && slices.ContainsFunc(n.Items, isNoValue) {
		n = n.Without(isNoValue)
	}
	if n.Kind == value.KindObject {
		return b.object(n)
	}
	out := &tree.Node{Kind: n.Kind, Text: n.Text, Items: make([]*tree.Node, len(n.Items))}
	elements := make([]value.Value, len(n.Items))
	for i := 0; i < len(n.Items) && b.spend(n, bytesPerValue); i++ {
		item := b.buildAt(n.Items[i], strconv.Itoa(i))
		out.Items[i], elements[i] = item.node, item.value
		if mayBeNoValue(n.Items[i], 0) || b.only[item.node.TextAt()] {
			elements[i] = item.value.Optional()
		}
	}
	return built{out, value.Array(elements...)}
}

func (b *builder) buildAt(n *tree.Node, token string) built {
	b.path = append(b.path, token)
	defer func() { b.path = b.path[:len(b.path)-1] }()
	return b.build(n, token)
}

func (b *builder) object(n *tree.Node) built {
	out := &tree.Node{Kind: n.Kind, Text: n.Text, Keys: make([]*tree.Node, 0, len(n.Items)), Items: make([]*tree.Node, 0, len(n.Items))}
	members := make([]value.Member, 0, len(n.Items))
	var merged []value.Member // what placeholders after << bring
	var unknownKeys map[string]value.Placeholder
	for i := 0; i < len(n.Items) && b.spend(n, bytesPerValue); i++ {
		name, holes := b.substitute(n.Keys[i])
		item := b.buildAt(n.Items[i], name.S)
		out.Add(&tree.Node{Kind: value.KindString, Text: name}, item.node)
		member := value.Member{Key: name.S, Value: item.value}
		var decider value.Value // what decides whether the key is there, and how it is spelt
		switch isMerge := n.Keys[i].Merges; {
		case isMerge && item.value.Kind() == value.KindObject:
			for key, member := range item.value.Members() {
				merged = append(merged, value.Member{Key: key, Value: member})
			}
		case isMerge:
			merged = append(merged, member)
			decider = item.value
		case holes != nil:
			members = append(members, member)
			decider = value.Unknown(name.S, holes...)
		case mayBeNoValue(n.Items[i], 0):
			members = append(members, member)
			decider = item.value
		default:
			members = append(members, member)
		}
		if unknown, ok := errors.AsType[value.Placeholder](decider.RequireAll()); ok {
			if unknownKeys == nil {
				unknownKeys = map[string]value.Placeholder{}
			}
			unknownKeys[name.S] = unknown
		}
	}
	object := value.Object(members...)
	if object.Len() < len(members) && b.err == nil {
		b.noteRepeats(members)
	}
	if merged != nil { // the object's own keys win
		object = value.Object(slices.Concat(members, merged, members)...)
	}
	return built{out, object.WithUnknownKeys(unknownKeys)}
}

// pointer returns the place of the value in hand.
func (b *builder) pointer() (pointer jsontext.Pointer) {
	for _, token := range b.path {
		pointer = pointer.AppendToken(token)
	}
	return pointer
}

// inPayload reports whether the value in hand is a state's data, whose keys are not fields.
func (b *builder) inPayload() bool {
	for i := 1; i < len(b.path); i++ {
		switch b.path[i] {
		case "Parameters", "Result", "ResultSelector", "ItemSelector", "BatchInput", "Assign", "Arguments", "Output", "Items":
			if b.path[i-1] != "States" { // there it is a state's name
				return true
			}
		}
	}
	return false
}

// mostNoted bounds the warnings, and the repeated keys, of one definition.
const mostNoted = 100

func (b *builder) warnOfQuoting(field string) {
	b.warn(diag.New(diag.Suspect, diag.FieldType, "SAM turns a function in a Definition into a string, which "+field+" cannot be",
		"write the value itself, or use DefinitionUri with an unquoted ${name} and DefinitionSubstitutions"))
}

// warn notes a warning about the value in hand.
func (b *builder) warn(d diag.Diagnostic) {
	if len(b.warnings) == mostNoted {
		return
	}
	d.Pointer = string(b.pointer())
	for i := 1; i < len(b.path); i++ {
		if b.path[i-1] == "States" {
			d.State = b.path[i]
		}
	}
	b.warnings = append(b.warnings, d)
}

func (b *builder) noteRepeats(members []value.Member) {
	pointer, seen := b.pointer(), map[string]int{}
	for _, m := range members {
		seen[m.Key]++
		if seen[m.Key] == 2 && len(b.repeated) < mostNoted {
			b.repeated = append(b.repeated, string(pointer.AppendToken(m.Key)))
		}
	}
}
