package intrinsics

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/value"
)

var stringToJSON = Func{
	Name:     "States.StringToJson",
	Doc:      "Parses a string as JSON.",
	Params:   []Param{{Name: "text", Type: String, TypeHint: "the value is already parsed, so the call is not needed"}},
	Relation: JSONInText,
	Notes:    []string{"Empty or blank text gives null.", "Numbers are read as Java reads them: -0 becomes 0, and 1.50 becomes 1.5."},
	Examples: []Example{{`States.StringToJson($.body)`, `{"body": "{\"ok\": true}"}`, `{"ok":true}`}},
	JSONata: Twin{
		Form:        "$parse(text)",
		Differences: []string{"Empty text fails, and so does a repeated key."},
		Expr:        "$parse($states.input.body)",
	},
	Run: func(c *Call) (value.Value, error) {
		text := c.Args[0].Text()
		c.Steps += len(text) / bytesPerStep
		v, err := c.Limits.ParseString(text)
		switch {
		case errors.Is(err, value.ErrLimit):
			return value.Value{}, fmt.Errorf("in the string, at %w", err)
		case err != nil && strings.Trim(text, " \t\r\n") == "":
			return value.Value{}, nil
		case err != nil:
			return value.Value{}, c.ArgErrorf(0, "%s is not JSON: at %v", c.Args[0].Describe(), err)
		}
		return java.Respell(v), nil
	},
}

var jsonToString = Func{
	Name:    "States.JsonToString",
	Doc:     "Writes a value as compact JSON.",
	Params:  []Param{{Name: "value", Needs: NeedsNothing}},
	Returns: String,
	Notes: []string{
		"A string gains quotes. Keys keep their order.",
		"Numbers with a fraction or exponent are written as Java doubles.",
	},
	Examples: []Example{{`States.JsonToString($)`, `{"b": [1.50], "a": "é"}`, `"{\"b\":[1.5],\"a\":\"é\"}"`}},
	JSONata: Twin{
		Form: "$string(value)",
		Differences: []string{
			"A string stays as it is, and gains no quotes.",
			"A number with a fraction is rounded down to 15 digits.",
		},
		Expr: "$string($states.input)",
	},
	Run: func(c *Call) (value.Value, error) {
		if err := c.reserve(c.Args[0].Size()); err != nil {
			return value.Value{}, err
		}
		return c.text(java.AppendJSON(c.scratch, c.Args[0])), nil
	},
}

var jsonMerge = Func{
	Name: "States.JsonMerge",
	Doc:  "Merges the members of two objects, the second winning.",
	Params: []Param{
		{Name: "first", Type: Object, Needs: NeedsStructure},
		{Name: "second", Type: Object, Needs: NeedsStructure},
		{Name: "deep", Check: checkDeep},
	},
	Returns:  Object,
	Relation: MergeOfObjects,
	Notes: []string{
		"Deep must be false: nested objects are replaced whole.",
		"With the extensions on, true also merges objects at the second level, and no deeper. AWS fails.",
		"The keys come out in Java's hash order.",
	},
	Examples: []Example{{`States.JsonMerge($.a, $.b, false)`, `{"a": {"x": 1, "y": 1}, "b": {"y": 2}}`, `{"x":1,"y":2}`}},
	JSONata: Twin{
		Form: "$merge([first, second])",
		Differences: []string{
			"It takes any number of objects in one array, and has no deep argument.",
			"A missing object is left out, and does not fail.",
		},
		Expr: "$merge([$states.input.a, $states.input.b])",
	},
	Run: func(c *Call) (value.Value, error) {
		first, second := c.Args[0], c.Args[1]
		c.Steps += 4 * (first.Len() + second.Len()) // each key is hashed that often
		if isDeep(c.Args[2]) {
			members := make([]value.Value, 0, second.Len())
			for key, member := range second.Members() {
				old, both := first.Get(key)
				if err := cmp.Or(old.RequireStructure(), member.RequireStructure()); both && err != nil {
					return value.Value{}, err
				}
				if old.Kind() == value.KindObject && member.Kind() == value.KindObject {
					member = java.Merge(old, member)
				}
				members = append(members, member)
			}
			second = second.WithValues(members)
		}
		return java.Merge(first, second), nil
	},
}

// isDeep goes by the flag's text, as AWS does: 'false' is as good as false.
func isDeep(flag value.Value) bool { return !flag.Kind().IsContainer() && flag.Text() == "true" }

func checkDeep(c *Call, i int) error {
	if !isDeep(c.Args[i]) {
		return nil
	}
	return c.extension(c.ArgErrorf(i, "States.JsonMerge has no deep merge").
		with(diag.DeepMerge, "pass false, and merge each nested object with a call of its own"))
}
