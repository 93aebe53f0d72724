package jsonata_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

func compile(t *testing.T, src string) *jsonata.Program {
	t.Helper()
	p, err := jsonata.Compile(src, nil)
	require.NoError(t, err, src)
	return p
}

func parse(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(text))
	require.NoError(t, err, text)
	return v
}

func evaluate(t *testing.T, src string, env jsonata.Env) string {
	t.Helper()
	v, err := compile(t, src).Eval(t.Context(), env)
	require.NoError(t, err, src)
	return v.String()
}

func failure(t *testing.T, err error) (e *diag.Error) {
	t.Helper()
	require.ErrorAs(t, err, &e)
	return e
}

func TestEveryFunctionsExample(t *testing.T) {
	var names []string
	for _, topic := range jsonata.Topics() {
		for _, f := range topic.Funcs {
			names = append(names, f.Name)
			assert.Equal(t, f.Example.Want, evaluate(t, f.Example.Expr, jsonata.Env{Now: time.Unix(1e9, 0)}), f.Name)
			assert.Contains(t, f.Example.Expr, f.Name+"(")
			assert.Len(t, f.Types().Params, len(strings.Fields(f.Params)), f.Name)
		}
	}
	assert.ElementsMatch(t, names, jsonata.Names())
	_, ok := jsonata.Lookup("count")
	assert.False(t, ok, "a name needs its $")
}

func TestGoroutinesShareAProgram(t *testing.T) {
	p := compile(t, `($n := $states.input.n; $states.input ~> |$|{'s': $map([1..2], function($i) { $replace('a-' & $i, /a/, $string($n)) })}|)`)
	var all sync.WaitGroup
	for n := range 8 {
		all.Go(func() {
			for range 50 {
				out, err := p.EvalJSON(t.Context(), fmt.Appendf(nil, `{"n":%d}`, n), nil)
				assert.NoError(t, err)
				assert.JSONEq(t, fmt.Sprintf(`{"n":%d,"s":["%[1]d-1","%[1]d-2"]}`, n), string(out))
			}
		})
	}
	all.Wait()
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	_, err := compile(t, "(1 + 1; "+forever("0", "0")+")").Eval(ctx, jsonata.Env{Steps: &steps, Trace: func(jsonata.Event) { cancel() }})
	require.ErrorIs(t, err, context.Canceled)
	assert.Less(t, steps, jsonata.DefaultMaxSteps/100)
	_, err = compile(t, "1").Eval(ctx, jsonata.Env{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestTheClockIsInjected(t *testing.T) {
	entered := `{"State": {"EnteredTime": "2026-01-02T03:04:05.678Z"}}`
	assert.Equal(t, "5000", evaluate(t, "$millis()", jsonata.Env{Now: time.Unix(5, 0), Context: parse(t, entered)}))
	out, err := compile(t, "$now()").EvalJSON(t.Context(), nil, []byte(entered))
	require.NoError(t, err)
	assert.Equal(t, `"2026-01-02T03:04:05.678Z"`, string(out))
	_, err = compile(t, "$now()").Eval(t.Context(), jsonata.Env{})
	assert.Equal(t, eval.MissingValue, failure(t, err).Name)
}

func TestRandomnessIsInjected(t *testing.T) {
	for _, src := range []string{"$uuid()", "$random()", "$shuffle([1..30])"} {
		with := func(seed uint64) string { return evaluate(t, src, jsonata.Env{Rand: rand.NewPCG(seed, 0)}) }
		first := with(1)
		assert.Equal(t, first, with(1))
		assert.NotEqual(t, first, with(2))
		unseeded := evaluate(t, src, jsonata.Env{})
		assert.NotEqual(t, unseeded, evaluate(t, src, jsonata.Env{}))
	}
}

func TestInspectGivesAwayItsTrees(t *testing.T) {
	p, err := jsonata.CompileTemplate(parse(t, `{"a": [0, "{% [1, 2] %}"], "b": "text"}`), nil)
	require.NoError(t, err)
	var pointers []string
	p.Inspect(func(site diag.Site, tree syntax.Expr) {
		pointers = append(pointers, site.Pointer)
		assert.Equal(t, "[1, 2]", site.Source[tree.Range().Start:tree.Range().End])
		*tree.(*syntax.Array) = syntax.Array{}
	})
	assert.Equal(t, []string{"/a/1"}, pointers)
	out, err := p.EvalJSON(t.Context(), nil, nil)
	require.NoError(t, err)
	assert.JSONEq(t, `{"a":[0,[1,2]],"b":"text"}`, string(out))
}

func TestTemplates(t *testing.T) {
	p, err := jsonata.CompileTemplate(parse(t, `{"a": {"b": ["{% $gone %}"]}}`), &jsonata.Config{Field: "Output"})
	require.NoError(t, err)
	_, err = p.Eval(t.Context(), jsonata.Env{})
	assert.Equal(t, "The JSONata expression '$gone' specified for the field 'Output/a/b[0]' returned nothing (undefined).", failure(t, err).Cause)

	p, err = jsonata.CompileTemplate(parse(t, `["{% a %}", "{% $states.result %}", "{% $cuont(1) %}", " {% 1 %}"]`), &jsonata.Config{NoResult: true})
	assert.Len(t, diag.All[*diag.Error](err), 2)
	require.Len(t, p.Warnings(), 2)
	assert.Equal(t, diag.NotAFunction, p.Warnings()[0].Code)
	assert.Equal(t, diag.LiteralExpression, p.Warnings()[1].Code)
	_, err = p.Eval(t.Context(), jsonata.Env{})
	assert.Equal(t, eval.InvalidDefinition, failure(t, err).Name)

	p, err = jsonata.CompileTemplate(parse(t, `["{% $pad('', 60) %}", "{% $pad('', 60) %}"]`), &jsonata.Config{Limits: eval.Limits{Bytes: 100}})
	require.NoError(t, err)
	_, err = p.Eval(t.Context(), jsonata.Env{})
	require.ErrorIs(t, err, value.ErrLimit)
}

func TestALoneMatchWarns(t *testing.T) {
	for src, want := range map[string]int{"$states.input[$ > 1]": 1, "$states.input[$ > 1][]": 0, "$states.input[0]": 0, "$states.input[$ > 0]": 0} {
		warnings := 0
		evaluate(t, src, jsonata.Env{Input: parse(t, "[1, 2]"), Warn: func(diag.Diagnostic) { warnings++ }})
		assert.Equal(t, want, warnings, src)
	}
}

func TestOnlyAnArrayMakesALoneMatch(t *testing.T) {
	for src, want := range map[string]int{"$states.context@$c.input": 0, "$states.input.a.b.%": 0, "$states.input.(a.b).%": 0, "$states.input.list.b.%": 1, "$states.input.list#$i.b": 1} {
		warnings := 0
		evaluate(t, src, jsonata.Env{Input: parse(t, `{"a": {"b": 1}, "list": [{"b": 1}]}`), Warn: func(diag.Diagnostic) { warnings++ }})
		assert.Equal(t, want, warnings, src)
	}
}

func TestOnlyWhatIsAlwaysEvaluatedFails(t *testing.T) {
	for kind, sources := range map[diag.Kind][]string{
		diag.Fails: {"$size(1) ? 1", "$size(1) or true", "[1] ~> $size", "{'a': $size(1)}", "$a ~> $count(1)", "$length(1)", "$a + 'b'", "$range(1, 5)"},
		diag.Suspect: {"$a ? $size(1)", "$a ? 1 : $length(1)", "$a and $size(1)", "function() { 'a' * 2 }", "$a.$size()", "{$a: $size(1)}",
			"[$range(1, 5)]", "$a[*]", "$a.b[*].c"},
	} {
		for _, src := range sources {
			warnings := compile(t, src).Warnings()
			require.Len(t, warnings, 1, src)
			assert.Equal(t, kind, warnings[0].Kind, src)
		}
	}
	for _, src := range []string{"$a.$substring(1, 2)", "$a ~> $substring(1)[0]", "1 ~> $range(5, 1)", "$substring(?, 1)", "$zip(1, 2, 3)", "$count('a')", "($length := $count; $length(1))"} {
		assert.Empty(t, compile(t, src).Warnings(), src)
	}
}

func TestTrace(t *testing.T) {
	var events []jsonata.Event
	input := []byte(`{"a": [1, 2]}`)
	_, err := compile(t, "$sum($states.input.a) + 1").AppendJSON(t.Context(), nil, input, jsonata.Env{Trace: func(e jsonata.Event) { events = append(events, e) }})
	require.NoError(t, err)
	clear(input)
	var lines []string
	for _, e := range events {
		lines = append(lines, fmt.Sprint(e.Depth, " ", e.Source[e.Span.Start:e.Span.End], " = ", e.Value))
	}
	assert.Equal(t, []string{"2 $states.input.a = [1,2]", "1 $sum($states.input.a) = 3", "0 $sum($states.input.a) + 1 = 4"}, lines)
}

func TestAppendJSONMayOverwriteItsInput(t *testing.T) {
	buffer := append(make([]byte, 0, 100), `{"a":"first","b":"second"}`...)
	out, err := compile(t, "$states.input.[b, b, a]").AppendJSON(t.Context(), buffer[:0], buffer, jsonata.Env{})
	require.NoError(t, err)
	assert.Equal(t, `["second","second","first"]`, string(out))
}

func TestBadJSON(t *testing.T) {
	var bad *value.ParseError
	_, err := compile(t, "1").EvalJSON(t.Context(), []byte(`{"unread": [}`), nil)
	require.ErrorAs(t, err, &bad)
	_, err = compile(t, "1").EvalJSON(t.Context(), nil, []byte(`{`))
	require.ErrorAs(t, err, &bad)
}

func TestPlaceholdersInTheText(t *testing.T) {
	for src, want := range map[string]string{
		"'arn:' & '${A}'": `"arn:${A}"`, "{'k': ['${A}']}": `{"k":["${A}"]}`, "$type('${A}')": `"string"`, "false ? ${A} : 1": "1",
		"${A} + 1": "", "'${A}' = 'x'": "", "$length('${A}')": "", "{'${A}': 1}": "", "$states.input.${A}": "", "1 ${A} 2": "", "$match('a', /${A}/)": "",
	} {
		text := "{% " + src + " %}"
		at := strings.Index(text, "${A}")
		p, err := jsonata.CompileTemplate(value.Unknown(text, diag.Span{Start: at, End: at + len("${A}")}), nil)
		require.NoError(t, err, src)
		if v, err := p.Eval(t.Context(), jsonata.Env{}); want == "" {
			assert.Equal(t, eval.MissingValue, failure(t, err).Name, src)
			require.ErrorIs(t, err, value.Placeholder("${A}"))
		} else {
			assert.Equal(t, want, v.String(), src)
			assert.Equal(t, !strings.Contains(want, "${A}"), v.IsKnown(), src)
		}
	}
}

func TestEvalLinksNoJSONata(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../eval").Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), "sfnx/value")
	assert.NotContains(t, string(out), "sfnx/jsonata")
}
