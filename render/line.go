package render

import (
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
)

// Line returns v as compact JSON, cut to the given width.
func Line(v value.Value, columns int) string {
	return display.Cut(compact(v, columns, math.MaxInt), columns)
}

// outline is like [Line], but folds the inner parts of an object if that lets
// all its keys be seen. Failing that it keeps the last key, which is where
// ResultPath puts a new one.
func outline(v value.Value, columns int) string {
	for _, depth := range []int{math.MaxInt, 3, 2, 1} {
		if text := compact(v, columns, depth); display.Width(text) <= columns && (depth > 1 || v.Kind() == value.KindObject) {
			return text
		}
	}
	if v.Kind() != value.KindObject || v.Len() < 2 {
		return Line(v, columns)
	}
	last := value.Member{Key: slices.Collect(v.Keys())[v.Len()-1], Value: v.Index(v.Len() - 1)}
	tail := "," + outline(value.Object(last), max(columns*2/3, 2))[1:]
	return display.Cut(compact(v, columns, 1), max(columns-display.Width(tail), 1)) + tail
}

// compact writes v down to a depth, and stops well past the given width.
func compact(v value.Value, columns, depth int) string {
	var b strings.Builder
	enough := 4 * columns
	var write func(v value.Value, depth int)
	write = func(v value.Value, depth int) {
		if v.Kind() == value.KindString && v.Size() > 2*enough {
			v = value.String(display.Cut(v.Text(), columns))
		}
		if v.Len() == 0 || v.Size() <= enough && v.Depth() <= depth {
			b.WriteString(v.String())
			return
		}
		brackets := bracketsOf(v)
		b.WriteString(brackets[:1])
		if depth == 0 {
			b.WriteString("…" + brackets[1:])
			return
		}
		separator := ""
		for _, element := range v.Elements() {
			if b.Len() > enough {
				break
			}
			b.WriteString(separator)
			write(element, depth-1)
			separator = ","
		}
		for key, member := range v.Members() {
			if b.Len() > enough {
				break
			}
			b.WriteString(separator + value.String(key).String() + ":")
			write(member, depth-1)
			separator = ","
		}
		b.WriteString(brackets[1:])
	}
	write(v, depth)
	return display.Safe(b.String()[:min(b.Len(), 2*enough)])
}

func bracketsOf(v value.Value) string {
	if v.Kind() == value.KindObject {
		return "{}"
	}
	return "[]"
}
