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

// This file makes the value that a sketch stands for.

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

// elements returns an array's length, and what stands for the elements that are not read: the first that is.
func (s *sketch) elements() (length int, usual *sketch) {
	length, usual = max(s.least, 1), s.newElement()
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
	return length, usual
}

// size returns the most values that s can stand for, up to just past mostValues.
func (s *sketch) size() int {
	n := 1
	for _, p := range s.parts {
		n += p.size()
	}
	if s.types == shape.Array {
		length, _ := s.elements()
		n *= max(length, 1)
	}
	return min(n, mostValues+1)
}

func (s *sketch) array(name string) value.Value {
	length, usual := s.elements()
	elements := make([]value.Value, length)
	for i := range elements {
		elements[i] = s.partOr(lineage.Move{Kind: lineage.Index, Index: i}, usual).value(strings.TrimSuffix(name, "s"), i+1)
	}
	return value.Array(elements...)
}

func (s *sketch) partOr(move lineage.Move, otherwise *sketch) *sketch {
	if i := s.indexOf(move); i >= 0 {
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
