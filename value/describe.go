package value

import (
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// Describe returns a phrase for a message, such as `the string "abc"` or
// `an array of 2 elements`.
func (v Value) Describe() string {
	switch v.Kind() {
	case KindNumber:
		return "the number " + display.Cut(v.Text(), 40)
	case KindString:
		return "the string " + wording.Quote(v.Text())
	case KindArray:
		if v.Len() == 0 {
			return "an empty array"
		}
		return "an array of " + wording.Count(v.Len(), "element")
	case KindObject:
		return "an object"
	}
	return v.String()
}

// Describe returns a phrase for a message, such as "a string" or "an array".
func (k Kind) Describe() string {
	switch k {
	case KindNull:
		return "null"
	case KindArray, KindObject:
		return "an " + k.String()
	}
	return "a " + k.String()
}
