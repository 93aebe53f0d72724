package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/workflow/check"
	"github.com/sfnx/sfnx/workflow/source"
)

func definitionOf(t *testing.T, text string) *source.Definition {
	t.Helper()
	definitions, err := new(source.Loader).Parse("machine.yaml", text)
	require.NoError(t, err)
	require.Len(t, definitions, 1)
	return definitions[0]
}

func TestDefinitionLeavesItsArgumentAsItIs(t *testing.T) {
	d := definitionOf(t, `{StartAt: A, States: {A: {Type: Task, Resource: "arn:aws:states:us-east-1:123456789012:activity:a", End: true}}}`)
	assert.Len(t, check.Definition(d, check.Options{Express: true}).Findings, 1)
	assert.Empty(t, check.Definition(d, check.Options{}).Findings)
}

func TestDefinitionReportsLoopsInTheOrderWritten(t *testing.T) {
	d := definitionOf(t, `
StartAt: Both
States:
  Both:
    Type: Parallel
    End: true
    Branches:
      - {StartAt: A, States: {A: {Type: Choice, Choices: [{Variable: $.x, IsNull: true, Next: LoopA}], Default: EndA}, LoopA: {Type: Pass, Next: LoopA}, EndA: {Type: Succeed}}}
      - {StartAt: B, States: {B: {Type: Choice, Choices: [{Variable: $.x, IsNull: true, Next: LoopB}], Default: EndB}, LoopB: {Type: Pass, Next: LoopB}, EndB: {Type: Succeed}}}
`)
	for range 50 { // the order of a map would differ in one of them
		var states []string
		for _, finding := range check.Definition(d, check.Options{}).Findings {
			states = append(states, finding.State)
		}
		require.Equal(t, []string{"LoopA", "LoopB"}, states)
	}
}

func TestDefinitionIgnoresWhatFileDoes(t *testing.T) {
	const text = `resource "aws_sfn_state_machine" "m" { definition = var.definition }`
	definitions, err := new(source.Loader).Parse("main.tf", text)
	require.NoError(t, err)
	require.Len(t, check.Definition(definitions[0], check.Options{}).Findings, 1)
	for _, ignored := range []string{"unchecked", "unsupported"} {
		options := check.Options{Name: "main.tf", Ignore: []string{ignored}}
		assert.Empty(t, check.File(text, options).Findings, ignored)
		assert.Empty(t, check.Definition(definitions[0], options).Findings, ignored)
	}
}
