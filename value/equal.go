package value

// Equal reports whether v and w are the same JSON value, ignoring key order.
// Numbers compare exactly: 1.50 equals 1.5, but an integer equals only an
// integer, so 1 is not 1.0.
func (v Value) Equal(w Value) bool {
	if v.Kind() != w.Kind() || v.Len() != w.Len() {
		return false
	}
	switch v.Kind() {
	case KindBool:
		return v.meta == w.meta
	case KindNumber:
		return v.IsInteger() == w.IsInteger() && sameNumber(v.literal(), w.literal())
	case KindString:
		return sameString(v.shown(), w.shown())
	case KindArray:
		for i, element := range v.Elements() {
			if !element.Equal(w.Index(i)) {
				return false
			}
		}
	case KindObject:
		items, other := v.container().items, w.container()
		for i := 0; i+1 < len(items); i += 2 {
			if items[i].Kind() != KindString { // v is a Reader's stale result
				return false
			}
			if at := other.find(items[i]); at < 0 || !items[i+1].Equal(other.items[at+1]) {
				return false
			}
		}
	}
	return true
}
