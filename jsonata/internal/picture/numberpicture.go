package picture

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// parsePicture returns the formats for the numbers of each sign.
func (s symbols) parsePicture(picture string) (positive, negative numberFormat, err error) {
	first, second, two := strings.Cut(picture, string(s.pattern))
	if strings.ContainsRune(second, s.pattern) {
		return positive, negative, errorf("D3080", "the picture %q has more than two parts separated by %q", picture, s.pattern)
	}
	if positive, err = s.parseSubpicture(first); err != nil {
		return positive, negative, err
	}
	if two {
		negative, err = s.parseSubpicture(second)
		return positive, negative, err
	}
	negative = positive
	negative.prefix = s.minus + positive.prefix
	return positive, negative, nil
}

// A subpicture is the picture for one sign, cut into its parts. In
// "$#,##0.00e0!" the mantissa is "#,##0.00", and whole is "#,##0".
type subpicture struct {
	text                      string
	prefix, suffix            string
	mantissa, whole, fraction string
	exponent                  string
	hasExponent               bool
}

func (s symbols) isOptional(r rune) bool  { return r == s.optional }
func (s symbols) isDigitSign(r rune) bool { return s.isOptional(r) || s.family.has(r) }
func (s symbols) isPassive(r rune) bool   { return !s.isDigitSign(r) && r != s.point && r != s.group }

func (s symbols) cut(text string) subpicture {
	p := subpicture{text: text}
	rest := strings.TrimLeftFunc(text, s.isPassive)
	active := strings.TrimRightFunc(rest, s.isPassive)
	if !strings.ContainsRune(active, s.exponent) && strings.HasPrefix(rest[len(active):], string(s.exponent)) {
		active += string(s.exponent) // JSONata takes "0e" for an exponent without digits.
	}
	p.prefix, p.suffix = text[:len(text)-len(rest)], rest[len(active):]
	p.mantissa, p.exponent, p.hasExponent = strings.Cut(active, string(s.exponent))
	p.whole, p.fraction, _ = strings.Cut(p.mantissa, string(s.point))
	return p
}

// check applies XPath's rules for a picture. When several are broken, JSONata
// reports the one with the highest code.
func (s symbols) check(p subpicture) error {
	group, point := string(s.group), string(s.point)
	percents, perMilles := count(p.text, s.percent), count(p.text, s.perMille)
	var code, problem string
	switch {
	case p.hasExponent && (p.exponent == "" || strings.TrimFunc(p.exponent, s.family.has) != ""):
		code, problem = "D3093", "an exponent that is not one or more digits"
	case p.hasExponent && percents+perMilles > 0:
		code, problem = "D3092", "both an exponent and a percent or per-mille sign"
	case follows(p.fraction, s.isOptional, s.family.has):
		code, problem = "D3091", "a mandatory digit after an optional one in the fraction"
	case follows(p.whole, s.family.has, s.isOptional):
		code, problem = "D3090", "an optional digit after a mandatory one in the integer part"
	case strings.Contains(p.text, group+group):
		code, problem = "D3089", "two grouping separators in a row"
	case !strings.Contains(p.text, point) && strings.HasSuffix(p.whole, group):
		code, problem = "D3088", "a grouping separator at the end of the integer part"
	case strings.Contains(p.text, group+point) || strings.Contains(p.text, point+group):
		code, problem = "D3087", "a grouping separator next to the decimal separator"
	case strings.ContainsFunc(p.mantissa, s.isPassive):
		code, problem = "D3086", "ordinary text among its digits"
	case !strings.ContainsFunc(p.mantissa, s.isDigitSign):
		code, problem = "D3085", "no digit"
	case percents > 0 && perMilles > 0:
		code, problem = "D3084", "both a percent and a per-mille sign"
	case perMilles > 1:
		code, problem = "D3083", "more than one per-mille sign"
	case percents > 1:
		code, problem = "D3082", "more than one percent sign"
	case strings.Count(p.text, point) > 1:
		code, problem = "D3081", "more than one decimal separator"
	default:
		return nil
	}
	return errorf(code, "the picture %q has %s", p.text, problem)
}

// follows reports whether text has a later character somewhere after an earlier one.
func follows(text string, earlier, later func(rune) bool) bool {
	i := strings.IndexFunc(text, earlier)
	return i >= 0 && i < strings.LastIndexFunc(text, later)
}

// count is like [strings.Count], but never finds an empty symbol.
func count(text, symbol string) int {
	if symbol == "" {
		return 0
	}
	return strings.Count(text, symbol)
}

func (s symbols) parseSubpicture(text string) (numberFormat, error) {
	p := s.cut(text)
	if err := s.check(p); err != nil {
		return numberFormat{}, err
	}
	f := numberFormat{prefix: p.prefix, suffix: p.suffix, minExponent: utf8.RuneCountInString(p.exponent)}
	f.shift = 2*count(text, s.percent) + 3*count(text, s.perMille)

	whole := []rune(p.whole)
	slices.Reverse(whole)
	var maxWhole int
	f.minWhole, maxWhole, f.whole = s.measure(whole)
	f.minFraction, f.maxFraction, f.fraction = s.measure([]rune(p.fraction))
	f.whole, f.scale = f.whole.regular(), f.minWhole

	// XPath's adjustments, which see to it that some digit is always written.
	if f.minWhole == 0 && f.maxFraction == 0 && p.hasExponent {
		f.minFraction, f.maxFraction = 1, 1
	}
	if f.minWhole == 0 && (f.maxFraction == 0 || p.hasExponent && maxWhole > 0) {
		f.minWhole = 1
	}
	if f.minWhole == 0 && f.minFraction == 0 {
		f.minFraction = 1
	}
	return f, nil
}

// measure counts the digits on one side of a picture, given from the decimal
// point outwards.
func (s symbols) measure(signs []rune) (mandatory, all int, g grouping) {
	for _, r := range signs {
		if r == s.group {
			g.add(all, r)
			continue
		}
		all++
		if s.family.has(r) {
			mandatory++
		}
	}
	return mandatory, all, g
}
