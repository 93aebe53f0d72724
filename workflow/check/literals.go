package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// lintTemplate looks for text that was meant to be evaluated. Key is the
// field that holds v, or "" for an element of an array.
func (c *checker) lintTemplate(s *asl.State, e *asl.Expr, v value.Value, pointer, key string) {
	const longestPointer = 4 << 10 // each member copies it
	if len(pointer) > longestPointer {
		return
	}
	if strings.HasSuffix(key, ".$") {
		if e == s.Result {
			c.add(Suspect, s.Name, at(pointer, "result-template", "Result is not a template, so this key and its text are passed on as they are",
				"use Parameters in place of Result"), true)
		}
		return
	}
	for i, element := range v.Elements() {
		if mayHoldText(element) {
			c.lintTemplate(s, e, element, pointer+"/"+strconv.Itoa(i), "")
		}
	}
	for name, member := range v.Members() {
		if mayHoldText(member) {
			c.lintTemplate(s, e, member, asl.Join(pointer, name), name)
		}
	}
	what := looksLike(s, v, key)
	if what == "" {
		return
	}
	hint := "name the field " + wording.Quote(key+".$")
	switch {
	case what == jsonata:
		hint = `JSONata needs "QueryLanguage": "JSONata"`
	case e == s.Result:
		hint = "Result is not a template; use Parameters, with a key that ends in .$"
	case key == "":
		hint = "elements are never evaluated; build the array with States.Array(...) under a key that ends in .$"
	case pointer == e.Pointer:
		hint = e.Field + ` must be an object, such as {"value.$": ` + wording.Quote(v.Text()) + "}"
	}
	c.add(Suspect, s.Name, at(pointer, "literal-expression", "this looks like "+what+", but is passed on as text", hint), false)
}

func mayHoldText(v value.Value) bool { return v.Kind() == value.KindString || v.Kind().IsContainer() }

const jsonata = "JSONata"

// looksLike returns what kind of expression a fixed value resembles, or "".
func looksLike(s *asl.State, v value.Value, key string) string {
	if v.Kind() != value.KindString {
		return ""
	}
	text, key := v.Text(), strings.ToLower(key)
	if strings.HasPrefix(text, "{%") && strings.HasSuffix(text, "%}") {
		return jsonata
	}
	if !strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "States.") {
		return ""
	}
	if name, _, _ := strings.Cut(text, "("); strings.HasSuffix(text, ")") && slices.Contains(intrinsics.Names(), name) {
		return "a call" // even with a slip in its quoting
	}
	tree, _ := parser.Parse(text)
	switch tree := tree.(type) {
	case *parser.Call:
		return "a call"
	case *parser.Path:
		switch {
		case strings.HasSuffix(key, "jsonpath"): // the receiver evaluates it
		case tree.Root == parser.Variable && !s.Scope.Reaches(tree.Name): // such as $LATEST
		case text == "$" && !slices.Contains([]string{"payload", "input", "message", "messagebody", "body", "detail", "data"}, key):
		case len(tree.Steps) == 1 && tree.Steps[0].Dotted && strings.Trim(tree.Steps[0].Key, "0123456789") == "" && tree.Steps[0].Key != "": // $.99
		default:
			return "a path"
		}
	}
	return ""
}

func (c *checker) lintRule(s *asl.State, r *asl.Rule) {
	for i := range r.Rules {
		c.lintRule(s, &r.Rules[i])
	}
	if r.Operator != "StringMatches" {
		c.lintLiteral(s, &r.Operand)
	} else if _, err := r.Compare(value.String(""), r.Operand.Literal); err != nil {
		c.add(Suspect, s.Name, at(r.Operand.Pointer, "forbidden", err.Error()), false)
	}
}

// lintLiteral looks at a field whose twin, ending in Path, is evaluated.
func (c *checker) lintLiteral(s *asl.State, setting *asl.Setting) {
	if what := looksLike(s, setting.Literal, ""); what != "" && what != jsonata {
		c.add(Suspect, s.Name, at(setting.Pointer, "literal-expression",
			"this looks like "+what+", but "+setting.Field+" takes it as text", "use "+setting.Field+"Path"), false)
	}
}
