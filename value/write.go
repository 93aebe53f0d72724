package value

import "slices"

// String returns v as compact JSON.
func (v Value) String() string {
	switch v.Kind() {
	case KindNull:
		return "null"
	case KindBool, KindNumber:
		return v.literal()
	}
	return asString(v.AppendJSON(nil))
}

// AppendJSON appends v as compact JSON. Strings escape only what JSON requires.
func (v Value) AppendJSON(dst []byte) []byte { return v.append(slices.Grow(dst, v.Size())) }

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

func (v Value) append(dst []byte) []byte {
	switch v.Kind() {
	case KindNull:
		return append(dst, "null"...)
	case KindBool, KindNumber:
		return append(dst, v.literal()...)
	case KindString:
		return append(append(append(dst, '"'), v.shown().body()...), '"')
	}
	if text := v.container().text; text != "" {
		return append(dst, text...)
	}
	opening, separators, closing := byte('['), [2]byte{',', ','}, byte(']')
	if v.Kind() == KindObject {
		opening, separators, closing = '{', [2]byte{',', ':'}, '}'
	}
	dst = append(dst, opening)
	for i, item := range v.container().items {
		if i > 0 {
			dst = append(dst, separators[i&1])
		}
		dst = item.append(dst)
	}
	return append(dst, closing)
}
