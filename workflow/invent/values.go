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
func (sk *sketch) value(name string, number int) value.Value {
	switch {
	case sk.pin != nil:
		return sk.pin.value
	case sk.types == shape.Object:
		return sk.object(number)
	case sk.types == shape.Array:
		return sk.array(name)
	case len(sk.parts) > 0:
		return value.String(sk.text(name, number))
	case sk.like.Kind() != value.KindNull && sk.types&shape.TypeOf(sk.like.Kind()) != 0:
		return sk.like
	case sk.types&shape.String != 0:
		return sk.word(name, number)
	case sk.types&shape.Number != 0 && strings.HasSuffix(name, "StatusCode"):
		return value.Int(200)
	case sk.types&shape.Number != 0:
		return value.Int(1)
	case sk.types&shape.Bool != 0:
		return value.Bool(true)
	}
	return value.Object()
}

// word makes a string of which no part is read.
func (sk *sketch) word(name string, number int) value.Value {
	switch {
	case sk.model.Kind() == services.Timestamp:
		return execution.Timestamp(execution.FixedTime())
	case sk.like.Kind() == value.KindNumber: // it is read as one
		return value.String(sk.like.Text())
	}
	return value.String(name + "-" + strconv.Itoa(number))
}

func (sk *sketch) object(number int) value.Value {
	members := sk.unnamedMembers()
	for _, p := range sk.parts {
		if p.Kind == lineage.Key && !p.isAbsent() {
			members = append(members, value.Member{Key: p.Key, Value: p.value(p.Key, number)})
		}
	}
	return value.Object(members...)
}

// unnamedMembers makes the members of an object that are read whatever their keys.
func (sk *sketch) unnamedMembers() (members []value.Member) {
	name, member := lineage.Move{Kind: lineage.Name}, lineage.Move{Kind: lineage.Member}
	if sk.indexOf(name) < 0 && sk.indexOf(member) < 0 {
		return nil
	}
	key, val := sk.partOr(name, sk.newPart(name)), sk.partOr(member, sk.newPart(member))
	if key.isAbsent() || val.isAbsent() {
		return nil
	}
	for i := range max(sk.least, 1) {
		if text := key.value("key", i+1).Text(); sk.indexOf(lineage.Move{Key: text}) < 0 { // else the part of that name decides
			members = append(members, value.Member{Key: text, Value: val.value("value", i+1)})
		}
	}
	return members
}

// elements returns an array's length, and what stands for the elements of which nothing is wanted: the first of which something is.
func (sk *sketch) elements() (length int, usual *sketch) {
	length, usual = max(sk.least, 1), sk.newElement()
	for _, p := range slices.Backward(sk.parts) {
		if p.Kind == lineage.Index {
			length = max(length, p.Index+1)
			if !p.isBlank() {
				usual = p.sketch
			}
		}
	}
	for _, p := range sk.parts {
		if p.Kind == lineage.Length && p.pin != nil {
			length = int(min(max(p.pin.value.Float64(), 0), longestArray))
		} else if p.Kind == lineage.Index && p.isAbsent() {
			length = min(length, p.Index)
		}
	}
	return length, usual
}

// size returns the most values that sk can stand for, up to just past mostValues.
func (sk *sketch) size() int {
	n := 1
	for _, p := range sk.parts {
		n += p.size()
	}
	if sk.types == shape.Array {
		length, _ := sk.elements()
		n *= max(length, 1)
	}
	return min(n, mostValues+1)
}

func (sk *sketch) array(name string) value.Value {
	length, usual := sk.elements()
	elements := make([]value.Value, length)
	for i := range elements {
		element := sk.partOr(lineage.Move{Kind: lineage.Index, Index: i}, usual)
		if element.isBlank() {
			element = usual
		}
		elements[i] = element.value(strings.TrimSuffix(name, "s"), i+1)
	}
	return value.Array(elements...)
}

func (sk *sketch) partOr(move lineage.Move, otherwise *sketch) *sketch {
	if i := sk.indexOf(move); i >= 0 {
		return sk.parts[i].sketch
	}
	return otherwise
}

// text makes a string that is parsed, decoded or split.
func (sk *sketch) text(name string, number int) string {
	switch first := sk.parts[0]; first.Kind {
	case lineage.Parse:
		return first.value(name, number).String()
	case lineage.Decode:
		return base64.StdEncoding.EncodeToString([]byte(first.value(name, number).Text()))
	default:
		last := slices.MaxFunc(sk.parts, func(a, b part) int { return a.Index - b.Index })
		pieces := make([]string, last.Index+1)
		for i := range pieces {
			piece := sk.partOr(lineage.Move{Kind: lineage.Piece, Key: first.Key, Index: i}, &sketch{types: shape.String})
			pieces[i] = strings.ReplaceAll(piece.value(name, i+1).Text(), first.Key, "")
		}
		return strings.Join(pieces, first.Key)
	}
}
