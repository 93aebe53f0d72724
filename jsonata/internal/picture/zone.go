package picture

import "strings"

// parseZone returns the minutes ahead of UTC of a zone such as "-0500".
func parseZone(zone string) (offset int, err error) {
	if zone == "" || zone == "Z" || strings.EqualFold(zone, "utc") {
		return 0, nil
	}
	sign, unsigned, _ := cutSign(zone)
	digits, rest := cutDigits(strings.Replace(unsigned, ":", "", 1))
	if digits == "" || len(digits) > 4 || rest != "" {
		return 0, errorf(codeOther, "the time zone %q is not hours and minutes, such as -0500", zone)
	}
	return sign * toMinutes(digits), nil
}

// cutSign cuts off a plus or a minus. The sign is 1 if there is neither.
func cutSign(text string) (sign int, rest string, found bool) {
	if rest, found = strings.CutPrefix(text, "-"); found {
		return -1, rest, true
	}
	rest, found = strings.CutPrefix(text, "+")
	return 1, rest, found
}

// parseZonePattern reads the token of [Z] or [z].
func parseZonePattern(token string) (digitPattern, error) {
	p, err := parseDigitPattern(token, false)
	if p.mandatory == 0 || p.mandatory > 4 {
		return p, errorf("D3134", "a time zone needs from one to four digits, not %q", token)
	}
	return p, err
}

// formatOffset writes hours and minutes together, as in +0530 and +05:30. With
// only one or two digits, it writes hours, and minutes only if there are any.
func (p part) formatOffset(digits digitPattern, offset int) string {
	if offset == 0 && p.zulu {
		return "Z"
	}
	text := "+"
	if offset < 0 {
		text = "-"
	}
	if p.component == gmtOffset {
		text = "GMT" + text
	}
	hours, minutes := float64(abs(offset)/60), float64(abs(offset)%60)
	if digits.mandatory > 2 || len(digits.grouping.separators) > 0 {
		digits.mandatory = max(digits.mandatory, 3)
		return text + digits.write(hours*100+minutes)
	}
	text += digits.write(hours)
	if minutes != 0 {
		digits.mandatory = 2
		text += ":" + digits.write(minutes)
	}
	return text
}

// scanOffset reads what formatOffset writes.
func (p part) scanOffset(digits digitPattern, text string) (offset int, rest string, ok bool) {
	if rest, ok = cutPrefixFold(text, "Z"); ok && p.zulu {
		return 0, rest, true
	}
	if p.component == gmtOffset {
		if text, ok = cutPrefixFold(text, "GMT"); !ok {
			return 0, text, false
		}
	}
	sign, text, signed := cutSign(text)
	separated := len(digits.grouping.separators) > 0
	if !separated && digits.mandatory <= 2 {
		digits.grouping.add(2, ':')
	}
	hhmm, rest := digits.scanDigits(text, 4)
	if !signed || hhmm == "" || separated && digits.family.count(text) >= len(hhmm) {
		return 0, text, false
	}
	if len(hhmm) <= 2 {
		hhmm += "00"
	}
	return sign * toMinutes(hhmm), rest, true
}

// toMinutes converts up to four digits, of which the last two are minutes.
func toMinutes(hhmm string) int {
	n := toInt(hhmm)
	return n/100*60 + n%100
}
