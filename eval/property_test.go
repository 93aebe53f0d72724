package eval_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/parser"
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

// A job is a generated program with its documents.
type job struct {
	program              *eval.Program
	src                  string
	input, contextObject string
}

func (j job) String() string { return j.src + " on " + j.input + " and " + j.contextObject }

func newJob(t testing.TB, g testkit.Generator) job {
	t.Helper()
	j := job{src: g.Expression(2), input: g.Document(4), contextObject: "[" + g.Document(2) + "]"}
	if g.IntN(4) == 0 {
		j.src, j.input = g.TablePath(), g.Table()
	}
	if g.IntN(4) > 0 {
		j.program = compile(t, j.src, nil)
		return j
	}
	template := value.Object().With("v.$", value.String(j.src)).With("w.$", value.String(g.Path()))
	program, err := eval.CompileTemplate(template, &eval.Config{Extensions: true})
	require.NoError(t, err)
	j.program, j.src = program, template.String()
	return j
}

func TestEvalJSONAgreesWithEval(t *testing.T) {
	g, succeeded := testkit.NewGenerator(1), 0
	const rounds = 20_000
	for range rounds {
		j := newJob(t, g)
		want, wantErr := j.program.Eval(t.Context(), eval.Env{Input: parse(t, j.input), Context: parse(t, j.contextObject)})
		got, err := j.program.EvalJSON(t.Context(), []byte(j.input), []byte(j.contextObject))
		require.Equal(t, told(want.String(), wantErr), told(string(got), err), j)
		if err == nil {
			succeeded++
		}
	}
	assert.Greater(t, succeeded, rounds/5)
}

func TestAppendJSONMayOverwriteItsInput(t *testing.T) {
	g := testkit.NewGenerator(2)
	for range 10_000 {
		j := newJob(t, g)
		want, wantErr := j.program.EvalJSON(t.Context(), []byte(j.input), []byte(j.contextObject))

		// The input lies anywhere in a buffer, and dst ends before, inside or after it.
		start := g.IntN(2) * g.IntN(20)
		end := start + len(j.input)
		buffer := make([]byte, end+g.IntN(200))
		copy(buffer[start:], j.input)
		dst := buffer[:g.IntN(2)*g.IntN(len(buffer)+1)]
		kept := string(dst)
		got, err := j.program.AppendJSON(t.Context(), dst, buffer[start:end:end], eval.Env{Context: parse(t, j.contextObject)})
		require.Equal(t, told(kept+string(want), wantErr), told(string(got), err), j)
	}
}

func TestEvalGoAgreesWithEval(t *testing.T) {
	g := testkit.NewGenerator(4)
	for round := range 30_000 {
		j := newJob(t, g)
		input, contextObject := decode(t, j.input), decode(t, j.contextObject)
		if round%3 > 0 {
			input = retype(g, input)
		}
		text, err := json.Marshal(input)
		require.NoError(t, err)
		contextText, err := json.Marshal(contextObject)
		require.NoError(t, err)
		want, wantErr := j.program.Eval(t.Context(), eval.Env{Input: parse(t, string(text)), Context: parse(t, string(contextText))})
		require.Equal(t, told(want.ToGo(), wantErr), told(j.program.EvalGo(t.Context(), input, contextObject)), "%s, as %T %s", j, input, text)
	}
}

// As with big.Int, only a pointer to one of these marshals itself. So encoding/json
// calls the method on a slice's element and its fields, but not on a copy.
type (
	boxed     struct{ v any }
	boxedList []any
	boxedText int
)

func (b *boxed) MarshalJSON() ([]byte, error)     { return json.Marshal(b.v) }
func (b *boxedList) MarshalJSON() ([]byte, error) { return json.Marshal((*b)[0]) }
func (*boxedText) MarshalText() ([]byte, error)   { return []byte("u"), nil }

type row struct {
	A boxed `json:"a"`
	B any   `json:"b,omitempty"`
}

func rowOf(v any) row {
	members, _ := v.(map[string]any)
	return row{boxed{members["a"]}, members["b"]}
}

// retype gives the parts of decoded JSON the types that Go programs use.
func retype(g testkit.Generator, v any) any {
	type object map[string]any
	type array []any
	switch v := v.(type) {
	case json.Number:
		f, _ := v.Float64()
		return oneOf(g, v, f, float32(f), int(f), &f, big.NewInt(int64(f)), []float64{f, f * 1e21, f * 1e-7})
	case map[string]any:
		pointers := map[string]*any{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			v[key] = retype(g, v[key])
			pointers[key] = new(v[key])
		}
		return oneOf(g, v, v, object(v), object(v), &v, pointers, rowOf(v), map[string]row{"a": rowOf(v)}, object(nil))
	case []any:
		for i, element := range v {
			v[i] = retype(g, element)
		}
		return oneOf(g, v, v, array(v), array(v), &v, array(nil), make([]boxedText, len(v)), make([]*row, len(v)),
			sliceOf(v, rowOf),
			sliceOf(v, func(e any) *row { return new(rowOf(e)) }),
			sliceOf(v, func(e any) [1]row { return [1]row{rowOf(e)} }),
			sliceOf(v, func(e any) []row { return []row{rowOf(e)} }),
			sliceOf(v, func(e any) boxed { return boxed{e} }),
			sliceOf(v, func(e any) boxedList { return boxedList{e} }))
	}
	return v
}

func oneOf(g testkit.Generator, choices ...any) any { return choices[g.IntN(len(choices))] }

func sliceOf[T any](elements []any, convert func(any) T) []T {
	out := make([]T, len(elements))
	for i, element := range elements {
		out[i] = convert(element)
	}
	return out
}

func TestNothingHandedOutLeadsBackIntoAProgram(t *testing.T) {
	g := testkit.NewGenerator(5)
	for range 3000 {
		// Beside the usual fields, some that are refused, sure to fail, or unknown.
		odd := g.Pick("$.a", "$.a", "$[-1]", "$v", "States.Nope()", "States.MathAdd($.*, 1)", "States.Hash($, 'md5')", "States.Array('${X}')", "${X}")
		start := strings.Index(odd, "${X}")
		template := value.Object().With(g.Pick("a.$", "z.$"), value.Unknown(odd, diag.Span{Start: start, End: start + len("${X}")})).
			With("v.$", value.String(g.Expression(2)))
		program, refusal := eval.CompileTemplate(template, &eval.Config{Extensions: g.IntN(2) == 0})
		input := parse(t, g.Document(3))

		// everything returns all that the program hands out.
		everything := func() (all []any) {
			program.Inspect(func(_ diag.Site, tree parser.Expr) { all = append(all, tree) })
			v, err := program.Eval(t.Context(), eval.Env{
				Input: input, Context: input,
				Trace: func(e eval.Event) { all = append(all, e.Expr, eval.Errors(e.Err)) },
				Warn:  func(d eval.Diagnostic) { all = append(all, &d) },
			})
			return append(all, v.String(), eval.Errors(err), program.Warnings())
		}
		first := everything()
		before, err := json.Marshal(first)
		require.NoError(t, err)
		scribble(reflect.ValueOf(append(first, eval.Errors(refusal))))
		after, err := json.Marshal(everything())
		require.NoError(t, err)
		require.Equal(t, string(before), string(after), "%s on %s", template, input)
	}
}

// scribble zeroes all that a caller can reach from v, the innermost first.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		scribble(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Struct:
		if !v.CanSet() || !slices.ContainsFunc(reflect.VisibleFields(v.Type()), reflect.StructField.IsExported) {
			return // it is opaque, as a sentinel error is
		}
		for _, field := range v.Fields() {
			scribble(field)
		}
	}
	if v.CanSet() {
		v.SetZero()
	}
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
