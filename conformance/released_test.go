package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/conformance"
)

// The first release wrote this file, with :save and test --update. Never rewrite it.
func TestAFileOfFormat1StillPasses(t *testing.T) {
	files, err := conformance.Load("testdata/format-1.txtar")
	require.NoError(t, err)
	require.NoError(t, files[0].Err)
	assert.Len(t, files[0].Cases, 5)
	for _, c := range files[0].Cases {
		assert.Empty(t, c.Check(t.Context(), nil).Failure)
	}
}
