package invent

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/services"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A sketch is what has been decided about a value that is made up. It is never changed:
// an edit makes a new one, which shares the other parts.
type sketch struct {
	model   *services.Type
	settled bool // the model has all the keys that there are

	types shape.Types // that its uses can take
	like  value.Value // what it is, if that has one of the types and nothing else decides
	pin   *pin
	parts []part // those that are read
}

// A pin fixes a value, so that a Choice state takes a certain exit.
type pin struct {
	value  value.Value
	absent bool
	weak   bool // it only has to differ from something, so it gives way to what a later read needs
}

type part struct {
	lineage.Move
	*sketch
}

// longestArray bounds the elements of an array and the pieces of a string.
const longestArray = 200

func blank(model *services.Type, settled bool) *sketch {
	return &sketch{model: model, settled: settled, types: allowed(model)}
}

// allowed returns the types that a model allows.
func allowed(model *services.Type) shape.Types {
	if model.Kind() == services.Open {
		return shape.Any
	}
	return (&shape.Outline{Model: model}).Types()
}

// edit returns s with the part at a path changed, and made if need be. It returns s itself
// if that changes nothing, and nil if the value cannot have such a part, or change gives nil.
func (s *sketch) edit(path lineage.Path, change func(*sketch) *sketch) *sketch {
	if len(path) == 0 {
		return change(s)
	}
	move, rest, isArray := path[0], path[1:], s.types&shape.Array != 0
	switch {
	case !isArray && (move.Kind == lineage.Each || move.Kind == lineage.Index && move.Loose && move.Index == 0):
		return s.edit(rest, change)
	case move.Kind == lineage.Key && move.Loose && isArray && s.types&shape.Object == 0:
		move, rest = lineage.Move{Kind: lineage.Index}, path
	case move.Kind == lineage.Each:
		move.Kind = lineage.Index
	}
	move.Loose = false
	i := slices.IndexFunc(s.parts, func(p part) bool { return p.Move == move })
	inner, container := s.newPart(move)
	if i >= 0 {
		inner = s.parts[i].sketch
	}
	if inner == nil || s.types&container == 0 || s.pin != nil && !s.pin.weak {
		return nil
	}
	changed := inner.edit(rest, change)
	if changed == nil {
		return nil
	} else if changed == inner && i >= 0 {
		return s
	}
	out := *s
	if out.types, out.pin, out.parts = container, nil, slices.Clone(s.parts); i >= 0 {
		out.parts[i].sketch = changed
	} else {
		out.parts = append(out.parts, part{move, changed})
	}
	return &out
}

// newPart returns a blank part, and the type of the value that holds it. The part is nil
// if the real value never has it, or it does not go with the other parts.
func (s *sketch) newPart(move lineage.Move) (_ *sketch, container shape.Types) {
	switch move.Kind {
	case lineage.Key:
		member, known := s.model.Member(move.Key)
		if s.model.Kind() != services.Structure {
			return blank(s.model.Element(), s.settled), shape.Object
		} else if !known && (s.settled || s.model.Misspelt(move.Key)) {
			return nil, shape.Object
		}
		inner := blank(member.Type, s.settled)
		if move.Key == "N" { // DynamoDB writes a number as text
			inner.like = value.Int(1)
		}
		return inner, shape.Object
	case lineage.Length:
		return &sketch{types: shape.Number}, shape.Array
	case lineage.Index, lineage.Each:
		if move.Index >= longestArray {
			return nil, shape.Array
		}
		return blank(s.model.Element(), s.settled), shape.Array
	default:
	}
	if move.Index >= longestArray || len(s.parts) > 0 && (s.parts[0].Kind != move.Kind || s.parts[0].Key != move.Key) {
		return nil, shape.String
	} else if move.Kind != lineage.Parse {
		return &sketch{types: shape.String}, shape.String
	}
	if s.like.Kind() == value.KindNumber {
		return &sketch{types: shape.Any, like: s.like}, shape.String
	}
	return &sketch{types: shape.Any, like: value.Object()}, shape.String
}

// meet returns s as a use wants it, as far as the earlier uses allow.
func (s *sketch) meet(want lineage.Want) *sketch {
	types, like := s.types, s.like
	if types&want.Types != 0 {
		types &= want.Types
	}
	if want.Like.Kind() != value.KindNull && (like.Kind() == value.KindNull || like.Kind().IsContainer()) {
		like = want.Like
	}
	if types == s.types && like.Kind() == s.like.Kind() {
		return s
	}
	out := *s
	if out.types, out.like = types, like; s.pin != nil && s.pin.weak && types&shape.String == 0 {
		out.pin = nil
	}
	return &out
}

// pinned returns s with another pin, which may be nil. It returns nil if its model forbids that.
func (s *sketch) pinned(p *pin) *sketch {
	if p != nil && !p.absent && allowed(s.model)&shape.TypeOf(p.value.Kind()) == 0 {
		return nil
	}
	out := *s
	out.pin = p
	return &out
}

func (s *sketch) isAbsent() bool { return s.pin != nil && s.pin.absent }

// value makes the value. Text is named after the key that holds it, and numbered by its element.
func (s *sketch) value(name string, number int) value.Value {
	switch {
	case s.pin != nil:
		return s.pin.value
	case s.types == shape.Object:
		return s.object(number)
	case s.types == shape.Array:
		return s.array(name)
	case len(s.parts) > 0:
		return value.String(s.text(name, number))
	case s.like.Kind() != value.KindNull && s.types&shape.TypeOf(s.like.Kind()) != 0:
		return s.like
	case s.types&shape.String != 0:
		return s.word(name, number)
	case s.types&shape.Number != 0 && strings.HasSuffix(name, "StatusCode"):
		return value.Int(200)
	case s.types&shape.Number != 0:
		return value.Int(1)
	case s.types&shape.Bool != 0:
		return value.Bool(true)
	}
	return value.Object()
}

func (s *sketch) word(name string, number int) value.Value {
	switch {
	case s.model.Kind() == services.Timestamp:
		return execution.Timestamp(execution.FixedTime())
	case s.like.Kind() == value.KindNumber: // it is read as one
		return value.String(s.like.Text())
	}
	return value.String(name + "-" + strconv.Itoa(number))
}

func (s *sketch) object(number int) value.Value {
	members := make([]value.Member, 0, len(s.parts))
	for _, p := range s.parts {
		if !p.isAbsent() {
			members = append(members, value.Member{Key: p.Key, Value: p.value(p.Key, number)})
		}
	}
	return value.Object(members...)
}

// array makes an array. The first element that is read stands for those that are not.
func (s *sketch) array(name string) value.Value {
	length, usual := 1, blank(s.model.Element(), s.settled)
	for _, p := range slices.Backward(s.parts) {
		if p.Kind == lineage.Index {
			length, usual = max(length, p.Index+1), p.sketch
		}
	}
	for _, p := range s.parts {
		if p.Kind == lineage.Length && p.pin != nil {
			length = int(min(max(p.pin.value.Float64(), 0), longestArray))
		} else if p.Kind == lineage.Index && p.isAbsent() {
			length = min(length, p.Index)
		}
	}
	elements := make([]value.Value, length)
	for i := range elements {
		elements[i] = s.partOr(lineage.Move{Kind: lineage.Index, Index: i}, usual).value(strings.TrimSuffix(name, "s"), i+1)
	}
	return value.Array(elements...)
}

func (s *sketch) partOr(move lineage.Move, otherwise *sketch) *sketch {
	if i := slices.IndexFunc(s.parts, func(p part) bool { return p.Move == move }); i >= 0 {
		return s.parts[i].sketch
	}
	return otherwise
}

// text makes a string that is parsed, decoded or split.
func (s *sketch) text(name string, number int) string {
	switch first := s.parts[0]; first.Kind {
	case lineage.Parse:
		return first.value(name, number).String()
	case lineage.Decode:
		return base64.StdEncoding.EncodeToString([]byte(first.value(name, number).Text()))
	default:
		last := slices.MaxFunc(s.parts, func(a, b part) int { return a.Index - b.Index })
		pieces := make([]string, last.Index+1)
		for i := range pieces {
			piece := s.partOr(lineage.Move{Kind: lineage.Piece, Key: first.Key, Index: i}, &sketch{types: shape.String})
			pieces[i] = strings.ReplaceAll(piece.value(name, i+1).Text(), first.Key, "")
		}
		return strings.Join(pieces, first.Key)
	}
}
