package intrinsics

import (
	"hash/fnv"
	"math"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/value"
)

var mathAdd = Func{
	Name:    "States.MathAdd",
	Doc:     "Adds two integers.",
	Params:  []Param{{Name: "a", Type: Number, Check: checkAddend}, {Name: "b", Type: Number, Check: checkAddend}},
	Returns: Number,
	Notes: []string{
		"Each argument is rounded first, halves going up: 2.5 is 3 and -1.5 is -1.",
		"The arguments and the sum must fit in 32 bits.",
	},
	Examples: []Example{{`States.MathAdd($.page, -1)`, `{"page": 3}`, `2`}, {`States.MathAdd(1.5, 1.5)`, "", `4`}},
	JSONata: Twin{
		Form: "a + b",
		Differences: []string{
			"Nothing is rounded: 1.5 + 1.5 is 3.",
			"The numbers need not fit in 32 bits.",
		},
		Expr: "$states.input.page - 1",
	},
	Run: func(c *Call) (value.Value, error) {
		sum := rounded(c.Args[0]) + rounded(c.Args[1])
		if !fitsInt32(sum) {
			return value.Value{}, c.ArgErrorf(-1, "the sum %.0f does not fit in 32 bits", sum)
		}
		return value.Int(int64(sum)), nil
	},
}

func rounded(v value.Value) float64 { return math.Floor(v.Float64() + 0.5) }

func checkAddend(c *Call, i int) error {
	if !fitsInt32(rounded(c.Args[i])) {
		return c.ArgErrorf(i, "%s does not fit in 32 bits", c.Args[i].Describe())
	}
	return nil
}

var mathRandom = Func{
	Name: "States.MathRandom",
	Doc:  "Returns a random integer from start up to, but not including, end.",
	Params: []Param{
		{Name: "start", Type: Integer},
		{Name: "end", Type: Integer},
		{Name: "seed", Optional: true, OnAWS: Number, Check: checkSeed},
	},
	Returns: Number,
	Random:  true,
	Notes: []string{
		"Start must be below end. Fractions are cut off, not rounded.",
		"The seed is an integer. It gives the same number as on AWS, and every call starts afresh from it.",
		"With the extensions on, the seed may be a string, such as $$.Execution.Id. AWS fails.",
	},
	Examples: []Example{{`States.MathRandom(1, 100, 42)`, "", `63`}},
	JSONata: Twin{
		Form: "start + $floor($random(seed) * (end - start))",
		Differences: []string{
			"$random gives a fraction from 0 up to 1. Its seed may be left out.",
			"The same seed gives a different integer.",
		},
		Expr: "1 + $floor($random(42) * (100 - 1))",
		Want: "73",
	},
	Run: func(c *Call) (value.Value, error) {
		start, end := int64(c.Int(0)), int64(c.Int(1))
		switch {
		case start >= end:
			return value.Value{}, c.ArgErrorf(-1, "start must be below end, but they are %d and %d", start, end)
		case end-start > math.MaxInt32:
			return value.Value{}, c.ArgErrorf(-1, "the distance from start to end, %d, does not fit in 32 bits", end-start)
		case len(c.Args) < 3:
			return value.Int(start + c.random().Int64N(end-start)), nil
		}
		return value.Int(start + int64(java.NextInt(seedOf(c.Args[2]), int32(end-start)))), nil
	},
}

func checkSeed(c *Call, i int) error {
	switch seed := c.Args[i]; {
	case seed.Kind() == value.KindString:
		return c.extension(c.ArgErrorf(i, "States.MathRandom takes no string as its seed").
			with(diag.ArgumentType, "pass an integer, for example one from the input"))
	case seed.Kind() != value.KindNumber:
		return c.ArgErrorf(i, "the seed must be an integer, but is %s", seed.Describe()).with(diag.ArgumentType, "")
	case math.Abs(seed.Float64()) > math.MaxInt64:
		return c.ArgErrorf(i, "the seed must fit in 64 bits, but is %s", seed.Describe())
	}
	return nil
}

func seedOf(v value.Value) int64 {
	if v.Kind() == value.KindString {
		h := fnv.New64a()
		h.Write([]byte(v.Text()))
		return int64(h.Sum64())
	}
	if n, ok := v.Int64(); ok {
		return n
	}
	if f := v.Float64(); f < math.MaxInt64 {
		return int64(f)
	}
	return math.MaxInt64
}

var uuid = Func{
	Name:     "States.UUID",
	Doc:      "Returns a random version 4 UUID.",
	Params:   []Param{{Name: "ignored", Variadic: true, Needs: NeedsNothing}},
	Returns:  String,
	Random:   true,
	Notes:    []string{"It needs no arguments, and AWS ignores any."},
	Examples: []Example{{`States.ArrayLength(States.StringSplit(States.UUID(), '-'))`, "", `5`}},
	JSONata: Twin{
		Form:        "$uuid()",
		Differences: []string{"Any argument fails."},
		Expr:        "$count($split($uuid(), '-'))",
	},
	Run: func(c *Call) (value.Value, error) {
		return c.text(java.AppendUUID(c.scratch, c.random())), nil
	},
}
