package tree

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
)

// A File is text that a user wrote.
type File struct{ Name, Text string }

// Whole returns all the text of the file.
func (f *File) Whole() Text {
	return Text{f.Text, func(i int) Pos { return Pos{f, i} }}
}

// A Pos is a byte offset in a file.
type Pos struct {
	File   *File
	Offset int
}

// Place returns the empty range at p.
func (p Pos) Place() *diag.Place {
	offset := min(p.Offset, len(p.File.Text))
	return &diag.Place{Name: p.File.Name, Text: p.File.Text, Span: diag.Span{Start: offset, End: offset}}
}

// A Text is a string with a map back to where it was written. Few places are ever
// asked for, so the map is a function that works each one out.
type Text struct {
	S  string
	At func(i int) Pos // takes an index of S, or its length
}

// Slice returns S[start:end] with its places.
func (t Text) Slice(start, end int) Text {
	return Text{t.S[start:end], func(i int) Pos { return t.At(start + i) }}
}

// StandIn returns text s in place of t. All of s maps to the start of t, but
// for its last character and any closing quote, so that a range of s covers t.
func (t Text) StandIn(s string) Text {
	return Text{s, func(i int) Pos {
		if i > 1 && i >= len(strings.TrimSuffix(s, `"`))-1 {
			return t.At(max(len(t.S)-1, 0))
		}
		return t.At(0)
	}}
}

// Decoded returns s, which a parser made of the start of t by dropping indentation
// and doubled quotes, and by reading backslash escapes if it has them.
func (t Text) Decoded(s string, escapes bool) Text {
	return Text{s, func(i int) Pos { return t.At(align(t.S, s, i, escapes)) }}
}

// Concat joins one or more texts.
func Concat(pieces []Text) Text {
	if len(pieces) == 1 {
		return pieces[0]
	}
	var b strings.Builder
	starts := make([]int, len(pieces))
	for i, piece := range pieces {
		starts[i] = b.Len()
		b.WriteString(piece.S)
	}
	return Text{b.String(), func(i int) Pos {
		next, _ := slices.BinarySearch(starts, i+1) // the first piece that starts after i
		return pieces[next-1].At(i - starts[next-1])
	}}
}

// Place returns where a range of S was written. One that ends in another file, or
// before its start, is given as its start.
func (t Text) Place(span diag.Span) *diag.Place {
	start := t.At(min(span.Start, len(t.S)))
	place := start.Place()
	if i := min(span.End, len(t.S)) - 1; i >= span.Start {
		if last := t.At(i); last.File == start.File {
			place.End = min(max(last.Offset+1, place.Start), len(place.Text))
		}
	}
	return place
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
		i += produced
		if i > n {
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
