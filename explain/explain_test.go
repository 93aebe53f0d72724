package explain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/value"
)

// The two dialects agree on keys, wildcards and slices with bounds from 0 up,
// whenever Step Functions gives an answer and every step meets its own kind.
func TestPathsAgreeWithOjg(t *testing.T) {
	g, compared := testkit.NewGenerator(2), 0
	for range 20_000 {
		path := "$"
		for range 1 + g.IntN(3) {
			step := g.Pick(".a", ".b", "['k']", "[*]", ".*", "[0:2]", "[1:]")
			path += step
			if strings.Contains(step, ":") { // after a slice, a failure can cut a wildcard's matches short
				break
			}
		}
		input, err := value.Parse([]byte(g.Document(4)))
		require.NoError(t, err)
		c := explain.Compare(t.Context(), path, eval.Env{Input: input})
		if c.Err != nil || strings.Count(path, "*") > 1 {
			continue
		}
		require.True(t, c.Agree, "%s on %s: %s and %s", path, input, c.Value, c.Common)
		compared += min(c.Matches, 1)
	}
	assert.Greater(t, compared, 2000)
}
