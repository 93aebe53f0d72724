package jsonata

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func stringFuncs() []Func {
	return []Func{{
		Name: "$string", Params: "value, indent", Signature: "<x-b?:s>", arity: 1, needs: takesUnknowns,
		Doc:     "Returns a string as it is, and any other value as JSON. A fraction is rounded down to 15 digits.",
		Example: Example{`$string([2/3, 'a'])`, `"[0.666666666666666,\"a\"]"`},
		run: func(c call) datum {
			d := c.args[0]
			if c.args[1].json.Bool() && d.typ&(arrayType|objectType) != 0 {
				return c.derived(c.text(string(c.appendText(nil, c.toJSON(d), "\n", "  "))), d)
			}
			return c.derived(c.text(c.stringOf(d)), d)
		},
	}, {
		Name: "$length", Params: "text", Signature: "<s-:n>",
		Doc:     "Returns the number of characters.",
		Example: Example{`$length('naïve')`, `5`},
		run:     func(c call) datum { return number(utf8.RuneCountInString(c.args[0].text())) },
	}, {
		Name: "$substring", Params: "text, start, length", Signature: "<s-nn?:s>",
		Doc:     "Returns the characters from a zero-based start, which counts from the end if it is negative.",
		Example: Example{`$substring('2026-01-31', -5, 2)`, `"01"`},
		run: func(c call) datum {
			text, start := c.args[0].text(), c.args[1].int()
			if start < 0 {
				start += utf8.RuneCountInString(text)
			}
			text = text[runeOffset(text, start):]
			return c.text(text[:runeOffset(text, c.intOr(2, len(text)))])
		},
	}, {
		Name: "$substringBefore", Params: "text, separator", Signature: "<s-s:s>",
		Doc:     "Returns the text before the first separator, or all of it if there is none.",
		Example: Example{`$substringBefore('a/b/c', '/')`, `"a"`},
		run: func(c call) datum {
			if before, _, _ := strings.Cut(c.args[0].text(), c.args[1].text()); !c.args[1].isNothing() {
				return c.text(before)
			}
			return c.args[0]
		},
	}, {
		Name: "$substringAfter", Params: "text, separator", Signature: "<s-s:s>",
		Doc:     "Returns the text after the first separator, or all of it if there is none.",
		Example: Example{`$substringAfter('a/b/c', '/')`, `"b/c"`},
		run: func(c call) datum {
			if _, after, found := strings.Cut(c.args[0].text(), c.args[1].text()); found && !c.args[1].isNothing() {
				return c.text(after)
			}
			return c.args[0]
		},
	}, {
		Name: "$uppercase", Params: "text", Signature: "<s-:s>",
		Doc:     "Returns the text in capitals.",
		Example: Example{`$uppercase('Straße')`, `"STRASSE"`},
		run:     recase(strings.ToUpper, cases.Upper),
	}, {
		Name: "$lowercase", Params: "text", Signature: "<s-:s>",
		Doc:     "Returns the text in small letters.",
		Example: Example{`$lowercase('Ink')`, `"ink"`},
		run:     recase(strings.ToLower, cases.Lower),
	}, {
		Name: "$trim", Params: "text", Signature: "<s-:s>",
		Doc:     "Takes white space off both ends, and makes each run of it inside into one space.",
		Example: Example{`$trim(' a \n b ')`, `"a b"`},
		run: func(c call) datum {
			var b strings.Builder
			for word := range strings.FieldsFuncSeq(c.args[0].text(), func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }) {
				c.spend(1)
				if b.Len() > 0 {
					b.WriteByte(' ')
				}
				b.WriteString(word)
			}
			return c.text(b.String())
		},
	}, {
		Name: "$pad", Params: "text, width, filler", Signature: "<s-ns?:s>",
		Doc:     "Fills the text up to a width: on the right, or on the left if the width is negative.",
		Example: Example{`$pad('7', -3, '0')`, `"007"`},
		run:     pad,
	}, {
		Name: "$join", Params: "strings, separator", Signature: "<a<s>s?:s>", needs: takesUnknowns,
		Doc:     "Joins an array of strings.",
		Example: Example{`$join(['a', 'b'], '-')`, `"a-b"`},
		run: func(c call) datum {
			var b strings.Builder
			separator := c.textOr(1, "")
			for i, item := range c.args[0].items() {
				if i > 0 {
					b.WriteString(separator)
				}
				b.WriteString(item.text())
				if !c.fits(b.Len(), mostBytes) {
					break
				}
			}
			return c.derived(c.text(b.String()), c.args...)
		},
	}}
}

// runeOffset returns the byte offset of a character, clamped to the text.
func runeOffset(text string, n int) int {
	for offset := range text {
		if n--; n < 0 {
			return offset
		}
	}
	return len(text)
}

// recase changes ASCII text quickly, and any other by Unicode's full rules.
func recase(ascii func(string) string, full func(language.Tag, ...cases.Option) cases.Caser) func(call) datum {
	return func(c call) datum {
		text := c.args[0].text()
		if utf8.RuneCountInString(text) == len(text) {
			return c.text(ascii(text))
		}
		c.spend(len(text))
		return c.text(full(language.Und).String(text))
	}
}

func pad(c call) datum {
	text, width, filler := c.args[0].text(), c.args[1].int(), c.textOr(2, "")
	if filler == "" {
		filler = " "
	}
	missing := max(width, -width) - utf8.RuneCountInString(text)
	if missing <= 0 || !c.fits(missing, mostBytes) || !c.affords(missing/bytesPerStep) {
		return c.args[0]
	}
	padding := strings.Repeat(filler, missing/utf8.RuneCountInString(filler)+1)
	padding = padding[:runeOffset(padding, missing)]
	if width < 0 {
		return c.text(padding + text)
	}
	return c.text(text + padding)
}
