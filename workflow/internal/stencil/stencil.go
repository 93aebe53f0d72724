// Package stencil tells the parts of a field's value that its data decides from those that
// chance, the clock or the identity of an execution decides.
//
// A stencil is a value with a [Hole] for each part of the second kind. A [Cutter] makes one
// from the field's syntax: it puts a hole in place of each call whose value cannot be known,
// and evaluates the rest as usual. A [Filler] then takes what belongs in the holes from a
// recorded value.
package stencil

import (
	"strings"
	"unicode/utf8"

	"github.com/sfnx/sfnx/value"
)

// A Hole stands for any text inside a string. A string that is only a hole stands for a
// whole value. Holes are the 32 code points that Unicode keeps for a program's own use.
type Hole rune

// The holes. Those from Named on are the caller's, to learn what filled each.
const (
	Any    Hole = 0xFDD0 + iota
	Scalar      // a UUID, a random number or a time
	Secret      // a task token, or what is made from one
	Named

	lastHole = 0xFDEF
)

// Value returns the stencil that is only this hole.
func (h Hole) Value() value.Value { return value.String(string(h)) }

func isHole(r rune) bool { return rune(Any) <= r && r <= lastHole }

// holePrefix is how every hole starts in UTF-8.
const holePrefix = "\xef\xb7"

func textHasHole(text string) bool {
	return strings.Contains(text, holePrefix) && strings.ContainsFunc(text, isHole)
}

// HasHoles reports whether there is a hole anywhere in a value.
func HasHoles(v value.Value) bool { return anyText(v, textHasHole) }

func anyText(v value.Value, test func(string) bool) bool {
	for i := range v.Len() {
		if anyText(v.Index(i), test) {
			return true
		}
	}
	return v.Kind() == value.KindString && test(v.Text())
}

// rebuilt returns an array or object like v, with what f makes of each of its values.
func rebuilt(v value.Value, f func(i int, key string, part value.Value) value.Value) value.Value {
	parts := make([]value.Value, 0, v.Len())
	for key, member := range v.Members() {
		parts = append(parts, f(len(parts), key, member))
	}
	if v.Kind() == value.KindObject {
		return v.WithValues(parts)
	}
	for i, element := range v.Elements() {
		parts = append(parts, f(i, "", element))
	}
	return value.Array(parts...)
}

// OfUnknowns returns v with a hole for each placeholder.
func OfUnknowns(v value.Value) value.Value {
	switch {
	case v.IsKnown():
		return v
	case v.Kind().IsContainer():
		return rebuilt(v, func(_ int, _ string, part value.Value) value.Value { return OfUnknowns(part) })
	case v.Holes() == nil:
		return Any.Value()
	}
	var text strings.Builder
	end := 0
	for _, span := range v.Holes() {
		text.WriteString(v.Text()[end:span.Start] + string(Any))
		end = span.End
	}
	return value.String(text.String() + v.Text()[end:])
}

// A Filler fills stencils.
type Filler struct {
	Found      func(Hole, value.Value) // hears what took the place of each hole
	IsOptional func(key string) bool   // such a key goes, if its value is a hole and the record lacks it
}

// Fill returns computed, with the recorded value wherever that fits a part of the stencil
// that has a hole. Computed is what the field gave, and may be the stencil itself.
func (f *Filler) Fill(stencil, computed, recorded value.Value) value.Value {
	if stencil.Kind() == value.KindString && textHasHole(stencil.Text()) {
		if !isUnlike(stencil.Text(), computed, recorded) && f.fits(stencil.Text(), recorded) {
			return recorded
		}
		return computed
	}
	if !HasHoles(stencil) {
		return stencil
	}
	return rebuilt(f.trimmed(stencil, recorded), func(i int, key string, part value.Value) value.Value {
		own, ok := partOf(computed, i, key, stencil.Kind())
		if !ok {
			own = part
		}
		if there, ok := partOf(recorded, i, key, stencil.Kind()); ok {
			return f.Fill(part, own, there)
		}
		return own
	})
}

// isUnlike reports whether a recorded value is of a sort that the holes in a pattern cannot give,
// going by the value that sfnx made up for them.
func isUnlike(pattern string, computed, recorded value.Value) bool {
	first, _ := utf8.DecodeRuneInString(pattern)
	switch {
	case Hole(first) == Any || !isScalar(computed) || HasHoles(computed): // chance may pick a branch of an expression
		return false
	case recorded.Kind() != value.KindString: // text may always be a mask that hides the real value
		return recorded.Kind() != computed.Kind()
	}
	return isHole(first) && Hole(first) != Secret && isARN(recorded) && !isARN(computed)
}

func isARN(v value.Value) bool { return strings.HasPrefix(v.Text(), "arn:") }

func isScalar(v value.Value) bool {
	return v.Kind() == value.KindString || v.Kind() == value.KindNumber
}

// trimmed returns a stencil without the optional keys that the record lacks.
func (f *Filler) trimmed(stencil, recorded value.Value) value.Value {
	if stencil.Kind() != value.KindObject {
		return stencil
	}
	var members []value.Member
	for key, member := range stencil.Members() {
		if _, isRecorded := recorded.Get(key); isRecorded || !f.IsOptional(key) || !HasHoles(member) {
			members = append(members, value.Member{Key: key, Value: member})
		}
	}
	return value.Object(members...)
}

func partOf(v value.Value, i int, key string, container value.Kind) (value.Value, bool) {
	if container == value.KindObject {
		return v.Get(key)
	}
	return v.Index(i), v.Kind() == value.KindArray && i < v.Len()
}

// fits reports whether a value fits a string with holes.
func (f *Filler) fits(pattern string, recorded value.Value) bool {
	literals, holes := split(pattern)
	if len(holes) == 1 && literals[0]+literals[1] == "" && !strings.Contains(pattern, `"`) {
		f.Found(holes[0], recorded)
		return true
	}
	rest, starts := strings.CutPrefix(recorded.Text(), literals[0])
	rest, ends := strings.CutSuffix(rest, literals[len(holes)])
	if recorded.Kind() != value.KindString || !starts || !ends {
		return false
	}
	fillings := make([]string, len(holes))
	for i, literal := range literals[1:len(holes)] {
		var ok bool
		if fillings[i], rest, ok = strings.Cut(rest, literal); !ok {
			return false
		}
	}
	fillings[len(holes)-1] = rest
	for i, hole := range holes {
		if len(holes) == 1 || hole == Secret { // between two holes, the border is a guess
			f.Found(hole, value.String(strings.Trim(fillings[i], `"`)))
		}
	}
	return true
}

// split cuts a string into its holes and the texts around them, of which there is one more.
// Holes that touch count as one. So do the quotes around one, since in the text of a JSON
// value it may stand for a number.
func split(pattern string) (literals []string, holes []Hole) {
	start := 0
	for i, r := range pattern {
		if !isHole(r) {
			continue
		}
		before, end := pattern[start:i], i+len(string(r))
		if strings.HasSuffix(before, `"`) && strings.HasPrefix(pattern[end:], `"`) {
			before, end = strings.TrimSuffix(before, `"`), end+1
		}
		switch last := len(holes) - 1; {
		case before != "" || last < 0:
			literals, holes = append(literals, before), append(holes, Hole(r))
		case Hole(r) == Secret || holes[last] == Secret:
			holes[last] = Secret
		default:
			holes[last] = Any
		}
		start = end
	}
	return append(literals, pattern[start:]), holes
}
