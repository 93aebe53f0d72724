package picture

import (
	"cmp"
	"strings"
	"time"
)

// ParseTime reads a time as the picture says, in either case, and returns it in
// milliseconds since 1970. If the text does not fit the picture, ok is false.
// The empty picture means ISO 8601, and then such a text is an error.
//
// Components larger than all those in the picture are taken from now, and
// smaller ones are at their least. A time without a zone is in UTC.
func ParseTime(text, picture string, now time.Time) (millis int64, ok bool, err error) {
	if picture == "" {
		millis, err = parseISO(text)
		return millis, err == nil, err
	}
	parts, err := parseTimePicture(picture)
	if err != nil {
		return 0, false, err
	}
	f, ok := scanFields(parts, text)
	if !ok || len(f) == 0 {
		return 0, false, nil
	}
	if err := f.complete(now.UTC()); err != nil {
		return 0, false, err
	}
	if millis = f.millis(); millis < -maxMillis || millis > maxMillis {
		return 0, false, nil
	}
	return millis, true, nil
}

// fields holds the values of the components that a text gives.
type fields map[component]int

func scanFields(parts []part, text string) (f fields, ok bool) {
	f = fields{}
	reserved := reservedDigits(parts)
	for i, p := range parts {
		var value int
		if value, text, ok = p.scan(text, reserved[i]); !ok {
			return nil, false
		}
		if p.component != literal {
			f[p.component] = value
		}
	}
	return f, text == ""
}

// reservedDigits returns, for each part, the fewest digits that the parts
// directly after it need. In "[Y][M01][D01]" the year must leave four.
func reservedDigits(parts []part) []int {
	reserved := make([]int, len(parts))
	for i := len(parts) - 1; i > 0; i-- {
		p := parts[i]
		digits, ok := p.numbering.(digitPattern)
		switch {
		case p.component == literal:
			reserved[i-1] = ascii.count(p.text)
		case ok && digits.ordinal:
			reserved[i-1] = digits.mandatory
		case ok && !p.component.isZone():
			reserved[i-1] = digits.mandatory + reserved[i]
		}
	}
	return reserved
}

// scan reads p from the start of text, leaving the reserved digits.
func (p part) scan(text string, reserved int) (value int, rest string, ok bool) {
	var n float64
	switch digits, isDigits := p.numbering.(digitPattern); {
	case p.component == literal:
		rest, ok = cutPrefixFold(text, p.text)
		return 0, rest, ok
	case p.numbering == nil:
		return p.scanName(text)
	case p.component.isZone():
		return p.scanOffset(digits, text)
	case isDigits:
		n, rest, ok = p.scanNumber(digits, text, reserved)
	default:
		n, rest, ok = p.numbering.scan(text)
	}
	const maxValue = 1e7 // keeps the arithmetic on dates from overflowing
	return int(min(n, maxValue)), rest, ok && n <= maxValue && len(rest) < len(text)
}

// scanName reads a name, or at least its first three letters.
func (p part) scanName(text string) (value int, rest string, ok bool) {
	for i, name := range p.component.names() {
		name = p.shorten(name)
		for n := len(name); n >= min(3, len(name)); n-- {
			if rest, ok = cutPrefixFold(text, name[:n]); ok {
				return i + 1, rest, true
			}
		}
	}
	return 0, text, false
}

func (p part) scanNumber(pattern digitPattern, text string, reserved int) (n float64, rest string, ok bool) {
	least, most := p.digitCounts(pattern)
	if reserved > 0 && !pattern.ordinal {
		most = min(most, max(pattern.mandatory, p.component.usualDigits()))
		all, _ := pattern.scanDigits(text, min(most, widest)+min(reserved, widest))
		most = min(most, max(len(all)-reserved, 1))
	}
	digits, rest := pattern.scanDigits(text, most)
	if len(digits) < least {
		return 0, text, false
	}
	return pattern.finishScan(digits, rest)
}

// digitCounts returns how many digits p may read. JSONata is strict only about
// a year, month or day: [D01] needs two digits, but [H01] does not.
func (p part) digitCounts(pattern digitPattern) (least, most int) {
	if !p.component.isDate() {
		return 1, noLimit
	}
	if pattern.mandatory > 1 && pattern.optional == 0 {
		return pattern.mandatory, pattern.mandatory
	}
	return 1, p.maxWidth
}

// usualDigits returns how many digits c takes when other digits follow it.
func (c component) usualDigits() int {
	switch c {
	case year, weekYear:
		return 4
	case dayOfYear, millisecond:
		return 3
	case weekday, weekOfMonth:
		return 1
	default:
		return 2
	}
}

func (f fields) has(c component) bool {
	_, ok := f[c]
	return ok
}

// hasAny reports whether f has any of the components with these letters.
func (f fields) hasAny(letters string) bool {
	return strings.ContainsFunc(letters, func(r rune) bool { return f.has(component(r)) })
}

// byDayOfYear reports whether the date is given as a day of the year.
func (f fields) byDayOfYear() bool { return f.has(dayOfYear) && !f.hasAny("MDXxWw") }

// byHalfOfDay reports whether the time is given on a 12-hour clock.
func (f fields) byHalfOfDay() bool { return f.hasAny("Ph") && !f.has(hour) }

// complete fills in the components that the text does not give.
func (f fields) complete(now time.Time) error {
	if f.hasAny("XxWw") && !f.hasAny("YMDd") {
		return errorf("D3136", "a date cannot be read from week numbers")
	}
	date, clock := []component{year, month, day}, []component{hour, minute, second, millisecond}
	if f.byDayOfYear() {
		date = []component{year, dayOfYear}
	}
	if f.byHalfOfDay() {
		clock = []component{halfOfDay, hourOfHalf, minute, second, millisecond}
	}
	var started bool
	var missing component // the first one after the start
	for _, c := range append(date, clock...) {
		switch {
		case f.has(c) && missing != 0:
			return errorf("D3136", "the picture has [%c] but lacks [%c]", c, missing)
		case f.has(c):
			started = true
		case started:
			f[c], missing = c.least(), cmp.Or(missing, c)
		case c == halfOfDay: // [h] without [P] is in the morning, whatever the time now.
			f[c] = c.least()
		default:
			f[c] = c.of(now)
		}
	}
	return nil
}

// least returns the value that c has at the start of a year.
func (c component) least() int { return c.of(time.Time{}) }

// millis returns the time that complete fields stand for. As in JSONata, a
// value out of range carries over, and the years 0 to 99 are 1900 to 1999.
func (f fields) millis() int64 {
	y, mo, d, h := f[year], f[month], f[day], f[hour]
	if 0 <= y && y < 100 {
		y += 1900
	}
	if f.byDayOfYear() {
		mo, d = 1, f[dayOfYear]
	}
	if f.byHalfOfDay() {
		h = f[hourOfHalf]%12 + 12*(f[halfOfDay]-1)
	}
	offset := cmp.Or(f[zoneOffset], f[gmtOffset])
	t := time.Date(y, time.Month(mo), d, h, f[minute]-offset, f[second], 0, time.UTC)
	return t.UnixMilli() + int64(f[millisecond])
}
