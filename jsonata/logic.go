package jsonata

func logicFuncs() []Func {
	return []Func{{
		Name: "$exists", Params: "value", Signature: "<x:b>", needs: takesNothing | takesUnknowns,
		Doc:     "Tells whether there is a value. Null is one.",
		Example: Example{`[$exists(null), $exists($absent)]`, `[true,false]`},
		run:     func(c call) datum { return boolean(!c.args[0].isNothing()) },
	}, {
		Name: "$boolean", Params: "value", Signature: "<x-:b>", needs: takesUnknowns,
		Doc:     "Casts as a condition does: false, null, 0, '', {} and an array of only these are false.",
		Example: Example{`$boolean([0, ''])`, `false`},
		run:     func(c call) datum { return boolean(c.isTrue(c.args[0])) },
	}, {
		Name: "$not", Params: "value", Signature: "<x-:b>", needs: takesUnknowns,
		Doc:     "Returns the opposite of $boolean. Of nothing it gives nothing, and not true.",
		Example: Example{`$not(0)`, `true`},
		run:     func(c call) datum { return boolean(!c.isTrue(c.args[0])) },
	}, {
		Name: "$type", Params: "value", Signature: "<x:s>", needs: takesUnknowns,
		Doc:     "Returns null, boolean, number, string, array, object or function.",
		Example: Example{`$type([])`, `"array"`},
		run: func(c call) datum {
			if c.args[0].typ == stringType {
				c.needStructure(c.args[0])
			}
			return c.text(c.args[0].typ.String())
		},
	}, {
		Name: "$error", Params: "message", Signature: "<s?:x>", needs: takesNothing,
		Doc:     "Fails with a message.",
		Example: Example{`true ? 1 : $error('no')`, `1`},
		run: func(c call) datum {
			return c.fail(c.site.Span, thrownByProgram, c.textOr(0, "$error() function evaluated"))
		},
	}, {
		Name: "$assert", Params: "condition, message", Signature: "<bs?:x>", needs: takesNothing,
		Doc:     "Fails with a message unless the condition is true. Otherwise it gives nothing.",
		Example: Example{`($assert(1 < 2, 'no'); 'yes')`, `"yes"`},
		run: func(c call) datum {
			if !c.args[0].json.Bool() || c.args[0].isNothing() {
				return c.failArg(0, "D3141", c.textOr(1, "$assert() statement failed"))
			}
			return datum{}
		},
	}}
}
