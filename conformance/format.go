package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// format writes a case, less its expectations. It is to follow the given text, whose
// shared options it overrides.
func (c *Case) format(name, before string) string {
	var b strings.Builder
	b.WriteString("-- case " + name + " --\n")
	c.writeOptions(&b, split(before)[0].text)
	section := func(name string, v *value.Value, isGiven bool) {
		if isGiven {
			b.WriteString("-- " + name + " --\n" + layOut(*v))
		}
	}
	section("input", &c.Input, true)
	section("context", &c.Context, c.Context.Kind() != value.KindNull)
	section("vars", &c.Vars, c.Vars.Len() > 0)
	section("result", c.Result, c.Result != nil)
	section("error-output", c.ErrorOutput, c.ErrorOutput != nil)
	section("mocks", &c.Mocks, c.Mocks.Kind() != value.KindNull)
	section("extra-mocks", &c.ExtraMocks, c.ExtraMocks.Kind() != value.KindNull)
	section("template", &c.Template, c.Kind == Template)

	definition := "@" + c.Link.File + "\n"
	if c.Link.File == "" {
		definition = layOut(c.Definition)
	}
	switch {
	case c.Kind == Expr:
		b.WriteString("-- expr --\n" + strings.TrimSpace(c.Expr) + "\n")
	case c.Kind == State && !workflow.IsState(c.Definition):
		b.WriteString("-- machine --\n" + definition + "-- state --\n" + c.State + "\n")
	case c.Kind != Template:
		b.WriteString("-- " + string(c.Kind) + " --\n" + definition)
	}
	return b.String()
}

func (c *Case) writeOptions(b *strings.Builder, shared string) {
	option := func(key, text, usual string) {
		if text != usual || usual != "" && strings.Contains(shared, key+":") {
			fmt.Fprintf(b, "%s: %s\n", key, display.Safe(text))
		}
	}
	onOrOff := map[bool]string{true: "on", false: "off"}
	option("source", c.Source, "")
	option("extensions", onOrOff[c.Extensions], "off")
	option("seed", strconv.FormatInt(c.Seed, 10), "0")
	if c.Kind == Expr || c.Kind == Template {
		return
	}
	option("express", onOrOff[c.Express], "off")
	option("mock-case", c.MockCase, "")
	if workflow.IsState(c.Definition) {
		option("state-name", c.State, "")
	}
	if c.Link.File != "" {
		option("machine-name", c.Link.Machine, "")
		for _, name := range slices.Sorted(maps.Keys(c.Link.Set)) {
			option("set", wording.SetPair(name, c.Link.Set[name]), "")
		}
	}
}

// expect writes an outcome as the case's expectations.
func (c *Case) expect(o *Outcome) string {
	verdict, text := o.verdict()
	text = "-- " + verdict + " --\n" + text
	switch {
	case c.Kind == State && verdict == "want":
		text += "-- next --\n" + firstLine(o.Next)
	case c.Kind == Machine && !o.Invalid && len(o.Route) <= longestRoute:
		route := make([]string, len(o.Route))
		for i, state := range o.Route {
			route[i] = display.Safe(value.String(state).String())
		}
		text += "-- route --\n[" + strings.Join(route, ", ") + "]\n"
	}
	return text
}

// longestRoute is the most states that a written case lists.
const longestRoute = 100
