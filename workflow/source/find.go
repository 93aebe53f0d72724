package source

import (
	"maps"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// find returns the definitions in one document.
func (f *file) find(root *node) (found []*Definition) {
	if root.get("StartAt") != nil || root.get("States") != nil {
		return []*Definition{f.newBuilder(false, nil).definition("", root)}
	}
	if stored := root.get("definition"); stored.get("States") != nil || strings.HasPrefix(strings.TrimSpace(root.textAt("definition")), "{") {
		b := f.newBuilder(false, nil)
		b.deployed = root.get("stateMachineArn") != nil
		d := b.definition(root.textAt("name"), stored)
		d.Express = root.textAt("type") == express
		return []*Definition{d}
	}
	machines := root.get("stepFunctions", "stateMachines")
	f.serverless = machines != nil || root.get("service") != nil && root.get("provider") != nil
	f.isTemplate = f.isTemplate || f.serverless || root.get("Resources") != nil
	for _, resources := range []*node{root.get("Resources"), root.get("resources", "Resources")} {
		for i := 0; resources != nil && i < len(resources.keys); i++ {
			if kind := resources.items[i].textAt("Type"); strings.HasPrefix(kind, "AWS::") && strings.HasSuffix(kind, "::StateMachine") {
				found = append(found, f.resource(resources.keys[i], resources.items[i].get("Properties")))
			}
		}
	}
	for i := 0; machines != nil && i < len(machines.keys); i++ {
		found = append(found, f.serverlessMachine(machines.keys[i], machines.items[i]))
	}
	if found == nil && asl.IsState(root.outline()) {
		return []*Definition{f.newBuilder(false, nil).definition("", root)}
	}
	return found
}

// lookalike returns the first object or string, at any depth, that seems to be a definition.
func lookalike(n *node, seen map[*node]bool) *node {
	switch {
	case seen[n]:
		return nil
	case n.get("StartAt").is(value.KindString) && n.get("States").is(value.KindObject),
		n.kind == value.KindString && strings.HasPrefix(strings.TrimSpace(n.text.s), "{") && strings.Contains(n.text.s, `"StartAt"`):
		return n
	}
	seen[n] = n.kind.IsContainer()
	for _, item := range n.items {
		if found := lookalike(item, seen); found != nil {
			return found
		}
	}
	return nil
}

const express = "EXPRESS"

func (f *file) resource(name, properties *node) *Definition {
	for _, property := range []string{"Definition", "DefinitionString"} {
		if stored := properties.get(property); stored != nil {
			d := f.newBuilder(true, properties.get("DefinitionSubstitutions")).definition(name.text.s, stored)
			d.Express = properties.textAt("Type") == express || properties.textAt("StateMachineType") == express
			return d
		}
	}
	return f.elsewhere(name, properties.textAt("DefinitionUri"))
}

func (f *file) serverlessMachine(name, machine *node) *Definition {
	stored := machine.get("definition")
	if !stored.is(value.KindObject) {
		return f.elsewhere(name, machine.textAt("definition"))
	}
	d := f.newBuilder(true, nil).definition(name.text.s, stored)
	d.Express = machine.textAt("type") == express
	return d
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
