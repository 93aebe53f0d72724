package history

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
)

// shortestToken keeps a short filling of a hole from being replaced wherever it happens to occur.
const shortestToken = 6

// tokenText matches the characters of a token, also when it is escaped for JSON or a URL.
const tokenText = `(?:[\w+/=%-]|\\+(?:/|u00[0-9a-fA-F]{2}))+`

// namedToken matches a member such as "TaskToken": "…", also inside a string.
var namedToken = lazy.Regexp(`(?i)task[_-]?token\\*"\s*:\s*\\*"(` + tokenText + `)\\*"`)

// issuedToken matches a token by the mark that is near the start of those that AWS issues.
var issuedToken = lazy.Regexp(`(?:AQ[\w+/]{2})?` + tokenMark + tokenText)

const tokenMark = "AAAAKgAAAA"

// A scrubber puts sfnx's own example in place of each task token in a text.
type scrubber struct {
	known    *strings.Replacer
	replaced bool
}

// newScrubber takes the tokens that a replay saw in place of $$.Task.Token, and adds those that
// the history names as such: a parent execution's, or ones that an edit has hidden.
func newScrubber(h *History, tokens []string) *scrubber {
	tokens = slices.Clone(tokens)
	for _, e := range h.events {
		for _, text := range []string{e.payload(), orEmpty(e.Cause)} {
			if !strings.Contains(text, "oken") && !strings.Contains(text, "OKEN") {
				continue
			}
			for _, match := range namedToken().FindAllStringSubmatch(text, -1) {
				tokens = append(tokens, match[1])
			}
		}
	}
	slices.SortFunc(tokens, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) // one may start another
	var pairs []string
	for _, token := range slices.Compact(tokens) {
		if len(token) < shortestToken {
			break
		}
		quoted := value.String(token).String()
		for _, form := range []string{quoted[1 : len(quoted)-1], token, url.QueryEscape(token), strings.ReplaceAll(token, "/", `\/`),
			strings.ReplaceAll(token, "/", `\\/`), strings.ReplaceAll(token, "=", `\u003d`), strings.ReplaceAll(token, "=", `\\u003d`)} {
			pairs = append(pairs, form, execution.Token)
		}
	}
	return &scrubber{known: strings.NewReplacer(pairs...)}
}

func (s *scrubber) text(text string) string {
	clean := s.known.Replace(text)
	if strings.Contains(clean, tokenMark) {
		clean = issuedToken().ReplaceAllLiteralString(clean, execution.Token)
	}
	s.replaced = s.replaced || clean != text
	return clean
}

func (s *scrubber) hasToken(v value.Value) bool {
	for key := range v.Keys() {
		if s.text(key) != key {
			return true
		}
	}
	for i := range v.Len() {
		if s.hasToken(v.Index(i)) {
			return true
		}
	}
	return v.Kind() == value.KindString && s.text(v.Text()) != v.Text()
}

// value replaces the tokens in each string and each key of a value.
func (s *scrubber) value(v value.Value) value.Value {
	if !s.hasToken(v) { // most have none, and are not copied
		return v
	}
	var members []value.Member
	for key, member := range v.Members() {
		members = append(members, value.Member{Key: s.text(key), Value: s.value(member)})
	}
	var elements []value.Value
	for _, element := range v.Elements() {
		elements = append(elements, s.value(element))
	}
	switch v.Kind() {
	case value.KindObject:
		return value.Object(members...)
	case value.KindArray:
		return value.Array(elements...)
	case value.KindString:
		return value.String(s.text(v.Text()))
	}
	return v
}
