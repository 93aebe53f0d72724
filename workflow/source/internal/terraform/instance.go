package terraform

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// An instance is one of the copies of a block that count or for_each makes, or the only one.
type instance struct {
	scope          // with each or count
	address string // from the root module
	key     term   // nil if the block has no count or for_each, or if that is unknown
}

// instances returns the instances of a block. An unknown number of them is given as one.
func (s scope) instances(b *block) (all []instance) {
	address := s.module.prefix + b.address
	with := func(name string, members ...member) scope { return s.with(name, newObject(b.label, members)) }
	if a := b.attributes["count"]; a != nil {
		index := plain(a.name, "index")
		count := s.value(a)
		if s.firstUnknown(count) != nil {
			return []instance{{with("count", member{index, s.derived(a.name, s.module.prefix+"count.index", count)}), address, nil}}
		}
		for i, n := 0, s.whole(count, a.name); i < n && s.spend(a.name, stepsPerCall); i++ {
			key := integer(a.name, i)
			all = append(all, instance{with("count", member{index, key}), fmt.Sprintf("%s[%d]", address, i), key})
		}
		return all
	}
	a := b.attributes["for_each"]
	if a == nil {
		return []instance{{s, address, nil}}
	}
	for key, value := range s.elements(expanded(s.value(a)), a.name) {
		i := instance{address: address}
		if more, ok := value.(spread); ok {
			key, value = s.derived(a.name, s.module.prefix+"each.key", more), s.derived(a.name, s.module.prefix+"each.value", more)
		} else {
			i.address, i.key = address+"["+s.describe(key)+"]", key
		}
		i.scope = with("each", member{plain(a.name, "key"), key}, member{plain(a.name, "value"), value})
		all = append(all, i)
	}
	return all
}

// blockValue returns what a reference to a resource, a data source or a module gives.
func (s scope) blockValue(b *block, at tree.Text) term {
	if b.attributes["count"] == nil && b.attributes["for_each"] == nil {
		return s.instances(b)[0].asTerm(b, at)
	}
	t := s.address(at, s.module.prefix+b.address, cty.DynamicPseudoType, nil)
	u, isUnknown := t.(*unknown)
	if !isUnknown {
		return t
	}
	u.instances = func() term {
		return s.once(b.address+"[*]", at, func() term { return s.collect(b, u) })
	}
	if b.kind == "data.template_file" || b.kind == "data.local_file" || b.kind == "module" && s.callee(s.module.folder, b) != nil {
		return u.instances() // their attributes may be known
	}
	return u
}

// collect returns the instances of a block as a list or an object, or else the given unknown.
func (s scope) collect(b *block, otherwise *unknown) term {
	var items []term
	var members []member
	for _, i := range s.instances(b) {
		if i.key == nil {
			return otherwise
		}
		t := i.asTerm(b, otherwise.at)
		items = append(items, t)
		members = append(members, member{s.text(i.key, b.label), t})
	}
	if b.attributes["count"] != nil {
		return newList(otherwise.at, items)
	}
	return newObject(otherwise.at, members)
}

// asTerm returns an unknown for an instance, which knows those of its attributes that the configuration gives.
func (i instance) asTerm(b *block, at tree.Text) term {
	t := i.scope.address(at, i.address, cty.DynamicPseudoType, nil)
	u, isUnknown := t.(*unknown)
	if !isUnknown {
		return t
	}
	if b.kind != "module" {
		u.attribute = func(name string) term {
			if name != "rendered" && name != "content" || i.isSet(name) {
				return nil
			}
			return i.once(i.address+"."+name, at, func() term { return cmp.Or(i.dataAttribute(b, name), i.unknownPart(u, plain(at, name), at)) })
		}
	} else if callee := i.callee(i.module.folder, b); callee != nil {
		inner := i.into(b, callee)
		u.attribute = func(name string) term {
			if i.isSet(name) {
				return nil
			}
			return inner.output(name, at)
		}
	}
	return u
}

// isSet reports whether the user gave a value to an attribute of the instance.
func (i instance) isSet(attribute string) bool {
	_, ok := i.set[dotted(i.address)+"."+attribute]
	return ok
}

// output returns an output of the module. It returns nil if there is none, or if it is an
// unknown that the caller would better know by the output's name.
func (s scope) output(name string, at tree.Text) term {
	b := s.module.block("output." + name)
	if b == nil || b.attributes["value"] == nil {
		return nil
	}
	t := s.once(b.address, at, func() term { return s.value(b.attributes["value"]) })
	if u, ok := t.(*unknown); ok && u.isAddress() && strings.HasPrefix(u.name, s.module.prefix) && u.attribute == nil && u.instances == nil {
		return nil
	}
	return t
}
