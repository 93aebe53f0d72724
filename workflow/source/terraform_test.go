package source_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/workflow/source"
)

// terraformValue returns the jsonencode of an expression, and its definition.
func terraformValue(t *testing.T, expression string, set map[string]string) (string, *source.Definition) {
	t.Helper()
	definitions, err := (&source.Loader{Set: set}).Parse("main.tf", `
variable "count" { type = number }
variable "id" { type = string }
resource "aws_sfn_state_machine" "m" { definition = jsonencode({ Comment = jsonencode(`+expression+`), States = {} }) }`)
	require.NoError(t, err)
	require.Nil(t, definitions[0].Err, expression)
	encoded, _ := definitions[0].Value.Get("Comment")
	return encoded.Text(), definitions[0]
}

func terraformCases(t testing.TB) (cases [][2]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/terraform.txt")
	require.NoError(t, err)
	for _, pair := range strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:] {
		expression, want, _ := strings.Cut(pair, "\n")
		cases = append(cases, [2]string{expression, want})
	}
	return cases
}

func TestTerraformsValues(t *testing.T) {
	for _, c := range terraformCases(t) {
		got, _ := terraformValue(t, c[0], nil)
		assert.Equal(t, c[1], got, c[0])
	}
}

func TestTerraformsUnknownsHaveNamesThatSetFills(t *testing.T) {
	const expression = `[var.count + 1, var.id, "$${literal}-${aws_sqs_queue.q[0].url}", uuid(), lower(var.id)]`
	_, d := terraformValue(t, expression, nil)
	assert.Equal(t, []string{"${aws_sqs_queue.q[0].url}", "${lower(var.id)}", "${uuid()}", "${var.count + 1}", "${var.id}"}, d.Unknowns)
	assert.Subset(t, d.Names, []string{"var.count", "var.id", "uuid()"})

	got, d := terraformValue(t, expression, map[string]string{"var.count": "1", "var.id": "7", "aws_sqs_queue.q[0].url": "${var.id}", "uuid()": "u"})
	assert.Equal(t, `[2,"7","${literal}-${var.id}","u","7"]`, got)
	assert.Empty(t, d.Unknowns)
}

func FuzzTerraformExpression(f *testing.F) {
	for _, c := range terraformCases(f) {
		f.Add(c[0])
		f.Add(strings.NewReplacer(`"a"`, `"a${var.a}"`, "1", "var.b", "[]", "concat([1], var.c)", "null", "merge(var.d)").Replace(c[0]))
	}
	f.Fuzz(func(t *testing.T, expression string) {
		definitions, err := new(source.Loader).Parse("main.tf", `resource "aws_sfn_state_machine" "m" { definition = jsonencode([`+expression+`]) }`)
		require.True(t, err != nil || len(definitions) > 0)
	})
}
