package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A template finds the machines in a document of CloudFormation, SAM or serverless.
type template struct {
	*linker
	scope *scope // nil for serverless, whose variables have many sources
	found []*Definition
}

func (f *file) newTemplate(root *tree.Node) *template {
	t := &template{linker: f.newLinker(root)}
	if f.placeholders != tree.Serverless {
		t.scope = t.newScope()
	}
	return t
}

func (t *template) machines() []*Definition {
	t.resources(t.section(t.root, "Resources"))
	for _, part := range t.parts(t.section(t.root, "resources")) {
		t.resources(t.section(part, "Resources"))
	}
	stepFunctions := t.noteHidden(t.get(t.root, "stepFunctions"))
	for _, part := range t.parts(t.noteHidden(t.get(stepFunctions, "stateMachines"))) {
		for name, machine := range part.Members() {
			if !bringsMembers(name) {
				d, err := t.serverlessMachine(name, machine)
				t.add(name, machine, d, err)
			}
		}
	}
	inline := inlineMachines(t.root)
	for _, d := range t.found {
		d.isIndirect = !inline[d.holder]
	}
	return t.found
}

// inlineMachines returns the machines whose definitions are in place before any link or loop is followed.
func inlineMachines(root *tree.Node) map[*tree.Node]bool {
	inline := map[*tree.Node]bool{}
	for _, resources := range []*tree.Node{root.Get("Resources"), root.Get("resources", "Resources")} {
		for _, resource := range resources.Members() {
			inline[resource] = cmp.Or(resource.Get("Properties", "Definition"), resource.Get("Properties", "DefinitionString")) != nil
		}
	}
	for _, machine := range root.Get("stepFunctions", "stateMachines").Members() {
		inline[machine] = machine.Get("definition").Is(value.KindObject)
	}
	return inline
}

// section opens the value of a key.
func (t *template) section(n *tree.Node, key string) *tree.Node { return t.noteError(t.get(n, key)) }

// seen passes n on, and notes the error of a link that may hide machines.
func (t *template) noteError(n *tree.Node, err *diag.Error) *tree.Node {
	if err != nil {
		t.found = append(t.found, &Definition{Err: err, lookalike: true})
	}
	return n
}

// noteHidden is like noteError, where a placeholder hides machines too.
func (t *template) noteHidden(n *tree.Node, err *diag.Error) *tree.Node {
	return t.noteError(n, cmp.Or(err, t.hiddenBy(n)))
}

// hiddenBy returns an error if n is a placeholder, or merges one.
func (t *template) hiddenBy(n *tree.Node) *diag.Error {
	if n = cmp.Or(n.Get("<<"), n); !n.Is(value.KindString) || !t.placeholders.Is(n.Text.S) {
		return nil
	}
	return tree.Unsupported(n.Text.At(0), ErrNoDefinition, "only a deployment knows what "+display.Cut(n.Text.S, 80)+" stands for", "check the output of serverless print")
}

// parts returns a section, or its parts if it is a list of them.
func (t *template) parts(section *tree.Node) (parts []*tree.Node) {
	if !section.Is(value.KindArray) {
		return []*tree.Node{section}
	}
	for _, part := range section.Items {
		parts = append(parts, t.noteError(t.open(part)))
	}
	return parts
}

// add notes a machine, or the error that stands for it.
func (t *template) add(name, holder *tree.Node, d *Definition, err *diag.Error) {
	if err != nil {
		d = &Definition{Name: name.Text.S, Err: err}
	}
	d.holder = holder
	t.found = append(t.found, d)
}

func (t *template) resources(all *tree.Node) {
	for name, written := range all.Members() {
		if bringsMembers(name) { // opening the section has given its error
			continue
		}
		if resource, err := t.open(written); isMachineResource(resource) {
			d, failure := t.resource(name, resource)
			t.add(name, written, d, cmp.Or(err, failure))
		} else if resource.Get("Type") == nil {
			t.noteError(resource, err)
		}
	}
}

func (t *template) resource(name, resource *tree.Node) (*Definition, *diag.Error) {
	properties, err := t.get(resource, "Properties")
	property := func(keys ...string) (n *tree.Node) {
		for _, key := range keys {
			n = cmp.Or(n, properties.Get(key))
		}
		n, failure := t.expand(n)
		err = cmp.Or(err, failure)
		return n
	}
	stored, link := property("Definition", "DefinitionString"), property("DefinitionUri", "DefinitionS3Location")
	substitutions, kind := property("DefinitionSubstitutions"), property("Type", "StateMachineType")
	b := t.newBuilder(stored != nil, substitutions)
	if isLiteral(substitutions) {
		b.scope = t.scope
	}
	switch {
	case err != nil:
	case stored != nil:
		b.yaml11 = t.placeholders != tree.Serverless
		b.sam = resource.TextAt("Type") == "AWS::Serverless::StateMachine"
		_, err = t.open(stored)
	case link != nil:
		stored, err = t.definitionAt(link, b.values)
	default:
		err = undefined(name, "Definition, DefinitionString, DefinitionUri or DefinitionS3Location in its Properties")
	}
	if err != nil {
		return nil, err
	}
	return t.withType(b.definition(name.Text.S, stored), kind), nil
}

// isLiteral reports whether all the keys of an object, which may be nil, are there to see.
func isLiteral(n *tree.Node) bool {
	return n == nil || !slices.ContainsFunc(n.Keys, func(key *tree.Node) bool {
		return key.Merges || key.Text.S == "Ref" || strings.HasPrefix(key.Text.S, "Fn::") || strings.Contains(key.Text.S, "${")
	})
}

func (t *template) serverlessMachine(name, written *tree.Node) (*Definition, *diag.Error) {
	machine, err := t.open(written)
	if machine.Get("definition") == nil {
		return nil, cmp.Or(err, t.hiddenBy(machine), undefined(name, "definition"))
	}
	stored, err := t.open(machine.Get("definition"))
	if err != nil {
		return nil, err
	}
	if stored.Kind != value.KindObject && !isJSONText(stored) {
		return nil, cmp.Or(t.hiddenBy(stored), tree.Broken(machine.Get("definition").Text.At(0), "a definition must be an object, or the text of one in JSON"))
	}
	stored, err = t.expand(stored)
	kind, failure := t.expand(machine.Get("type"))
	if err = cmp.Or(err, failure); err != nil {
		return nil, err
	}
	return t.withType(t.newBuilder(true, nil).definition(name.Text.S, stored), kind), nil
}

// undefined is the error of a machine that lacks the keys for a definition. It is not
// refused, since a macro or a merge may yet bring one.
func undefined(name *tree.Node, keys string) *diag.Error {
	return tree.Unsupported(name.Text.At(0), ErrUnrendered, display.Cut(name.Text.S, 80)+" has no "+keys, "check the spelling and the indentation")
}
