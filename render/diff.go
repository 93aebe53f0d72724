package render

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// Diff returns the path of the first difference between two values and a diff, or "". The
// labels say which is which, such as "want" and "got". The text is not yet safe to print.
func Diff(what, wantLabel, gotLabel string, want, got value.Value) string {
	if want.Equal(got) {
		return ""
	}
	path, wantThere, gotThere := firstDifference(want, got)
	width := max(len(wantLabel), len(gotLabel)) + 1
	text := fmt.Sprintf("%s differs at %s\n%-*s %s\n%-*s %s\n", what, display.Cut(path, 300), width, wantLabel+":", wantThere, width, gotLabel+":", gotThere)
	const largestDiff = 1 << 20
	if path == "$" || max(want.Size()*want.Depth(), got.Size()*got.Depth()) > largestDiff {
		return text
	}
	const mostLines = 40
	for i, line := range strings.Split(strings.TrimSuffix(udiff.Unified(wantLabel, gotLabel, indented(want), indented(arranged(got, want))), "\n"), "\n") {
		if i == mostLines {
			return text + "…"
		}
		text += display.Cut(line, 200) + "\n"
	}
	return text
}

// firstDifference descends into two values that differ.
func firstDifference(want, got value.Value) (path, wantThere, gotThere string) {
	path = "$"
	show := func(v value.Value, present bool) string {
		if !present {
			return "(nothing)"
		}
		return Line(v, 300)
	}
	hasWant, hasGot := true, true
	for hasWant && hasGot && want.Kind() == got.Kind() && want.Kind().IsContainer() {
		step := firstStep(want, got)
		path += step.String()
		if step.Kind == parser.IndexStep {
			hasWant, hasGot = step.Index < want.Len(), step.Index < got.Len()
			want, got = want.Index(step.Index), got.Index(step.Index)
		} else {
			want, hasWant = want.Get(step.Key)
			got, hasGot = got.Get(step.Key)
		}
	}
	return path, show(want, hasWant), show(got, hasGot)
}

// firstStep returns the first key or index at which two containers differ.
func firstStep(want, got value.Value) parser.Step {
	for _, pair := range [][2]value.Value{{want, got}, {got, want}} {
		for key, member := range pair[0].Members() {
			if other, ok := pair[1].Get(key); !ok || !member.Equal(other) {
				step, _ := parser.Key(key)
				return step
			}
		}
	}
	i := 0
	for i < min(want.Len(), got.Len()) && want.Index(i).Equal(got.Index(i)) {
		i++
	}
	return parser.Step{Kind: parser.IndexStep, Index: i}
}

// arranged returns got in want's key order and spelling, so that a diff shows
// only what counts.
func arranged(got, want value.Value) value.Value {
	switch {
	case !got.Kind().IsContainer() && got.Equal(want):
		return want
	case got.Kind() != want.Kind() || !got.Kind().IsContainer():
		return got
	case got.Kind() == value.KindArray:
		elements := make([]value.Value, got.Len())
		for i, element := range got.Elements() {
			elements[i] = arranged(element, want.Index(i))
		}
		return value.Array(elements...)
	}
	var members []value.Member
	for key, member := range want.Members() {
		if other, ok := got.Get(key); ok {
			members = append(members, value.Member{Key: key, Value: arranged(other, member)})
		}
	}
	for key, member := range got.Members() {
		if _, ok := want.Get(key); !ok {
			members = append(members, value.Member{Key: key, Value: member})
		}
	}
	return value.Object(members...)
}
