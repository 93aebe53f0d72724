package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/workflow/check"
)

// chain returns a machine of n Tasks on data of known shape, and then a state that reads
// what none of them adds. Catch gives each Task's catchers.
func chain(n int, catch func(i int) string) string {
	var b strings.Builder
	b.WriteString(`{"StartAt": "Set", "States": {"Set": {"Type": "Pass", "Result": {"id": 1}, "Next": "T0"},`)
	for i := range n {
		fmt.Fprintf(&b, `"T%d": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:work", "Parameters": {"id.$": "$.id"}, "ResultPath": "$.r%d", "Next": "T%d", "Catch": [%s]},`+"\n", i, i, i+1, catch(i))
	}
	fmt.Fprintf(&b, `"T%d": {"Type": "Pass", "InputPath": "$.gone", "End": true}}}`, n)
	return b.String()
}

func catcher(i, next int) string {
	return fmt.Sprintf(`{"ErrorEquals": ["E"], "ResultPath": "$.e%d", "Next": "T%d"}`, i, next)
}

const longChain = 2000

// routes are the places to which the catchers of a chain can lead.
var routes = map[string]func(i int) string{
	"onward":       func(i int) string { return catcher(i, i+1) },
	"to the end":   func(i int) string { return catcher(i, longChain) },
	"to the start": func(i int) string { return catcher(i, 0) },
	"one back":     func(i int) string { return catcher(i, max(i-1, 0)) },
	"to itself":    func(i int) string { return catcher(i, i) },
	"to itself and the start": func(i int) string {
		return catcher(i, i) + `, {"ErrorEquals": ["F"], "ResultPath": "$.f", "Next": "T0"}`
	},
}

func TestASureFailureStaysSureAfterManyRoutes(t *testing.T) {
	for name, catch := range routes {
		findings := check.File(chain(longChain, catch), check.Options{}).Findings
		require.Len(t, findings, 1, name)
		assert.Equal(t, "fails missing-path", fmt.Sprint(findings[0].Kind, " ", findings[0].Code), name)
	}
}

func TestARouteThatDropsTheInputIsFoundAmongMany(t *testing.T) {
	text := strings.Replace(chain(100, func(i int) string { return catcher(i, i+1) }), `"ResultPath": "$.e50", `, "", 1)
	findings := check.File(strings.Replace(text, `"Result": {"id": 1}, `, "", 1), check.Options{}).Findings
	require.NotEmpty(t, findings)
	assert.Equal(t, "suspect T51", fmt.Sprint(findings[0].Kind, " ", findings[0].State))
	assert.Contains(t, findings[0].Message, `the error from a catcher in state "T50"`)
}

func TestAnAnalysisThatStopsSaysSo(t *testing.T) {
	// Every state copies the shape of a long array.
	text := strings.NewReplacer(`{"id": 1}`, `{"id": 1, "all": [0`+strings.Repeat(",0", 20_000)+`]}`, `"ResultPath": "$.r`, `"ResultPath": "$.all[0]", "Comment": "`).
		Replace(chain(300, func(int) string { return "" }))
	findings := check.File(text, check.Options{}).Findings
	require.Len(t, findings, 1)
	assert.Equal(t, "unchecked limit", fmt.Sprint(findings[0].Kind, " ", findings[0].Code))
}

func BenchmarkChain(b *testing.B) {
	for name, catch := range routes {
		text := chain(longChain, catch)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				check.File(text, check.Options{})
			}
		})
	}
}
