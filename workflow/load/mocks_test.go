package load_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/load"
)

// FuzzMocks holds that text is refused at a place inside it, or gives a value that JSON can hold.
func FuzzMocks(f *testing.F) {
	for _, seed := range []string{`{"A": {"Return": 1}}`, "A:\n  - &a {When: [1], Payload: ${x}}\n  - <<: *a\n", "*: 1", "{A: !Ref b}", "a: 1\n---\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, err := load.Data("mocks", text)
		if err == nil {
			_, err = load.JSON("again", data.Value.String())
			require.NoError(t, err)
			_, err = new(load.Options).Mocks("", data)
		}
		for _, placed := range diag.All[*diag.Error](err) {
			require.LessOrEqual(t, placed.File.End, len(text))
		}
	})
}
