package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/value"
)

func TestAPlainPathAllocatesNothing(t *testing.T) {
	program, env := compile(t, "$.a.b[1]", nil), eval.Env{Input: parse(t, `{"a": {"b": [1, "x"]}}`)}
	assert.Zero(t, testing.AllocsPerRun(100, func() { _, _ = program.Eval(context.Background(), env) }))
}

func TestLimits(t *testing.T) {
	cfg := &eval.Config{Limits: eval.Limits{Bytes: 2000, Depth: 30, Expression: 100, Steps: 5000}}
	long := `"` + strings.Repeat("a,", 600) + `"`
	deep := strings.Repeat("[", 30) + strings.Repeat("]", 30)
	for _, c := range []struct{ src, input, message string }{
		{"States.Array($, $)", long, "larger than"},
		{"States.Format('{}{}', $, $)", long, "larger than"},
		{"States.StringSplit($, ',')", long, "larger than"},
		{"$[0,0]", "[" + long + "]", "larger than"},
		{"States.Array($)", deep, "nests deeper"},
		{"States.StringToJson($)", `"[` + deep + `]"`, "nests deeper"},
		{"$..*..*..*..*..x", deep, "steps"},
		{"$[-2000000000:0][*]", "[1]", "steps"},
		{"$[?(@ =~ /(.*a){100}/)]", "[" + long + "]", "steps"},
		{"$.a", `{"a": 1, "unread": ` + deep + "}", "nests deeper"},
		{"$", "[" + long + "," + long + "]", "larger than"},
	} {
		_, err := compile(t, c.src, cfg).EvalJSON(t.Context(), []byte(c.input), nil)
		require.ErrorIs(t, err, value.ErrLimit, c.src)
		assert.Contains(t, err.Error(), c.message)
	}
	_, err := eval.Compile("$"+strings.Repeat(".a", 50), cfg)
	require.ErrorIs(t, err, value.ErrLimit)

	template, err := eval.CompileTemplate(parse(t, `{"a.$": "$", "b": [{"c.$": "$"}]}`), cfg)
	require.NoError(t, err)
	_, err = template.EvalJSON(t.Context(), []byte(long), nil)
	require.ErrorIs(t, err, value.ErrLimit)
}

func TestLongKeysOverManyExpressionsAreRefused(t *testing.T) {
	fields := make([]value.Member, 2000)
	for i := range fields {
		fields[i] = value.Member{Key: fmt.Sprint(i, ".$"), Value: value.String("$")}
	}
	_, err := eval.CompileTemplate(value.Object().With(strings.Repeat("k", 30_000), value.Object(fields...)), nil)
	require.ErrorIs(t, err, value.ErrLimit)
}

func TestACallerCannotChangeAProgram(t *testing.T) {
	program := compile(t, "States.MathAdd($[-1][0], 1)", nil)
	before := fmt.Sprint(program.Warnings()[0].Hints)
	program.Warnings()[0].Hints[0] = "changed"
	assert.Equal(t, before, fmt.Sprint(program.Warnings()[0].Hints))

	add, _ := intrinsics.Lookup("States.MathAdd")
	add.Params[0].Type = intrinsics.String
	assert.Empty(t, compile(t, "States.MathAdd(1, 1)", nil).Warnings())
}

func TestHas(t *testing.T) {
	steps := 0
	env := eval.Env{Input: parse(t, `{"a": [null], "b.c": 1}`), Steps: &steps}
	for src, want := range map[string]bool{"$.a[0]": true, "$.a[1]": false, "$.a[*]": true, "$.x[*]": false, "$v": false, "States.UUID()": false} {
		got, err := compile(t, src, nil).Has(t.Context(), env)
		require.NoError(t, err)
		assert.Equal(t, want, got, src)
	}
	assert.Positive(t, steps)

	reference, err := eval.CompileField(value.String(`$.b\.c`), true, nil)
	require.NoError(t, err)
	got, err := reference.Has(t.Context(), env)
	require.NoError(t, err)
	assert.True(t, got)
}

func TestATraceOutlivesTheInput(t *testing.T) {
	var seen value.Value
	data := []byte(`{"a": ["text"]}`)
	_, err := compile(t, "$.a", nil).AppendJSON(t.Context(), nil, data, eval.Env{Trace: func(e eval.Event) { seen = e.Value }})
	require.NoError(t, err)
	clear(data)
	assert.Equal(t, `["text"]`, seen.String())
}

func TestCancellationStopsALongPath(t *testing.T) {
	program := compile(t, "$"+strings.Repeat("..*", 12)+"..x", &eval.Config{Limits: eval.Limits{Steps: math.MaxInt / 2}})
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	_, err := program.EvalJSON(ctx, []byte(strings.Repeat("[", 200)+strings.Repeat("]", 200)), nil)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	_, err = compile(t, "$", nil).Eval(ctx, eval.Env{})
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestCustomFunctions(t *testing.T) {
	errOwn := errors.New("out of ink")
	var kept value.Value
	keep := intrinsics.Func{Name: "Keep", Params: []intrinsics.Param{{Name: "v"}}, Run: func(c *intrinsics.Call) (value.Value, error) {
		kept = c.Args[0]
		return value.Value{}, errOwn
	}}
	data := []byte(`{"a": ["text"]}`)
	_, err := compile(t, "Keep($.a)", &eval.Config{Functions: []intrinsics.Func{keep}}).EvalJSON(t.Context(), data, nil)
	require.ErrorIs(t, err, errOwn)
	clear(data)
	assert.Equal(t, `["text"]`, kept.String(), "an argument outlives the call and the caller's bytes")

	blames := intrinsics.Func{Name: "Blame", Run: func(*intrinsics.Call) (value.Value, error) {
		return value.Value{}, &intrinsics.Problem{Arg: 3, Code: "index-range", Message: "no such argument"}
	}}
	_, err = compile(t, "Blame()", &eval.Config{Functions: []intrinsics.Func{blames}}).Eval(t.Context(), eval.Env{})
	require.ErrorContains(t, err, "no such argument")

	for _, bad := range [][]intrinsics.Func{{{Name: "States.Mine", Run: keep.Run}}, {{Name: "a b", Run: keep.Run}}, {{Name: "NoBody"}}, {keep, keep}} {
		_, err := eval.Compile("$", &eval.Config{Functions: bad})
		require.ErrorContains(t, err, "custom function")
	}
}

func TestResultsAndErrorsOutliveTheInput(t *testing.T) {
	data := []byte(`{"name": "pen"}`)
	out, err := compile(t, "$.name", nil).EvalJSON(t.Context(), data, nil)
	require.NoError(t, err)
	_, err = compile(t, "$.nmae", nil).EvalJSON(t.Context(), data, nil)
	clear(data)
	assert.Equal(t, `"pen"`, string(out))
	assert.Contains(t, told(nil, err), `did you mean "name"?`)
}

func TestBadJSONIsAParseError(t *testing.T) {
	for _, documents := range [][2]string{{`{"a": 1, "unread": [}`, `{}`}, {`{"a": 1}`, `{`}} {
		_, err := compile(t, "$.a", nil).EvalJSON(t.Context(), []byte(documents[0]), []byte(documents[1]))
		require.ErrorAs(t, err, new(*value.ParseError))
	}
}

func TestEvalGoConvertsOnlyWhatIsRead(t *testing.T) {
	type tagged struct {
		SKU string `json:"sku"`
	}
	unconvertible := make(chan int)
	input := map[string]any{
		"unread": unconvertible,
		"list":   []any{map[string]any{"n": 1, "unread": unconvertible}, map[string]any{"n": 2}},
		"mixed":  []any{1, unconvertible},
		"typed":  map[string][]tagged{"items": {{"pen"}, {"ink"}}},
	}
	for src, want := range map[string]any{
		"$.list[*].n":                     []any{int64(1), int64(2)},
		"$.list[?(@.n < $.list[1].n)].n":  []any{int64(1)},
		"$.mixed[:1]":                     []any{int64(1)},
		"States.ArrayLength($.mixed)":     int64(2),
		"$.typed.items[(@.length-1)].sku": "ink",
	} {
		got, err := compile(t, src, nil).EvalGo(t.Context(), input, nil)
		require.NoError(t, err, src)
		assert.Equal(t, want, got, src)
	}
	_, err := compile(t, "States.Array($.list[*].gone, $.mixed[1])", nil).EvalGo(t.Context(), input, nil)
	require.ErrorContains(t, err, "$.mixed[1]")
}

func TestEvalGoConvertsAllThatIsRead(t *testing.T) {
	got, err := compile(t, "$[:1][?(@.a == $[1].a)]", nil).EvalGo(t.Context(), decode(t, `[{"a": 1}, {"a": 1}]`), nil)
	require.NoError(t, err)
	assert.Equal(t, []any{map[string]any{"a": int64(1)}}, got)

	rows := []struct{ Amount big.Int }{{*big.NewInt(42)}}
	got, err = compile(t, "$.rows[0].Amount", nil).EvalGo(t.Context(), map[string]any{"rows": rows}, nil)
	require.NoError(t, err)
	assert.Equal(t, int64(42), got)
}

func TestRandomness(t *testing.T) {
	program := compile(t, "States.Format('{} {}', States.UUID(), States.MathRandom(10, 100))", nil)
	draw := func(env eval.Env) string {
		v, err := program.Eval(t.Context(), env)
		require.NoError(t, err)
		require.Regexp(t, `^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12} \d\d$`, v.Text())
		return v.Text()
	}
	first, second := draw(eval.Env{}), draw(eval.Env{})
	assert.NotEqual(t, first, second)
	assert.Equal(t, "44ffd670-3731-40de-932e-9478b9edc168 20", draw(eval.Env{Rand: execution.Seeded(7)}), "users' golden files hold such values")
}

func TestATemplateReportsEveryRefusal(t *testing.T) {
	_, err := eval.CompileTemplate(parse(t, `{"a.$": "x", "l": [{"b/c.$": 1}]}`), nil)
	require.ErrorContains(t, err, "/a.$: 1:1: InvalidDefinition")
	require.ErrorContains(t, err, "/l/0/b~1c.$: InvalidDefinition")
}

func TestImportingEvalLinksNoTerminalYAMLOrFlags(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "jsontext")
	assert.NotRegexp(t, `readline|yaml|cobra|pflag|x/term|\nflag\n|\ntesting\n`, string(out))
}
