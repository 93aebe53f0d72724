package terminal

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACommonPrefixEndsBetweenCharacters(t *testing.T) {
	assert.Equal(t, ".n", commonPrefix([]string{".né", ".nè"}))
	assert.Empty(t, commonPrefix([]string{".a", "[0]"}))
}

func TestListing(t *testing.T) {
	assert.Equal(t, ".a     .名前\n.ccc\n", listing([]string{".a", ".名前", ".ccc"}, 20), "wide characters take two columns")
	assert.Equal(t, ".wwwww…\n.a\n", listing([]string{"." + strings.Repeat("w", 200), ".a"}, 10), "a long candidate is cut")
	assert.Equal(t, strings.Repeat(".a  .a\n", 12)+"… and 976 others\n", listing(slices.Repeat([]string{".a"}, 1000), 10))
	assert.NotPanics(t, func() { listing([]string{".a", ".b"}, 1) })
}
