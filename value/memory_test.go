package value

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The limit on items never falls below its default, which takes 670 MB to reach. So this
// test gives the reader a small one.
func TestTooManyItemsAreRefused(t *testing.T) {
	read := func(src string, selection *Selection) error {
		r := Reader{src: src, maxDepth: DefaultMaxDepth, maxItems: 10}
		_, err := r.document(selection, usual)
		return err
	}
	const tooMany = `[[1],[2],[3],[4]]`
	err := read(tooMany, nil)
	require.ErrorIs(t, err, ErrLimit)
	require.EqualError(t, err, "1:14: the document has more than the limit of 10 keys and values, where an array or object counts as 4")
	require.ErrorIs(t, read(`[{"a":1},{"a":2},{"a":3}]`, nil), ErrLimit)
	require.NoError(t, read(`[[1],[2],[3]]`, nil))
	require.NoError(t, read(`[[],{},[],{},[],{},[],{}]`, nil), "an empty container counts as one")

	var first Selection
	first.Head(1).Whole()
	require.NoError(t, read(tooMany, &first), "what is not selected is not built")

	var lacking Selection
	lacking.Elements().Key("a").Whole()
	lacking.Elements().Key("absent").Whole()
	for _, selection := range []*Selection{nil, &lacking} {
		require.NoError(t, read(`[{"a":1,"b":2},5,6,{"a":3}]`, selection), "a selection builds no more than the whole")
	}
}

func TestTheLimitOnItemsGrowsWithTheLimitOnBytes(t *testing.T) {
	for bytes, want := range map[int]int{100: 41_943_040, DefaultMaxBytes: 41_943_040, 2 * DefaultMaxBytes: 83_886_080, math.MaxInt: math.MaxInt / 8 * 5} {
		r := Reader{Limits: Limits{Bytes: bytes}}
		for range 2 {
			_, err := r.Read([]byte(`[1]`), nil)
			require.NoError(t, err)
		}
		assert.Equal(t, want, r.maxItems)
		assert.Equal(t, containerItems+1, r.closed, "each document is counted anew")
	}
}

func TestCommasInAStringReserveNoMoreThanAnyTextCouldFill(t *testing.T) {
	r := Reader{src: `,"k":"` + strings.Repeat(",", 100_000) + `"}`}
	r.makeRoom(2)
	assert.Less(t, cap(r.open.values), 60_000)
}
