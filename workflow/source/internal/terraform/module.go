package terraform

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A module is one instance of a folder, in one evaluation.
type module struct {
	*folder
	prefix string          // of its addresses, such as "module.flow."
	call   *block          // nil for the root module
	caller scope           // in which the arguments of the call are evaluated
	values map[string]term // by address; nil while one is being evaluated
}

func newModule(f *folder) *module { return &module{folder: f, values: map[string]term{}} }

// in returns the scope of the top level of a module.
func (e *evaluation) in(m *module) scope { return scope{evaluation: e, module: m} }

// into returns the scope of the module that an instance of a block calls.
func (i instance) into(call *block, callee *folder) scope {
	m := newModule(callee)
	m.prefix, m.call, m.caller = i.address+".", call, i.scope
	return i.in(m)
}

// reference evaluates a name and the steps after it.
func (s scope) reference(steps hcl.Traversal, at tree.Text) term {
	root := steps.RootName()
	if u := s.source.holeAround(steps.SourceRange().Start.Byte); u != nil {
		return u
	}
	if t := s.lookup(root); t != nil {
		return s.traverse(t, steps[1:], at)
	}
	if s.template != nil {
		return s.traverse(s.templateVariable(root, s.at(steps[0].SourceRange())), steps[1:], at)
	}
	address, length := root, 2 // the names that an address has, as in var.nap
	if root == "data" || root == "ephemeral" {
		length = 3
	}
	for steps = steps[1:]; length > 1 && len(steps) > 0; steps, length = steps[1:], length-1 {
		step, ok := steps[0].(hcl.TraverseAttr)
		if !ok {
			break
		}
		address += "." + step.Name
	}
	if length > 1 {
		s.reject(at, wording.Quote(address)+" is not a reference", "a string needs quotes, and a literal ${ is written $${")
	}
	return s.traverse(s.in(s.module).named(address, at), steps, at)
}

// named returns the value at an address of the module.
func (s scope) named(address string, at tree.Text) term {
	b := s.module.block(address)
	switch {
	case address == "path.module":
		relative, _ := filepath.Rel(s.root.path, s.module.path) // one is made by joining to the other
		return plain(at, filepath.ToSlash(relative))
	case address == "path.root", address == "path.cwd":
		return plain(at, ".")
	case b == nil:
		return s.undeclared(address, at)
	case b.kind == "var" && s.module.call == nil && !slices.Contains(s.assumed, b):
		typ, defaults := s.typeOf(b)
		return s.convert(s.address(at, address, typ, b), typ, defaults)
	}
	return s.once(address, at, func() term {
		switch b.kind {
		case "local":
			return s.value(b.attributes["value"])
		case "var":
			return s.variable(b, at)
		}
		return s.blockValue(b, at)
	})
}

// once evaluates the value at an address the first time that it is asked for.
func (s scope) once(address string, at tree.Text, evaluate func() term) term {
	t, ok := s.module.values[address]
	if ok && t == nil {
		s.reject(at, address+" depends on itself")
		s.isFatal = true
		return null(at)
	}
	if ok {
		return t
	}
	s.module.values[address] = nil
	t = evaluate()
	s.module.values[address] = t
	if s.err != nil { // try() may catch the error, and the value is void
		delete(s.module.values, address)
	}
	return t
}

// undeclared returns an unknown for an address that no file has, since a tool may yet write one that does.
func (s scope) undeclared(address string, at tree.Text) term {
	if name, isLocal := strings.CutPrefix(address, "local."); isLocal {
		var names []string
		for _, source := range s.module.sources {
			blocks, err := source.blocks()
			if err != nil && strings.Contains(source.Text, name) {
				s.abort(err)
			}
			for _, b := range blocks {
				if other, ok := strings.CutPrefix(b.address, "local."); s.spend(at, 1) && ok {
					names = append(names, other)
				}
			}
		}
		if hint := wording.Hint(name, names); hint != "" {
			s.reject(at, "there is no local value "+wording.Quote(name), hint)
		}
	}
	return s.address(at, s.module.prefix+address, cty.DynamicPseudoType, nil)
}

// variable returns the argument that the module is given, or else the default.
func (s scope) variable(b *block, at tree.Text) term {
	typ, defaults := s.typeOf(b)
	var t term
	if call := s.module.call; call != nil && call.attributes[b.name()] != nil {
		t = s.module.caller.value(call.attributes[b.name()])
	}
	if t == nil || isNull(t) && b.attributes["nullable"].is("false") {
		t = cmp.Or(s.defaultOf(b), t)
	}
	if t == nil {
		t = s.address(at, s.module.prefix+b.address, typ, nil)
	}
	return s.convert(t, typ, defaults)
}

// defaultOf returns the value that a variable has if nobody gives it one, or nil.
func (s scope) defaultOf(variable *block) term {
	a := variable.attributes["default"]
	if s.module.call == nil {
		a = s.module.rootDefault(variable)
	}
	if a == nil {
		return nil
	}
	if a.json != nil { // its strings are no templates
		return s.fromNode(a.json, nil)
	}
	return s.value(a)
}

// rootDefault returns what the .tfvars files of a root module give to a variable, or else its default, or nil.
func (f *folder) rootDefault(variable *block) *attribute {
	if given := f.givenValue(variable); given != nil {
		return given.attributes["value"]
	}
	return variable.attributes["default"]
}

// givenValue returns the entry for a variable in the .tfvars files of a root module, or nil.
func (f *folder) givenValue(variable *block) *block { return f.block("tfvars." + variable.name()) }

// hasUsefulDefault reports whether a variable of the root module has a default that is
// not empty. That of a sensitive one is never used, since a finding would show it.
func (e *evaluation) hasUsefulDefault(variable *block) bool {
	if variable.attributes["sensitive"].is("true") {
		return false
	}
	switch t := e.in(e.top).defaultOf(variable).(type) {
	case text:
		return t.S != ""
	case list:
		return len(t.items) > 0
	case object:
		return len(t.members) > 0
	case scalar:
		return !t.IsNull()
	}
	return false
}

// typeOf returns the type of a variable, and the defaults of its optional attributes.
func (s scope) typeOf(variable *block) (cty.Type, *typeexpr.Defaults) {
	a := variable.attributes["type"]
	if a == nil || !s.spend(a.name, len(a.source().S)) {
		return cty.DynamicPseudoType, nil
	}
	x := a.syntax
	if a.json != nil {
		wrapped, _ := parseTemplate(a.name.StandIn("${" + a.constant() + "}"))
		if wrap, ok := wrapped.(*hclsyntax.TemplateWrapExpr); ok {
			x = wrap.Wrapped
		}
	}
	if x == nil || !isPlainType(x) {
		return cty.DynamicPseudoType, nil
	}
	typ, defaults, problems := typeexpr.TypeConstraintWithDefaults(x)
	if problems.HasErrors() {
		return cty.DynamicPseudoType, nil
	}
	return typ, defaults
}

// isPlainType reports whether the defaults in a type are plain data, since HCL evaluates them without limits.
func isPlainType(x hclsyntax.Expression) bool {
	isPlain := true
	_ = hclsyntax.VisitAll(x, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.ForExpr, *hclsyntax.BinaryOpExpr:
			isPlain = false
		case *hclsyntax.LiteralValueExpr:
			isPlain = isPlain && (n.Val.Type() != cty.Number || isModest(n.Val))
		}
		return nil
	})
	return isPlain
}
