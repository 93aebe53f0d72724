package picture

import "strings"

// A letterCase is the case in which to write names and words.
type letterCase uint8

const (
	titleCase letterCase = iota
	lowerCase
	upperCase
)

// apply converts text, which is in title case.
func (c letterCase) apply(text string) string {
	switch c {
	case lowerCase:
		return strings.ToLower(text)
	case upperCase:
		return strings.ToUpper(text)
	default:
		return text
	}
}

// cutPrefixFold is like [strings.CutPrefix], but ignores case.
func cutPrefixFold(text, prefix string) (rest string, ok bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

// cutLast is like [strings.Cut], but cuts at the last separator.
func cutLast(text, separator string) (before, after string) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return text, ""
	}
	return text[:i], text[i+len(separator):]
}

// cutWord cuts text after the ASCII letters that it starts with.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' })
	return text[:len(text)-len(rest)], rest
}

// cutDigits cuts text after the ASCII digits that it starts with.
func cutDigits(text string) (digits, rest string) {
	n := 0
	for n < len(text) && ascii.has(rune(text[n])) {
		n++
	}
	return text[:n], text[n:]
}

// toInt converts a few ASCII digits. No digits are zero.
func toInt(digits string) (n int) {
	for _, r := range digits {
		n = n*10 + int(r-'0')
	}
	return n
}
