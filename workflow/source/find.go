package source

import (
	"errors"
	"maps"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// find returns the definitions in one document.
func (f *file) find(root *tree.Node) (found []*Definition) {
	only := func(d *Definition, holder *tree.Node) []*Definition {
		d.holder = holder
		return []*Definition{d}
	}
	if root.Get("StartAt") != nil || root.Get("States") != nil {
		return only(f.newBuilder(false, nil).definition("", root), root)
	}
	if stored := root.Get("definition"); stored.Get("States") != nil || isJSONText(stored) {
		b := f.newBuilder(false, nil)
		b.deployed = root.Get("stateMachineArn") != nil
		return only(f.withType(b.definition(root.TextAt("name"), stored), root.Get("type")), stored)
	}
	if planned, isPlan := f.planned(root); isPlan {
		return planned
	}
	f.placeholders = tree.Common
	if isService(root) {
		f.placeholders = tree.Serverless
	}
	if f.placeholders == tree.Serverless || root.Get("Resources") != nil {
		f.isTemplate = true
		found = f.newTemplate(root).machines()
	}
	if found == nil && asl.IsState(root.Outline()) {
		return only(f.newBuilder(false, nil).definition("", root), root)
	}
	return found
}

func isMachineResource(n *tree.Node) bool {
	kind := n.TextAt("Type")
	return strings.HasPrefix(kind, "AWS::") && strings.HasSuffix(kind, "::StateMachine")
}

// isJSONText reports whether n is a string that opens as a JSON object.
func isJSONText(n *tree.Node) bool {
	return n.Is(value.KindString) && strings.HasPrefix(strings.TrimSpace(n.Text.S), "{")
}

// firstLookalike returns the first object or string, at any depth, that seems to be a
// machine and is no part of the definitions that were found.
func (f *file) firstLookalike(documents []*tree.Node, found []*Definition) *tree.Node {
	seen := map[*tree.Node]bool{}
	for _, d := range found {
		if d.holder != nil && (!d.IsStray() || asl.IsState(d.Value)) {
			f.accounted = append(f.accounted, d.holder)
		}
	}
	(&tree.Node{Items: f.accounted}).Search(seen, func(*tree.Node) bool { return false }) // marks them as seen
	return (&tree.Node{Items: documents}).Search(seen, func(n *tree.Node) bool {
		states := n.Get("States") // which a definition has too, if it merges n
		return n.Get("StartAt").Is(value.KindString) && states.Is(value.KindObject) && !seen[states] ||
			isJSONText(n) && strings.Contains(n.Text.S, `"StartAt"`) ||
			isMachineResource(n) && n.Get("Properties") != nil
	})
}

// withType gives a definition the workflow type that the file has for it, if any.
func (f *file) withType(d *Definition, written *tree.Node) *Definition {
	if written != nil {
		b := f.newBuilder(true, nil)
		kind := b.build(written, "").value
		d.Express = kind.Text() == "EXPRESS"
		d.UnknownType, _ = errors.AsType[value.Placeholder](kind.RequireAll())
	}
	return d
}

func (f *file) newBuilder(template bool, substitutions *tree.Node) *builder {
	b := &builder{file: f, template: template, declared: map[string]bool{}, supplied: map[string]bool{}, unknown: map[string]bool{}, built: map[*tree.Node]built{}}
	b.values = b.literals(substitutions)
	maps.Copy(b.values, f.set)
	for key := range substitutions.Members() {
		b.declared[key.Text.S] = true
	}
	return b
}
