package terraform

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
)

// This file tells which unknowns a filter such as "if v != null" may drop. Null and "" are blank.

// isRoutine reports whether a question is that of a filter which drops whatever is null or empty.
// Such a filter asks it of every member, so it is no sign that this one can be.
func (e *evaluation) isRoutine(question *unknown, in test) bool {
	return in.item != nil && question.subject == in.item.name && isBlank(question.operands[1]) && !e.isDeclaredBlank(in.item)
}

// isDeclaredBlank reports whether u is a variable, or an attribute of one, whose default is blank.
// That of an optional attribute is null, unless its type gives one.
func (e *evaluation) isDeclaredBlank(u *unknown) bool {
	if !u.isAddress() || u.inputs[0].variable == nil {
		return false
	}
	variable, top := u.inputs[0].variable, e.in(e.top)
	typ, defaults := top.typeOf(variable)
	byDefault, isLeftBlank := top.defaultOf(variable), false
	for _, key := range strings.Split(strings.TrimPrefix(dotted(u.name), variable.address), ".")[1:] {
		members, _ := byDefault.(object)
		byDefault, isLeftBlank = members.get(key), false
		defaults = cmp.Or(defaults, new(typeexpr.Defaults))
		switch {
		case typ.IsObjectType() && typ.HasAttribute(key):
			given, hasDefault := defaults.DefaultValues[key]
			isLeftBlank = typ.AttributeOptional(key) && (!hasDefault || given.IsNull() || given.RawEquals(cty.StringVal("")))
			typ, defaults = typ.AttributeType(key), defaults.Children[key]
		case typ.IsMapType():
			typ, defaults = typ.ElementType(), defaults.Children[""]
		}
	}
	return isLeftBlank || isBlank(byDefault)
}

func isBlank(t term) bool {
	s, isText := t.(text)
	return isNull(t) || isText && s.S == ""
}
