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
	if !g.closed && g.IntN(3) == 0 {
		return `"QueryLanguage": "JSONata", ` + g.jsonataState(depth, next, other)
	}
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
		return `"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work"` + g.sometimes(4, "Parameters", g.template()) + goesOn + resultPath() + selector + catch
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

func (g *machines) jsonata(depth int) string {
	path := g.Pick("$states.input", "$states.input.a", "$states.input.a", "$states.input.b", "$states.input.a.b", "$states.input.a.a", "$states.input.Error",
		"$states.input.a[0]", "$states.input.b[]", "$v", "$v.a", "$states.context.State.RetryCount", "1", "'x'")
	if depth == 0 {
		return path
	}
	form := g.Pick("A", "A", "A", "{'a': A}", "{'a': 1, 'b': A}", "[A, B]", "A + B", "A & B", "$string(A)", "$count(A)", "$exists(A) ? A : B",
		"(B; A)", "($v := A; $v.a)", "$merge([A, {'b': B}])", "(A).a", "(A){'a': B}")
	return strings.NewReplacer("A", g.jsonata(depth-1), "B", g.jsonata(depth-1)).Replace(form)
}

func (g *machines) condition(depth int) string {
	if depth > 0 && g.IntN(2) == 0 {
		return fmt.Sprintf(g.Pick("(%s) and (%s)", "(%s) or (%s)", "$not(%s) and (%s)"), g.condition(depth-1), g.condition(depth-1))
	}
	return fmt.Sprintf(g.Pick("$exists(%s)", "$exists(%s)", "%s = 1", "%s = 'x'", "%s != 'x'", "%s > 0", "%s"), g.jsonata(0))
}

func (g *machines) jsonataState(depth int, next string, other func() string) string {
	field := func() string { return `"{% ` + g.jsonata(g.IntN(3)) + ` %}"` }
	exit := func(next string) string {
		text := `"Next": ` + next + g.sometimes(2, "Output", g.Pick(field(), `{"a": `+field()+`, "b": `+g.constant()+`}`))
		if depth == 0 {
			text += g.sometimes(4, "Assign", `{"v": `+field()+`}`)
		}
		return text
	}
	switch g.IntN(5) {
	case 0:
		return `"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", ` + exit(next) + `, "Catch": [{"ErrorEquals": ["Busy"], ` + exit(other()) + `}]`
	case 1, 2:
		return `"Type": "Choice", "Choices": [{"Condition": "{% ` + g.condition(2) + ` %}", ` + exit(next) + `}], "Default": ` + other()
	case 3:
		return `"Type": "Wait", "Seconds": ` + field() + `, ` + exit(next)
	}
	return `"Type": "Pass", ` + exit(next)
}
