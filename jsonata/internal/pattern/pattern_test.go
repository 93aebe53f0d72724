package pattern

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// findAll writes each match with its groups, as in "ab(a)(-)".
func findAll(p *Pattern, text string, limit int) (found []string, steps int, err error) {
	for search := p.Search(text); ; {
		m, ok, err := search.Next(&steps, limit)
		if !ok {
			return found, steps, err
		}
		parts := []string{text[m.Start:m.End]}
		for _, g := range m.Groups {
			if !g.Matched {
				g.Text = "-"
			}
			parts = append(parts, "("+g.Text+")")
		}
		found = append(found, strings.Join(parts, ""))
	}
}

func TestMatches(t *testing.T) {
	for _, tt := range []struct{ source, flags, text, want string }{
		{`o+`, "", "foo to", "oo|o"},
		{`x*`, "", "éx", "|x|"},
		{`<.+?>`, "", "<a><b>", "<a>|<b>"},
		{`\d{2,3}`, "", "1 22 4444", "22|444"},
		{`(x)|(y)`, "", "xy", "x(x)(-)|y(-)(y)"},
		{`(?:(x)|y)+`, "", "xy", "xy(-)"},
		{`(x*)*y`, "", "xxy", "xxy(xx)"},
		{`^\w+$`, "m", "one\ntwo", "one|two"},
		{`^\w+$`, "", "one\n", ""},
		{`[é-ëk]+`, "i", "ÉK\u212a", "ÉK"},
		{`[^k]`, "i", "Kx", "x"},
		{`\s`, "", "\u00a0\t", "\t"},
		{`[\w-.]+`, "", "a-b.c d", "a-b.c|d"},
		{`\bis\b`, "", "this is", "is"},
		{`(\w)\1`, "i", "boOk", "oO(o)"},
		{`(?<q>['"]).*?\k<q>`, "", `"it's"`, `"it's"(")`},
		{`\d+(?=%)`, "", "3 45%", "45"},
		{`(?<=(\d+)-)\w`, "", "12-x", "x(12)"},
		{`(?<!-)\b\d(?!\.)`, "", "-1 2. 3", "3"},
		{`x++x|(?>y+)y`, "", "xxyy", ""},
		{`(?i:x)y(?s).`, "", "XY\nXy\n", "Xy\n"},
		{`\p{Lu}\P{L}`, "", "é1Ж2", "Ж2"},
		{`\x41\u00e9\ud83d\ude00\cJ\0`, "", "Aé😀\n\x00", "Aé😀\n\x00"},
		{`x{,2}]`, "", "x{,2}]", "x{,2}]"},
	} {
		p, err := Compile(tt.source, tt.flags)
		require.NoError(t, err, tt.source)
		found, _, err := findAll(p, tt.text, math.MaxInt)
		require.NoError(t, err, tt.source)
		assert.Equal(t, tt.want, strings.Join(found, "|"), tt.source)
	}
}

func TestCompileErrors(t *testing.T) {
	for source, want := range map[string]string{
		`(x`: "never closed", `[x`: "never closed", `x)`: "closes no group",
		`*x`: "nothing to repeat", `x{2,1}`: "out of order", `[z-a]`: "out of order",
		`x\`: "backslash", `(x)\2`: "does not exist", `(?<n>)(?<n>)`: "two groups",
		`(?#x)`: "no known kind", `\p{Nope}`: "no Unicode category",
		strings.Repeat("(", 1000): "nested", strings.Repeat(`\p{L}`, 1000): "too large",
	} {
		_, err := Compile(source, "")
		assert.ErrorContains(t, err, want)
	}
	_, err := Compile("x", "g")
	assert.ErrorContains(t, err, "unknown flag")
}

func TestWorkIsBounded(t *testing.T) {
	const limit = 5_000_000
	for _, source := range []string{`(a+)+$`, `(?!(a|a)*$)x`, `(?:){2000000000}`, `(?!(?:){2000000000})`} {
		p, err := Compile(source, "")
		require.NoError(t, err)
		_, steps, err := findAll(p, strings.Repeat("a", 40)+"!", limit)
		assert.ErrorIs(t, err, ErrTooMuchWork, source)
		assert.Less(t, steps, limit+100, source)
	}
}

func TestFindingAllIsLinear(t *testing.T) {
	const words = 50_000
	p, err := Compile(`\w+`, "")
	require.NoError(t, err)
	found, _, err := findAll(p, strings.Repeat("word ", words), 10*words)
	require.NoError(t, err)
	assert.Len(t, found, words)
}

func FuzzSearch(f *testing.F) {
	f.Add(`(?<=(a|é)+)\1[^\d-x]{1,3}?$`, "aéé\xffz")
	f.Add(`(?i)(?>\p{L}*)\b(?!\u0041)`, "Some words")
	f.Fuzz(func(t *testing.T, source, text string) {
		p, err := Compile(source, "")
		if err != nil {
			return
		}
		_, steps, err := findAll(p, text, 10_000)
		assert.Equal(t, steps > 10_000, err != nil)
	})
}

func BenchmarkSearch(b *testing.B) {
	p, err := Compile(`(\w+)@(\w+)\.com`, "")
	require.NoError(b, err)
	for b.Loop() {
		var steps int
		_, _, _ = p.Search("write to ada@example.com").Next(&steps, 1000)
	}
}
