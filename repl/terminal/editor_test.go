package terminal

import (
	"strings"
	"testing"

	"github.com/chzyer/readline"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/value"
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
		"'entered\n":                         "<text:'entered>\n",
		"":                                   "",
	} {
		assert.Equal(t, want, colourNames.Replace(string((&editor{color: true, session: repl.New(repl.Options{})}).Paint([]rune(line), 0))))
		assert.Equal(t, line, string((&editor{}).Paint([]rune(line), 0)))
	}
}

func TestTabWritesWhatTheCandidatesShare(t *testing.T) {
	input, err := value.Parse([]byte(`{"größe": 1, "first name": 2}`))
	require.NoError(t, err)
	e := &editor{keyboard: &keyboard{}, session: repl.New(repl.Options{Input: &input})}
	for typed, want := range map[string]string{ // | is the cursor
		"f('é', $.g|, 1)": "f('é', $.größe|, 1)",
		"$.f|":            "$['first name']|",
		"base|":           "States.Base64|",
		"$.z|":            "$.z|",
	} {
		before, after, _ := strings.Cut(typed, "|")
		got := typed
		if line, cursor, changed := e.OnChange([]rune(before+after), len([]rune(before)), readline.CharTab); changed {
			got = string(line[:cursor]) + "|" + string(line[cursor:])
		}
		assert.Equal(t, want, got)
	}
}
