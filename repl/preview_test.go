package repl_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/value"
)

func parse(tb testing.TB, text string) *value.Value {
	tb.Helper()
	v, err := value.Parse([]byte(text))
	require.NoError(tb, err)
	return &v
}

func TestAPreviewLeavesNoTrace(t *testing.T) {
	lines := []string{":seed 3", "States.UUID()", ":let a = States.MathRandom(1, 9999)", "{% [$random(), $a] %}", "k.$: States.Format('a: {}', $a)",
		"States.Array($a,", "$.gone)", ":copy", ":full", ":vars", `{"Type": "Pass", "Result": 1, "End": true}`, "$"}
	run := func(previews bool) string {
		var out bytes.Buffer
		s := repl.New(repl.Options{Out: &out, Err: &out, Columns: 80})
		for _, line := range lines {
			for _, other := range lines {
				for end := 0; previews && end <= len(other); end++ {
					s.Preview(other[:end], end, 80)
					s.Complete(other, end)
				}
			}
			s.Line(t.Context(), line)
		}
		return out.String()
	}
	assert.Equal(t, run(false), run(true))
}

// requireFit requires that a line's preview and list are text, and fit the width.
func requireFit(t *testing.T, s *repl.Session, line string, cursor, columns int) {
	t.Helper()
	_, candidates := s.Complete(line, cursor)
	for _, row := range append(s.Preview(line, cursor, columns), s.List(candidates, columns)...) {
		require.Equal(t, display.Safe(row), row)
		require.LessOrEqual(t, display.Width(row), columns, "%q gives %q", line, row)
	}
}

func TestEverySignatureFits(t *testing.T) {
	s := repl.New(repl.Options{})
	calls := intrinsics.Names()
	for _, name := range jsonata.Names() {
		calls = append(calls, "{% "+name)
	}
	for _, call := range calls {
		for commas := range 5 {
			line := call + "(" + strings.Repeat("1, ", commas)
			for _, columns := range []int{8, 20, 39, 79} {
				requireFit(t, s, line, len(line), columns)
			}
			require.NotEmpty(t, s.Preview(line, len(line), 79), line)
		}
	}
}

func FuzzPreview(f *testing.F) {
	for _, line := range []string{`States.Format('{}', $.名前[?(@.a > 1`, `:let a = {% $map($states.input.l, function($v) { $v.`, `"k.$": "$.`, "k.$: $..", ":s", "$"} {
		f.Add(line, uint8(len(line)), uint8(39))
		f.Add(line, uint8(len(line)), uint8(3))
	}
	s := repl.New(repl.Options{Input: parse(f, `{"名前": [{"a": 2}], "l": [{"a\u001b": "\u009b"}, {"b": []}], "`+strings.Repeat("w", 99)+`": 1}`)})
	f.Fuzz(func(t *testing.T, line string, cursor, columns uint8) {
		requireFit(t, s, line, int(cursor), int(columns)+1)
	})
}

// numbered joins n copies of a format that takes a number.
func numbered(format string, n int) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, ",")
}

func TestALongListGivesUpGlimpsesBeforeNames(t *testing.T) {
	list := func(keys, columns int) []string {
		s := repl.New(repl.Options{Input: parse(t, "{"+numbered(`"k%03d": true`, keys)+"}")})
		_, candidates := s.Complete("$.", 2)
		return s.List(candidates, columns)
	}
	assert.Regexp(t, `^\.k000  boolean  true +\.k015  boolean  true$`, list(30, 100)[0])
	assert.Equal(t, ".k000  .k001", list(30, 15)[0])
	assert.Equal(t, "… and 760 others", list(1000, 70)[24])
}

// BenchmarkPreview takes the hardest lines that are known, each on a document of 256 KB.
func BenchmarkPreview(b *testing.B) {
	const item = `{"id":%d,"sku":"pen","tags":["a"]}`
	items := `{"items":[` + numbered(item, 7100) + `]}`
	quoted := value.String(items[:200_000] + `"]}]}`).String()
	for _, c := range []struct {
		name, input string
		lines       []string
	}{
		{"items", items, []string{
			"$", "$..*", "$..*..*..*", "$..s", "$..zz", "$.items[*].s", "$.items[?(@.id > 5", "$.items[?(@.sku =~ /(p|e)*n/)]", "States.JsonToString($)",
			"States.ArrayUnique($.items)", "States.StringToJson(States.JsonToString($))", "States.Array(States.Array(States.Array($..*, $..z",
			"$states.input.**", "$states.input.items.s", "$states.input.items.zz", "{% $sum($states.input.items.id) %}", "$states.input.items^(>id)",
			"$states.input.items{sku: $count(id)}", "{% $string($states.input) %}", "{% $distinct($states.input.items) %}", "{% $parse($string($states.input)) %}",
			"$states.input.items.$fromMillis(id, '[Y]-[M01]')", "$states.input.items.$formatNumber(id, '#,##0.00')", "$states.input.items.$uuid()",
			"$states.input ~> |items|{'a': 1}|", "{% ($f := function($n) { $f($n + 1) }; $f(0)) %}", "{% [1..9999999] %}", "{% $pad('', 6000000) %}",
			"{% $match($pad('', 40, 'a'), /(a*)*b/) %}", "{% " + strings.Repeat("$count([1]) + ", 140), strings.Repeat("States.Array(", 150),
			"{% " + strings.Repeat("$append(", 250),
		}},
		{"keys", "{" + numbered(`"key%05d":0`, 20_000) + "}", []string{"$.k", "$.kez19999", "$.*", "$states.input.k", "$states.input.kez19999", "States.JsonMerge($, $, false)", "{% $keys($states.input) %}"}},
		{"zeros", "[" + strings.Repeat("0,", 128_000) + "0]", []string{"$..*", "$[*]", "$[?(@ > 0)]", "States.ArrayUnique($)", "$states.input", "{% $sort($states.input) %}"}},
		{"text", `{"s":` + quoted + `}`, []string{"$.s", "States.StringSplit($.s, ',')", "States.StringToJson($.s)", "{% $split($states.input.s, '') %}", "{% $replace($states.input.s, /[a-z]/, 'x') %}"}},
	} {
		s := repl.New(repl.Options{Input: parse(b, c.input)})
		for _, line := range c.lines {
			b.Run(c.name+"/"+display.Cut(line, 50), func(b *testing.B) {
				for b.Loop() {
					s.Preview(line, len(line), 199)
				}
			})
		}
	}
}
