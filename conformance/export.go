package conformance

import (
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// MarshalJSON writes the case for implementations in other languages, with its
// shared sections, defaults and named files filled in.
func (c *Case) MarshalJSON() ([]byte, error) {
	var members []value.Member
	add := func(key string, v value.Value, present bool) {
		if present {
			members = append(members, value.Member{Key: key, Value: v})
		}
	}
	text := func(key, s string, present bool) { add(key, value.String(s), present) }
	text("id", c.ID(), true)
	text("kind", string(c.Kind), true)
	text("source", c.Source, c.Source != "")
	add("extensions", value.Bool(true), c.Extensions)
	add("express", value.Bool(true), c.Express)
	add("seed", value.Int(c.Seed), c.Seed != 0)
	text("expr", c.Expr, c.Kind == Expr)
	add("template", c.Template, c.Kind == Template)
	isWorkflow := c.Kind == State || c.Kind == Machine
	add("definition", c.Definition, isWorkflow)
	text("state", c.State, c.Kind == State)
	add("mocks", c.Mocks, isWorkflow && c.Mocks.Kind() != value.KindNull)
	add("extra-mocks", c.ExtraMocks, isWorkflow && c.ExtraMocks.Kind() != value.KindNull)
	text("mock-case", c.MockCase, isWorkflow && c.MockCase != "")
	add("input", c.Input, true)
	add("context", c.ContextObject(), c.Context.Kind() != value.KindNull || strings.Contains(c.Expr+c.Template.String(), "$$") || c.asSubject().IsJSONata())
	add("vars", c.Vars, c.Vars.Kind() != value.KindNull)
	if c.Result != nil && !isWorkflow {
		add("result", *c.Result, true)
	}
	if c.ErrorOutput != nil && !isWorkflow {
		add("error-output", *c.ErrorOutput, true)
	}
	for _, s := range c.expectations {
		switch s.name {
		case "error":
			name, _, _ := strings.Cut(s.text, "\n")
			written := name
			if end := strings.Index(name, `": `); end > 0 { // text follows a quoted name
				written = name[:end+1]
			}
			if quoted, err := (value.Limits{}).ParseString(written); err == nil && quoted.Kind() == value.KindString {
				name = quoted.Text()
			} else {
				name, _, _ = strings.Cut(name, ": ")
			}
			text("error", workflow.ReportedName(strings.TrimSpace(name)), true)
		case "invalid":
			add("invalid", value.Bool(true), true)
		case "next":
			text("next", s.text, true)
		default:
			add(s.name, s.value, s.name != "warning" && s.text != "")
		}
	}
	return value.Object(members...).MarshalJSON()
}
