package jsonata_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
)

// expression returns random JSONata for a place that has a context item. In its forms,
// E stands for an expression, P for a path and K for a key.
func expression(g testkit.Generator, depth int) string {
	form := g.Pick("K", "K", "K.K", "$", "$v", "$v.K", "$w.K", "$states.input.K", "$states.context.K", "1", "0", "'a'", "$k")
	if depth > 0 {
		form = g.Pick("P", "P", "P", "P.P", "P.P", "P.(E)", "P[E]", "(E)[E]", "(E)[]", "P^(E)", "P{E: E}", "P.{'a': E}", "P.[E]", "[E, E]", "(E).K",
			"(E ? E : E)", "(E = E)", "(E & E)", "(E + E)", "(E and E)", "(E in E)", "($v := E; E)", "P@$v.P.(E)", "P#$w.(E)", "P.K.%.K",
			"$count(E)", "$exists(E)", "$keys(E)", "$boolean(E)", "$type(E)", "$append(E, E)", "$lookup(E, 'a')", "$merge(E)", "$sum(E)",
			"$reverse(E)", "$spread(E)", "$zip(E, E)", "$join(E)", "$distinct(E)", "$partition(E, 1)", "P.$string()", "P.$keys()", "P.$lookup('a')",
			"$map(E, function($v) { E })", "$filter(E, function($v) { E })", "$map(E, function($w) { E })", "$filter(E, function($w, $v) { E })",
			"$each(E, function($v) { E })", "$sift(E, function($v) { E })", "function($v) { E }(E)", "(E ~> $count())", "(E ~> |P|{'k': E}, 'b'|)",
			"$states.input@$v.context.K", "($states.input).%.context")
	}
	var b strings.Builder
	for _, c := range form {
		switch c {
		case 'E':
			b.WriteString(expression(g, g.IntN(depth)))
		case 'P':
			b.WriteString(g.Pick("a", "a", "b", "b", "k", "a.b", "a[0]", "a[1]", "b[0]", "a[-1]", "b[]", "$", "*", "**", "$v", "$states.input"))
		case 'K':
			b.WriteString(g.Pick("a", "a", "b", "k"))
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

func document(g testkit.Generator) string {
	return `{"a":` + g.Pick(g.Table(), g.Document(3)) + `,"z":0,"b":` + g.Document(3) + g.Pick("", `,"k":`+g.Document(1)) + "}"
}

// outcome returns all that a caller can see of an evaluation.
func outcome(out string, err error) string {
	if e, ok := errors.AsType[*diag.Error](err); ok {
		return fmt.Sprintln(e.Error(), e.Cause, e.Span, e.Hints)
	} else if err != nil {
		return err.Error()
	}
	return out
}

// requireSameFromBytes also overwrites the bytes, to show that no error or result borrows them.
func requireSameFromBytes(t *testing.T, p *jsonata.Program, src, input string) {
	t.Helper()
	const contextObject = `{"a": {"b": 1, "k": [2]}, "b": "c"}`
	v, err := p.Eval(t.Context(), jsonata.Env{Input: parse(t, input), Context: parse(t, contextObject)})
	want := outcome(v.String(), err)
	data := []byte(input)
	out, err := p.EvalJSON(t.Context(), data, []byte(contextObject))
	clear(data)
	require.Equal(t, want, outcome(string(out), err), "%s on %s", src, input)
}

func TestEvalJSONAgreesWithEval(t *testing.T) {
	g := testkit.NewGenerator(1)
	for range 10_000 {
		src := "$states.input.(" + expression(g, 1+g.IntN(3)) + ")"
		if p, err := jsonata.Compile(src, nil); err == nil {
			requireSameFromBytes(t, p, src, document(g))
			requireSameFromBytes(t, p, src, document(g))
		}
	}
}

// An answer that is given in spite of a placeholder must hold whatever fills it.
func TestKnownAnswersHoldForEveryFilling(t *testing.T) {
	g := testkit.NewGenerator(2)
	for range 10_000 {
		src := "$states.input.(" + expression(g, 1+g.IntN(2)) + ")"
		p, err := jsonata.Compile(src, nil)
		if err != nil {
			continue
		}
		shape := parse(t, g.Pick(`{"a":"?","b":1}`, `{"a":["?"],"b":"?"}`, `{"a":[1,"?"],"b":{"a":"?"}}`, `{"a":[{"b":"?"},{"b":2}],"k":"a"}`, `{"a":{"b":"?"},"b":[{"a":"?"}]}`))
		got, err := p.Eval(t.Context(), jsonata.Env{Input: fill(shape, value.Unknown("${A}", diag.Span{End: 4}))})
		if err != nil && failure(t, err).Name == eval.MissingValue || !got.IsKnown() {
			continue
		}
		for _, filling := range []string{`"a"`, `""`, `0`, `[]`, `[1,2]`, `{"a":1,"b":[3,4],"k":"b"}`} {
			input := fill(shape, parse(t, filling))
			want, wantErr := p.Eval(t.Context(), jsonata.Env{Input: input})
			require.Equal(t, wantErr == nil, err == nil, "%s on %s: %v, %v", src, input, err, wantErr)
			require.Equal(t, want.String(), got.String(), "%s on %s", src, input)
		}
	}
}

// fill replaces each "?" in v.
func fill(v, with value.Value) value.Value {
	items := make([]value.Value, v.Len())
	for i := range items {
		items[i] = fill(v.Index(i), with)
	}
	switch {
	case v.Kind() == value.KindArray:
		return value.Array(items...)
	case v.Kind() == value.KindObject:
		return v.WithValues(items)
	case v.Text() == "?":
		return with
	}
	return v
}

func FuzzEval(f *testing.F) {
	g := testkit.NewGenerator(3)
	for range 30 {
		f.Add("$states.input.("+expression(g, 3)+")", document(g))
	}
	for _, topic := range jsonata.Topics() {
		for _, function := range topic.Funcs {
			f.Add(function.Example.Expr, "{}")
		}
	}
	f.Fuzz(func(t *testing.T, src, input string) {
		p, err := jsonata.Compile(src, &jsonata.Config{Limits: eval.Limits{Steps: 50_000}})
		v, badInput := value.Parse([]byte(input))
		if err != nil || badInput != nil {
			return
		}
		out, err := p.Eval(t.Context(), jsonata.Env{Input: v, Trace: func(jsonata.Event) {}, Warn: func(diag.Diagnostic) {}})
		if err == nil {
			require.True(t, out.Depth() > value.DefaultMaxDepth || parse(t, out.String()).Equal(out))
		} else if e := failure(t, err); e.Code == diag.Quota {
			return // what is not read costs no steps
		} else {
			require.True(t, 0 <= e.Span.Start && e.Span.Start <= e.Span.End && e.Span.End <= len(e.Source))
		}
		if !strings.Contains(src, "$random") && !strings.Contains(src, "$uuid") && !strings.Contains(src, "$shuffle") {
			requireSameFromBytes(t, p, src, input)
		}
	})
}
