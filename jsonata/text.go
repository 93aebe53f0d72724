package jsonata

import (
	"math"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/value"
)

// This file spells values: in a result, and as $string and & do.

// respell returns a result with its numbers as AWS writes them. A whole number that
// fits in 64 bits is an integer, and any other a Java double.
func respell(v value.Value) value.Value {
	return java.MapNumbers(v, func(number value.Value) value.Value {
		if n, exact := number.Int64(); exact && n != 0 {
			return number
		} else if n := number.Float64(); n == math.Trunc(n) && math.Abs(n) < 1<<63 {
			return value.Int(int64(n))
		}
		return java.Double(number)
	})
}

// numberText spells a number as $string does: a whole one in full below 1e21, and any
// other rounded down to 15 digits.
func numberText(d datum) string {
	if n, exact := d.json.Int64(); exact {
		return strconv.FormatInt(n, 10)
	}
	switch n := d.number(); {
	case math.IsNaN(n):
		return "NaN"
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case n == math.Trunc(n):
		return value.Float(n + 0).Text() // the addition turns -0 into 0
	default:
		return value.Float(floorTo15Digits(n)).Text()
	}
}

// numberText is the function of that name, with its work counted.
func (r *run) numberText(d datum) string {
	if n := d.number(); n != math.Trunc(n) || math.Abs(n) >= 1<<53 {
		r.spend(2 * stepsPerFraction)
	}
	r.spend(2)
	return numberText(d)
}

func floorTo15Digits(n float64) float64 {
	const kept = 15
	var buf [32]byte
	mantissa, exponent, _ := strings.Cut(string(strconv.AppendFloat(buf[:0], math.Abs(n), 'e', -1, 64)), "e")
	if len(mantissa) <= kept+len(".") {
		return n
	}
	digits, _ := strconv.ParseInt(mantissa[:1]+mantissa[2:kept+1], 10, 64)
	if n < 0 {
		digits = -digits - 1
	}
	power, _ := strconv.Atoi(exponent)
	n, _ = strconv.ParseFloat(strconv.FormatInt(digits, 10)+"e"+strconv.Itoa(power-kept+1), 64)
	return n
}

// stringOf returns the text that & makes of a datum.
func (r *run) stringOf(d datum) string {
	switch d.typ {
	case 0, functionType:
		return ""
	case numberType:
		if !isFinite(d.number()) {
			r.fail(r.at.Span, "D3001", numberText(d)+" cannot be made into a string")
		}
		return r.numberText(d)
	case arrayType, objectType:
		return string(r.appendText(nil, r.toJSON(d), "", ""))
	}
	return d.text()
}

// appendText appends JSON with the numbers of $string. If it is to be indented, newline
// is a line break with the indentation so far.
func (r *run) appendText(dst []byte, v value.Value, newline, indent string) []byte {
	if !r.spend(1+len(newline)/bytesPerStep) || !r.fits(len(dst), mostBytes) {
		return dst
	}
	switch {
	case v.Kind() == value.KindNumber:
		return append(dst, r.numberText(fromJSON(v))...)
	case v.Kind() == value.KindString:
		r.spend(v.Size() / 4)
		return appendString(dst, v)
	case v.Len() == 0:
		return v.AppendJSON(dst)
	}
	inner, separator := newline+indent, byte('[')
	for _, element := range v.Elements() {
		dst, separator = r.appendText(append(append(dst, separator), inner...), element, inner, indent), ','
	}
	if v.Kind() == value.KindArray {
		return append(append(dst, newline...), ']')
	}
	separator = '{'
	for key, member := range v.Members() {
		dst = append(appendString(append(append(dst, separator), inner...), value.String(key)), ": "[:1+min(len(indent), 1)]...)
		dst, separator = r.appendText(dst, member, inner, indent), ','
	}
	return append(append(dst, newline...), '}')
}

// appendString quotes a string. AWS writes a control character as it is, unless it has an escape such as \n.
func appendString(dst []byte, v value.Value) []byte {
	start := len(dst)
	dst = v.AppendJSON(dst)
	if !strings.Contains(string(dst[start:]), `\u00`) {
		return dst
	}
	dst = append(dst[:start], '"')
	for _, c := range []byte(v.Text()) {
		if i := strings.IndexByte("\"\\\b\f\n\r\t", c); i >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[i])
		} else {
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}
