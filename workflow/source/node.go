package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/value"
)

// A node is a JSON or YAML value that knows where it is in the file. YAML's
// aliases make nodes shared, so a walk must not visit one twice.
type node struct {
	kind   value.Kind
	text   text // a string's content; otherwise the first token as written
	scalar value.Value
	bare   bool // a string is unquoted, so what fills its placeholder decides its type
	merges bool // a key is the << of YAML, before a placeholder
	tagged bool // an object stands for a short form such as !Ref

	keys, items []*node // of an object; an array has only items
}

// indexOf returns the index of an object's last such key, or -1.
func (n *node) indexOf(key string) int {
	for i, k := range slices.Backward(n.keys) {
		if k.text.s == key {
			return i
		}
	}
	return -1
}

// get follows keys from n, and returns nil if one is not there.
func (n *node) get(keys ...string) *node {
	for _, key := range keys {
		if n == nil || n.indexOf(key) < 0 {
			return nil
		}
		n = n.items[n.indexOf(key)]
	}
	return n
}

// search returns the first node at any depth that matches. It adds the nodes that it
// visits to seen, and passes over those that are there.
func (n *node) search(seen map[*node]bool, matches func(*node) bool) *node {
	if seen[n] {
		return nil
	}
	if seen[n] = true; matches(n) {
		return n
	}
	for _, item := range n.items {
		if found := item.search(seen, matches); found != nil {
			return found
		}
	}
	return nil
}

// without returns a container less some of its items.
func (n *node) without(drop func(item *node) bool) *node {
	out := &node{kind: n.kind, text: n.text}
	for i, item := range n.items {
		if drop(item) {
			continue
		}
		out.items = append(out.items, item)
		if n.kind == value.KindObject {
			out.keys = append(out.keys, n.keys[i])
		}
	}
	return out
}

// textAt returns the text of the scalar that keys lead to, or "".
func (n *node) textAt(keys ...string) string {
	if n = n.get(keys...); n == nil || n.kind.IsContainer() {
		return ""
	}
	return n.text.s
}

func (n *node) is(kind value.Kind) bool { return n != nil && n.kind == kind }

// A text is a string with a map back to the file. Few places are ever asked
// for, so the map is a function that works each one out.
type text struct {
	s  string
	at func(i int) int // from an index of s, or its length, to an offset in the file
}

func (t text) slice(start, end int) text {
	return text{t.s[start:end], func(i int) int { return t.at(start + i) }}
}

// standIn returns text s in place of t. All of s maps to the start of t, but
// for its last character and any closing quote, so that a range of s covers t.
func (t text) standIn(s string) text {
	return text{s, func(i int) int {
		if i > 1 && i >= len(strings.TrimSuffix(s, `"`))-1 {
			return t.at(max(len(t.s)-1, 0))
		}
		return t.at(0)
	}}
}

func concat(pieces []text) text {
	if len(pieces) == 1 {
		return pieces[0]
	}
	var b strings.Builder
	for _, piece := range pieces {
		b.WriteString(piece.s)
	}
	return text{b.String(), func(i int) int {
		last := len(pieces) - 1
		for _, piece := range pieces[:last] {
			if i < len(piece.s) {
				return piece.at(i)
			}
			i -= len(piece.s)
		}
		return pieces[last].at(i)
	}}
}

// align returns the offset in raw of decoded[n], where decoded is what a parser
// made of the start of raw. Indentation and doubled quotes are passed over.
func align(raw, decoded string, n int, escapes bool) int {
	isSpace := func(c byte) bool { return c <= ' ' }
	j := 0
	for i := 0; i < len(decoded) && j < len(raw); {
		consumed, produced := 1, 0
		switch {
		case escapes && raw[j] == '\\' && j+1 < len(raw):
			if raw[j+1] != '\n' && raw[j+1] != '\r' {
				_, produced = utf8.DecodeRuneInString(decoded[i:])
				consumed = escapeLength(raw[j+1], produced)
			}
		case raw[j] == decoded[i] || isSpace(raw[j]) && isSpace(decoded[i]):
			produced = 1
		}
		if i += produced; i > n {
			break
		}
		j += consumed
	}
	return min(j, len(raw))
}

// escapeLength returns the length of an escape that stands for a rune of some size.
func escapeLength(letter byte, runeSize int) int {
	switch {
	case letter == 'u' && runeSize == utf8.UTFMax:
		return len(`\uD83D\uDE00`)
	case letter == 'u':
		return len(`\u00e9`)
	case letter == 'U':
		return len(`\U0001F600`)
	case letter == 'x':
		return len(`\xe9`)
	}
	return len(`\n`)
}

// outline returns an object with n's keys, and the text of each scalar.
func (n *node) outline() value.Value {
	members := make([]value.Member, len(n.keys))
	for i, key := range n.keys {
		members[i] = value.Member{Key: key.text.s, Value: value.String(n.items[i].text.s)}
	}
	return value.Object(members...)
}
