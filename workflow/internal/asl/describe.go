package asl

import (
	"strings"

	"github.com/sfnx/sfnx/value"
)

// Describe returns a rule's condition in a short form for people, such as $.total > 100.
// What a placeholder hides is a question mark.
func (r *ChoiceRule) Describe() string { return describe(r.Condition) }

// Describe returns the names of the errors, for people.
func (m *Matcher) Describe() string {
	if len(m.Errors) == 0 {
		return "?"
	}
	return strings.Join(m.Errors, ", ")
}

func describe(c Condition) string {
	switch c := c.(type) {
	case ruleTest:
		text := strings.TrimSuffix(strings.TrimPrefix(written(c.Raw), "{%"), "%}")
		return strings.Join(strings.Fields(text), " ")
	case *comparison:
		return c.describe(false)
	case not:
		if inner, ok := c.Condition.(*comparison); ok && inner.test != matches && !inner.orders() {
			return inner.describe(true)
		}
		return "not (" + describe(c.Condition) + ")"
	case junction:
		terms := make([]string, len(c.terms))
		for i, term := range c.terms {
			terms[i] = describe(term)
			if _, nested := term.(junction); nested {
				terms[i] = "(" + terms[i] + ")"
			}
		}
		if c.decisive {
			return strings.Join(terms, " or ")
		}
		return strings.Join(terms, " and ")
	}
	return "?"
}

// describe words a comparison, or the opposite of an equality or a test of type.
func (comp *comparison) describe(opposite bool) string {
	subject, operand := shortPath(written(comp.subject.Raw)), written(comp.operand.Raw)
	if !comp.operand.IsLiteral() {
		operand = shortPath(operand)
	} else if comp.operand.Raw.Kind() == value.KindString {
		operand = `"` + operand + `"`
	}
	relation := "="
	switch {
	case comp.test == matches:
		relation = "matches"
	case comp.test != compares && comp.operand.Raw.Kind() != value.KindBool: // a placeholder
		relation, operand = "is", "?"
	case comp.test != compares:
		relation, operand = "is", strings.ToLower(strings.TrimPrefix(comp.operand.Field, "Is"))
		if comp.operand.Raw.Bool() == opposite {
			relation = "is not"
		}
	case opposite:
		relation = "≠"
	case comp.orders():
		relation = map[[3]bool]string{{0: true}: "<", {0: true, 1: true}: "≤", {2: true}: ">", {1: true, 2: true}: "≥"}[comp.holds]
	}
	return subject + " " + relation + " " + operand
}

// shortPath drops the first steps of a long path, since the last ones say the most.
func shortPath(path string) string {
	const longest = 40
	if cut := len(path) - longest; cut > 0 {
		if dot := strings.IndexByte(path[cut:], '.'); dot >= 0 {
			return "…" + path[cut+dot+1:]
		}
	}
	return path
}

// written returns a string's text, or else the JSON of a value.
func written(v value.Value) string {
	if v.Kind() == value.KindString {
		return v.Text()
	}
	return v.String()
}
