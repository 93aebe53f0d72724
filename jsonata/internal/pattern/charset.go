package pattern

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A span is the characters from lo to hi, inclusive.
type span struct{ lo, hi rune }

// A charSet is the characters that one position of a pattern accepts.
type charSet struct {
	spans      []span // sorted and disjoint
	negated    bool
	ignoreCase bool
	ascii      [utf8.RuneSelf / 32]uint32 // the answers for ASCII, a bit each
}

func newCharSet(spans []span, negated, ignoreCase bool) *charSet {
	s := &charSet{spans: merge(spans), negated: negated, ignoreCase: ignoreCase}
	for _, sp := range s.spans {
		for r := sp.lo; r <= min(sp.hi, unicode.MaxASCII); r++ {
			s.ascii[r/32] |= 1 << (r % 32)
			if ignoreCase && unicode.IsLetter(r) {
				s.ascii[(r^0x20)/32] |= 1 << (r % 32) // the two cases are 32 apart
			}
		}
	}
	if negated {
		for i := range s.ascii {
			s.ascii[i] = ^s.ascii[i]
		}
	}
	return s
}

func (s *charSet) contains(r rune) bool {
	if u := uint32(r); u < utf8.RuneSelf {
		return s.ascii[u/32]&(1<<(u%32)) != 0
	}
	return s.listsAnyCase(r) != s.negated
}

// listsAnyCase reports whether the spans hold r, which is not ASCII, or, when
// case is ignored, another case of it. The Kelvin sign is no case of k.
func (s *charSet) listsAnyCase(r rune) bool {
	if s.ignoreCase {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if other >= utf8.RuneSelf && s.lists(other) {
				return true
			}
		}
	}
	return s.lists(r)
}

func (s *charSet) lists(r rune) bool {
	i, _ := slices.BinarySearchFunc(s.spans, r, func(sp span, r rune) int { return cmp.Compare(sp.hi, r) })
	return i < len(s.spans) && s.spans[i].lo <= r
}

// merge sorts spans and joins those that touch, in place.
func merge(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	merged := spans[:0]
	for _, sp := range spans {
		if last := len(merged) - 1; last >= 0 && sp.lo <= merged[last].hi+1 {
			merged[last].hi = max(merged[last].hi, sp.hi)
		} else {
			merged = append(merged, sp)
		}
	}
	return merged
}

// complement returns the characters that are in none of the spans.
func complement(spans []span) []span {
	var gaps []span
	var next rune
	for _, sp := range merge(spans) {
		if next < sp.lo {
			gaps = append(gaps, span{next, sp.lo - 1})
		}
		next = sp.hi + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, span{next, unicode.MaxRune})
	}
	return gaps
}

// shorthand returns the characters of \d, \s or \w.
func shorthand(letter rune) []span {
	switch letter {
	case 'd':
		return []span{{'0', '9'}}
	case 's':
		return []span{{'\t', '\r'}, {' ', ' '}}
	default:
		return []span{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	}
}

func lineBreaks() []span {
	return []span{{'\n', '\n'}, {'\r', '\r'}, {'\u2028', '\u2029'}}
}

func isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029'
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
func isWord(r rune) bool   { return isDigit(r) || isLetter(r) || r == '_' }

// tableSpans returns the characters of a Unicode category or script.
func tableSpans(table *unicode.RangeTable) []span {
	var spans []span
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			spans = append(spans, span{lo, hi})
			return
		}
		for r := lo; r <= hi; r += stride {
			spans = append(spans, span{r, r})
		}
	}
	for _, r := range table.R16 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	return spans
}
