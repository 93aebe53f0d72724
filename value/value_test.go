package value_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/value"
)

func ExampleParse() {
	v, err := value.Parse([]byte(`{"z": 1.50, "id": 9007199254740993, "z": 2.50}`))
	if err != nil {
		log.Fatal(err)
	}
	id, _ := v.Get("id")
	fmt.Println(v, id.Kind())
	// Output: {"z":2.50,"id":9007199254740993} number
}

func ExampleFromGo() {
	v, err := value.FromGo(map[string]any{"sizes": []int{1, 2}, "name": "pen"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v.With("sold", value.Bool(true)))
	// Output: {"name":"pen","sizes":[1,2],"sold":true}
}

func ExampleReader() {
	var ids value.Selection
	ids.Key("id").Whole()
	var reader value.Reader
	for _, line := range []string{`{"id": 1, "big": [1, 2]}`, `{"id": 2}`} {
		v, err := reader.Read([]byte(line), &ids)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(v)
	}
	// Output:
	// {"id":1}
	// {"id":2}
}

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(text))
	require.NoError(t, err)
	return v
}

func decode(t testing.TB, text []byte) (v any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&v))
	return v
}

// agree holds Parse, and a Reader that skips everything, to encoding/json.
func agree(t testing.TB, data []byte) {
	t.Helper()
	limits := value.Limits{Depth: 10_000}
	v, err := limits.Parse(data)
	require.Equal(t, json.Valid(data) && utf8.Valid(data), err == nil, "%q: %v", data, err)

	for _, depth := range []int{2, 10_000} {
		reader := value.Reader{Limits: value.Limits{Depth: depth}}
		_, skipErr := reader.Read(data, new(value.Selection))
		_, wholeErr := reader.Limits.Parse(data)
		require.Equal(t, wholeErr == nil, skipErr == nil, "%q: %v", data, skipErr)
	}
	if err != nil {
		var refusal *value.ParseError
		require.ErrorAs(t, err, &refusal)
		require.LessOrEqual(t, refusal.Offset, len(data))
		return
	}
	if f, err := strconv.ParseFloat(strings.TrimSpace(string(data)), 64); err == nil {
		require.Equal(t, math.Float64bits(f), math.Float64bits(v.Float64()), "%s", data)
	}
	written := v.AppendJSON(nil)
	require.Len(t, written, v.Size())
	require.Equal(t, decode(t, data), decode(t, written))
	if text, ok := decode(t, data).(string); ok {
		require.Equal(t, text, v.Text())
	}
	again, err := limits.Parse(written)
	require.NoError(t, err)
	require.True(t, v.Equal(again))
}

func TestAgreesWithEncodingJSON(t *testing.T) {
	g := testkit.NewGenerator(1)
	for range 3000 {
		document := []byte(g.Document(4))
		agree(t, document)
		agree(t, fmt.Appendf(nil, "%.*f", g.IntN(12), g.NormFloat64()*1000))
		fromGo, err := value.FromGo(decode(t, document))
		require.NoError(t, err)
		require.True(t, fromGo.Equal(parse(t, string(document))), "%s", document)

		document[g.IntN(len(document))] = g.Pick(",", ":", `"`, "]", "}", "[", `\`, " ", "0", "\xff")[0]
		agree(t, document)
	}
}

// A long document crosses the reader's blocks and its search for escapes.
func TestLongDocumentsEqualTheirParts(t *testing.T) {
	g := testkit.NewGenerator(2)
	var parts []string
	for i := range 30_000 {
		parts = append(parts, `{"key":"a plain text"}`)
		if i%997 == 0 {
			parts[i] = g.Document(3)
		}
	}
	whole := parse(t, "["+strings.Join(parts, ",")+"]")
	for i, part := range parts {
		require.True(t, whole.Index(i).Equal(parse(t, part)), "element %d", i)
	}
}

func TestHugeArrays(t *testing.T) {
	huge := "[" + strings.Repeat("1,", 300_000) + "2]"
	v := parse(t, `[0, `+huge+`, {"a": `+huge+`}, 3]`)
	assert.Equal(t, `[0,`+huge+`,{"a":`+huge+`},3]`, v.String())
	assert.Equal(t, "300001 2", fmt.Sprint(v.Index(1).Len(), v.Index(2).Index(0).Index(300_000)))
}

func TestChunks(t *testing.T) {
	v := parse(t, `[1, [2], "3"]`)
	assert.Equal(t, `[[1,[2]],["3"]] [[1],[[2]],["3"]] [[1,[2],"3"]] []`, fmt.Sprint(v.Chunks(2), v.Chunks(0), v.Chunks(math.MaxInt), value.Int(1).Chunks(1)))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e3,"\u00e9\n",null],"a":true}`, `"\ud800"`, `[[[]]] x`, `{"a":}`, `[1,]`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { agree(t, data) })
}

func TestTextIsKept(t *testing.T) {
	for text, want := range map[string]string{
		`[1.0, 1E3, -0, 123456789012345678901234567890]`: `[1.0,1E3,-0,123456789012345678901234567890]`,
		`{"b":1,"a":2,"\u0062":3}`:                       `{"b":3,"a":2}`,
		`"\u00e9\/<\u0001\n"`:                            `"é/<\u0001\n"`,
		`"\uD83D\uDE00\u000A\u005c\\u0041"`:              `"😀\n\\\\u0041"`,
		`["\ud800 alone"]`:                               `["\ud800 alone"]`,
	} {
		assert.Equal(t, want, parse(t, text).String())
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "1:1: found no JSON value",
		"{\n \"é\": 'x'}":         "2:7: invalid character '\\'' at start of value; JSON strings take straight double quotes",
		"[1,\n]":                  "1:3: found a comma after the last item",
		"1\r2":                    "1:3: found more text after the JSON value and a lone CR",
		`{"a": [1`:                "1:9: the text ends before the value does",
		"{} {}":                   "1:4: found more text",
		"\uFEFF{}":                "1:1: found a byte order mark",
		"\"caf\xe9\"":             "1:5: byte 0xE9 is not UTF-8",
		strings.Repeat("[", 1001): "1:1001: the document nests deeper than the limit of 1000",
	} {
		_, err := value.Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
	_, err := value.Limits{Bytes: 4}.Parse([]byte("[1,2]"))
	assert.ErrorIs(t, err, value.ErrLimit)
}

func TestNothingOfTheCallersIsKept(t *testing.T) {
	data := []byte(`{"a":"text"}`)
	v, err := value.Parse(data)
	require.NoError(t, err)
	elements := []value.Value{v}
	array := value.Array(elements...)
	clear(data)
	clear(elements)
	parse(t, `{"b":["reuses","the","reader"]}`)
	v.With("a", value.Int(1))
	assert.Equal(t, `[{"a":"text"}]`, array.String())
}

func TestAStaleValueStaysInsideItsDocuments(t *testing.T) {
	g := testkit.NewGenerator(3)
	document := func() string {
		members := make([]string, g.IntN(2)*g.IntN(40)) // enough, at times, for an index and for new blocks
		for i := range members {
			members[i] = fmt.Sprintf(`"k%d":%s`, i, g.Document(2))
		}
		return g.Pick(g.Document(4), g.Document(1), "{"+strings.Join(members, ",")+"}", "[-1.5e300,1E-2,"+g.Table()+`,"\ud800\u0001"]`)
	}
	var some value.Selection
	some.Key("a").Elements().Whole()
	const fence = "~" // no document has one
	for range 1000 {
		var reader value.Reader
		var stale []value.Value
		var data []byte
		for range 4 {
			text := document()
			if len(text) > cap(data) || g.IntN(2) == 0 { // otherwise the last document is overwritten
				margin := strings.Repeat(fence, 64)
				data = []byte(margin + text + margin)[len(margin):][:0:len(text)]
			}
			data = append(data[:0], text...)
			v, err := reader.Read(data, []*value.Selection{nil, nil, &some}[g.IntN(3)])
			require.NoError(t, err)
			for _, old := range stale {
				require.NotContains(t, useEveryMethod(old, v), fence)
			}
			stale = append(stale, v, v.Index(g.IntN(4)), v.Index(g.IntN(4)).Index(g.IntN(2)))
		}
		reader.Release()
		for _, old := range stale {
			require.NotContains(t, useEveryMethod(old, stale[0]), fence)
		}
	}
}

// useEveryMethod returns all that v shows of itself, and of the values made from it.
func useEveryMethod(v, other value.Value) string {
	n, isInt := v.Int64()
	text, err := v.MarshalJSON()
	shown := []any{
		v.Kind(), v.Size(), v.Depth(), v.Len(), v.Bool(), v.IsInteger(), n, isInt, v.Float64(),
		v.Text(), v.String(), string(text), err, string(v.AppendJSON(nil)), v.Describe(), v.ToGo(),
		v.Equal(value.Array(v).Index(0)), v.Equal(other), other.Equal(v), v.Equal(value.Int(1)), v.Equal(value.Float(2.5)),
		v.Holes(), v.IsKnown(), v.RequireAll(), v.RequireStructure(), v.UnknownKey("a"),
		v.Index(v.Len() - 1).String(), v.Slice(1, 3).String(), v.Chunks(2).String(), slices.Collect(v.Keys()),
		v.With("a", other).String(), v.With("new\n", other).String(),
		v.WithValues(slices.Repeat([]value.Value{{}}, v.Len()+1)).String(),
		v.WithUnknownKeys(map[string]value.Placeholder{"a": "${A}"}).String(),
	}
	for _, element := range v.Elements() {
		shown = append(shown, element.Text())
	}
	for key, member := range v.Members() {
		found, _ := v.Get(key)
		shown = append(shown, key, member.Text(), found.Text())
	}
	return fmt.Sprint(shown...)
}

func TestWideObjects(t *testing.T) {
	const n = 5000
	members := make([]value.Member, 2*n)
	for i := range members {
		members[i] = value.Member{Key: fmt.Sprint("k\n", i%n), Value: value.Int(int64(i))}
	}
	built := value.Object(members...)
	for _, v := range []value.Value{built, parse(t, built.String()), built.With("k\n0", value.Int(n))} {
		require.Equal(t, n, v.Len())
		for i, key := range slices.Collect(v.Keys()) {
			member, _ := v.Get(key)
			require.Equal(t, fmt.Sprint("k\n", i, " ", n+i), key+" "+member.Text())
		}
		_, ok := v.Get(`k\n1`)
		assert.False(t, ok, "a backslash is not an escape in a Go string")
	}
}

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`{"a":1.50,"b":[]}`, `{"b":[],"a":15e-1}`, true},
		{`1`, `1.0`, false},
		{`1`, `"1"`, false},
		{`9007199254740993`, `9007199254740992`, false},
		{`1e999999999`, `10e999999998`, true},
		{`{"a":null}`, `{"b":null}`, false},
		{`true`, `false`, false},
	} {
		assert.Equal(t, c.equal, parse(t, c.a).Equal(parse(t, c.b)), "%s and %s", c.a, c.b)
	}
}

func TestWrongKindsGiveZeroResults(t *testing.T) {
	for _, v := range []value.Value{{}, value.Bool(false), value.String("x")} {
		_, isInt := v.Int64()
		_, has := v.Get("x")
		assert.False(t, isInt || has || v.Bool() || v.IsInteger())
		assert.Equal(t, "0 0 null [] {}", fmt.Sprint(v.Len(), v.Float64(), v.Index(0), v.Slice(-1, 9), v.WithValues(nil)))
	}
	assert.Equal(t, "null", parse(t, `{"a":1}`).Index(math.MinInt).String())
}

func TestGoValues(t *testing.T) {
	assert.Equal(t, []any{int64(7), 2.5, json.Number("1e999"), json.Number("123456789012345678901"), json.Number("0.10000000000000000001")},
		parse(t, `[7, 2.50, 1e999, 123456789012345678901, 0.10000000000000000001]`).ToGo())

	v, err := value.FromGo([]any{struct {
		ID int `json:"id"`
	}{1}, []any(nil), value.Int(2)})
	require.NoError(t, err)
	assert.Equal(t, `[{"id":1},null,2]`, v.String())

	cycle := map[string]any{}
	cycle["self"] = cycle
	doubling := any("leaf")
	for range 60 {
		doubling = []any{doubling, doubling}
	}
	for _, endless := range []any{cycle, doubling} {
		_, err = value.Limits{Bytes: 1 << 16}.FromGo(endless, nil)
		require.ErrorIs(t, err, value.ErrLimit)
	}
	_, err = value.FromGo(math.NaN())
	require.Error(t, err)
}

func TestAValueIsAFieldForEncodingJSON(t *testing.T) {
	const text = `{"V":{"z":1.50,"a":9007199254740993}}`
	var holder struct{ V value.Value }
	require.NoError(t, json.Unmarshal([]byte(text), &holder))
	out, err := json.Marshal(holder)
	require.NoError(t, err)
	assert.Equal(t, text, string(out))
}
