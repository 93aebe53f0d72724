package wording

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// longest is the longest word worth a search.
const longest = 64

// Nearest returns the candidate closest to word, if one is close enough to be
// a slip: another case, or about one edit for every four characters.
func Nearest(word string, candidates iter.Seq[string]) (nearest string, ok bool) {
	if len(word) > longest {
		return "", false
	}
	lower := strings.ToLower(word)
	best := min((utf8.RuneCountInString(word)+1)/4, 3) + 1
	for candidate := range candidates {
		if gap := len(candidate) - len(word); gap >= best || -gap >= best {
			continue
		}
		if d := distance(lower, strings.ToLower(candidate), best); d < best {
			nearest, ok, best = candidate, true, d
		}
	}
	return nearest, ok
}

// Hint returns "did you mean NAME?", or "" when no candidate is close.
func Hint(word string, candidates []string) string {
	if nearest, ok := Nearest(word, slices.Values(candidates)); ok {
		return "did you mean " + nearest + "?"
	}
	return ""
}

// distance counts insertions, deletions, changes and swaps of neighbours, and
// gives up at limit.
func distance(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if limit <= 1 {
		return 1
	}
	limit--
	d := min(distance(a[1:], b[1:], limit), distance(a[1:], b, limit), distance(a, b[1:], limit))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		d = min(d, distance(a[2:], b[2:], limit))
	}
	return d + 1
}
