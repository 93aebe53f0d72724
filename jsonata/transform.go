package jsonata

import (
	"slices"

	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// transform compiles |pattern|update, delete|, which is a function. It copies its argument
// into overlays, changes those that the pattern selects, and turns the copy back into JSON.
func (c *compiler) transform(o *op, e *syntax.Transform) {
	pattern, update := c.compile(e.Pattern, each(detached)), c.compile(e.Update, each(detached))
	var remove *op
	if e.Delete != nil {
		remove = c.compile(e.Delete, each(detached))
	}
	signature := &syntax.Signature{Params: []syntax.Param{{Type: objectType | arrayType}}}
	o.run = func(r *run, _ datum, s *scope) datum {
		r.spend(stepsPerFunction)
		return fromFunction(&function{name: "the transform", arity: 1, signature: signature, body: func(c call) datum {
			if c.args[0].isNothing() {
				return c.args[0]
			}
			copied := c.changeable(c.toJSON(c.args[0]))
			for _, match := range c.eval(pattern, copied, s).items() {
				c.needStructure(match)
				if c.err != nil {
					break
				}
				c.update(match, update, s)
				if remove != nil {
					c.remove(match, remove, s)
				}
			}
			return c.plain(copied)
		}})
	}
}

// changeable returns a copy of v in which each object is an overlay of its own.
func (r *run) changeable(v value.Value) datum {
	if !v.Kind().IsContainer() || !r.spend(stepsPerOverlay+v.Len()) {
		return fromJSON(v)
	}
	r.needStructure(fromJSON(v))
	if v.Kind() == value.KindArray {
		items := make([]datum, v.Len())
		for i, element := range v.Elements() {
			items[i] = r.changeable(element)
		}
		return r.array(items)
	}
	o := &overlay{json: v, rich: map[string]datum{}}
	for key, member := range v.Members() {
		if member.Kind().IsContainer() {
			o.rich[key] = r.changeable(member)
		}
	}
	return fromOverlay(o)
}

func (r *run) update(match datum, update *op, s *scope) {
	changes := r.eval(update, match, s)
	r.needStructure(changes)
	if !changes.isNothing() && changes.typ != objectType {
		r.fail(update.Span, "T2011", "a transform's update must be an object, but this is "+changes.describe())
	}
	var all members
	all.addAll(r, match)
	all.addAll(r, changes)
	replace(match, &all)
}

func (r *run) remove(match datum, remove *op, s *scope) {
	keys := r.eval(remove, match, s)
	r.needAll(keys)
	if !keys.all(stringType) {
		r.fail(remove.Span, "T2012", "the keys that a transform deletes must be strings, but this is "+keys.describe())
	}
	var names []string
	for _, key := range keys.items() {
		if r.spend(1 + key.json.Size()/bytesPerStep) {
			names = append(names, key.text())
		}
	}
	var rest members
	for key, member := range match.members() {
		if r.spend(len(names)/4) && !slices.Contains(names, key) {
			rest.add(r, key, member)
		}
	}
	replace(match, &rest)
}

// replace gives an object of the copy other members. Any other match stays as it is.
func replace(match datum, with *members) {
	if o := match.overlay(); o != nil {
		o.json, o.rich = value.Object(with.json...), with.rich
	}
}
