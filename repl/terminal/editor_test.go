package terminal

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sfnx/sfnx/repl"
)

// colourNames writes the start of each colour as <name:, and its end as >.
var colourNames = strings.NewReplacer("\x1b[34m", "<key:", "\x1b[32m", "<text:", "\x1b[36m", "<number:",
	"\x1b[35m", "<keyword:", "\x1b[33m", "<function:", "\x1b[1;31m", "<failure:", "\x1b[0m", ">")

func TestColours(t *testing.T) {
	for line, want := range map[string]string{
		`States.Array(-1.5, 'a\', $', null)`: `<function:States.Array>(<number:-1.5>, <text:'a\', $'>, <keyword:null>)`,
		`States.Nope(States.Nop`:             `<failure:States.Nope>(States.Nop`,
		`$$.名前[?(@.a == word)]`:              `<key:$$><key:.名前>[?(<key:@><key:.a> == word)]`,
		`{"a": [true, "half`:                 `{<text:"a">: [<keyword:true>, <text:"half>`,
		`:input @order.json`:                 `<keyword::input> <key:@><key:order.json>`,
		"":                                   "",
	} {
		assert.Equal(t, want, colourNames.Replace(highlight(line, nil)))
	}
}

func TestACommonPrefixEndsBetweenCharacters(t *testing.T) {
	assert.Equal(t, ".n", commonPrefix([]repl.Candidate{{Text: ".né"}, {Text: ".nè"}}))
	assert.Empty(t, commonPrefix([]repl.Candidate{{Text: ".a"}, {Text: "[0]"}}))
}
