package value

import (
	"cmp"
	"strconv"
	"strings"
)

// A decimal is sign × 0.digits × 10^exponent. Equal numbers are ==.
type decimal struct {
	sign     int
	digits   string // no zero at either end
	exponent int64
}

// parseDecimal reads a numeral such as 12, -0.50, +.5, 1. or 3E-7.
func parseDecimal(s string) (d decimal, ok bool) {
	d.sign = 1
	if s != "" && (s[0] == '-' || s[0] == '+') {
		if s[0] == '-' {
			d.sign = -1
		}
		s = s[1:]
	}
	if i := strings.IndexAny(s, "eE"); i >= 0 {
		exponent, err := strconv.ParseInt(s[i+1:], 10, 62)
		if err != nil {
			return decimal{}, false
		}
		s, d.exponent = s[:i], exponent
	}
	whole, fraction, _ := strings.Cut(s, ".")
	digits := whole + fraction
	if digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return decimal{}, false
	}
	digits = strings.TrimLeft(digits, "0")
	if digits == "" {
		return decimal{}, true
	}
	d.exponent += int64(len(digits) - len(fraction))
	d.digits = strings.TrimRight(digits, "0")
	return d, true
}

// CompareNumerals returns -1, 0 or +1 as the numeral a is below, equal to or above
// b. It is exact, and takes time linear in their length whatever their exponents.
// Besides JSON's numbers it reads forms such as +.5 and 1., and is not ok for others.
func CompareNumerals(a, b string) (order int, ok bool) {
	x, okX := parseDecimal(a)
	y, okY := parseDecimal(b)
	if x.sign != y.sign {
		return cmp.Compare(x.sign, y.sign), okX && okY
	}
	return x.sign * cmp.Or(cmp.Compare(x.exponent, y.exponent), strings.Compare(x.digits, y.digits)), okX && okY
}

// sameNumber reports whether two numerals spell the same number.
func sameNumber(a, b string) bool {
	if a == b {
		return true
	}
	order, ok := CompareNumerals(a, b)
	return ok && order == 0
}
