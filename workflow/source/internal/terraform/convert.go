package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// convert returns a term as a type, with the defaults of its optional attributes. A set
// that has unknown parts keeps its order.
func (e *evaluation) convert(t term, typ cty.Type, defaults *typeexpr.Defaults) term {
	defer e.leave()
	at := t.place()
	if !e.enter(at) || typ == cty.DynamicPseudoType || isNull(t) || isSpread(t) {
		return t
	}
	switch t := t.(type) {
	case *unknown:
		return t
	case list:
		if typ.IsListType() || typ.IsSetType() || typ.IsTupleType() && (t.isOpen || typ.Length() == len(t.items)) {
			return e.convertList(t, typ, defaults)
		}
	case object:
		if typ.IsMapType() || typ.IsObjectType() {
			return e.convertObject(t, typ, defaults)
		}
	default:
		if typ == cty.String {
			return e.text(t, at)
		}
		if s, ok := t.(text); ok && s.holes != nil {
			return e.derived(at, "to"+typ.FriendlyName()+"("+e.describe(s)+")", s)
		}
		if s, ok := t.(scalar); ok && s.Type() == typ {
			return s
		}
		if len(at.S) <= mostDigits && e.spend(at, stepsPerCall) {
			if v, err := convert.Convert(exporter{e, map[string]text{}, false}.export(t), typ); err == nil {
				return e.fromCty(v, at, nil)
			}
		}
	}
	e.refuse(at, "the type "+typ.FriendlyNameForConstraint()+" is required here, and this is "+kindOf(t))
	return null(at)
}

func (e *evaluation) convertList(l list, typ cty.Type, defaults *typeexpr.Defaults) term {
	items := slices.Clone(l.items)
	if typ.IsListType() {
		typ = cty.List(unified(typ.ElementType(), items))
	}
	for i, item := range items {
		if !typ.IsTupleType() {
			items[i] = e.convert(item, typ.ElementType(), child(defaults, ""))
		} else if !l.isOpen {
			items[i] = e.convert(item, typ.TupleElementType(i), child(defaults, strconv.Itoa(i)))
		}
	}
	converted := newList(l.at, items)
	converted.isSet = typ.IsSetType()
	if converted.isSet && e.firstUnknown(converted) == nil {
		return e.apply(stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)), "toset", l.at, []term{converted}, false)
	}
	return converted
}

func (e *evaluation) convertObject(o object, typ cty.Type, defaults *typeexpr.Defaults) term {
	if typ.IsMapType() {
		values := make([]term, len(o.members))
		for i, m := range o.members {
			values[i] = m.value
		}
		typ = cty.Map(unified(typ.ElementType(), values))
	}
	var members []member
	for _, m := range o.members {
		if typ.IsMapType() {
			members = append(members, member{m.key, e.convert(m.value, typ.ElementType(), child(defaults, ""))})
		} else if typ.HasAttribute(m.key.S) || m.key.holes != nil {
			members = append(members, m)
		}
	}
	if typ.IsMapType() {
		return newObject(o.at, members)
	}
	for _, name := range slices.Sorted(maps.Keys(typ.AttributeTypes())) {
		value := o.get(name)
		if value == nil && o.isOpen {
			continue
		}
		value = cmp.Or(value, null(o.at))
		if isNull(value) && defaults != nil && defaults.DefaultValues[name] != cty.NilVal {
			value = e.fromCty(defaults.DefaultValues[name], o.at, nil)
		}
		members = append(members, member{plain(o.at, name), e.convert(value, typ.AttributeType(name), child(defaults, name))})
	}
	return newObject(o.at, members)
}

// unified returns the type of a collection's elements. Where that is left open, and
// strings stand beside numbers or booleans, all become strings.
func unified(declared cty.Type, elements []term) cty.Type {
	hasText := false
	for _, element := range elements {
		switch element.(type) {
		case text:
			hasText = true
		case list, object:
			return declared
		}
	}
	if hasText && declared == cty.DynamicPseudoType {
		return cty.String
	}
	return declared
}

func child(defaults *typeexpr.Defaults, name string) *typeexpr.Defaults {
	if defaults == nil {
		return nil
	}
	return defaults.Children[name]
}
