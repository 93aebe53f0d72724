package value

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Bool returns true or false.
func Bool(b bool) Value { return scalar(KindBool, strconv.FormatBool(b)) }

// Int returns an integer.
func Int(n int64) Value { return scalar(KindNumber, strconv.FormatInt(n, 10)) }

// Float returns a number spelt as encoding/json spells it, or null for NaN and
// the infinities.
func Float(f float64) Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Value{}
	}
	var buf [32]byte
	return scalar(KindNumber, string(jsontext.AppendFloat(buf[:0], f, 64)))
}

// String returns a string. Bytes that are not UTF-8 become U+FFFD.
func String(s string) Value {
	if isVerbatim(s) {
		return quoted(s, false)
	}
	return escape(s)
}

// StringFromBytes is like [String] for bytes, which it does not keep.
func StringFromBytes(text []byte) Value {
	if isVerbatim(asString(text)) {
		return quoted(string(text), false)
	}
	return escape(asString(text))
}

func escape(s string) Value {
	text, _ := jsontext.AppendQuote(make([]byte, 0, len(s)+len(s)/4+8), s) // the error only reports U+FFFD
	return escapedString(asString(text[1 : len(text)-1]))
}

// isVerbatim reports whether JSON writes s unchanged.
func isVerbatim(s string) bool {
	var all byte
	rest := s
	for ; len(rest) >= 4; rest = rest[4:] {
		all |= byteClasses[rest[0]] | byteClasses[rest[1]] | byteClasses[rest[2]] | byteClasses[rest[3]]
	}
	for i := range len(rest) {
		all |= byteClasses[rest[i]]
	}
	return all == 0 || all == notASCII && utf8.ValidString(s)
}

const (
	needsEscape = 1 << iota
	notASCII
)

var byteClasses = func() (classes [256]byte) {
	for c := range classes {
		if c < ' ' || c == '"' || c == '\\' {
			classes[c] = needsEscape
		} else if c >= utf8.RuneSelf {
			classes[c] = notASCII
		}
	}
	return classes
}()

// Int64 returns the value of an integer that fits in 64 bits.
func (v Value) Int64() (n int64, ok bool) {
	if v.Kind() != KindNumber {
		return 0, false
	}
	text := v.literal()
	if len(text) > 18 {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return 0, false
		}
		return n, true
	}
	// strconv would allocate an error for every fraction.
	sign := int64(1)
	if text[0] == '-' {
		sign, text = -1, text[1:]
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return sign * n, true
}

// Float64 returns the float nearest to a number: an infinity if it is too large.
func (v Value) Float64() float64 {
	if v.Kind() != KindNumber {
		return 0
	}
	// With at most 15 digits and no exponent, one division is exact.
	text := v.literal()
	digits, scale, plain := int64(0), int64(0), len(text) <= 15
	for i := 0; plain && i < len(text); i++ {
		if digit := text[i] - '0'; digit <= 9 {
			digits, scale = digits*10+int64(digit), scale*10
		} else if text[i] == '.' {
			scale = 1
		} else {
			plain = i == 0 // a minus sign
		}
	}
	if !plain {
		f, _ := strconv.ParseFloat(text, 64)
		return f
	}
	f := float64(digits) / float64(max(scale, 1))
	if text[0] == '-' {
		return -f
	}
	return f
}
