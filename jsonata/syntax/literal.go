package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sfnx/sfnx/value"
)

// constant reads a number, true, false or null.
func (p *parser) constant(t Token) *Literal {
	v, err := value.Limits{}.ParseString(p.text(t))
	if err != nil || math.IsInf(v.Float64(), 0) {
		p.fail(t.Span, "this number is too large")
	}
	return &Literal{t.Span, v}
}

func (p *parser) string(t Token) *Literal {
	var text []byte
	var holes []Span
	for at, end := t.Start+1, t.End-1; at < end; {
		if hole := p.lexer.holeAt(at); hole != nil {
			holes = append(holes, Span{Start: len(text), End: len(text) + hole.End - at})
			text, at = append(text, p.src[at:hole.End]...), hole.End
		} else if p.src[at] == '\\' {
			r, size := p.escape(at, end)
			text, at = utf8.AppendRune(text, r), at+size
		} else {
			text, at = append(text, p.src[at]), at+1
		}
	}
	if len(holes) == 1 && holes[0].End-holes[0].Start == len(text) { // the quotes make it a string
		return &Literal{t.Span, value.Placeholder(text).Derive(string(text))}
	}
	return &Literal{t.Span, value.Unknown(string(text), holes...)}
}

// escape reads the escape at an offset, in a string that ends at end.
func (p *parser) escape(at, end int) (r rune, size int) {
	rest := p.src[at:end]
	if i := strings.IndexByte(`"\/bfnrt`, rest[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	const length = len(`\u0000`)
	first, ok := codeUnit(rest)
	if !ok {
		_, size := utf8.DecodeRuneInString(rest[1:])
		hint := `the escapes are those of JSON: \" \\ \/ \b \f \n \r \t and \u with four hex digits`
		if rest[1] == '\'' {
			hint = "put a string that holds a ' in double quotes"
		}
		p.fail(Span{Start: at, End: at + 1 + size}, "this is not an escape", hint)
	}
	if second, ok := codeUnit(rest[length:]); ok && utf16.DecodeRune(first, second) != utf8.RuneError {
		return utf16.DecodeRune(first, second), 2 * length
	}
	return first, length
}

// codeUnit reads the \uXXXX that s starts with.
func codeUnit(s string) (_ rune, ok bool) {
	hex, ok := strings.CutPrefix(s, `\u`)
	if !ok || len(hex) < 4 {
		return 0, false
	}
	n, err := strconv.ParseUint(hex[:4], 16, 16)
	return rune(n), err == nil
}

func (p *parser) regexp(t Token) *Regexp {
	text := p.text(t)
	end := strings.LastIndexByte(text, '/')
	if end == 1 {
		p.fail(t.Span, "a regular expression cannot be empty")
	}
	return &Regexp{t.Span, text[1:end], text[end+1:]}
}
