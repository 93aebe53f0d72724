package eval_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/value"
)

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(text))
	require.NoError(t, err)
	return v
}

// compile turns the extensions on, since generated expressions use them.
func compile(t testing.TB, src string, cfg *eval.Config) *eval.Program {
	t.Helper()
	if cfg == nil {
		cfg = new(eval.Config)
	}
	cfg.Extensions = true
	program, err := eval.Compile(src, cfg)
	require.NoError(t, err)
	return program
}

// told returns all that a caller can learn from an outcome.
func told(result any, err error) string {
	if failure, ok := errors.AsType[*eval.Error](err); ok {
		return failure.Error() + failure.Detail(200)
	} else if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%#v", result)
}

func decode(t testing.TB, text string) (v any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&v))
	return v
}

func TestEvalJSONAndEvalGoAgreeWithEval(t *testing.T) {
	g, succeeded := testkit.NewGenerator(1), 0
	const rounds = 20_000
	for round := range rounds {
		src, input, contextObject := g.Expression(2), g.Document(4), "["+g.Document(2)+"]"
		program := compile(t, src, nil)
		if round%4 == 0 {
			var err error
			program, err = eval.CompileTemplate(value.Object().With("v.$", value.String(src)).With("w.$", value.String(g.Path())), &eval.Config{Extensions: true})
			require.NoError(t, err)
		}
		want, wantErr := program.Eval(t.Context(), eval.Env{Input: parse(t, input), Context: parse(t, contextObject)})
		got, err := program.EvalJSON(t.Context(), []byte(input), []byte(contextObject))
		require.Equal(t, told(want.String(), wantErr), told(string(got), err), "%s on %s and %s", src, input, contextObject)
		if err == nil {
			succeeded++
		}

		var env eval.Env
		goInput, goContext := decode(t, input), decode(t, contextObject)
		env.Input, _ = value.FromGo(goInput)
		env.Context, _ = value.FromGo(goContext)
		want, wantErr = program.Eval(t.Context(), env)
		if round%2 == 0 {
			goInput = retype(goInput)
		}
		require.Equal(t, told(want.ToGo(), wantErr), told(program.EvalGo(t.Context(), goInput, goContext)), "%s on %s and %s", src, input, contextObject)
	}
	assert.Greater(t, succeeded, rounds/5)
}

// retype gives decoded JSON's containers types of their own, which EvalGo enters by reflection.
func retype(v any) any {
	type object map[string]any
	type array []any
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			v[key] = retype(member)
		}
		return object(v)
	case []any:
		for i, element := range v {
			v[i] = retype(element)
		}
		return array(v)
	}
	return v
}

func TestALimitNeverChangesAnAnswer(t *testing.T) {
	g, stopped := testkit.NewGenerator(3), 0
	for range 20_000 {
		src, env := g.Expression(2)+g.Pick("", "", "[?(@ =~ /.*/)]"), eval.Env{Input: parse(t, g.Document(4))}
		got, err := compile(t, src, &eval.Config{Limits: eval.Limits{Steps: 1 + g.IntN(12)}}).Eval(t.Context(), env)
		if errors.Is(err, value.ErrLimit) {
			stopped++
			continue
		}
		want, wantErr := compile(t, src, nil).Eval(t.Context(), env)
		require.Equal(t, told(want.String(), wantErr), told(got.String(), err), "%s on %s", src, env.Input)
	}
	assert.Greater(t, stopped, 500)
}

func TestGoroutinesShareAProgramAndAValue(t *testing.T) {
	const document = `{"a": {"x": 1}, "b": {"y": "2,3"}, "l": [{"n": 1}, {"n": 2}]}`
	program := compile(t, `States.Array(States.JsonMerge($.a, $.b, false), States.StringSplit($.b.y, ','), $.l[?(@.n > 1)].n)`, nil)
	input, native := parse(t, document), decode(t, document)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for range 300 {
				v, err := program.Eval(t.Context(), eval.Env{Input: input})
				text, jsonErr := program.EvalJSON(t.Context(), []byte(document), nil)
				goValue, goErr := program.EvalGo(t.Context(), native, nil)
				assert.NoError(t, errors.Join(err, jsonErr, goErr))
				assert.Equal(t, `[{"x":1,"y":"2,3"},["2","3"],[2]]`, string(text))
				assert.Equal(t, string(text), v.String())
				assert.Equal(t, v.ToGo(), goValue)
			}
		})
	}
	wg.Wait()
}

func FuzzEval(f *testing.F) {
	g := testkit.NewGenerator(3)
	for range 40 {
		f.Add(g.Expression(2), g.Document(3))
	}
	f.Add(`States.Array(States.MathRandom(1, 9, $), States.UUID(), States.Base64Decode($), States.ArrayRange(1, 9, 2))`, `"a2k"`)
	f.Add(`$[?((@.a > 1e3 || @.b == "x") && $.c)][-1].length()`, `[{"a": 1e999}]`)
	f.Fuzz(func(t *testing.T, src, document string) {
		inBounds := func(d eval.Diagnostic) {
			require.True(t, 0 <= d.Span.Start && d.Span.Start <= d.Span.End && d.Span.End <= len(src), "%v", d)
			require.NotEmpty(t, d.String()+d.Detail(40))
		}
		program, err := eval.Compile(src, &eval.Config{Extensions: true, Limits: eval.Limits{Steps: 100_000, Bytes: 1 << 20}})
		input, parseErr := value.Parse([]byte(document))
		if err == nil && parseErr == nil {
			for _, warning := range program.Warnings() {
				inBounds(warning)
			}
			before, data := input.String(), []byte(document)
			var want value.Value
			want, err = program.Eval(t.Context(), eval.Env{Input: input, Context: input, Warn: inBounds, Rand: execution.Seeded(1)})
			got, jsonErr := program.AppendJSON(t.Context(), nil, data, eval.Env{Context: input, Rand: execution.Seeded(1)})
			require.Equal(t, told(want.String(), err), told(string(got), jsonErr))
			require.True(t, err != nil || json.Valid(got), "%s", got)
			require.Equal(t, before+document, input.String()+string(data))
		}
		if failure, ok := errors.AsType[*eval.Error](err); ok {
			inBounds(failure.Diagnostic)
		}
	})
}
