package terraform

import (
	"math/big"
	"sort"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A text is a string, parts of which may be unknown. Each of those shows as ${name}.
type text struct {
	tree.Text
	holes []hole // in order, or nil
}

type hole struct {
	diag.Span
	of *unknown
}

// plain returns a known string that stands in for some source text.
func plain(at tree.Text, s string) text {
	if s == at.S {
		return text{Text: at}
	}
	return text{Text: at.StandIn(s)}
}

func (t text) place() tree.Text { return t.Text }

// holeAfter returns the index of the first hole that ends after an offset.
func (t text) holeAfter(offset int) int {
	return sort.Search(len(t.holes), func(i int) bool { return t.holes[i].End > offset })
}

// holeAround returns the unknown that an offset would cut in two, or nil.
func (t text) holeAround(offset int) *unknown {
	if i := t.holeAfter(offset); i < len(t.holes) && t.holes[i].Start < offset {
		return t.holes[i].of
	}
	return nil
}

// slice returns a part of t. Its ends must not cut a hole.
func (t text) slice(start, end int) text {
	part := text{Text: t.Slice(start, end)}
	for _, h := range t.holes[t.holeAfter(start):] {
		if h.End > end {
			break
		}
		part.holes = append(part.holes, hole{diag.Span{Start: h.Start - start, End: h.End - start}, h.of})
	}
	return part
}

// whole returns the unknown that is all of t but for white space, or nil.
func (t text) whole() *unknown {
	if len(t.holes) == 1 && strings.TrimSpace(t.S) == t.S[t.holes[0].Start:t.holes[0].End] {
		return t.holes[0].of
	}
	return nil
}

// concat joins texts. An empty result is placed at the given text.
func (e *evaluation) concat(at tree.Text, parts ...text) text {
	var holes []hole
	pieces, length := make([]tree.Text, 0, len(parts)), 0
	for _, part := range parts {
		if !e.spend(at, 1+len(part.holes)+len(part.S)/bytesPerStep) {
			return plain(at, "")
		}
		for _, h := range part.holes {
			holes = append(holes, hole{diag.Span{Start: h.Start + length, End: h.End + length}, h.of})
		}
		if part.S != "" {
			pieces = append(pieces, part.Text)
			length += len(part.S)
		}
	}
	if length == 0 {
		return plain(at, "")
	}
	return text{tree.Concat(pieces), holes}
}

// text converts a term to a string. At is where that is asked for.
func (e *evaluation) text(t term, at tree.Text) text {
	switch t := t.(type) {
	case text:
		e.spend(at, len(t.S)/bytesPerStep)
		return t
	case *unknown:
		return t.text(at)
	case scalar:
		if !t.IsNull() {
			return plain(t.at, e.spell(t))
		}
	}
	e.refuse(at, "a string is required here, and this is "+kindOf(t))
	return plain(at, "")
}

// spell returns a scalar as JSON.
func (e *evaluation) spell(s scalar) string {
	switch {
	case s.IsNull():
		return "null"
	case s.Type() == cty.Bool:
		return strconv.FormatBool(s.True())
	}
	number := s.AsBigFloat()
	if n, accuracy := number.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(n, 10)
	}
	e.spend(s.at, stepsPerSlowJob)
	return number.Text('f', -1)
}

// byPlaceholder returns the unknowns of t by the text that they show as.
func (t text) byPlaceholder() map[string]*unknown {
	unknowns := make(map[string]*unknown, len(t.holes))
	for _, h := range t.holes {
		unknowns[t.S[h.Start:h.End]] = h.of
	}
	return unknowns
}

var innermostPlaceholder = lazy.Regexp(`\$\{[^${}]+\}`)

// withHoles finds unknowns again in a string that a parser has read from a text.
func withHoles(s tree.Text, unknowns map[string]*unknown) text {
	t := text{Text: s}
	if len(unknowns) == 0 {
		return t
	}
	for _, found := range innermostPlaceholder().FindAllStringIndex(s.S, -1) {
		if u := unknowns[s.S[found[0]:found[1]]]; u != nil {
			t.holes = append(t.holes, hole{diag.Span{Start: found[0], End: found[1]}, u})
		}
	}
	return t
}
