package value_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
)

func TestFieldSelectsThroughArrays(t *testing.T) {
	var selection value.Selection
	selection.Field("a").Field("b").Whole()
	selection.Field("n")
	for document, want := range map[string]string{
		`{"a":{"b":{"x":1},"c":2},"n":3,"z":4}`:             `{"a":{"b":{"x":1}},"n":3}`,
		`[[{"a":[{"b":1,"c":2},[{"b":3}],4],"n":5}],"six"]`: `[[{"a":[{"b":1},[{"b":3}],4],"n":5}],"six"]`,
		`{"a":1,"n":[{"x":1},[2]]}`:                         `{"a":1,"n":[{},[2]]}`,
		`{"a":{"c":2},"n":1}`:                               `{"a":{"c":null},"n":1}`,
	} {
		got, err := new(value.Reader).Read([]byte(document), &selection)
		require.NoError(t, err)
		assert.Equal(t, want, got.String())
	}
}

func TestFieldHeadSelectsTheFirstElements(t *testing.T) {
	var selection value.Selection
	selection.FieldHead("a", 2).Whole()
	selection.FieldHead("a", 1)
	selection.FieldHead("b", 1).Whole()
	selection.Field("b")
	v, err := new(value.Reader).Read([]byte(`{"a":[[1,2,3],{"k":4},true],"b":[5,6]}`), &selection)
	require.NoError(t, err)
	assert.Equal(t, `{"a":[[1,2,3],{"k":4},null],"b":[5,6]}`, v.String())
}

func TestHeadSelectsTheFirstElementsAndKeepsTheLength(t *testing.T) {
	var s value.Selection
	s.Head(2).Whole()
	s.Head(1)
	v, err := new(value.Reader).Read([]byte(`[1,[2,3,4],5678]`), &s)
	require.NoError(t, err)
	assert.Equal(t, `[1,[2,3,4],null]`, v.String())
}
