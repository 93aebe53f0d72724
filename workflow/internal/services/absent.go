package services

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Names returns the names of a structure's members, in the model's order.
func (t *Type) Names() []string {
	names := make([]string, len(t.Members()))
	for i, member := range t.Members() {
		names[i] = member.Name
	}
	return names
}

// Misspelt reports whether a key that a structure lacks can never be one of its
// members, however the model grows: it starts with a small letter, or differs from a
// member only in case.
func (t *Type) Misspelt(key string) bool {
	first, _ := utf8.DecodeRuneInString(key)
	return t.Kind() == Structure && (unicode.IsLower(first) || t.respell(key) != "")
}

// Holder returns the member of a structure that has a key one level down, or "". AWS
// has not been seen to add such a key at the top of a result.
func (t *Type) Holder(key string) string {
	for _, member := range t.Members() {
		if _, ok := member.Type.Member(key); ok {
			return member.Name
		}
	}
	return ""
}

// ListHolder returns the member of a structure whose elements have a key, or "".
func (t *Type) ListHolder(key string) string {
	for _, member := range t.Members() {
		if member.Type.Kind() == List && member.Type.Element().has(key) {
			return member.Name
		}
	}
	return ""
}

// respell returns the member that differs from a key at most in case, or "".
func (t *Type) respell(key string) string {
	for _, m := range t.Members() {
		if strings.EqualFold(m.Name, key) {
			return m.Name
		}
	}
	return ""
}

func (t *Type) has(key string) bool {
	_, ok := t.Member(key)
	return ok
}
