package terminal

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/repl"
)

func TestJSONataIsColouredAsItIsTyped(t *testing.T) {
	session, escapes := repl.New(repl.Options{}), regexp.MustCompile(`\x1b\[[\d;]*m`)
	for _, line := range []string{
		`{% $count(a.b[c = 'é']) /* n */ %}`,
		`:let n = $states.input ~> $count()`,
		`{"a": "{% $count(1) %}", "b": "{%} /x/ %}"}`,
		`:{% $count(1) %}`,
	} {
		for end := range line {
			typed := line[:end]
			assert.Equal(t, typed, escapes.ReplaceAllString(highlight(typed, session.JSONataIn(typed)), ""))
			session.Complete(typed, end)
		}
		assert.Contains(t, highlight(line, session.JSONataIn(line)), colors.Paint(render.Function, "$count"))
	}
}
