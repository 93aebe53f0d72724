package tree

import (
	"cmp"
	"math/big"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
)

// This file reads the scalars of YAML, and finds where their text starts.

func (r *yamlReader) scalar(y *yaml.Node) *Node {
	content := r.unmask(y.Value)
	n := &Node{Kind: value.KindString, Bare: y.Style == 0}
	n.Text = Text{content, func(i int) Pos {
		start := r.contentStart(y)
		return r.src.Slice(start, len(r.src.S)).Decoded(content, y.Style&yaml.DoubleQuotedStyle != 0).At(i)
	}}
	switch y.ShortTag() {
	case "!!null":
		n.Kind = value.KindNull
	case "!!bool":
		n.Kind, n.Scalar = value.KindBool, value.Bool(strings.EqualFold(content, "true"))
	}
	if tag := y.ShortTag(); n.Bare || tag == "!!int" || tag == "!!float" {
		if number, ok := yamlNumber(content); ok {
			if tag == "!!float" && y.Style&yaml.TaggedStyle != 0 && number.IsInteger() {
				number, _ = yamlNumber(number.Text() + ".0")
			}
			n.Kind, n.Scalar = value.KindNumber, number
		}
	}
	return n
}

var yamlDecimal = lazy.Regexp(`^(?:\+|(-))?0*(\d*)(?:(\.)(\d*))?([eE][-+]?\d+)?$`)

// yamlNumber reads a number as YAML 1.2 does, keeping all its digits. The library
// would round a long one, and take 010 for octal.
func yamlNumber(s string) (_ value.Value, ok bool) {
	if digits := strings.TrimLeft(s, "+-."); digits == "" || digits[0] < '0' || digits[0] > '9' {
		return value.Value{}, false
	}
	if (strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0o")) && !strings.Contains(s, "_") {
		const longest = 1000 // a change of base takes quadratic time
		if n, ok := new(big.Int).SetString(s[:min(len(s), longest)], 0); ok && len(s) <= longest {
			s = n.String()
		}
	}
	parts := yamlDecimal().FindStringSubmatch(s)
	if parts == nil {
		return value.Value{}, false
	}
	sign, whole, point, fraction, exponent := parts[1], cmp.Or(parts[2], "0"), parts[3], parts[4], parts[5]
	if point != "" {
		fraction = cmp.Or(fraction, "0")
	}
	number, err := value.Limits{}.ParseString(sign + whole + point + fraction + exponent)
	return number, err == nil
}

// contentStart passes over a scalar's tag, anchor, and quote or block header.
func (r *yamlReader) contentStart(y *yaml.Node) int {
	rest := r.src.S[r.offset(y.Line, y.Column):]
	for strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "&") {
		rest = strings.TrimLeft(rest[max(strings.IndexAny(rest, " \r\n"), 1):], " \r\n")
	}
	if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		_, rest, _ = strings.Cut(rest, "\n")
	} else if y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && rest != "" {
		rest = rest[1:]
	}
	return len(r.src.S) - len(rest)
}
