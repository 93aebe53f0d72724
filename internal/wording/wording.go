// Package wording holds the phrases that messages share.
package wording

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
)

// Quote returns a user's text in double quotes, cut to suit a message.
func Quote(s string) string { return strconv.Quote(display.Cut(s, 60)) }

// Count returns "1 item" or "2 items".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Bytes returns a size in the largest unit that divides it.
func Bytes(n int) string {
	switch {
	case n > 0 && n%(1<<20) == 0:
		return strconv.Itoa(n>>20) + " MiB"
	case n > 0 && n%(1<<10) == 0:
		return strconv.Itoa(n>>10) + " KiB"
	}
	return Count(n, "byte")
}

// Listed is the most names that [List] shows.
const Listed = 12

// List quotes and joins the first of a total number of names.
func List(names []string, total int) string {
	var b strings.Builder
	shown := min(len(names), Listed)
	for i, name := range names[:shown] {
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(Quote(name))
	}
	if total > shown {
		fmt.Fprintf(&b, " and %d more", total-shown)
	}
	return b.String()
}

// Missing returns hints for a name that is not among a total number of names:
// the nearest of them, if one is near, and a list. Plural says what they are.
// There is always a first hint, and it is the most useful.
func Missing(name string, names iter.Seq[string], total int, plural string) (hints []string) {
	if total == 0 {
		return []string{"there are no " + plural}
	}
	if nearest, ok := Nearest(name, names); ok {
		hints = append(hints, "did you mean "+Quote(nearest)+"?")
	}
	first := make([]string, 0, Listed)
	for name := range names {
		first = append(first, name)
		if len(first) == Listed {
			break
		}
	}
	return append(hints, "the "+plural+" are "+List(first, total))
}

// ExtensionsHint goes with the refusal or failure of what one of sfnx's extensions would evaluate.
const ExtensionsHint = "sfnx has this as an extension: turn it on with --strict=false, :strict off, extensions: on or Config.Extensions"

// SetPair returns the NAME=VALUE that fills a placeholder. A name that holds a = is written as ${NAME}.
func SetPair(name, text string) string {
	if strings.Contains(name, "=") {
		name = "${" + name + "}"
	}
	return name + "=" + text
}
