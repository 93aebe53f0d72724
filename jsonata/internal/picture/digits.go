package picture

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A family is ten consecutive characters that serve as digits. Its value is
// its zero.
type family rune

const ascii family = '0'

// familyOf returns the family of a Unicode digit. Some families adjoin, so it
// counts from the start of the whole run of digits.
func familyOf(digit rune) family {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return family(digit - (digit-first)%10)
}

func (f family) has(r rune) bool { return rune(f) <= r && r <= rune(f)+9 }

// digit translates an ASCII digit.
func (f family) digit(r rune) rune { return rune(f) + r - '0' }

// count returns how many digits text starts with.
func (f family) count(text string) int {
	return utf8.RuneCountInString(text[:len(text)-len(strings.TrimLeftFunc(text, f.has))])
}

// A grouping says where separators stand among digits. A position is a number
// of digits, counted from the decimal point.
type grouping struct {
	separators map[int]rune // by position
	interval   int          // if not 0, the separator at this position repeats for ever
}

// regular returns g made to repeat, if its separators are alike and evenly spaced.
func (g grouping) regular() grouping {
	interval := math.MaxInt
	for position := range g.separators {
		interval = min(interval, position)
	}
	for position, r := range g.separators {
		if interval == 0 || position%interval != 0 || position/interval > len(g.separators) || r != g.separators[interval] {
			return g
		}
	}
	if len(g.separators) > 0 {
		g.interval = interval
	}
	return g
}

func (g *grouping) add(position int, separator rune) {
	if g.separators == nil {
		g.separators = map[int]rune{}
	}
	g.separators[position] = separator
}

func (g grouping) at(position int) (separator rune, ok bool) {
	if g.interval > 0 && position%g.interval == 0 {
		position = g.interval
	}
	separator, ok = g.separators[position]
	return separator, ok
}

// A side is one side of the decimal point.
type side bool

const (
	wholeSide    side = false
	fractionSide side = true
)

// write returns ASCII digits in family f, with separators between them.
func (g grouping) write(digits string, f family, s side) string {
	var b strings.Builder
	for i, r := range digits {
		position := len(digits) - i
		if s == fractionSide {
			position = i
		}
		if separator, ok := g.at(position); ok && i > 0 {
			b.WriteRune(separator)
		}
		b.WriteRune(f.digit(r))
	}
	return b.String()
}

// A digitPattern is a numbering such as "#,##0" or "01".
type digitPattern struct {
	family    family
	mandatory int // digits that are always written
	optional  int
	grouping  grouping
	ordinal   bool
}

func parseDigitPattern(picture string, ordinal bool) (digitPattern, error) {
	p := digitPattern{ordinal: ordinal}
	for rest := picture; rest != ""; {
		r, size := utf8.DecodeLastRuneInString(rest)
		rest = rest[:len(rest)-size]
		switch {
		case r == '#':
			p.optional++
		case !unicode.IsDigit(r):
			p.grouping.add(p.mandatory+p.optional, r)
		case p.mandatory > 0 && !p.family.has(r):
			return p, errorf("D3131", "the picture %q mixes digits of different scripts", picture)
		default:
			p.family = familyOf(r)
			p.mandatory++
		}
	}
	if p.mandatory == 0 {
		return p, errorf("D3130", "the picture %q has no digit, and is none of A, a, I, i, W, w and Ww", picture)
	}
	p.grouping = p.grouping.regular()
	return p, nil
}

func (p digitPattern) format(n float64) (string, error) { return p.write(n), nil }

func (p digitPattern) write(n float64) string {
	digits := padLeft(wholeDigits(n), p.mandatory)
	text := p.grouping.write(digits, p.family, wholeSide)
	if p.ordinal {
		text += ordinalSuffix(digits)
	}
	return text
}

func ordinalSuffix(digits string) string {
	last := len(digits) - 1
	if last > 0 && digits[last-1] == '1' {
		return "th"
	}
	switch digits[last] {
	case '1':
		return "st"
	case '2':
		return "nd"
	case '3':
		return "rd"
	default:
		return "th"
	}
}

func (p digitPattern) scan(text string) (n float64, rest string, ok bool) {
	digits, rest := p.scanDigits(text, math.MaxInt)
	return p.finishScan(digits, rest)
}

// scanDigits reads up to limit digits, and returns them in ASCII. It skips the
// pattern's separators wherever they stand between two digits.
func (p digitPattern) scanDigits(text string, limit int) (digits, rest string) {
	isSeparator := map[rune]bool{}
	for _, r := range p.grouping.separators {
		isSeparator[r] = true
	}
	var b strings.Builder
	end := 0 // of the last digit
	for i, r := range text {
		if p.family.has(r) && b.Len() < limit {
			b.WriteRune('0' + r - rune(p.family))
			end = i + utf8.RuneLen(r)
		} else if i == 0 || i != end || !isSeparator[r] {
			break
		}
	}
	return b.String(), text[end:]
}

// finishScan converts digits, and reads the suffix of an ordinal after them.
func (p digitPattern) finishScan(digits, text string) (n float64, rest string, ok bool) {
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || !p.ordinal {
		return n, text, err == nil
	}
	for _, suffix := range [...]string{"st", "nd", "rd", "th"} {
		if rest, ok = cutPrefixFold(text, suffix); ok {
			return n, rest, true
		}
	}
	return 0, text, false
}
