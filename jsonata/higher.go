package jsonata

func higherFuncs() []Func {
	return []Func{{
		Name: "$map", Params: "array, function", Signature: "<af:a>", needs: takesUnknowns,
		Doc:     "Applies function(item, index, array) to each element. One result comes bare, and none is nothing.",
		Example: Example{`$map([1, 2], function($n) { 2 * $n })`, `[2,4]`},
		run: func(c call) datum {
			results := make([]datum, 0, min(c.args[0].len(), mostItems))
			c.eachItem(func(_, result datum) {
				if !result.isNothing() {
					results = append(results, result)
				}
			})
			return c.sequence(results)
		},
	}, {
		Name: "$filter", Params: "array, function", Signature: "<af:a>", needs: takesUnknowns,
		Doc:     "Keeps the elements for which function(item, index, array) holds. One comes bare, and none is nothing.",
		Example: Example{`$filter([1, 2, 3], function($n) { $n > 1 })`, `[2,3]`},
		run: func(c call) datum {
			if passing := c.passing(); len(passing) > 0 {
				return c.sequence(passing)
			}
			return (&miss{Span: c.site.spanOf(1), why: noMatch, in: c.site.spanOf(0)}).from(c.args[0])
		},
	}, {
		Name: "$single", Params: "array, function", Signature: "<af?:x>", needs: takesUnknowns,
		Doc:     "Returns the only element for which the function holds, and fails if there is not exactly one.",
		Example: Example{`$single([1, 2], function($n) { $n > 1 })`, `2`},
		run: func(c call) datum {
			switch passing := c.passing(); len(passing) {
			case 0:
				return c.fail(c.site.Span, "D3139", "$single finds no match")
			case 1:
				return passing[0]
			}
			return c.fail(c.site.Span, "D3138", "$single finds more than one match")
		},
	}, {
		Name: "$reduce", Params: "array, function, first", Signature: "<afj?:j>", needs: takesUnknowns,
		Doc:     "Folds the elements with function(sofar, item, index, array).",
		Example: Example{`$reduce([2, 3, 4], function($a, $b) { $a * $b })`, `24`},
		run: func(c call) datum {
			array, f, sofar := c.args[0], c.args[1], c.args[2]
			if f.function().arity < 2 {
				return c.failArg(1, "D3050", "the function of $reduce needs at least two parameters")
			}
			for i, item := range array.items() {
				if c.err != nil {
					break
				}
				if i == 0 && sofar.isNothing() {
					sofar = item
				} else {
					sofar = c.invokeWith(f, sofar, item, number(i), array)
				}
			}
			return sofar
		},
	}, {
		Name: "$each", Params: "object, function", Signature: "<o-f:a>", needs: takesUnknowns,
		Doc:     "Applies function(value, key, object) to each member.",
		Example: Example{`$each({'a': 1, 'b': 2}, function($v, $k) { $k & $v })`, `["a1","b2"]`},
		run: func(c call) datum {
			var results []datum
			for key, member := range c.args[0].members() {
				if result := c.invokeWith(c.args[1], member, c.text(key), c.args[0]); !result.isNothing() {
					results = append(results, result)
				}
			}
			return c.sequence(results)
		},
	}, {
		Name: "$sift", Params: "object, function", Signature: "<o-f:o>", needs: takesUnknowns,
		Doc:     "Keeps the members for which function(value, key, object) holds. None is nothing.",
		Example: Example{`$sift({'a': 1, 'b': 2}, function($v) { $v > 1 })`, `{"b":2}`},
		run: func(c call) datum {
			var passing members
			for key, member := range c.args[0].members() {
				if c.isTrue(c.invokeWith(c.args[1], member, c.text(key), c.args[0])) {
					passing.add(c.run, key, member)
				}
			}
			if passing.json == nil {
				return datum{}
			}
			return c.object(&passing)
		},
	}}
}

// eachItem applies the second argument to each element of the first. Without one, every result is true.
func (c call) eachItem(hear func(item, result datum)) {
	array, f := c.args[0], c.args[1]
	for i := 0; i < array.len() && c.spend(1); i++ {
		if item := array.at(i); f.isNothing() {
			hear(item, boolean(true))
		} else {
			hear(item, c.invokeWith(f, item, number(i), array))
		}
	}
}

func (c call) passing() (items []datum) {
	c.eachItem(func(item, result datum) {
		if c.isTrue(result) {
			items = push(items, item)
		}
	})
	return items
}
