package picture

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFormatInteger(t *testing.T) {
	for _, tt := range []struct {
		x             float64
		picture, want string
	}{
		{-6.5, "000", "-007"},
		{7654321, "#,##0", "7,654,321"},
		{987654321, "#-##.#0", "98765-43.21"},
		{112, "0;o", "112th"},
		{122, "0;o", "122nd"},
		{47, "००१", "०४७"},
		{47, "𝟙", "𝟜𝟟"},
		{1e21, "0", "1000000000000000000000"},
		{0, "w;o", "zeroth"},
		{2040, "Ww;o", "Two Thousand and Fortieth"},
		{6_000_108, "w", "six million, one hundred and eight"},
		{3e27, "W", "THREE THOUSAND TRILLION TRILLION"},
		{2449, "i", "mmcdxlix"},
		{703, "A", "AAA"},
		{1e308, "w", codeOther},
		{1e308, "I", codeOther},
		{1e308, "a", codeOther},
		{math.NaN(), "0", "D3001"},
		{1, "x", "D3130"},
		{1, "0०", "D3131"},
	} {
		got, err := FormatInteger(tt.x, tt.picture)
		assert.Equal(t, tt.want, outcome(t, got, err), tt.picture)
	}
}

func TestParseIntegerRefusesOtherText(t *testing.T) {
	for text, picture := range map[string]string{
		"": "0", "-": "i", "7x": "0", "7": "0;o", ",7": "#,##0", "7,": "#,##0", "ic": "i", "a1": "a",
		"thousand": "w", "six six": "w", "six and": "w",
	} {
		_, ok, err := ParseInteger(text, picture)
		require.NoError(t, err)
		assert.False(t, ok, text)
	}
}

func TestIntegersRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, picture := range []string{"0", "#,##0;o", "0:00 0", "٠٠١", "w", "W;o", "Ww", "a", "A", "i", "I"} {
		for range 500 {
			x := float64(random.Int64N(1<<random.IntN(54)) - 3)
			if picture == "i" || picture == "I" {
				x = math.Mod(x, 5000)
			}
			text, err := FormatInteger(x, picture)
			require.NoError(t, err)
			got, ok, err := ParseInteger(text, picture)
			require.NoError(t, err)
			require.True(t, ok, text)
			require.InDelta(t, x, got, 0, text)
		}
	}
}

func FuzzInteger(f *testing.F) {
	f.Add(21.0, "twenty-first", "w;o")
	f.Add(-1e30, "1,234", "#,##0")
	f.Fuzz(func(t *testing.T, x float64, text, picture string) {
		got, err := FormatInteger(x, picture)
		outcome(t, got, err)
		if n, ok, _ := ParseInteger(text, picture); ok {
			assert.NoError(t, checkFinite(n))
		}
	})
}
