package source

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// find returns the definitions in one document.
func (f *file) find(root *node) (found []*Definition) {
	add := func(d *Definition, holder *node) []*Definition {
		d.holder, found = holder, append(found, d)
		return found
	}
	if root.get("StartAt") != nil || root.get("States") != nil {
		return add(f.newBuilder(false, nil).definition("", root), root)
	}
	if stored := root.get("definition"); stored.get("States") != nil || isJSONText(stored) {
		b := f.newBuilder(false, nil)
		b.deployed = root.get("stateMachineArn") != nil
		return add(f.withType(b.definition(root.textAt("name"), stored), root.get("type")), stored)
	}
	machines := root.get("stepFunctions", "stateMachines")
	f.serverless = machines != nil || root.get("service") != nil && root.get("provider") != nil
	f.isTemplate = f.isTemplate || f.serverless || root.get("Resources") != nil
	for _, resources := range []*node{root.get("Resources"), root.get("resources", "Resources")} {
		for i := 0; resources != nil && i < len(resources.keys); i++ {
			if resource := resources.items[i]; isMachineResource(resource) {
				add(f.resource(resources.keys[i], resource), resource)
			}
		}
	}
	for i := 0; machines != nil && i < len(machines.keys); i++ {
		add(f.serverlessMachine(machines.keys[i], machines.items[i]), machines.items[i])
	}
	if found == nil && asl.IsState(root.outline()) {
		return add(f.newBuilder(false, nil).definition("", root), root)
	}
	return found
}

func isMachineResource(n *node) bool {
	kind := n.textAt("Type")
	return strings.HasPrefix(kind, "AWS::") && strings.HasSuffix(kind, "::StateMachine")
}

// isJSONText reports whether n is a string that opens as a JSON object.
func isJSONText(n *node) bool {
	return n.is(value.KindString) && strings.HasPrefix(strings.TrimSpace(n.text.s), "{")
}

// firstLookalike returns the first object or string, at any depth, that seems to be a
// machine and is no part of the definitions that were found.
func firstLookalike(documents []*node, found []*Definition) *node {
	seen := map[*node]bool{}
	for _, d := range found {
		if !d.IsStray() || asl.IsState(d.Value) {
			d.holder.search(seen, func(*node) bool { return false })
		}
	}
	return (&node{items: documents}).search(seen, func(n *node) bool {
		states := n.get("States") // which a definition has too, if it merges n
		return n.get("StartAt").is(value.KindString) && states.is(value.KindObject) && !seen[states] ||
			isJSONText(n) && strings.Contains(n.text.s, `"StartAt"`) ||
			isMachineResource(n) && n.get("Properties") != nil
	})
}

func (f *file) resource(name, resource *node) *Definition {
	properties := resource.get("Properties")
	if stored := cmp.Or(properties.get("Definition"), properties.get("DefinitionString")); stored != nil {
		b := f.newBuilder(true, properties.get("DefinitionSubstitutions"))
		b.yaml11, b.sam = !f.serverless, resource.textAt("Type") == "AWS::Serverless::StateMachine"
		return f.withType(b.definition(name.text.s, stored), cmp.Or(properties.get("Type"), properties.get("StateMachineType")))
	}
	if properties.get("DefinitionUri") == nil && properties.get("DefinitionS3Location") == nil {
		return f.undefined(name, "Definition, DefinitionString, DefinitionUri or DefinitionS3Location in its Properties")
	}
	uri := properties.textAt("DefinitionUri")
	d := f.elsewhere(name, uri)
	if uri != "" && !strings.Contains(uri, "://") {
		at := properties.get("DefinitionUri").text.at(0)
		d.Path, d.Err.File.Span = uri, diag.Span{Start: at, End: at}
	}
	return d
}

func (f *file) serverlessMachine(name, machine *node) *Definition {
	switch stored := machine.get("definition"); {
	case stored.is(value.KindObject), isJSONText(stored):
		return f.withType(f.newBuilder(true, nil).definition(name.text.s, stored), machine.get("type"))
	case stored == nil && machine.is(value.KindObject):
		return f.undefined(name, "definition")
	}
	return f.elsewhere(name, machine.textAt("definition"))
}

// withType gives a definition the workflow type that the file has for it, if any.
func (f *file) withType(d *Definition, written *node) *Definition {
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
func (f *file) undefined(name *node, keys string) *Definition {
	err := f.cannotRead(name.text.at(0), ErrUnrendered, display.Cut(name.text.s, 80)+" has no "+keys, "check the spelling and the indentation")
	return &Definition{Name: name.text.s, Err: err}
}

// elsewhere stands for a machine whose definition the file only refers to.
func (f *file) elsewhere(name *node, place string) *Definition {
	where := "another file"
	if place != "" {
		where = wording.Quote(place)
	}
	err := f.cannotRead(name.text.at(0), ErrNoDefinition, "the definition of "+display.Cut(name.text.s, 80)+" is in "+where+"; give sfnx that file")
	return &Definition{Name: name.text.s, Err: err}
}

func (f *file) newBuilder(template bool, substitutions *node) *builder {
	b := &builder{file: f, template: template, declared: map[string]bool{}, unknown: map[string]bool{}, built: map[*node]built{}}
	b.values = b.literals(substitutions)
	maps.Copy(b.values, f.set)
	for i := 0; substitutions != nil && i < len(substitutions.keys); i++ {
		b.declared[substitutions.keys[i].text.s] = true
	}
	return b
}
