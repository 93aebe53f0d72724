package jsonata

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// These characters have a meaning in a URL.
const reserved = ";/?:@&=+$,#"

func encodingFuncs() []Func {
	return []Func{{
		Name: "$parse", Params: "text", Signature: "<s-:j>", AWSOnly: true,
		Doc:     "Reads JSON. Strings may be in single quotes, and a repeated key fails.",
		Example: Example{`$parse('{"n": 1.0}').n`, `1`},
		run:     parseJSON,
	}, {
		Name: "$base64encode", Params: "text", Signature: "<s-:s>",
		Doc:     "Encodes the text's UTF-8 bytes in Base64.",
		Example: Example{`$base64encode('é')`, `"w6k="`},
		run:     func(c call) datum { return c.text(base64.StdEncoding.EncodeToString([]byte(c.args[0].text()))) },
	}, {
		Name: "$base64decode", Params: "text", Signature: "<s-:s>",
		Doc:     "Decodes Base64 into UTF-8 text. The padding is optional, and any foreign character fails.",
		Example: Example{`$base64decode('w6k')`, `"é"`},
		run: func(c call) datum {
			text := c.args[0].text()
			data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
			if err != nil || strings.ContainsAny(text, "\r\n") {
				return c.failArg(0, thrownByProgram, "this is not Base64")
			}
			return c.text(string(data))
		},
	}, {
		Name: "$encodeUrlComponent", Params: "text", Signature: "<s-:s>",
		Doc:     "Escapes the text for use as one part of a URL.",
		Example: Example{`$encodeUrlComponent('a b/c')`, `"a%20b%2Fc"`},
		run:     escapeURL(""),
	}, {
		Name: "$encodeUrl", Params: "text", Signature: "<s-:s>",
		Doc:     "Escapes a whole URL, whose separators stay.",
		Example: Example{`$encodeUrl('a b/c')`, `"a%20b/c"`},
		run:     escapeURL(reserved),
	}, {
		Name: "$decodeUrlComponent", Params: "text", Signature: "<s-:s>",
		Doc:     "Undoes the escapes in a part of a URL. A + becomes a space.",
		Example: Example{`$decodeUrlComponent('a+b%2Fc')`, `"a b/c"`},
		run:     func(c call) datum { return c.unescaped(url.QueryUnescape(c.args[0].text())) },
	}, {
		Name: "$decodeUrl", Params: "text", Signature: "<s-:s>",
		Doc:     "Undoes the escapes in a whole URL, except those of its separators.",
		Example: Example{`$decodeUrl('a%20b%2Fc')`, `"a b%2Fc"`},
		run: func(c call) datum {
			c.spend(c.args[0].json.Size() / 2)
			pieces := strings.Split(c.args[0].text(), "%")
			for i := 1; i < len(pieces); i++ {
				if char, err := hex.DecodeString(pieces[i][:min(2, len(pieces[i]))]); err == nil && strings.ContainsAny(string(char), reserved) {
					pieces[i] = "25" + pieces[i] // escape its %
				}
			}
			return c.unescaped(url.PathUnescape(strings.Join(pieces, "%")))
		},
	}, {
		Name: "$hash", Params: "text, algorithm", Signature: "<s-s?:s>", AWSOnly: true,
		Doc:     "Returns the hash of the text's UTF-8 bytes, in hex. The algorithm is exactly MD5, SHA-1, SHA-256, SHA-384 or SHA-512.",
		Example: Example{`$hash('kiln', 'SHA-1')`, `"7908ea50dacbb9a91898af51d70a054211d46dee"`},
		run: func(c call) datum {
			if c.args[1].isNothing() {
				return c.args[1]
			}
			sum, ok := java.Digest(c.args[1].text(), []byte(c.args[0].text()))
			if !ok {
				return c.failArg(1, thrownByProgram, "the algorithm must be one of "+strings.Join(java.Algorithms(), ", ")+", but is "+c.args[1].describe(),
					wording.Hint(c.args[1].text(), java.Algorithms()))
			}
			return c.text(hex.EncodeToString(sum))
		},
	}, {
		Name: "$uuid", Signature: "<:s>", AWSOnly: true, Varies: true, needs: takesNothing,
		Doc:     "Returns a random version 4 UUID.",
		Example: Example{`$length($uuid())`, `36`},
		run: func(c call) datum {
			c.spend(stepsPerItem)
			return c.text(string(java.AppendUUID(nil, c.random())))
		},
	}}
}

func escapeURL(alsoKept string) func(call) datum {
	return func(c call) datum {
		const hexDigits = "0123456789ABCDEF"
		var out []byte
		kept := "-_.!~*'()" + alsoKept
		for _, b := range []byte(c.args[0].text()) {
			if 'a' <= b|' ' && b|' ' <= 'z' || '0' <= b && b <= '9' || strings.IndexByte(kept, b) >= 0 {
				out = append(out, b)
			} else {
				out = append(out, '%', hexDigits[b>>4], hexDigits[b&15])
			}
		}
		c.spend(len(out) / 2)
		return c.text(string(out))
	}
}

func (c call) unescaped(text string, err error) datum {
	if err != nil {
		return c.failArg(0, "D3140", "a % in a URL must have two hex digits after it")
	}
	return c.text(text)
}

func parseJSON(c call) datum {
	text, limits := withDoubleQuotes(c.args[0].text()), value.Limits{Depth: c.program.limits.Depth}
	if !c.spend(2 * len(text)) { // the values take many times the memory of their text
		return datum{}
	}
	v, err := limits.ParseString(text)
	if mistake, ok := errors.AsType[*value.ParseError](err); ok && mistake.Is(value.ErrLimit) {
		c.nests(limits.Depth + 1)
	} else if ok {
		return c.failArg(0, thrownByProgram, "Invalid JSON: "+mistake.Error())
	}
	if !jsontext.Value(text).IsValid(jsontext.AllowInvalidUTF8(true)) {
		return c.failArg(0, thrownByProgram, "Invalid JSON: an object has one key twice")
	}
	java.MapNumbers(v, func(number value.Value) value.Value {
		if !isFinite(number.Float64()) {
			c.failArg(0, thrownByProgram, "Invalid JSON: a number is too large")
		}
		return number
	})
	return fromJSON(v)
}

// withDoubleQuotes rewrites the strings that are in single quotes.
func withDoubleQuotes(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	var out []byte
	var quote byte // of the string that is open
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote == '\'' && strings.HasPrefix(text[i+1:], "'"):
			out, i = append(out, '\''), i+1
		case c == '\\' && i+1 < len(text):
			out, i = append(out, c, text[i+1]), i+1
		case c == quote:
			out, quote = append(out, '"'), 0
		case quote == 0 && (c == '"' || c == '\''):
			out, quote = append(out, '"'), c
		case c == '"':
			out = append(out, `\"`...)
		default:
			out = append(out, c)
		}
	}
	return string(out)
}
