package picture

import (
	"strings"
	"time"
)

// parseISO reads YYYY[-MM[-DD]][Thh:mm:ss[.s]][zone], where the zone is Z, or
// an offset with or without a colon. Only a time may have an offset.
func parseISO(text string) (millis int64, err error) {
	r := isoReader{rest: text}
	y, mo, d := r.number(4, 0, 9999), 1, 1
	if r.accept("-") {
		mo = r.number(2, 1, 12)
		if r.accept("-") {
			d = r.number(2, 1, 31) // As in JSONata, 30 February is a day in March.
		}
	}
	var sinceMidnight time.Duration
	if r.accept("T") {
		sinceMidnight = r.timeOfDay() - r.offset()
	} else {
		r.accept("Z")
	}
	if r.failed || r.rest != "" {
		return 0, errorf("D3110", "%q is not an ISO 8601 timestamp, such as 2024-03-09T14:30:00Z", text)
	}
	return time.Date(y, time.Month(mo), d, 0, 0, 0, 0, time.UTC).Add(sinceMidnight).UnixMilli(), nil
}

// An isoReader reads on after a mistake, so that one check at the end will do.
type isoReader struct {
	rest   string
	failed bool
}

func (r *isoReader) require(ok bool) { r.failed = r.failed || !ok }

func (r *isoReader) accept(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

// number reads exactly width digits, for a value from lo to hi.
func (r *isoReader) number(width, lo, hi int) int {
	digits, _ := cutDigits(r.rest[:min(width, len(r.rest))])
	r.rest = r.rest[len(digits):]
	n := toInt(digits)
	r.require(len(digits) == width && lo <= n && n <= hi)
	return n
}

func (r *isoReader) timeOfDay() time.Duration {
	t := time.Duration(r.number(2, 0, 24)) * time.Hour
	r.require(r.accept(":"))
	t += time.Duration(r.number(2, 0, 59)) * time.Minute
	r.require(r.accept(":"))
	t += time.Duration(r.number(2, 0, 59)) * time.Second
	if r.accept(".") {
		var digits string
		digits, r.rest = cutDigits(r.rest)
		r.require(digits != "")
		t += time.Duration(toInt((digits + "000")[:3])) * time.Millisecond
	}
	r.require(t <= 24*time.Hour)
	return t
}

func (r *isoReader) offset() time.Duration {
	sign, rest, signed := cutSign(r.rest)
	if !signed {
		r.accept("Z")
		return 0
	}
	r.rest = rest
	hours := r.number(2, 0, 23)
	r.accept(":")
	return time.Duration(sign*(hours*60+r.number(2, 0, 59))) * time.Minute
}
