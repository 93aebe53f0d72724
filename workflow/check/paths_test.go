package check_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/workflow/check"
)

func TestPathsPrunesWhatIsExcludedButFollowsLinksIntoIt(t *testing.T) {
	const machine = "StartAt: A\nStates: {A: {Type: Succeed}}\n"
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("old", 0o700))
	for name, text := range map[string]string{
		"old/linked.yaml": machine,
		"old/other.yaml":  machine,
		"template.yaml":   `Resources: {M: {Type: "AWS::Serverless::StateMachine", Properties: {DefinitionUri: old/linked.yaml}}}`,
	} {
		require.NoError(t, os.WriteFile(filepath.FromSlash(name), []byte(text), 0o600))
	}
	var asked []string
	report, err := check.Paths([]string{"."}, check.Options{Exclude: func(path string) bool {
		asked = append(asked, path)
		return path == "old"
	}})
	require.NoError(t, err)
	assert.Equal(t, []string{".", "old", "template.yaml"}, asked)
	assert.Equal(t, 1, report.Machines)
	assert.Empty(t, report.Findings)
}
