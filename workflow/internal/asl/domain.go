package asl

import (
	"math"
	"strconv"
	"time"

	"github.com/sfnx/sfnx/value"
)

// A Domain is the values that a setting allows.
type Domain struct {
	kind      value.Kind
	timestamp bool
	min, max  float64
	fraction  bool
}

var (
	text      = &Domain{kind: value.KindString}
	timestamp = &Domain{kind: value.KindString, timestamp: true}
	boolean   = &Domain{kind: value.KindBool}
	anyNumber = decimals(math.Inf(-1), math.Inf(1))
)

func integers(least, most float64) *Domain {
	return &Domain{kind: value.KindNumber, min: least, max: most}
}

func decimals(least, most float64) *Domain {
	return &Domain{kind: value.KindNumber, min: least, max: most, fraction: true}
}

// rule returns what a value fails to be, such as "must be an integer", or "" if it is allowed.
func (domain *Domain) rule(v value.Value) string {
	if domain.timestamp {
		if _, ok := ParseTime(v.Text()); !ok {
			return "must be an RFC 3339 timestamp"
		}
	}
	plain := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	switch n := v.Float64(); {
	case v.Kind() != domain.kind:
		return "must be " + domain.kind.Describe()
	case domain.kind != value.KindNumber:
	case !domain.fraction && n != math.Trunc(n):
		return "must be an integer"
	case n < domain.min:
		return "must be at least " + plain(domain.min)
	case n > domain.max:
		return "must be at most " + plain(domain.max)
	}
	return ""
}

// require returns the placeholder, if any, without which v cannot be used. Text is
// only passed along.
func (domain *Domain) require(v value.Value) error {
	if domain == text || v.Kind() != value.KindString {
		return nil
	}
	return v.RequireAll()
}

// ParseTime reads an RFC 3339 timestamp with a capital T, and Z or an offset.
func ParseTime(s string) (time.Time, bool) {
	// Go would also take a one-digit hour, and a comma before the fraction.
	if len(s) < len("2006-01-02T15:04:05Z") || s[13] != ':' || s[19] == ',' {
		return time.Time{}, false
	}
	t, err := time.Parse(time.RFC3339Nano, s)
	return t, err == nil
}
