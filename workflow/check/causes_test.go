package check_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/workflow/check"
)

func refusals(text string) []check.Finding {
	return slices.DeleteFunc(check.File(text, check.Options{}).Findings, func(f check.Finding) bool { return f.Kind != diag.Refused })
}

// Each field of the language that is misspelt in a valid machine is refused once, where it is.
func TestEachMisspeltFieldIsOneRefusal(t *testing.T) {
	g := &machines{Generator: testkit.NewGenerator(5)}
	field, tried := regexp.MustCompile(`"([A-Z][A-Za-z]{3,})":`), 0
	for range *rounds / 2 {
		g.states = 0
		text := []byte(g.scope(0))
		if len(refusals(string(text))) > 0 {
			continue
		}
		fields := field.FindAllSubmatchIndex(text, -1)
		want := []int{g.IntN(len(fields)), 2 + g.IntN(len(fields)-2)} // with neither StartAt nor States, it is no machine
		slices.Sort(want)
		want = slices.Compact(want)
		for i, chosen := range want {
			want[i] = fields[chosen][2]
			text[want[i]+1] = 'z'
		}
		var got []int
		for _, f := range refusals(string(text)) {
			require.NotEmpty(t, f.Hints, "%s in\n%s", f, text)
			got = append(got, f.File.Start)
		}
		require.Equal(t, want, got, "%s", text)
		tried++
	}
	require.Greater(t, tried, *rounds/20)
}
