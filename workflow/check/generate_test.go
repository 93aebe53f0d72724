package check_test

import (
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/internal/testkit"
)

// machines makes random definitions, with every type of state and every Choice
// operator. Each state leads to later ones, and a Choice rule or a catcher may also lead back.
type machines struct {
	testkit.Generator
	states int
	closed bool // the data of each state has a known shape
}

func (g *machines) path() string {
	return g.Pick("$", "$.a", "$.a", "$.a", "$.b", "$.b", "$.a.b", "$[0]", "$[1].a", "$.Error", "$v", "$v.a", "$$.State.RetryCount", "$$.State.Name")
}

func (g *machines) constant() string {
	return g.Pick(`1`, `0`, `"x"`, `"1"`, `true`, `null`, `"2026-01-01T00:00:01Z"`, `{"b": 1}`, `{"b": "x"}`, `[{"a": 1}, {"b": 2}]`, `[1]`)
}

func (g *machines) template() string {
	computed := fmt.Sprintf(g.Pick("%s", "%s", "%s", "States.Array(%s)", "States.ArrayLength(%s)", "States.Base64Encode(%s)"), g.path())
	if !g.closed && g.IntN(4) == 0 { // the results of these have a length or a type that no shape tells
		computed = fmt.Sprintf(g.Pick("States.ArrayPartition(%s, 1)", "States.ArrayGetItem(%s, 0)", "%s[*]"), g.path())
	}
	return g.Pick(`{"a": `+g.constant()+`}`, `{"a": `+g.constant()+`, "b": `+g.constant()+`}`, `{"a": `+g.constant()+`, "b": `+g.constant()+`}`,
		`{"a.$": "`+computed+`"}`, `{"a": `+g.constant()+`, "b.$": "`+computed+`"}`)
}

// sometimes returns a field with a comma before it, one time in so many.
func (g *machines) sometimes(oneIn int, field, text string) string {
	if g.IntN(oneIn) > 0 {
		return ""
	}
	return fmt.Sprintf(`, %q: %s`, field, text)
}

func (g *machines) rule(depth int) string {
	subject := `"Variable": "` + g.path() + `", `
	kind, literal := "String", `"x"`
	switch g.IntN(9 - 3*min(depth, 1)) {
	case 0, 1:
		return subject + `"IsPresent": ` + g.Pick("true", "false")
	case 2:
		return subject + g.Pick(`"IsNull"`, `"IsNumeric"`, `"IsString"`, `"IsBoolean"`, `"IsTimestamp"`) + ": " + g.Pick("true", "false")
	case 3:
		return subject + g.Pick(`"StringMatches": "x*"`, `"BooleanEquals": true`, `"BooleanEqualsPath": "`+g.path()+`"`)
	case 4:
		kind, literal = "Numeric", "1"
	case 5:
		if g.IntN(2) == 0 {
			kind, literal = "Timestamp", `"2026-01-01T00:00:01Z"`
		}
	case 6:
		return `"Not": {` + g.rule(depth+1) + `}`
	default:
		return g.Pick(`"And"`, `"Or"`) + `: [{` + g.rule(depth+1) + `}, {` + g.rule(depth+1) + `}]`
	}
	operator := kind + g.Pick("Equals", "LessThan", "GreaterThan", "LessThanEquals", "GreaterThanEquals")
	return subject + g.Pick(`"`+operator+`": `+literal, `"`+operator+`": `+literal, `"`+operator+`Path": "`+g.path()+`"`)
}

// scope returns a machine, a branch or a processor, whose first state builds its own data.
func (g *machines) scope(depth int) string {
	first, n := g.states, 2+g.IntN(6-3*min(depth, 1))
	g.states += n + 1
	var states []string
	for i := first; i < first+n; i++ {
		state := g.state(depth, fmt.Sprintf(`"S%d"`, i+1), func() string {
			if g.IntN(8) == 0 {
				return fmt.Sprintf(`"S%d"`, first+g.IntN(n))
			}
			return fmt.Sprintf(`"S%d"`, i+1+g.IntN(first+n-i))
		})
		if i == 0 && (g.closed || g.IntN(2) == 0) {
			state = `"Type": "Pass", "Next": "S1", "Result": {"a": ` + g.constant() + `, "b": ` + g.constant() + `}` + g.sometimes(2, "Assign", `{"v": {"a": 1}}`)
		}
		states = append(states, fmt.Sprintf(`"S%d": {%s}`, i, state))
	}
	last := g.Pick(`"Type": "Succeed"`, `"Type": "Succeed"`, `"Type": "Succeed", "OutputPath": "`+g.path()+`"`, `"Type": "Fail", "ErrorPath": "`+g.path()+`"`)
	return fmt.Sprintf(`{"StartAt": "S%d", "States": {%s, "S%d": {%s}}}`, first, strings.Join(states, ", "), first+n, last)
}

func (g *machines) state(depth int, next string, other func() string) string {
	assign := func() string {
		if depth > 0 {
			return ""
		}
		return g.sometimes(4, "Assign", `{"v": `+g.template()+`}`)
	}
	resultPath := func() string { return g.sometimes(2, "ResultPath", g.Pick(`null`, `"$.a"`, `"$.c"`, `"$.b.a"`)) }
	common := g.sometimes(8, "InputPath", `"`+g.path()+`"`) + g.sometimes(8, "OutputPath", `"`+g.path()+`"`) + assign()
	goesOn := `, "Next": ` + next + common
	catch := `, "Catch": [{"ErrorEquals": ["Busy"], "Next": ` + other() + resultPath() + assign() + `}]`
	selector := g.sometimes(2, "ResultSelector", g.template())
	if g.closed {
		selector = `, "ResultSelector": {"a": ` + g.constant() + `}`
	}
	switch g.IntN(9 - 2*min(depth, 1)) {
	case 0, 1:
		return `"Type": "Pass", "Parameters": ` + g.template() + goesOn + resultPath()
	case 2, 3:
		return `"Type": "Task", "Resource": "r"` + g.sometimes(4, "Parameters", g.template()) + goesOn + resultPath() + selector + catch
	case 4, 5:
		rules := `{` + g.rule(0) + `, "Next": ` + next + assign() + `}, {` + g.rule(0) + `, "Next": ` + other() + `}`
		return `"Type": "Choice", "Choices": [` + rules + `], "Default": ` + other() + common
	case 6:
		return `"Type": "Wait", ` + g.Pick(`"Seconds": 1`, `"SecondsPath": "$.a"`, `"TimestampPath": "$.b"`) + goesOn
	case 7:
		return `"Type": "Parallel", "Branches": [` + g.scope(depth+1) + `]` + goesOn + resultPath() + catch
	}
	if !g.closed {
		selector = ""
	}
	return `"Type": "Map", "ItemsPath": "$.a", "ItemProcessor": ` + g.scope(depth+1) + g.sometimes(3, "ItemSelector", g.template()) + goesOn + resultPath() + selector
}
