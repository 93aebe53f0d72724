package graph

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/internal/display"
)

// special matches what Mermaid might not show as it is. A label passes through Mermaid's
// own syntax, Markdown and HTML, so only what is known to be harmless is let through.
var special = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`[^\pL\pM\pN $.,_/()=?'+≠≤≥×…✓✗-]`,
		`^(\d+[.)]|[-+= ])`, // a list, a rule or a block of code in Markdown
		`\b_+|_+\b`,         // emphasis
		`(?i:www)\.`,        // a link
		`direction `,        // a statement, even inside quotes
	}, "|"))
})

// parted puts an invisible word joiner into the sequences that Mermaid acts on even when
// they are written as entities: mathematics, an icon, a line break, and its own form of an entity.
var parted = sync.OnceValue(func() *strings.Replacer {
	const joiner = "\u2060"
	return strings.NewReplacer("$$", "$"+joiner+"$"+joiner, ":fa-", ":"+joiner+"fa-", `\n`, `\`+joiner+"n", "ﬂ°", "ﬂ"+joiner+"°", "¶ß", "¶"+joiner+"ß")
})

// label returns a name in bold and some lines as one quoted label. It leaves out what is empty.
func label(name string, lines ...string) string {
	var parts []string
	if name != "" {
		parts = append(parts, "<b>"+escape(name)+"</b>")
	}
	for _, line := range lines {
		if line != "" {
			parts = append(parts, escape(line))
		}
	}
	return `"` + cmp.Or(strings.Join(parts, "<br>"), " ") + `"`
}

func escape(text string) string {
	return special().ReplaceAllStringFunc(parted().Replace(display.Safe(text)), entities)
}

// entities writes each character as its number.
func entities(s string) string {
	var b strings.Builder
	for _, r := range s {
		b.WriteString("#" + strconv.Itoa(int(r)) + ";")
	}
	return b.String()
}
