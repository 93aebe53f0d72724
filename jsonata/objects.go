package jsonata

func objectFuncs() []Func {
	return []Func{{
		Name: "$keys", Params: "object", Signature: "<x-:a<s>>", needs: takesUnknowns,
		Doc:     "Returns the keys of an object, or of all the objects in an array.",
		Example: Example{`$keys({'a': 1, 'b': 2})`, `["a","b"]`},
		run: func(c call) datum {
			var keys []datum
			seen := map[string]bool{}
			for _, object := range c.flatten(nil, c.args[0]) {
				for key := range object.members() {
					if !c.spend(stepsPerItem + len(key)/bytesPerStep) {
						return datum{}
					} else if !seen[key] {
						keys, seen[key] = append(keys, c.text(key)), true
					}
				}
			}
			return c.sequence(keys)
		},
	}, {
		Name: "$lookup", Params: "object, key", Signature: "<x-s:x>", needs: takesUnknowns,
		Doc:     "Selects a key that is computed.",
		Example: Example{`$lookup({'a': 1}, 'a')`, `1`},
		run: func(c call) datum {
			c.needAll(c.args[1])
			if c.args[1].isNothing() {
				return c.args[1]
			}
			key := c.args[1].text()
			if d := c.lookup(c.args[0], key, nil); !d.isNothing() {
				return d
			}
			return (&miss{Span: c.site.spanOf(1), why: noKey, name: key, in: c.site.spanOf(0)}).from(c.args[0])
		},
	}, {
		Name: "$spread", Params: "object", Signature: "<x-:a<o>>", needs: takesUnknowns,
		Doc:     "Returns an object of one member for each member.",
		Example: Example{`$spread({'a': 1, 'b': 2})`, `[{"a":1},{"b":2}]`},
		run: func(c call) datum {
			var all []datum
			for _, item := range c.flatten(nil, c.args[0]) {
				if item.typ != objectType {
					all = append(all, item)
				}
				for key, member := range item.members() {
					all = push(all, c.record(binding{key, member}))
					if !c.fits(len(all), mostItems) {
						return datum{}
					}
				}
			}
			if c.args[0].typ == arrayType && len(all) > 0 {
				return c.array(all)
			}
			return c.sequence(all)
		},
	}, {
		Name: "$merge", Params: "objects", Signature: "<a<o>:o>", needs: takesUnknowns,
		Doc:     "Returns the members of all the objects. Of a repeated key, the last value counts.",
		Example: Example{`$merge([{'a': 1, 'b': 1}, {'b': 2}])`, `{"a":1,"b":2}`},
		run: func(c call) datum {
			base, all := len(c.members), members{json: c.members} // borrows the room above the stack
			for i := 0; i < c.args[0].len() && c.err == nil; i++ {
				all.addAll(c.run, c.args[0].at(i))
			}
			c.members, all.json = all.json[:base], all.json[base:]
			return c.object(&all)
		},
	}, {
		Name: "$clone", Params: "value", Signature: "<(oa)-:o>", needs: takesUnknowns,
		Doc:     "Returns an object or an array, with an empty string in place of each function.",
		Example: Example{`$clone({'f': $sum})`, `{"f":""}`},
		run:     func(c call) datum { return c.plain(c.args[0]) },
	}}
}
