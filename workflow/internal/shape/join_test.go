package shape

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
)

func TestJoinKeepsAFewVariantsApartAndMergesMore(t *testing.T) {
	var j Joiner
	text := OfTypes(String, Origin{}) // of another class, so it does not count
	joined := text
	for i := range mostAlike {
		joined = j.Join(joined, Of(value.Int(int64(i)), Origin{}))
	}
	require.Len(t, joined, 1+mostAlike)
	assert.True(t, j.Join(joined, Of(value.Int(-1), Origin{})).Equal(j.Join(text, OfTypes(Number, Origin{}))))
}

func TestAClosedObjectIsNotMergedWithAnOpenOne(t *testing.T) {
	var j Joiner
	closed, open := NewObject(nil, true, Origin{}), NewObject(nil, false, Origin{})
	assert.Len(t, j.Widen(closed, open), 2)
}

func TestMergedArraysHaveALengthOnlyIfBothHaveIt(t *testing.T) {
	var j Joiner
	number, text := OfTypes(Number, Origin{}), OfTypes(String, Origin{})
	empty, anyLength := NewArray(nil, Origin{}), ArrayOf(number, Origin{})
	assert.True(t, j.Widen(empty, anyLength).Equal(anyLength))
	assert.True(t, j.Widen(anyLength, empty).Equal(anyLength))

	one := func(element Shape) Shape { return NewArray([]Shape{element}, Origin{}) }
	assert.True(t, j.Widen(one(number), one(text)).Equal(one(j.Join(number, text))))
}

func TestTheElementsOfAnObjectAreUnknown(t *testing.T) {
	var j Joiner
	object := NewObject([]Field{{"a", OfTypes(Number, Origin{})}}, true, Origin{})
	assert.True(t, j.Elements(object).Equal(Unknown()))
	assert.Nil(t, j.Elements(NewArray(nil, Origin{})))
}
