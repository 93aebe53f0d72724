package picture

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outcome returns the code of err, or text if there is no error.
func outcome(t *testing.T, text string, err error) string {
	t.Helper()
	if err == nil {
		return text
	}
	var e *Error
	require.ErrorAs(t, err, &e)
	return e.Code
}

func TestFormatNumber(t *testing.T) {
	for _, tt := range []struct {
		x             float64
		picture, want string
	}{
		{2.675, "0.00", "2.68"},
		{2.665, "0.00", "2.66"},
		{999.996, "#,##0.00", "1,000.00"},
		{7654321, "#,##,##0", "76,54,321"},
		{42, "#,##,##0", "42"},
		{1e21, "#,###", "1,000,000,000,000,000,000,000"},
		{0.12345, "0.00,0#", "0.12,34"},
		{0, "#", "0"},
		{0, "#.#", ".0"},
		{-8, "$0", "-$8"},
		{-8, "0;(0)", "(8)"},
		{0.07, "0.####################%", "7%"},
		{0.0125, "0.0‰", "12.5‰"},
		{1000, "0.0e00", "1.0e03"},
		{-0.00456, "00.0e0", "-45.6e-4"},
		{0, "0.0e0", "0.0e0"},
		{31, "#e0", "0.3e2"},
		{300, "0e0eV", "3e2eV"},
		{3, "0 each", "3 each"},
		{math.Inf(1), "0", "D3001"},
		{1, "0;0;0", "D3080"},
		{1, "0.0.", "D3081"},
		{1, "%0%", "D3082"},
		{1, "‰0‰", "D3083"},
		{1, "‰0%", "D3084"},
		{1, "", "D3085"},
		{1, "0 0", "D3086"},
		{1, "0.,0", "D3087"},
		{1, "00,", "D3088"},
		{1, "#,,#", "D3089"},
		{1, "00#", "D3090"},
		{1, ".#0", "D3091"},
		{1, "%0e0", "D3092"},
		{1, "0e#", "D3093"},
	} {
		got, err := FormatNumber(tt.x, tt.picture, nil)
		assert.Equal(t, tt.want, outcome(t, got, err), tt.picture)
	}
}

func TestFormatNumberOptions(t *testing.T) {
	got, err := FormatNumber(-9876.5, "#.##٠,٠٠", map[string]string{
		"decimal-separator": ",", "grouping-separator": ".", "zero-digit": "٠", "minus-sign": "minus ",
	})
	assert.Equal(t, "minus ٩.٨٧٦,٥٠", outcome(t, got, err))
	got, err = FormatNumber(1, "0", map[string]string{"digit": ""})
	assert.Equal(t, codeOther, outcome(t, got, err))
}

func TestRound(t *testing.T) {
	for _, tt := range []struct {
		x      float64
		places int
		want   string
	}{
		{2.675, 2, "2.68"}, {0.5, 0, "0"}, {-1.5, 0, "-2"}, {-0.4, 0, "0"}, {0.51, 0, "1"}, {99.95, 1, "100"},
		{250, -2, "200"}, {350, -2, "400"}, {9, -2, "0"}, {0.1, math.MaxInt, "0.1"}, {5, math.MinInt, "0"},
		{math.MaxFloat64, -308, "+Inf"}, {math.NaN(), 0, "NaN"},
	} {
		assert.Equal(t, tt.want, strconv.FormatFloat(Round(tt.x, tt.places), 'g', -1, 64), tt)
	}
}

func TestFormatNumberAgreesWithRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := float64(random.IntN(2e6)) / 1000
		got, err := FormatNumber(x, "0.00", nil)
		require.NoError(t, err)
		require.Equal(t, strconv.FormatFloat(Round(x, 2), 'f', 2, 64), got)
	}
}

func FuzzFormatNumber(f *testing.F) {
	f.Add(-1234.5, "#,##0.0#e0;(0%)", "zero-digit", "0")
	f.Fuzz(func(t *testing.T, x float64, picture, option, value string) {
		got, err := FormatNumber(x, picture, map[string]string{option: value})
		assert.NotEmpty(t, outcome(t, got, err))
	})
}
