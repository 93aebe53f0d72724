package lineage

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A MoveKind is a way to get from a value to something that it holds.
type MoveKind uint8

// The kinds of move.
const (
	Key    MoveKind = iota // to the member Key
	Index                  // to the element Index
	Each                   // to the first element; any other value stands for itself, as in JSONata
	Length                 // to the number of elements
	Member                 // to the value of an object's first member, whatever its key
	Name                   // to the key of that member
	Parse                  // to the JSON that a string holds
	Decode                 // to the text that a string holds in Base64
	Piece                  // to the piece Index of a string that is split at Key
)

// farthest bounds an index, so that no sum overflows.
const farthest = 1 << 30

// A Move is one step of a [Path].
type Move struct {
	Kind  MoveKind
	Key   string
	Index int
	Loose bool // it is JSONata's, to which a value is an array of one, and a Key looks into the elements of an array
}

// TakesOne reports whether the move takes a value that is no array for its own first element.
func (m Move) TakesOne() bool { return m.Kind == Each || m.Kind == Index && m.Loose && m.Index == 0 }

// LooksInElements reports whether the move, which is into an object, is made from an array's elements too.
func (m Move) LooksInElements() bool {
	return m.Loose && (m.Kind == Key || m.Kind == Member || m.Kind == Name)
}

// A Path leads into a value. Paths share their moves, so none is changed in place.
type Path []Move

// CutElement returns the element of an array into which p leads, and the rest of p.
func (p Path) CutElement() (index int, rest Path, ok bool) {
	switch {
	case len(p) == 0:
		return 0, nil, false
	case p[0].Kind == Index || p[0].Kind == Each:
		return p[0].Index, p[1:], true
	}
	return 0, p, p[0].Loose
}

// CutPrefix returns p less a prefix, if it has that.
func (p Path) CutPrefix(prefix Path) (rest Path, ok bool) {
	same := func(a, b Move) bool { return a.Kind == b.Kind && a.Key == b.Key && a.Index == b.Index }
	if len(p) < len(prefix) || !slices.EqualFunc(p[:len(prefix)], prefix, same) {
		return nil, false
	}
	return p[len(prefix):], true
}

// EndsInMatch reports whether p leads to one of the items that a JSONata path or function goes through.
func (p Path) EndsInMatch() bool { return len(p) > 0 && p[len(p)-1] == each }

// Follow returns the value at the end of the moves that can be made from v, and their number.
func (p Path) Follow(v value.Value) (_ value.Value, made int) {
	for i, move := range p {
		next, ok := move.from(v)
		if !ok {
			return v, i
		}
		v = next
	}
	return v, len(p)
}

// In reports whether v has something at p.
func (p Path) In(v value.Value) bool {
	_, made := p.Follow(v)
	return made == len(p)
}

func (m Move) from(v value.Value) (_ value.Value, ok bool) {
	isArray, isText := v.Kind() == value.KindArray, v.Kind() == value.KindString
	if m.LooksInElements() && isArray && v.Len() > 0 {
		return m.from(v.Index(0))
	}
	switch m.Kind {
	case Key:
		return v.Get(m.Key)
	case Index, Each:
		if !isArray && m.TakesOne() {
			return v, true
		}
		return v.Index(m.Index), isArray && m.Index < v.Len()
	case Length:
		return value.Int(int64(v.Len())), isArray
	case Member, Name:
		for key, member := range v.Members() {
			if m.Kind == Name {
				return value.String(key), true
			}
			return member, true
		}
		return v, false
	case Parse:
		parsed, err := value.Limits{}.ParseString(v.Text())
		return parsed, isText && err == nil
	case Decode:
		text, err := base64.StdEncoding.DecodeString(v.Text())
		return value.String(string(text)), isText && err == nil
	default:
		pieces := strings.Split(v.Text(), m.Key)
		return value.String(pieces[min(m.Index, len(pieces)-1)]), isText && m.Index < len(pieces)
	}
}

// String returns the leading keys and indexes of p as JSONPath writes them after the $.
func (p Path) String() string {
	var written parser.Path
	for _, move := range p {
		switch move.Kind {
		case Key:
			step, _ := parser.Key(move.Key)
			written.Steps = append(written.Steps, step)
		case Index, Each:
			written.Steps = append(written.Steps, parser.Step{Kind: parser.IndexStep, Index: move.Index})
		default:
			return written.String()[len("$"):]
		}
	}
	return written.String()[len("$"):]
}

// Pointer returns the keys and indexes of p as a JSON Pointer.
func (p Path) Pointer() string {
	var pointer jsontext.Pointer
	for _, move := range p {
		pointer = move.appendTo(pointer)
	}
	return string(pointer)
}

func (m Move) appendTo(pointer jsontext.Pointer) jsontext.Pointer {
	if m.Kind == Key {
		return pointer.AppendToken(m.Key)
	}
	return pointer.AppendToken(strconv.Itoa(m.Index))
}
