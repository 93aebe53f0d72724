package picture

import (
	"math"
	"strconv"
	"strings"
)

// Round rounds x to so many decimal places, or to tens, hundreds and so on if
// places is negative. It rounds half to even on the shortest decimal text of
// x, so 2.675 gives 2.68 although the nearest float64 is a little less.
// A result of zero is never negative, and one that is too large is infinite.
func Round(x float64, places int) float64 {
	if checkFinite(x) != nil {
		return x
	}
	const beyondAnyDigit = 400
	d := newDecimal(x).round(max(-beyondAnyDigit, min(places, beyondAnyDigit)))
	if d.digits == "" {
		return 0
	}
	// The only possible error is overflow, for which ParseFloat gives infinity.
	rounded, _ := strconv.ParseFloat("0."+d.digits+"e"+strconv.Itoa(d.point), 64)
	return math.Copysign(rounded, x)
}

func checkFinite(x float64) error {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return errorf("D3001", "cannot format %v, which is not a finite number", x)
	}
	return nil
}

// A decimal is the number 0.digits times ten to the power of point.
type decimal struct {
	digits string // with no zero at either end; empty for zero
	point  int
}

// newDecimal returns the shortest decimal for the magnitude of a finite x.
func newDecimal(x float64) decimal {
	if x == 0 {
		return decimal{}
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return decimal{digits: strings.Replace(mantissa, ".", "", 1), point: power + 1}
}

// round rounds half to even.
func (d decimal) round(places int) decimal {
	keep := d.point + places
	if keep >= len(d.digits) {
		return d
	}
	if keep < 0 {
		return decimal{}
	}
	kept, dropped := d.digits[:keep], d.digits[keep:]
	odd := keep > 0 && (kept[keep-1]-'0')%2 == 1
	if dropped < "5" || dropped == "5" && !odd {
		return decimal{strings.TrimRight(kept, "0"), d.point}
	}
	kept = strings.TrimRight(kept, "9") // these carry
	if kept == "" {
		return decimal{"1", d.point + 1}
	}
	last := len(kept) - 1
	return decimal{kept[:last] + string(rune(kept[last]+1)), d.point}
}

// split returns the digits before and after the point. Either may be empty.
func (d decimal) split() (whole, fraction string) {
	switch {
	case d.digits == "":
		return "", ""
	case d.point <= 0:
		return "", zeros(-d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + zeros(d.point-len(d.digits)), ""
	default:
		return d.digits[:d.point], d.digits[d.point:]
	}
}

// wholeDigits returns the digits of a whole x, which are none for zero.
func wholeDigits(x float64) string {
	whole, _ := newDecimal(x).split()
	return whole
}

func zeros(n int) string { return strings.Repeat("0", max(n, 0)) }

func padLeft(digits string, width int) string { return zeros(width-len(digits)) + digits }

func abs(n int) int { return max(n, -n) }
