package value

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

func escapedString(body string) Value { return quoted(body, strings.IndexByte(body, '\\') >= 0) }

// unescape returns the content of a string. A lone surrogate becomes U+FFFD. Body
// may be any bytes, since a [Reader]'s stale result can point into a new document.
func unescape(body string) string {
	out := make([]byte, 0, len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' && i+1 < len(body) {
			i++
			if body[i] == 'u' && i-1+unicodeEscape <= len(body) {
				out = utf8.AppendRune(out, unitAt(body, i-1))
				i += len("0000")
				continue
			}
			c = shortEscapes[body[i]]
		}
		out = append(out, c)
	}
	return asString(out)
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

const unicodeEscape = len(`\u0000`)

// unitAt returns the UTF-16 unit that is escaped at body[i].
func unitAt(body string, i int) (unit rune) {
	for _, digit := range []byte(body[i+len(`\u`) : i+unicodeEscape]) {
		// The low four bits are a digit's value, or a letter's value less 9. Only a letter has bit 6 set.
		unit = unit<<4 | rune(digit&0xF+digit>>6*9)
	}
	return unit
}

// normalized returns the string whose valid JSON text, less its quotes, is body.
// It spells out the escapes that JSON does not require, so that equal strings
// have equal text. A lone surrogate, which AWS passes along and Go cannot hold,
// stays an escape.
func normalized(body string) Value {
	var out []byte
	done := 0
	for i := 0; i < len(body); i++ {
		if body[i] != '\\' {
			continue
		}
		i++
		if body[i] != 'u' && body[i] != '/' {
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(body))
		}
		out = append(out, body[done:i-1]...)
		done = i
		if body[i] == 'u' {
			out, done = appendUnicodeEscape(out, body, i-1)
			i = done - 1
		}
	}
	if out == nil {
		return escapedString(body)
	}
	return escapedString(asString(append(out, body[done:]...)))
}

// appendUnicodeEscape appends what the \u at body[start] stands for, and returns
// where the escape ends.
func appendUnicodeEscape(out []byte, body string, start int) (_ []byte, end int) {
	r, end := unitAt(body, start), start+unicodeEscape
	switch {
	case r < ' ' || r == '"' || r == '\\':
		var room [unicodeEscape + 2]byte
		text, _ := jsontext.AppendQuote(room[:0], []byte{byte(r)})
		return append(out, text[1:len(text)-1]...), end
	case !utf16.IsSurrogate(r):
		return utf8.AppendRune(out, r), end
	case strings.HasPrefix(body[end:], `\u`) && utf16.DecodeRune(r, unitAt(body, end)) != utf8.RuneError:
		return utf8.AppendRune(out, utf16.DecodeRune(r, unitAt(body, end))), end + unicodeEscape
	}
	return append(out, strings.ToLower(body[start:end])...), end
}
