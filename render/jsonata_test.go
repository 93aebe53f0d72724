package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/jsonata"
)

func TestJSONataReferencePageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# JSONata functions\n\n<!-- Generated from the declarations: go test ./render -update -->\n\n" +
		"These are the functions of [JSONata](jsonata.md) as Step Functions has it. `sfnx help NAME` prints the same.\n" +
		"A parameter in brackets may be left out. Each [intrinsic function](functions.md) lists its JSONata form.\n")
	plain := strings.NewReplacer(`\`, `\\`, "$", `\$`, "*", `\*`, "<", `\<`)
	for _, topic := range jsonata.Topics() {
		fmt.Fprintf(&page, "\n## %s\n", topic.Name)
		for _, f := range topic.Funcs {
			fmt.Fprintf(&page, "\n### %s\n\n`%s`, with `%s`\n\n%s\n\n```text\n%s\n→ %s\n```\n", plain.Replace(f.Name),
				f.Usage(), jsonataTypes(&f), plain.Replace(jsonataDoc(&f)), f.Example.Expr, f.Example.Want)
		}
	}
	testkit.Check(t, "../docs/jsonata-functions.md", func(string) string { return page.String() })
}
