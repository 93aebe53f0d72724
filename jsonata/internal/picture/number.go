package picture

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// FormatNumber writes x as a picture such as "#,##0.00", "0.0e0" or
// "0%;(0%)" says, rounding as [Round] does. The options, which may be nil,
// replace symbols by their XPath names, such as "decimal-separator".
func FormatNumber(x float64, picture string, options map[string]string) (string, error) {
	s, err := newSymbols(options)
	if err != nil {
		return "", err
	}
	positive, negative, err := s.parsePicture(picture)
	if err != nil {
		return "", err
	}
	if err := checkFinite(x); err != nil {
		return "", err
	}
	if x < 0 {
		return negative.format(newDecimal(x), s), nil
	}
	return positive.format(newDecimal(x), s), nil
}

// symbols are the characters with a meaning in a number's picture and text.
type symbols struct {
	point, group, exponent, optional, pattern rune
	family                                    family
	minus, percent, perMille                  string
}

func newSymbols(options map[string]string) (symbols, error) {
	var err error
	text := func(name, standard string) string {
		if value, ok := options[name]; ok {
			return value
		}
		return standard
	}
	char := func(name, standard string) rune {
		value := text(name, standard)
		r, size := utf8.DecodeRuneInString(value)
		if size != len(value) || r == utf8.RuneError {
			err = errorf(codeOther, "the option %q must be one character, not %q", name, value)
		}
		return r
	}
	s := symbols{
		point:    char("decimal-separator", "."),
		group:    char("grouping-separator", ","),
		exponent: char("exponent-separator", "e"),
		optional: char("digit", "#"),
		pattern:  char("pattern-separator", ";"),
		family:   family(char("zero-digit", "0")),
		minus:    text("minus-sign", "-"),
		percent:  text("percent", "%"),
		perMille: text("per-mille", "‰"),
	}
	return s, err
}

// A numberFormat says how to write the numbers of one sign.
type numberFormat struct {
	prefix, suffix           string
	shift                    int // 2 for percent, 3 for per mille
	minWhole                 int
	minFraction, maxFraction int
	minExponent              int // 0 if there is no exponent
	scale                    int // the mantissa's digits before the point
	whole, fraction          grouping
}

func (f numberFormat) format(d decimal, s symbols) string {
	d.point += f.shift
	exponent := 0
	if f.minExponent > 0 && d.digits != "" {
		exponent, d.point = d.point-f.scale, f.scale
	}
	whole, fraction := d.round(f.maxFraction).split()
	whole, fraction = padLeft(whole, f.minWhole), fraction+zeros(f.minFraction-len(fraction))

	text := f.whole.write(whole, s.family, wholeSide)
	if fraction != "" {
		text += string(s.point) + f.fraction.write(fraction, s.family, fractionSide)
	}
	if f.minExponent > 0 {
		text += string(s.exponent)
		if exponent < 0 {
			text += s.minus
		}
		text += strings.Map(s.family.digit, padLeft(strconv.Itoa(abs(exponent)), f.minExponent))
	}
	return f.prefix + text + f.suffix
}
