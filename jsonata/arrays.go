package jsonata

import (
	"math"
	"slices"
)

func arrayFuncs() []Func {
	return []Func{{
		Name: "$count", Params: "array", Signature: "<a:n>", needs: takesNothing | takesUnknowns,
		Doc:     "Returns the number of elements. Any other value counts as 1, and nothing as 0.",
		Example: Example{`$count([1, 2, 3])`, `3`},
		run:     func(c call) datum { return number(c.args[0].len()) },
	}, {
		Name: "$append", Params: "first, second", Signature: "<xx:a>", needs: takesNothing | takesUnknowns,
		Doc:     "Returns the elements of both. If one is nothing, it returns the other as it is.",
		Example: Example{`$append([1], 2)`, `[1,2]`},
		run: func(c call) datum {
			if c.args[0].isNothing() {
				return c.args[1]
			} else if c.args[1].isNothing() {
				return c.args[0]
			}
			c.needStructure(c.args[0])
			c.needStructure(c.args[1])
			return c.concat(c.args)
		},
	}, {
		Name: "$sort", Params: "array, follows", Signature: "<af?:a>",
		Doc:     "Sorts numbers or strings, or anything by a function that tells whether its first argument must follow its second.",
		Example: Example{`$sort([1, 3, 2], function($a, $b) { $a < $b })`, `[3,2,1]`},
		run:     sortArray,
	}, {
		Name: "$reverse", Params: "array", Signature: "<a:a>", needs: takesUnknowns, Doc: "Returns the elements from last to first.",
		Example: Example{`$reverse([1, 2])`, `[2,1]`},
		run:     rearranged(func(_ call, items []datum) { slices.Reverse(items) }),
	}, {
		Name: "$shuffle", Params: "array", Signature: "<a:a>", Varies: true, needs: takesUnknowns, Doc: "Returns the elements in random order.",
		Example: Example{`$sort($shuffle([1, 2, 3]))`, `[1,2,3]`},
		run: rearranged(func(c call, items []datum) {
			c.random().Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		}),
	}, {
		Name: "$distinct", Params: "array", Signature: "<x:x>",
		Doc:     "Keeps the first of equal elements, in order.",
		Example: Example{`$distinct([2, 1, 2])`, `[2,1]`},
		run:     distinct,
	}, {
		Name: "$zip", Params: "arrays", Signature: "<a+:a>", needs: takesNothing | takesUnknowns,
		Doc:     "Returns an array of the first elements of all, one of the second, and so on, as far as the shortest goes.",
		Example: Example{`$zip([1, 2], ['a', 'b'])`, `[[1,"a"],[2,"b"]]`},
		run: func(c call) datum {
			rows := make([]datum, slices.MinFunc(c.args, func(a, b datum) int { return a.len() - b.len() }).len())
			for i := 0; i < len(rows) && c.err == nil; i++ {
				row := make([]datum, len(c.args))
				for k, array := range c.args {
					row[k] = array.at(i)
				}
				rows[i] = c.array(row)
			}
			return c.array(rows)
		},
	}, {
		Name: "$partition", Params: "array, size", Signature: "<xn?:a>", AWSOnly: true, needs: takesUnknowns,
		Doc:     "Splits an array into chunks. An empty array, or a size of 0, gives nothing.",
		Example: Example{`$partition([1, 2, 3], 2)`, `[[1,2],[3]]`},
		run:     partition,
	}, {
		Name: "$range", Params: "first, last, step", Signature: "<nnn?:a>", AWSOnly: true,
		Doc:     "Returns the integers from first to last. One integer comes bare, and none, or no step, is nothing.",
		Example: Example{`$range(0, 10, 5)`, `[0,5,10]`},
		run: func(c call) datum {
			const longest = 360_145 // the most that fit in AWS's memory
			first, last, step := math.Trunc(c.args[0].number()), math.Trunc(c.args[1].number()), math.Trunc(c.args[2].number())
			if steps := (last - first) / step; step != 0 && steps >= 0 && !c.args[1].isNothing() {
				return c.steppedRange(first, step, number(steps).int()+1, longest)
			}
			return datum{}
		},
	}}
}

// rearranged returns a function that reorders a copy of an array.
func rearranged(reorder func(call, []datum)) func(call) datum {
	return func(c call) datum {
		if c.args[0].len() < 2 || !c.affords(c.args[0].len()) {
			return c.args[0]
		}
		items := c.extend(make([]datum, 0, min(c.args[0].len(), mostItems)), c.args[0])
		reorder(c, items)
		return c.array(items)
	}
}

func sortArray(c call) datum {
	array, f := c.args[0], c.args[1]
	if f.isNothing() && array.len() > 1 && !array.all(numberType) && !array.all(stringType) {
		return c.failArg(0, "D3070", "without a function, $sort needs all numbers or all strings", "sort objects with array^(key)")
	}
	return rearranged(func(c call, items []datum) {
		c.mergeSort(items, make([]datum, len(items)/2), func(a, b datum) bool {
			if f.isNothing() {
				return c.spend(2) && c.compare(a, b) > 0
			}
			return c.isTrue(c.invoke(f, a, b))
		})
	})(c)
}

func distinct(c call) datum {
	array := c.args[0]
	if array.len() < 2 {
		return array
	}
	var firsts []datum
	alike := map[uint64][]int{} // indexes in firsts, by hash
	for _, item := range array.items() {
		hash := c.hash(item)
		if !slices.ContainsFunc(alike[hash], func(i int) bool { return c.equal(firsts[i], item) }) {
			alike[hash], firsts = append(alike[hash], len(firsts)), push(firsts, item)
		}
		if !c.spend(2 * stepsPerItem) {
			break
		}
	}
	return c.array(firsts).marked(array.marks & sequence)
}

// hash gives equal data the same number. It is FNV-1a, over their types and texts.
func (r *run) hash(d datum) uint64 {
	const prime = 1099511628211
	mix := func(h uint64, text string) uint64 {
		for i := range len(text) {
			h = (h ^ uint64(text[i])) * prime
		}
		r.spend(len(text) / bytesPerStep)
		return h
	}
	h := uint64(d.typ)
	switch {
	case !r.spend(1), d.has(rich):
	case d.typ == numberType:
		h = math.Float64bits(d.number() + 0) // the addition turns -0 into 0
	case d.typ == arrayType:
		for _, item := range d.items() {
			h = (h ^ r.hash(item) ^ h>>32) * prime
		}
	case d.typ == objectType:
		for key, member := range d.members() {
			part := r.hash(member)
			h += mix(part^part>>32, key) // in any order
		}
	default:
		h = mix(h, d.text())
	}
	return h
}

func partition(c call) datum {
	array := c.args[0]
	size := c.intOr(1, array.len())
	c.needStructure(array)
	switch {
	case array.typ == nullType:
		return c.failArg(0, badArgument, "the array of $partition cannot be null")
	case array.typ != arrayType:
		return c.failArg(0, badElements, "the array of $partition must be an array, but is "+array.describe(), hintIfLone(array))
	case size < 0:
		return c.failArg(1, thrownByProgram, "the size of a chunk cannot be negative")
	case size == 0, array.len() == 0:
		return datum{}
	}
	var chunks []datum
	for chunk := range slices.Chunk(c.extend(nil, array), size) {
		chunks = push(chunks, c.array(chunk))
	}
	return c.array(chunks)
}
