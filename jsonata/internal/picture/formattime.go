package picture

import (
	"math"
	"strings"
	"time"
)

// maxMillis is the furthest from 1970 that JSONata's times reach: 100 million days.
const maxMillis = 8_640_000_000_000_000

// FormatTime writes a time, given in milliseconds since 1970, as a picture such
// as "[D1o] [MNn] [Y]" says. The empty picture means ISO 8601. The zone is an
// offset such as "-0500"; "" and "utc" mean UTC.
func FormatTime(millis int64, picture, zone string) (string, error) {
	if millis < -maxMillis || millis > maxMillis {
		return "", errorf(codeOther, "%d milliseconds is too far from 1970 to be a date", millis)
	}
	offset, err := parseZone(zone)
	if err != nil {
		return "", err
	}
	t := time.UnixMilli(millis).UTC()
	if offset != 0 {
		t = t.In(time.FixedZone("", offset*60))
	}
	if picture == "" {
		return t.Format("2006-01-02T15:04:05.000Z07:00"), nil
	}
	parts, err := parseTimePicture(picture)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	for _, p := range parts {
		text, err := p.format(t)
		if err != nil {
			return "", err
		}
		b.WriteString(text)
	}
	return b.String(), nil
}

func (p part) format(t time.Time) (string, error) {
	if p.component == literal {
		return p.text, nil
	}
	value := p.component.of(t)
	if p.numbering == nil {
		return p.letterCase.apply(p.shorten(p.component.names()[value-1])), nil
	}
	if digits, ok := p.numbering.(digitPattern); ok && p.component.isZone() {
		return p.formatOffset(digits, value), nil
	}
	if p.component == year {
		return formatSigned(p.numbering, math.Mod(float64(value), math.Pow10(p.maxWidth)))
	}
	return formatSigned(p.numbering, float64(value))
}

// of returns the value that c has at t. A component with names counts from 1,
// and an offset is in minutes.
func (c component) of(t time.Time) int {
	switch c {
	case year:
		return t.Year()
	case month:
		return int(t.Month())
	case day:
		return t.Day()
	case dayOfYear:
		return t.YearDay()
	case weekday:
		return (int(t.Weekday())+6)%7 + 1
	case weekOfYear:
		return (thursday(t).YearDay() + 6) / 7
	case weekOfMonth:
		return (thursday(t).Day() + 6) / 7
	case weekYear:
		return thursday(t).Year()
	case weekMonth:
		return int(thursday(t).Month())
	case hour:
		return t.Hour()
	case hourOfHalf:
		return (t.Hour()+11)%12 + 1
	case halfOfDay:
		return t.Hour()/12 + 1
	case minute:
		return t.Minute()
	case second:
		return t.Second()
	case millisecond: // JSONata shows a count where XPath shows a fraction: [f] may be 7, for .007.
		return t.Nanosecond() / 1e6
	case zoneOffset, gmtOffset:
		_, seconds := t.Zone()
		return seconds / 60
	default: // There is one calendar, and one era.
		return 1
	}
}

// thursday returns the Thursday of t's week, which runs from Monday to Sunday.
// A week belongs to the month and the year of its Thursday.
func thursday(t time.Time) time.Time { return t.AddDate(0, 0, 4-weekday.of(t)) }
