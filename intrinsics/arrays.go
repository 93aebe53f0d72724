package intrinsics

import (
	"bytes"
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/value"
)

var array = Func{
	Name:     "States.Array",
	Doc:      "Makes an array of its arguments.",
	Params:   []Param{{Name: "values", Variadic: true, Needs: NeedsNothing}},
	Returns:  Array,
	Relation: ArrayOfArguments,
	Notes:    []string{"Arrays among the arguments are not flattened."},
	Examples: []Example{{`States.Array('run', $.id, null)`, `{"id": 7}`, `["run",7,null]`}},
	JSONata: Twin{
		Form: "[value, value]",
		Differences: []string{
			"An array that a path or a call gives is flattened into the result. To keep it whole, put it in brackets of its own.",
			"A missing value is left out.",
		},
		Expr: "['run', $states.input.id, null]",
	},
	Run: func(c *Call) (value.Value, error) { return value.Array(c.Args...), nil },
}

var arrayPartition = Func{
	Name: "States.ArrayPartition",
	Doc:  "Cuts an array into chunks of a given size.",
	Params: []Param{{Name: "array", Type: Array, Needs: NeedsStructure}, {Name: "size", Type: Integer, Check: func(c *Call, i int) error {
		if c.Int(i) < 1 {
			return c.ArgErrorf(i, "the size must be at least 1, but is %s", c.Args[i])
		}
		return nil
	}}},
	Returns:  Array,
	Relation: ChunksOfArray,
	Notes:    []string{"The size must be at least 1. Its fraction is cut off, not rounded."},
	Examples: []Example{{`States.ArrayPartition($, 2)`, `[1, 2, 3]`, `[[1,2],[3]]`}},
	JSONata: Twin{
		Form:        "$partition(array, size)",
		Differences: []string{"An empty array gives nothing, and not []. So does a size of 0."},
		Expr:        "$partition($states.input, 2)",
	},
	Run: func(c *Call) (value.Value, error) {
		array := c.Args[0]
		size := min(c.Int(1), array.Len()+1)
		count := (array.Len() + size - 1) / size
		if err := c.reserve(array.Size() + count*len("[]")); err != nil {
			return value.Value{}, err
		}
		c.Steps += array.Len()
		return array.Chunks(size), nil
	},
}

var arrayContains = Func{
	Name:     "States.ArrayContains",
	Doc:      "Reports whether an array holds a value.",
	Params:   []Param{{Name: "array", Type: Array}, {Name: "value"}},
	Returns:  Boolean,
	Relation: SearchOfArray,
	Notes: []string{
		`Values are compared as text: 7 matches "7" but not 7.0, and objects match only with their keys in the same order.`,
		"Null matches only null.",
	},
	Examples: []Example{{`States.ArrayContains($, 'elm')`, `["ash", "elm"]`, `true`}},
	JSONata: Twin{
		Form: "value in array",
		Differences: []string{
			`Types count: 7 matches 7.0 but not "7".`,
			"$contains is for strings, and not for arrays.",
		},
		Expr: "'elm' in $states.input",
	},
	Run: func(c *Call) (value.Value, error) {
		sought := c.Args[1]
		var textRoom, room [64]byte
		text, candidate := java.AppendText(textRoom[:0], sought), room[:0]
		for _, element := range c.Args[0].Elements() {
			candidate = java.AppendText(candidate[:0], element)
			c.Steps += 1 + len(candidate)/bytesPerStep
			if bytes.Equal(candidate, text) && (element.Kind() == value.KindNull) == (sought.Kind() == value.KindNull) {
				return value.Bool(true), nil
			}
		}
		return value.Bool(false), nil
	},
}

const longestRange = 1000

var arrayRange = Func{
	Name: "States.ArrayRange",
	Doc:  "Counts from first to last, inclusive, in steps.",
	Params: []Param{{Name: "first", Type: Integer}, {Name: "last", Type: Integer}, {Name: "step", Type: Integer, Check: func(c *Call, i int) error {
		if c.Int(i) == 0 {
			return c.ArgErrorf(i, "the step must be at least 1 or at most -1, but is %s", c.Args[i])
		}
		return nil
	}}},
	Returns:  Array,
	Elements: Number,
	Notes: []string{
		"At most 1,000 elements. Fractions are cut off, not rounded.",
		"A negative step counts down. A step that points away from last gives [], or [first] if last is less than a step away.",
	},
	Examples: []Example{{`States.ArrayRange(1, 9, 4)`, "", `[1,5,9]`}},
	JSONata: Twin{
		Form: "$range(first, last, step)",
		Differences: []string{
			"One element comes bare, and none is nothing. Write [$range(...)] to be sure of an array.",
			"A step of 0, or one that points away from last, gives nothing.",
			"There is no limit of 1,000 elements.",
		},
		Expr: "$range(1, 9, 4)",
	},
	Run: func(c *Call) (value.Value, error) {
		first, last, step := int64(c.Int(0)), int64(c.Int(1)), int64(c.Int(2))
		count := max((last-first)/step+1, 0)
		if count > longestRange {
			return value.Value{}, c.ArgErrorf(-1, "the range has %d elements, but AWS allows at most %d", count, longestRange)
		}
		c.Steps += int(count)
		return value.ArrayFunc(int(count), func(i int) value.Value { return value.Int(first + int64(i)*step) }), nil
	},
}

var arrayGetItem = Func{
	Name: "States.ArrayGetItem",
	Doc:  "Returns the element at a zero-based index.",
	Params: []Param{{Name: "array", Type: Array, Needs: NeedsStructure}, {Name: "index", Type: Integer, Check: func(c *Call, i int) error {
		if c.Int(i) < 0 {
			return c.ArgErrorf(i, "the index must not be negative, but is %s", c.Args[i]).
				with("", "the last index is States.MathAdd(States.ArrayLength(array), -1)")
		}
		return nil
	}}},
	Relation: ElementOfArray,
	Notes:    []string{"A negative index fails, and so does one equal to the length. An index above the length gives null."},
	Examples: []Example{{`States.ArrayGetItem(States.Array('a', 'b'), 1)`, "", `"b"`}},
	JSONata: Twin{
		Form: "array[index]",
		Differences: []string{
			"A negative index counts from the end.",
			"An index outside the array gives nothing, which fails only if it is the whole result.",
		},
		Expr: "['a', 'b'][1]",
	},
	Run: func(c *Call) (value.Value, error) {
		array, i := c.Args[0], c.Int(1)
		if i < array.Len() {
			return array.Index(i), nil
		}
		outside := c.ArgErrorf(1, "index %d is outside an array of length %d", i, array.Len()).with(diag.IndexRange, "")
		if array.Len() > 0 {
			outside.Hint = fmt.Sprintf("indexes start at 0, so the last one is %d", array.Len()-1)
		}
		if i == array.Len() { // golden case "an index equal to the length fails"
			return value.Value{}, outside
		}
		outside.Message += ", which gives null"
		c.Warnings = append(c.Warnings, outside)
		return value.Value{}, nil
	},
}

var arrayLength = Func{
	Name:     "States.ArrayLength",
	Doc:      "Returns the number of elements in an array.",
	Params:   []Param{{Name: "array", Type: Array, LengthOnly: true, Needs: NeedsStructure}},
	Returns:  Number,
	Relation: LengthOfArray,
	Examples: []Example{{`States.ArrayLength($.items)`, `{"items": ["pen", "ink"]}`, `2`}},
	JSONata: Twin{
		Form:        "$count(array)",
		Differences: []string{"A missing value counts as 0, and a string or an object as 1. Neither fails."},
		Expr:        "$count($states.input.items)",
	},
	Run: func(c *Call) (value.Value, error) { return value.Int(int64(c.Args[0].Len())), nil },
}

var arrayUnique = Func{
	Name:     "States.ArrayUnique",
	Doc:      "Removes repeated elements from an array.",
	Params:   []Param{{Name: "array", Type: Array}},
	Returns:  Array,
	Relation: ElementsOfArray,
	Notes: []string{
		"The result is in Java's hash order, not in the order of the input.",
		`Key order is ignored, and 1, 1.0 and "1" all differ.`,
	},
	Examples: []Example{{`States.ArrayUnique($)`, `[9, 3, 9, 5]`, `[3,5,9]`}},
	JSONata: Twin{
		Form: "$distinct(array)",
		Differences: []string{
			"The result keeps the order of the input.",
			"1 and 1.0 are the same.",
		},
		Expr: "$distinct($states.input)",
		Want: "[9,3,5]",
	},
	Run: func(c *Call) (value.Value, error) {
		c.Steps += c.Args[0].Len() + c.Args[0].Size()/bytesPerStep
		return java.Distinct(c.Args[0]), nil
	},
}
