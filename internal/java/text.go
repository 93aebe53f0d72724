// Package java imitates what Step Functions lets show of the Java that it runs
// on: the text of numbers and collections, hash order and seeded randomness.
package java

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sfnx/sfnx/value"
)

// AppendText appends v as toString writes it: strings bare, lists as [1, a]
// and maps as {k=1, j=[]}.
func AppendText(dst []byte, v value.Value) []byte {
	switch v.Kind() {
	case value.KindNumber:
		return appendNumber(dst, v)
	case value.KindArray:
		dst = append(dst, '[')
		for i, element := range v.Elements() {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = AppendText(dst, element)
		}
		return append(dst, ']')
	case value.KindObject:
		dst = append(dst, '{')
		separator := ""
		for key, member := range v.Members() {
			dst = append(append(append(dst, separator...), key...), '=')
			dst, separator = AppendText(dst, member), ", "
		}
		return append(dst, '}')
	}
	return append(dst, v.Text()...)
}

// appendNumber keeps an integer exact, and writes any other number as a double.
func appendNumber(dst []byte, v value.Value) []byte {
	switch {
	case v.Text() == "-0":
		return append(dst, '0')
	case v.IsInteger():
		return append(dst, v.Text()...)
	}
	return appendDouble(dst, v)
}

func appendDouble(dst []byte, v value.Value) []byte {
	if text := v.Text(); !v.IsInteger() && isPlainDouble(text) {
		return append(dst, text...)
	}
	f := v.Float64()
	if math.IsInf(f, 0) {
		if f < 0 {
			dst = append(dst, '-')
		}
		return append(dst, "Infinity"...)
	}
	format := byte('E')
	if size := math.Abs(f); size == 0 || 1e-3 <= size && size < 1e7 {
		format = 'f'
	}
	var buf [32]byte
	digits, exponent, scientific := bytes.Cut(strconv.AppendFloat(buf[:0], f, format, -1, 64), []byte("E"))
	dst = append(dst, digits...)
	if !bytes.Contains(digits, []byte(".")) {
		dst = append(dst, ".0"...)
	}
	if scientific {
		dst = append(dst, 'E')
		if exponent[0] == '-' {
			dst = append(dst, '-')
		}
		dst = append(dst, bytes.TrimLeft(exponent[1:], "0")...)
	}
	return dst
}

// isPlainDouble recognises a fraction such as 12.75, which Java spells the same.
func isPlainDouble(text string) bool {
	return len(text) <= 8 && text[len(text)-1] != '0' && !strings.ContainsAny(text, "eE") && !strings.Contains(text, "0.000")
}

// Respell returns v as Jackson would write it after reading it: numbers that
// are not integers become doubles. Parts that do not change are shared.
func Respell(v value.Value) value.Value {
	return MapNumbers(v, func(number value.Value) value.Value {
		if number.Text() == "-0" {
			return value.Int(0)
		}
		if number.IsInteger() {
			return number
		}
		return Double(number)
	})
}

// Double returns a number as Java writes the nearest double. An infinity is a string.
func Double(number value.Value) value.Value {
	var buf [32]byte
	text := appendDouble(buf[:0], number)
	if string(text) == number.Text() {
		return number
	}
	if double, err := (value.Limits{}).ParseString(string(text)); err == nil {
		return double
	}
	return value.String(string(text))
}

// Long returns a number without its fraction, as a cast to long does.
func Long(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt64:
		return math.MaxInt64
	}
	return int64(max(f, math.MinInt64))
}

// MapNumbers returns v with each number, at any depth, replaced. Parts that do not change are shared.
func MapNumbers(v value.Value, replace func(value.Value) value.Value) value.Value {
	out, _ := mapNumbers(v, replace)
	return out
}

func mapNumbers(v value.Value, replace func(value.Value) value.Value) (_ value.Value, changed bool) {
	if v.Kind() == value.KindNumber {
		out := replace(v)
		return out, out.Text() != v.Text()
	}
	var items []value.Value
	for i := range v.Len() {
		item, changed := v.Index(i), false
		if item.Kind() != value.KindString {
			item, changed = mapNumbers(item, replace)
		}
		if changed && items == nil {
			items = make([]value.Value, v.Len())
			for j := range i {
				items[j] = v.Index(j)
			}
		}
		if items != nil {
			items[i] = item
		}
	}
	switch {
	case items == nil:
		return v, false
	case v.Kind() == value.KindObject:
		return v.WithValues(items), true
	}
	return value.ArrayOf(items), true
}

// AppendJSON appends v as Jackson writes it: compact, with Java's numbers, and
// with capitals in the escapes of control characters.
func AppendJSON(dst []byte, v value.Value) []byte {
	start := len(dst)
	dst = Respell(v).AppendJSON(dst)
	for rest := dst[start:]; ; rest = rest[2:] {
		i := bytes.IndexByte(rest, '\\')
		if i < 0 {
			return dst
		}
		rest = rest[i:]
		if rest[1] == 'u' {
			copy(rest[2:], bytes.ToUpper(rest[2:6]))
		}
	}
}

// Length returns the length of s in UTF-16 units.
func Length(s string) (units int) {
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// Compare orders strings by their UTF-16 units, as compareTo does.
func Compare(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	if i == len(a) || i == len(b) {
		return cmp.Compare(len(a), len(b))
	}
	// UTF-8 sorts the same way, except that surrogate pairs (lead byte F0 and
	// up) come before U+E000 to U+FFFF (lead bytes EE and EF).
	x, y := a[i], b[i]
	if utf8.RuneStart(x) && min(x, y) >= 0xEE && (x >= 0xF0) != (y >= 0xF0) {
		return cmp.Compare(y, x)
	}
	return cmp.Compare(x, y)
}
