package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/internal/lazy"
)

// This file hides from the YAML library what it cannot read.

// YAML cannot read a placeholder in a flow collection, or one that holds ": ".
// So each is hidden behind as many private-use characters: the first says
// which one it is, and the rest keep the columns right.
const (
	firstMask = '\U000F0000'
	maskCount = 0xFFFE
	filler    = '\U0010FFFD'
)

func (r *yamlReader) mask() string {
	var b strings.Builder
	done, indexes := 0, map[string]int{}
	for start, end := range r.placeholders.In(r.src.S) {
		found := r.src.S[start:end]
		// Its escapes and line breaks are YAML's to read, and so are the forms without a $.
		if strings.ContainsAny(found, "\\\n") || found[0] != '$' || len(indexes) == maskCount {
			continue
		}
		if _, seen := indexes[found]; !seen {
			indexes[found] = len(r.masked)
			r.masked = append(r.masked, found)
		}
		b.WriteString(r.src.S[done:start])
		b.WriteRune(firstMask + rune(indexes[found]))
		b.WriteString(strings.Repeat(string(filler), utf8.RuneCountInString(found)-1))
		done = end
	}
	return b.String() + r.src.S[done:]
}

// hideVersion turns %YAML 1.2 into the only version that the library takes.
func hideVersion(text string) string {
	if !strings.Contains(text, "%YAML") {
		return text
	}
	return versionDirective().ReplaceAllString(text, "${1}1")
}

func (r *yamlReader) unmask(s string) string {
	if !strings.ContainsRune(s, filler) {
		return s
	}
	var b strings.Builder
	for _, c := range s {
		if i := int(c - firstMask); 0 <= i && i < len(r.masked) {
			b.WriteString(r.masked[i])
		} else if c != filler {
			b.WriteRune(c)
		}
	}
	return b.String()
}

// versionDirective matches %YAML 1.2, with all but its last digit as a group.
var versionDirective = lazy.Regexp(`(?m)^(%YAML[ \t]+1\.)2\b`)
