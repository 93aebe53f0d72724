package picture

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sample is a Sunday whose week belongs to the year before.
var sample = time.Date(2021, time.January, 3, 16, 5, 9, 42e6, time.UTC)

func TestFormatTime(t *testing.T) {
	for _, tt := range []struct{ picture, zone, want string }{
		{"", "", "2021-01-03T16:05:09.042Z"},
		{"", "utc", "2021-01-03T16:05:09.042Z"},
		{"", "-0330", "2021-01-03T12:35:09.042-03:30"},
		{"[FNn] [D1o] [MN,*-3] [YI]", "", "Sunday 3rd JAN MMXXI"},
		{"[X]/[W]/[F1], week [ww] of [xn]", "", "2020/53/7, week five of december"},
		{"[h].[m][PN] [s] [f001] [d001]", "", "4.05PM 09 042 003"},
		{"[Y01] [Y,3-3] [Y0,000,*] [Y,6] [D,2] [E]", "", "21 021 2,021 002021 03 ISO"},
		{"[[[ D\n01 ]]]", "+0900", "[04]"},
		{"[Z] [Z0] [Z001] [z01.01]", "-0330", "-03:30 -3:30 -330 GMT-03.30"},
		{"[Z0] [Z0101t]", "", "+0 Z"},
		{"[D#]", "", "D3130"},
		{"[Q]", "", "D3132"},
		{"[HNn]", "", "D3133"},
		{"[Z00000]", "", "D3134"},
		{"[Q] [D", "", "D3135"},
		{"[Y,99999999999999999999]", "", codeOther},
		{"", "Paris", codeOther},
	} {
		got, err := FormatTime(sample.UnixMilli(), tt.picture, tt.zone)
		assert.Equal(t, tt.want, outcome(t, got, err), tt.picture)
	}
	got, err := FormatTime(math.MinInt64, "", "")
	assert.Equal(t, codeOther, outcome(t, got, err))
}

func TestParseTime(t *testing.T) {
	const noFit = "does not fit"
	for _, tt := range []struct{ text, picture, want string }{
		{"1999-07", "", "1999-07-01T00:00:00Z"},
		{"1999-07-04T01:02:03", "", "1999-07-04T01:02:03Z"},
		{"1999-07-04T01:02:03.45678-0130", "", "1999-07-04T02:32:03.456Z"},
		{"1999-07-04T01:02", "", "D3110"},
		{"1999-13-01", "", "D3110"},
		{"19991104", "[Y][M][D]", "1999-11-04T00:00:00Z"},
		{"4TH july 99", "[D1o] [MNn] [Y01]", "1999-07-04T00:00:00Z"},
		{"sixtieth, two thousand and four", "[dwo], [Yw]", "2004-02-29T00:00:00Z"},
		{"7:30", "[H01]:[m]", "2021-01-03T07:30:00Z"},
		{"7:30", "[h]:[m]", "2021-01-03T07:30:00Z"},
		{"12am GMT+2", "[h][P] [z0]", "2021-01-02T22:00:00Z"},
		{"9", "[M]", "2021-09-01T00:00:00Z"},
		{"9", "[M01]", noFit},
		{"Smarch", "[MNn]", noFit},
		{"1999 +0100", "[Y] [Z]", noFit},
		{"99999999999999999999", "[Y]", noFit},
		{"1999 7", "[Y] [H]", "D3136"},
		{"1999 7", "[X] [W]", "D3136"},
	} {
		millis, ok, err := ParseTime(tt.text, tt.picture, sample)
		got := noFit
		if ok {
			got = time.UnixMilli(millis).UTC().Format(time.RFC3339Nano)
		}
		assert.Equal(t, tt.want, outcome(t, got, err), tt.text)
	}
}

func TestTimesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	zones := []string{"", "+0545", "-0030", "-1100"}
	for _, picture := range []string{
		"",
		"[Y0001][M01][D01][H01][m][s][f001][Z0101t]",
		"[FNn], the [Dwo] of [MNn], [Yw] at [h]:[m]:[s].[f] [PN] [z]",
		"[YI]/[da] [H١]h[m1o][s] [f] [Z0]",
	} {
		for range 500 {
			want := random.Int64N(2e13) - 1e13
			text, err := FormatTime(want, picture, zones[random.IntN(len(zones))])
			require.NoError(t, err)
			got, ok, err := ParseTime(text, picture, sample)
			require.NoError(t, err)
			require.True(t, ok, text)
			require.Equal(t, want, got, text)
		}
	}
}

func FuzzTime(f *testing.F) {
	f.Add(int64(0), "1999-07-04T01:02:03.4+01:00", "", "-0500")
	f.Add(int64(-1e15), "4th Jul 1999 3pm GMT-2", "[D1o] [MNn,3-3] [Y] [h][P] [z0]", "utc")
	f.Fuzz(func(t *testing.T, millis int64, text, picture, zone string) {
		got, err := FormatTime(millis, picture, zone)
		outcome(t, got, err)
		if millis, ok, _ := ParseTime(text, picture, sample); ok {
			_, err := FormatTime(millis, "", "")
			assert.NoError(t, err)
		}
	})
}

func BenchmarkISO(b *testing.B) {
	for b.Loop() {
		text, _ := FormatTime(sample.UnixMilli(), "", "")
		_, _, _ = ParseTime(text, "", sample)
	}
}
