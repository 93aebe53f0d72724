package source_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

const template = `Resources:
  Far: {Type: "AWS::Serverless::StateMachine", Properties: {DefinitionUri: far.asl.json}}
  Near:
    Type: AWS::Serverless::StateMachine
    Properties:
      Type: EXPRESS
      Definition:
        a: !Sub ["q-${n}", {n: orders}]
        b: !Sub ["q-${n}", {n: !Ref Other}]
        c: "x\t${given}yz"
`

func parseTemplate(t *testing.T) []*source.Definition {
	t.Helper()
	definitions, err := source.Parse(template, map[string]string{"given": "1"})
	require.NoError(t, err)
	return definitions
}

func TestASubsVariablesStayInItsText(t *testing.T) {
	d := parseTemplate(t)[1]
	assert.Equal(t, `{"a":"q-orders","b":"q-${n}","c":"x\t1yz"}`, d.Value.String())
	assert.Equal(t, []string{"${n}"}, d.Unknowns)
}

func TestLocatePassesOverEscapesAndPlaceholders(t *testing.T) {
	at := diag.Diagnostic{Site: diag.Site{Pointer: "/c", Source: "x\t1yz"}, Span: parser.Span{Start: 3, End: 5}}
	span := parseTemplate(t)[1].Locate(at).File
	assert.Equal(t, "yz", template[span.Start:span.End])
}

func TestSelectPassesOverWhatIsElsewhere(t *testing.T) {
	definitions := parseTemplate(t)
	d, err := source.Select(definitions, "")
	require.NoError(t, err)
	assert.True(t, d.Name == "Near" && d.Express)

	_, err = source.Select(definitions, "Far")
	require.ErrorIs(t, err, source.ErrNoDefinition)
	_, err = source.Select(append(definitions, d), "")
	require.ErrorIs(t, err, source.ErrSeveral)
}

func TestErrorsWrapTheirKind(t *testing.T) {
	for text, want := range map[string]error{
		`{"name": "data"}`:        source.ErrNoDefinition,
		"{\n%{ if extra }\n}":     source.ErrUnrendered,
		strings.Repeat("[", 2000): value.ErrLimit,
	} {
		_, err := source.Parse(text, nil)
		require.ErrorIs(t, err, want)
		require.ErrorAs(t, err, new(*diag.Error))
	}
}

func TestAWorkflowTypeMayBeUnknown(t *testing.T) {
	definitions, err := source.Parse(strings.Replace(template, "EXPRESS", "!Ref Kind", 1), nil)
	require.NoError(t, err)
	assert.Equal(t, value.Placeholder("${Kind}"), definitions[1].UnknownType)
	assert.Empty(t, parseTemplate(t)[1].UnknownType)
}

func TestSelectPassesOverALookalike(t *testing.T) {
	definitions, err := source.Parse(template+"---\nwrap: {StartAt: A, States: {}}\n", nil)
	require.NoError(t, err)
	d, err := source.Select(definitions, "")
	require.NoError(t, err)
	assert.Equal(t, "Near", d.Name)
}
