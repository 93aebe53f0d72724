package terraform

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/sfnx/sfnx/internal/wording"
)

// These are the functions on collections that cty lacks, or that must work on ones that are partly known.

func merge(c *call) term {
	var members []member
	for _, arg := range c.args {
		switch arg := expanded(arg).(type) {
		case object:
			for i := 0; i < len(arg.members) && c.spend(c.at, 2+len(arg.members[i].key.S)/bytesPerStep); i++ {
				members = append(members, arg.members[i])
			}
		case *unknown:
			members = append(members, moreMembers(arg))
		default:
			if !isNull(arg) {
				c.refuse(c.at, "merge takes objects, and is given "+kindOf(arg))
			}
		}
	}
	return newObject(c.at, members)
}

func concatLists(c *call) term {
	var items []term
	for _, arg := range c.args {
		switch arg := expanded(arg).(type) {
		case list:
			if c.spend(c.at, len(arg.items)) {
				items = append(items, arg.items...)
			}
		case *unknown:
			items = append(items, spread{arg})
		default:
			c.refuse(c.at, "concat takes lists, and is given "+kindOf(arg))
		}
	}
	return newList(c.at, items)
}

func flatten(c *call) term { return newList(c.at, c.flattened(nil, c.args[0])) }

// flattened appends the leaves of nested lists to items.
func (e *evaluation) flattened(items []term, t term) []term {
	defer e.leave()
	if !e.enter(t.place()) {
		return nil
	}
	switch t := t.(type) {
	case list:
		for _, item := range t.items {
			items = e.flattened(items, item)
		}
		return items
	case *unknown:
		if !t.typ.IsPrimitiveType() {
			return append(items, spread{t})
		}
	}
	return append(items, t)
}

func lookup(c *call) term {
	collection, key := expanded(c.args[0]), c.args[1]
	if o, ok := collection.(object); ok && len(c.args) == 3 && !o.isOpen && c.firstUnknown(key) == nil {
		return cmp.Or(o.get(c.text(key, c.at).S), c.args[2])
	}
	return c.met(c.index(collection, key, c.at))
}

func length(c *call) term {
	c.args[0] = expanded(c.args[0])
	if !hasKnownShape(c.args[0]) {
		return c.unknown()
	}
	switch arg := c.args[0].(type) {
	case list:
		return integer(c.at, len(arg.items))
	case object:
		return integer(c.at, len(arg.members))
	}
	return c.apply(stdlib.StrlenFunc, c.name, c.at, c.args, false)
}

func coalesce(c *call) term {
	for i, arg := range c.args {
		if s, isText := arg.(text); isNull(arg) || isText && s.S == "" {
			continue
		}
		if _, isUnknown := arg.(*unknown); isUnknown && i < len(c.args)-1 {
			return c.unknown()
		}
		return c.convert(arg, unified(cty.DynamicPseudoType, c.args), nil)
	}
	c.refuse(c.at, "all the arguments of coalesce are null or empty")
	return null(c.at)
}

func one(c *call) term {
	switch l := c.args[0].(list); {
	case l.isOpen:
		return c.unknown()
	case len(l.items) == 1:
		return l.items[0]
	case len(l.items) > 1:
		c.refuse(c.at, "one is given "+wording.Count(len(l.items), "element"))
	}
	return null(c.at)
}

func zipmap(c *call) term {
	keys, values := c.args[0].(list), c.args[1].(list)
	if keys.isOpen || values.isOpen {
		return c.unknown()
	}
	if len(keys.items) != len(values.items) {
		c.refuse(c.at, "zipmap is given "+wording.Count(len(keys.items), "key")+" and "+wording.Count(len(values.items), "value"))
	}
	var members []member
	for i := 0; i < len(keys.items) && c.spend(c.at, 2); i++ {
		members = append(members, member{c.text(keys.items[i], c.at), values.items[i]})
	}
	return newObject(c.at, members)
}

func indexOf(c *call) term {
	if c.firstUnknown(c.args...) != nil {
		return c.unknown()
	}
	for i, item := range c.args[0].(list).items {
		if same, _ := c.equal(item, c.args[1], c.at).(scalar); same.Value == cty.True {
			return integer(c.at, i)
		}
	}
	c.refuse(c.at, "index does not find the value in the list")
	return null(c.at)
}

// fold returns a function that joins the elements of a list with an operator.
func fold(op *hclsyntax.Operation, empty cty.Value) func(*call) term {
	return func(c *call) term {
		l := c.args[0].(list)
		if l.isOpen {
			return c.unknown()
		}
		var result term = scalar{written{c.at}, empty}
		for _, item := range l.items {
			result = c.operate(op, c.at, result, item)
		}
		return result
	}
}
