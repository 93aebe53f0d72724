package syntax

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
)

// A Type is a set of JSONata's types.
type Type uint8

// The types. A signature writes them as l, b, n, s, a, o and f, with j for JSON and x for Any.
const (
	NullType Type = 1 << iota
	BooleanType
	NumberType
	StringType
	ArrayType
	ObjectType
	FunctionType

	JSON = FunctionType - 1
	Any  = JSON | FunctionType
)

const typeLetters = "lbnsaof"

// String returns the names of the types, such as "number or string".
func (t Type) String() string {
	if t == Any || t == JSON {
		return "value"
	}
	var names []string
	for ; t&Any != 0; t &= t - 1 {
		names = append(names, []string{"null", "boolean", "number", "string", "array", "object", "function"}[bits.TrailingZeros8(uint8(t))])
	}
	return strings.Join(names, " or ")
}

// A Signature is what a function takes and gives, as in <s-n?:s>.
type Signature struct {
	Params []Param
	Result Type // Any, if it is not given
}

// A Param is one parameter of a [Signature].
type Param struct {
	Type     Type // one that is exactly ArrayType takes any value, as an array of one
	Elements Type // of an array; 0 means any

	Optional    bool // ?
	Repeats     bool // +: one or more
	FromContext bool // -: if it is left out, the context item stands in
}

// ParseSignature reads a signature, with its angle brackets.
func ParseSignature(text string) (*Signature, error) {
	s := &Signature{Result: Any}
	for rest := strings.TrimPrefix(text, "<"); ; {
		if rest = strings.TrimLeft(rest, space); rest == ">" {
			return s, nil
		} else if result, ok := strings.CutPrefix(rest, ":"); ok {
			if p, _, err := parseParam(strings.TrimLeft(result, space)); err == nil {
				s.Result = p.Type
			}
			return s, nil
		}
		p, after, err := parseParam(rest)
		if err != nil {
			return nil, err
		}
		s.Params, rest = append(s.Params, p), after
	}
}

// parseParam reads the parameter that text starts with.
func parseParam(text string) (p Param, rest string, err error) {
	letters, rest := text[:min(1, len(text))], text[min(1, len(text)):]
	if letters == "(" {
		letters, rest, _ = strings.Cut(rest, ")")
	}
	if p.Type, err = parseTypes(letters); err != nil {
		return p, "", err
	}
	if strings.HasPrefix(rest, "<") {
		if p.Type != ArrayType && p.Type != FunctionType {
			return p, "", errors.New("only an array or a function can have a type in <>")
		}
		end := closingAngle(rest)
		if end < 0 {
			return p, "", errors.New("a < is never closed")
		}
		if p.Type == ArrayType && rest[1] != '>' {
			p.Elements, err = parseTypes(strings.Trim(rest[1:1+strings.IndexAny(rest[1:], "<>")], "()"))
		}
		rest = rest[end+1:]
	}
	marks := rest[:len(rest)-len(strings.TrimLeft(rest, "?+-"))]
	p.Optional, p.Repeats, p.FromContext = strings.Contains(marks, "?"), strings.Contains(marks, "+"), strings.Contains(marks, "-")
	return p, rest[len(marks):], err
}

func parseTypes(letters string) (t Type, _ error) {
	for _, letter := range letters {
		switch i := strings.IndexRune(typeLetters, letter); {
		case i >= 0:
			t |= 1 << i
		case letter == 'j', letter == 'u':
			t |= JSON
		case letter == 'x':
			t |= Any
		default:
			return 0, fmt.Errorf("%q names no type here", letter)
		}
	}
	if t == 0 {
		return 0, errors.New("a type is missing")
	}
	return t, nil
}

// closingAngle returns the offset of the > that closes the < which s starts with, or -1.
func closingAngle(s string) int {
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return i
			}
		case '{':
			return -1
		}
	}
	return -1
}
