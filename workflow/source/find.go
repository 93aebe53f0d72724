package source

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// find returns the definitions in one document.
func (f *file) find(root *tree.Node) (found []*Definition) {
	add := func(d *Definition, holder *tree.Node) []*Definition {
		d.holder, found = holder, append(found, d)
		return found
	}
	if root.Get("StartAt") != nil || root.Get("States") != nil {
		return add(f.newBuilder(false, nil).definition("", root), root)
	}
	if stored := root.Get("definition"); stored.Get("States") != nil || isJSONText(stored) {
		b := f.newBuilder(false, nil)
		b.deployed = root.Get("stateMachineArn") != nil
		return add(f.withType(b.definition(root.TextAt("name"), stored), root.Get("type")), stored)
	}
	machines := root.Get("stepFunctions", "stateMachines")
	serverless := machines != nil || root.Get("service") != nil && root.Get("provider") != nil
	if f.placeholders = tree.Common; serverless {
		f.placeholders = tree.Serverless
	}
	f.isTemplate = f.isTemplate || serverless || root.Get("Resources") != nil
	for _, resources := range []*tree.Node{root.Get("Resources"), root.Get("resources", "Resources")} {
		for i := 0; resources != nil && i < len(resources.Keys); i++ {
			if resource := resources.Items[i]; isMachineResource(resource) {
				add(f.resource(resources.Keys[i], resource), resource)
			}
		}
	}
	for i := 0; machines != nil && i < len(machines.Keys); i++ {
		add(f.serverlessMachine(machines.Keys[i], machines.Items[i]), machines.Items[i])
	}
	if found == nil && asl.IsState(root.Outline()) {
		return add(f.newBuilder(false, nil).definition("", root), root)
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
func firstLookalike(documents []*tree.Node, found []*Definition) *tree.Node {
	seen := map[*tree.Node]bool{}
	for _, d := range found {
		if !d.IsStray() || asl.IsState(d.Value) {
			d.holder.Search(seen, func(*tree.Node) bool { return false })
		}
	}
	return (&tree.Node{Items: documents}).Search(seen, func(n *tree.Node) bool {
		states := n.Get("States") // which a definition has too, if it merges n
		return n.Get("StartAt").Is(value.KindString) && states.Is(value.KindObject) && !seen[states] ||
			isJSONText(n) && strings.Contains(n.Text.S, `"StartAt"`) ||
			isMachineResource(n) && n.Get("Properties") != nil
	})
}

func (f *file) resource(name, resource *tree.Node) *Definition {
	properties := resource.Get("Properties")
	if stored := cmp.Or(properties.Get("Definition"), properties.Get("DefinitionString")); stored != nil {
		b := f.newBuilder(true, properties.Get("DefinitionSubstitutions"))
		b.yaml11, b.sam = f.placeholders != tree.Serverless, resource.TextAt("Type") == "AWS::Serverless::StateMachine"
		return f.withType(b.definition(name.Text.S, stored), cmp.Or(properties.Get("Type"), properties.Get("StateMachineType")))
	}
	if properties.Get("DefinitionUri") == nil && properties.Get("DefinitionS3Location") == nil {
		return f.undefined(name, "Definition, DefinitionString, DefinitionUri or DefinitionS3Location in its Properties")
	}
	uri := properties.TextAt("DefinitionUri")
	d := f.elsewhere(name, uri)
	if uri != "" && !strings.Contains(uri, "://") {
		d.Path, d.Err.File = uri, properties.Get("DefinitionUri").Text.At(0).Place()
	}
	return d
}

func (f *file) serverlessMachine(name, machine *tree.Node) *Definition {
	switch stored := machine.Get("definition"); {
	case stored.Is(value.KindObject), isJSONText(stored):
		return f.withType(f.newBuilder(true, nil).definition(name.Text.S, stored), machine.Get("type"))
	case stored == nil && machine.Is(value.KindObject):
		return f.undefined(name, "definition")
	}
	return f.elsewhere(name, machine.TextAt("definition"))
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

// undefined stands for a machine that lacks the keys for a definition. It is not
// refused, since a macro or a merge may yet bring one.
func (f *file) undefined(name *tree.Node, keys string) *Definition {
	err := tree.Unsupported(name.Text.At(0), ErrUnrendered, display.Cut(name.Text.S, 80)+" has no "+keys, "check the spelling and the indentation")
	return &Definition{Name: name.Text.S, Err: err}
}

// elsewhere stands for a machine whose definition the file only refers to.
func (f *file) elsewhere(name *tree.Node, place string) *Definition {
	where := "another file"
	if place != "" {
		where = wording.Quote(place)
	}
	err := tree.Unsupported(name.Text.At(0), ErrNoDefinition, "the definition of "+display.Cut(name.Text.S, 80)+" is in "+where+"; give sfnx that file")
	return &Definition{Name: name.Text.S, Err: err}
}

func (f *file) newBuilder(template bool, substitutions *tree.Node) *builder {
	b := &builder{file: f, template: template, declared: map[string]bool{}, unknown: map[string]bool{}, built: map[*tree.Node]built{}}
	b.values = b.literals(substitutions)
	maps.Copy(b.values, f.set)
	for i := 0; substitutions != nil && i < len(substitutions.Keys); i++ {
		b.declared[substitutions.Keys[i].Text.S] = true
	}
	return b
}
