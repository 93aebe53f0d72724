package jsonata_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
)

var fullLimits = flag.Bool("full-limits", false, "give each runaway expression the default number of steps, to measure its time and memory")

// forever returns an expression that binds $v to a value and then evaluates work without end.
func forever(v, work string) string {
	return "($v := " + v + "; $f := function() { (" + work + "; $f()) }; $f())"
}

// hoard is like forever, but it keeps every result.
func hoard(v, work string) string {
	return "($v := " + v + "; $g := function($a) { ($x := " + work + "; $g(function() { [$a, $x] })) }; $g(0))"
}

// grow returns an expression that replaces $a by next without end.
func grow(first, next string) string {
	return "($f := function($a) { $f(" + next + ") }; $f(" + first + "))"
}

func runaways() map[string]string {
	const (
		many    = "[1..20000]"
		text    = "$pad('', 500000, 'a ')"
		escaped = `$pad('', 300000, '\n')`
		wide    = "[1..5000]{$string($): []}"
	)
	return map[string]string{
		"tail recursion":      "($f := function($n) { $f($n + 1) }; $f(0))",
		"plain recursion":     "($f := function($n) { 1 + $f($n + 1) }; $f(0))",
		"range":               "[1..1e7]",
		"pad":                 "$pad('', 1e9)",
		"doubling string":     grow("'a'", "$a & $a"),
		"doubling array":      grow("[1]", "$append($a, $a)"),
		"doubling nest":       "$reduce([1..60], function($a, $b) { [[$a], [[$a]]] }, [1.5])",
		"doubling object":     grow("1", "{'a': $a, 'b': $a}"),
		"doubling overlay":    "$string($reduce([1..40], function($a, $b) { {'a': $a, 'b': $a, 'f': $sum} }, 1))",
		"doubling clone":      grow("[1]", "$clone([[$a], [[$a]]])"),
		"deepening clone":     grow("[1]", "$clone([[$a]])"),
		"deepening array":     grow("1", "[[$a]]"),
		"backtracking":        "$contains($pad('', 50, 'a') & '!', /^(a+)+$/)",
		"long alternation":    forever("$pad('', 1000000, 'a')", "$contains($v, /(a|b)*c/)"),
		"many groups":         forever("'b'", "$contains($v, /"+strings.Repeat("(a)", 3000)+"/)"),
		"cartesian path":      "($v := [1..3000]; $v.$v.$v)",
		"cartesian filter":    "($v := [1..9000]; $v[$count($v[$ < 0]) > 0])",
		"join":                "($v := {'a': [1..3000]}; $v.a@$x.a@$y.a@$z[$x = $y + $z])",
		"indexes":             many + strings.Repeat("[true]#$i", 300),
		"closures":            grow("1", "function() { $a }"),
		"chains":              "($f := function($a, $n) { $n = 0 ? $a(1) : $f($a ~> $a, $n - 1) }; $f($abs, 60))",
		"partials":            grow("$abs", "$a(?)"),
		"kept ranges":         hoard("0", "[1..873782]"),
		"kept copies":         hoard("[1..400000]", "$reverse($v)"),
		"kept strings":        hoard(text, "$v & 'a'"),
		"kept objects":        hoard(many, "$v.{'a': 1}"),
		"kept overlays":       hoard(many, "$v.{'a': $sum}"),
		"kept arrays":         hoard(many, "$v.[[]]"),
		"kept JSON":           hoard("[1..100000].($ / 7)", "$clone($v)"),
		"kept parses":         hoard("'[' & $pad('', 300000, '[],') & '1]'", "$parse($v)"),
		"kept transforms":     hoard(many, "$v.(|a|{}|)"),
		"kept matchers":       hoard(many, "$v.(/a/('aa'))"),
		"kept tuples":         hoard(many, "$v#$i.function() { $i }"),
		"groups":              "[1..873782]{$string($): $}",
		"one group":           forever("[1..800000]", "$v{'a': 1}"),
		"sort":                forever("$shuffle([1..300000])", "$sort($v)"),
		"sort by keys":        forever("$shuffle([1..300000])", "$v^($)"),
		"sort by function":    "$sort([1..873782], function($a, $b) { $a < $b })",
		"distinct":            forever("[1..600000]", "$distinct($v)"),
		"spread":              "($v := " + wide + "; $spread(" + many + ".$v))",
		"keys":                "($v := " + wide + "; $keys(" + many + ".$v))",
		"wildcard":            forever(wide, "$v.*"),
		"descendants":         forever("[1..100000].{'a': 1}", "$v.**"),
		"transform":           "($v := " + wide + "; $v ~> |($o := $; " + many + ".$o)|{'a': 1}|)",
		"transform's copy":    forever(many+".{'a': {}}", "$v ~> |a|{}|"),
		"comparing":           forever(escaped, "$v < 'a'"),
		"long keys":           forever("[{"+escaped+": 1}, {"+escaped+": 1}]", "$v[0] = $v[1]"),
		"long number":         forever("$parse('[0.' & $pad('', 100000, '1') & ']')", "$v[0] + $sum($v)"),
		"trim":                forever(text, "$trim($v)"),
		"split":               forever(text, "$split($v, '', 1)"),
		"split into many":     hoard(text, "$split($v, ' ')"),
		"match":               hoard(text, "$match($v, /a/)"),
		"replace":             forever("$pad('', 100000, '$1')", "$replace('a', /a(b)?/, $v)"),
		"case":                forever("$pad('', 100000, 'é')", "$uppercase($v)"),
		"length":              forever("$pad('', 100000, 'é')", "$substring($v, -1)"),
		"hash":                forever(text, "$hash($v, 'SHA-512')"),
		"decode":              forever("$pad('', 300000, '%2F')", "$decodeUrl($v)"),
		"encode":              forever(text, "$encodeUrl($v)"),
		"string":              forever("$clone("+many+".($ / 7))", "$string($v)"),
		"string with escapes": forever(`[$pad('', 100000, '\u0001')]`, "$string($v)"),
		"number's picture":    forever("0", "$formatNumber(1e308, '#,###.00')"),
		"long picture":        forever("$pad('', 100000, '0,') & '0'", "$formatNumber(1, $v)"),
		"words":               forever("0", "$formatInteger(987654321987654, 'Ww;o')"),
		"time's picture":      forever("$pad('', 90000, '[Y]')", "$toMillis($fromMillis(0, $v), $v)"),
		"rounding":            forever("0", "$round(1e-300, 305)"),
		"unused bindings":     forever("0", "(false ? ["+strings.Repeat("$a := 1, ", 5000)+"1])"),
		"many stages":         forever("1", "$v"+strings.Repeat("[0]", 5000)),
		"many sorts":          forever("1", "$v"+strings.Repeat("^($)", 5000)),
		"long signature":      forever("function()<"+strings.Repeat("n?", 5000)+":n> { 1 }", "$v()"),
		"long path":           forever("{}", "$v"+strings.Repeat(".(a)", 10000)),
	}
}

// Each of these would take minutes or gigabytes if some work went uncounted. To measure one:
//
//	go test -c && /usr/bin/time ./jsonata.test -full-limits -test.run 'Runaways/^join$'
func TestRunawaysMeetALimit(t *testing.T) {
	cfg := &jsonata.Config{Limits: eval.Limits{Steps: 300_000}}
	if *fullLimits {
		cfg = nil
	}
	for name, src := range runaways() {
		t.Run(name, func(t *testing.T) {
			p, err := jsonata.Compile(src, cfg)
			require.NoError(t, err)
			_, err = p.Eval(t.Context(), jsonata.Env{})
			assert.Contains(t, []diag.Code{diag.Quota, diag.Limit}, failure(t, err).Code, err)
		})
	}
}

func TestParentsAreLimited(t *testing.T) {
	_, err := jsonata.Compile("$v"+strings.Repeat(".(a)", 5000)+strings.Repeat(".%", 5000), nil)
	require.ErrorIs(t, err, value.ErrLimit)
}

func TestALargePatternIsALimitAndNoRefusal(t *testing.T) {
	for _, source := range []string{strings.Repeat("(", 201) + strings.Repeat(")", 201), strings.Repeat(`\p{L}`, 1000)} {
		_, err := jsonata.Compile("$match('a', /"+source+"/)", nil)
		require.ErrorIs(t, err, value.ErrLimit)
	}
}

func TestLargestValues(t *testing.T) {
	for src, oneMore := range map[string]string{
		"[1..873782]":          "[1..873783]",
		"$range(1, 360145, 1)": "$range(1, 360146, 1)",
		"$reduce([1..22], function($a, $b) { $a & $a }, 'a')": "$reduce([1..23], function($a, $b) { $a & $a }, 'a')",
		"1" + strings.Repeat("+1", 99):                        "1" + strings.Repeat("+1", 100),
	} {
		_, err := compile(t, src).Eval(t.Context(), jsonata.Env{})
		require.NoError(t, err, src)
		_, err = compile(t, oneMore).Eval(t.Context(), jsonata.Env{})
		assert.Equal(t, diag.Quota, failure(t, err).Code, oneMore)
	}
}

func TestOrdinaryWorkOnAFullPayloadFits(t *testing.T) {
	fill := func(item func(i int) value.Value) value.Value {
		var items []value.Value
		for size := 0; size < 256<<10; size += items[len(items)-1].Size() + 1 {
			items = append(items, item(len(items)*7919%10007))
		}
		return value.Array(items...)
	}
	records := fill(func(i int) value.Value {
		return value.Object(value.Member{Key: "id", Value: value.Int(int64(i))}, value.Member{Key: "name", Value: value.String("n" + value.Int(int64(i%97)).Text())})
	})
	numbers := fill(func(i int) value.Value { return value.Int(int64(i)) })
	for _, test := range []struct {
		input value.Value
		exprs []string
	}{
		{records, []string{
			"$in^(name, >id)", "$sort($in, function($a, $b) { $a.id > $b.id })", "$in{name: $sum(id)}", "$distinct($in)", "$in.**",
			"$in ~> |$|{'twice': 2 * id}, 'name'|", "$parse($string($in))", "$in#$i.$merge([$, {'at': $i}])", "$merge($in.{$string(id): name})",
			`$match($string($in), /\d+/)`, `$replace($string($in), /"(\w+)"/, '$1')`, "$split($string($in), '')",
			"$in.$fromMillis(id, '[Y]-[M01]-[D01]')", "($some := $in[[0..99]].id; $in[id in $some])",
		}},
		{numbers, []string{"$sort($in)", "$in^(>$)", "$in.($ / 7)", "$in.$formatNumber($, '0.00')", "$map($in, function($n) { {'n': $n} })", "$partition($in, 2)"}},
	} {
		for _, src := range test.exprs {
			_, err := compile(t, src).Eval(t.Context(), jsonata.Env{Vars: value.Object(value.Member{Key: "in", Value: test.input})})
			require.NoError(t, err, src)
		}
	}
}
