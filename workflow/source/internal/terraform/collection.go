package terraform

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// index returns an element or an attribute.
func (e *evaluation) index(collection, key term, at tree.Text) term {
	if !e.spend(at, 1) {
		return null(at)
	}
	if e.firstUnknown(key) != nil {
		if o, ok := collection.(object); ok && !o.isOpen && e.spend(at, len(o.members)) && slices.ContainsFunc(o.members, isStructure) {
			return e.pick(o, key, at)
		}
		return e.unknownPart(collection, key, at)
	}
	switch c := collection.(type) {
	case *unknown:
		if name, ok := key.(text); ok && c.attribute != nil {
			if t := c.attribute(name.S); t != nil {
				return t
			}
		}
		return e.unknownPart(c, key, at)
	case object:
		name := e.text(key, at).S
		if t := c.get(name); t != nil {
			return t
		}
		if c.isOpen {
			return e.unknownPart(c, key, at)
		}
		e.spend(at, len(c.members))
		e.refuse(key.place(), "the object has no key "+wording.Quote(name), c.missing(name, "keys")...)
	case list:
		i := e.whole(key, at)
		if c.isOpen && e.spend(at, len(c.items)) && i >= slices.IndexFunc(c.items, isSpread) {
			return e.unknownPart(c, key, at)
		}
		if 0 <= i && i < len(c.items) {
			return c.items[i]
		}
		e.refuse(key.place(), fmt.Sprintf("index %d is outside a list of length %d", i, len(c.items)))
	default:
		e.refuse(at, kindOf(c)+" has no elements or attributes")
	}
	return null(at)
}

// isStructure reports whether a member seems to be a definition or a state.
func isStructure(m member) bool {
	inner, _ := m.value.(object)
	return inner.get("Type") != nil || isDefinition(m.value)
}

// pick chooses the member that an unknown key names, so that each is checked in turn.
func (e *evaluation) pick(o object, key term, at tree.Text) term {
	last := len(o.members) - 1
	for _, m := range o.members[:last] {
		if e.decide(e.equal(key, m.key, at), test{at: at}) {
			return m.value
		}
	}
	return o.members[last].value
}

// whole converts a known term to an integer.
func (e *evaluation) whole(t term, at tree.Text) int {
	if number, ok := e.convert(t, cty.Number, nil).(scalar); ok && e.err == nil && !number.IsNull() {
		if n, accuracy := number.AsBigFloat().Int64(); accuracy == big.Exact && n == int64(int32(n)) {
			return int(n)
		}
	}
	e.refuse(at, "a whole number is required here")
	return 0
}

// unknownPart returns the unknown at a key of a collection.
func (e *evaluation) unknownPart(collection, key term, at tree.Text) term {
	u, isUnknown := collection.(*unknown)
	step, typ := "["+e.describe(key)+"]", cty.DynamicPseudoType
	if name, ok := key.(text); ok && hclsyntax.ValidIdentifier(name.S) {
		step = "." + name.S
	}
	if !isUnknown || !u.isAddress() || e.firstUnknown(key) != nil {
		return e.derived(at, e.describe(collection)+step, key, collection)
	}
	name := strings.TrimPrefix(step, ".")
	if u.instances != nil || u.typ.IsMapType() {
		step = "[" + e.describe(key) + "]"
	}
	switch {
	case u.typ.IsCollectionType():
		typ = u.typ.ElementType()
	case u.typ.IsObjectType() && u.typ.HasAttribute(name):
		typ = u.typ.AttributeType(name)
	}
	return e.address(at, u.name+step, typ, u.inputs[0].variable)
}

// expanded returns a block with count or for_each as its instances, and any other term as it is.
func expanded(t term) term {
	if u, ok := t.(*unknown); ok && u.instances != nil {
		return cmp.Or(u.instances(), t)
	}
	return t
}

// elements iterates over the keys and values of a collection. A value may be a spread.
func (e *evaluation) elements(collection term, at tree.Text) iter.Seq2[term, term] {
	return func(yield func(key, value term) bool) {
		switch c := collection.(type) {
		case *unknown:
			yield(c, spread{c})
		case object:
			for _, m := range c.members {
				if !e.spend(at, 1) || !yield(m.key, m.value) {
					return
				}
			}
		case list:
			var after *unknown // the spread after which indexes are unknown
			for i, item := range c.items {
				key := integer(item.place(), i)
				if more, ok := item.(spread); ok {
					after = more.unknown
				} else if c.isSet {
					key = item
				} else if after != nil {
					key = e.derived(at, fmt.Sprintf("length(%s) + %d", after.name, i-1), after)
				}
				if !e.spend(at, 2) || !yield(key, item) {
					return
				}
			}
		default:
			e.refuse(at, "a collection is required here, and this is "+kindOf(c))
		}
	}
}

// comprehension evaluates a for expression.
func (s scope) comprehension(x *hclsyntax.ForExpr) term {
	at, collection := s.at(x.OpenRange), expanded(s.eval(x.CollExpr))
	var members []member
	for key, value := range s.elements(collection, s.at(x.CollExpr.Range())) {
		inner := s.with(x.KeyVar, key).with(x.ValVar, value)
		if more, ok := value.(spread); ok {
			s.assume(more.unknown)
			members = append(members, s.unknownResults(x, more.unknown)...)
		} else if x.CondExpr == nil || inner.holds(x.CondExpr, value) {
			m := member{value: inner.eval(x.ValExpr)}
			if x.KeyExpr != nil {
				m.key = inner.evalText(x.KeyExpr)
			}
			members = append(members, m)
		}
	}
	if len(members) == 1 && isSpread(members[0].value) {
		return members[0].value.(spread).unknown
	}
	if x.KeyExpr != nil {
		return s.gather(members, x.Group, at)
	}
	items := make([]term, len(members))
	for i, m := range members {
		items[i] = m.value
	}
	return newList(at, items)
}

// unknownResults stands for what a for expression makes of an unknown collection.
func (s scope) unknownResults(x *hclsyntax.ForExpr, collection *unknown) []member {
	name := fmt.Sprintf("for %s in %s, line %d", x.ValVar, collection.name, x.OpenRange.Start.Line)
	u := &unknown{written: written{s.at(x.OpenRange)}, name: placeholderName(name), typ: cty.DynamicPseudoType, inputs: collection.inputs}
	return []member{moreMembers(u)}
}

// gather makes the object of a for expression, in which only a group may repeat a key.
func (e *evaluation) gather(members []member, isGrouped bool, at tree.Text) term {
	groups := map[string][]term{}
	for _, m := range members {
		e.spend(at, 1+len(m.key.S)/bytesPerStep)
		groups[m.key.S] = append(groups[m.key.S], m.value)
		if len(groups[m.key.S]) > 1 && !isGrouped && m.key.holes == nil {
			e.refuse(at, "two elements give the key "+wording.Quote(m.key.S))
		}
	}
	for i, m := range members {
		if isGrouped && !isSpread(m.value) {
			members[i].value = list{written: written{at}, items: groups[m.key.S]}
		}
	}
	return newObject(at, members)
}

// splatItem is the name of the element in hand in a splat. No identifier is like it.
const splatItem = "*"

func (s scope) splat(x *hclsyntax.SplatExpr, at tree.Text) term {
	var items []term
	switch source := expanded(s.eval(x.Source)).(type) {
	case *unknown:
		return s.derived(at, source.name+"[*]"+strings.TrimPrefix(s.at(x.Each.Range()).S, s.at(x.MarkerRange).S), source)
	case list:
		if source.isOpen {
			return s.derived(at, at.S, source)
		}
		items = source.items
	default:
		if !isNull(source) {
			items = []term{source}
		}
	}
	results := make([]term, 0, len(items))
	for i := 0; i < len(items) && s.err == nil; i++ {
		results = append(results, s.with(splatItem, items[i]).eval(x.Each))
	}
	return newList(at, results)
}
