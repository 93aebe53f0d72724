package value_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

const queue = value.Placeholder("${Queue}")

func TestAPlaceholdersNameIsWhatItsBracesHold(t *testing.T) {
	for p, want := range map[value.Placeholder]string{
		queue: "Queue", "${ var.queue }": "var.queue", "#{AWS::Region}": "AWS::Region", "{{resolve:ssm:queue}}": "resolve:ssm:queue",
		"${self:custom.${stage}}": "self:custom.${stage}", "": "",
	} {
		assert.Equal(t, want, p.Name())
	}
}

func TestWhatIsKnownOfAnUnknown(t *testing.T) {
	whole := value.Unknown("${Queue}", diag.Span{End: 8})
	part := value.Unknown("q-${Queue}-${Env}", diag.Span{Start: 2, End: 10}, diag.Span{Start: 11, End: 17})
	keyed := value.Object().With("${Queue}", value.Int(1)).WithUnknownKeys(map[string]value.Placeholder{"${Queue}": queue})
	for name, c := range map[string]struct {
		v              value.Value
		structure, all error
	}{
		"plain text":            {value.String("${Queue}"), nil, nil},
		"a whole placeholder":   {whole, queue, queue},
		"text around two":       {part, nil, queue},
		"derived text":          {queue.Derive("abc"), nil, queue},
		"deep inside":           {value.Array(value.Int(1), value.Object().With("a", whole)), nil, queue},
		"a slice with it":       {value.Array(value.Int(1), whole).Slice(1, 2), nil, queue},
		"a slice without it":    {value.Array(value.Int(1), whole).Slice(0, 1), nil, nil},
		"replaced":              {value.Object().With("a", whole).With("a", value.Int(1)), nil, nil},
		"a key":                 {keyed, queue, queue},
		"a key, and one added":  {keyed.With("b", value.Int(2)), queue, queue},
		"a key, and new values": {keyed.WithValues([]value.Value{value.Int(2)}), queue, queue},
		"a key further down":    {value.Array(keyed), nil, queue},
	} {
		assert.Equal(t, c.structure, c.v.RequireStructure(), name)
		assert.Equal(t, c.all, c.v.RequireAll(), name)
		assert.Equal(t, c.all == nil, c.v.IsKnown(), name)
	}
	assert.Equal(t, queue, keyed.UnknownKey("${Queue}"))
	assert.Empty(t, keyed.UnknownKey("b"))
}

func TestAnUnknownPassesForItsText(t *testing.T) {
	const text = `"q"-${Queue}`
	v, plain := value.Unknown(text, diag.Span{Start: 4, End: 12}), value.String(text)
	assert.Equal(t, value.KindString, v.Kind())
	assert.Equal(t, text, v.Text())
	assert.Equal(t, plain.String(), v.String())
	assert.Equal(t, plain.Size(), v.Size())
	assert.True(t, v.Equal(plain))
}

func TestAnUnknownKeepsItsOwnHoles(t *testing.T) {
	holes := []diag.Span{{Start: 2, End: 10}}
	v := value.Unknown("q-${Queue}", holes...)
	require.Equal(t, holes, v.Holes())
	holes[0].End, v.Holes()[0].Start = 3, 0
	assert.Equal(t, []diag.Span{{Start: 2, End: 10}}, v.Holes())
}

func TestWithoutAHoleInItsTextAStringIsKnown(t *testing.T) {
	for _, holes := range [][]diag.Span{nil, {{Start: -1, End: 1}}, {{Start: 1, End: 1}}, {{End: 4}}} {
		v := value.Unknown("abc", holes...)
		assert.True(t, v.IsKnown(), holes)
		assert.Equal(t, "abc", v.Text())
	}
}

func TestAnOptionalElementHidesTheLengthOfItsArray(t *testing.T) {
	v := value.Unknown("${Queue}", diag.Span{End: 8})
	require.NoError(t, value.Array(v, value.String("a").Optional()).RequireStructure())
	require.NoError(t, value.Array(value.Array(v.Optional())).RequireStructure())
	assert.Equal(t, value.Placeholder("${Queue}"), value.Array(v.Optional()).RequireStructure())
}
