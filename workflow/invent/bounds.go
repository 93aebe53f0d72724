package invent

import (
	"strconv"
	"time"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// This file finds values on each side of what a rule compares with. A step is 1, or a day.

const day = 24 * time.Hour

// other is the text that stands for any but those that are tested for.
const other = "other"

// around returns a scalar, and one on each side of it.
func around(v value.Value) []value.Value {
	switch at, isTime := asl.ParseTime(v.Text()); {
	case !v.IsKnown():
	case v.Kind() == value.KindBool:
		return []value.Value{v, value.Bool(!v.Bool())}
	case v.Kind() == value.KindNumber:
		return []value.Value{v, value.Float(v.Float64() + 1), value.Float(v.Float64() - 1)}
	case isTime:
		return []value.Value{v, execution.Timestamp(at.Add(day)), execution.Timestamp(at.Add(-day))}
	case v.Kind() == value.KindString:
		return []value.Value{v, value.String(other), value.String(v.Text() + "z")}
	}
	return nil
}

// beside returns values to try where a step from a bound reaches a fence: those
// around the nearest fence on each side, and then one halfway to it.
func beside(bound value.Value, fences []value.Value) []value.Value {
	var past, between []value.Value
	for _, side := range []float64{1, -1} {
		var nearest, middle value.Value
		least := 1.0
		for _, fence := range fences {
			if steps, half := span(bound, fence); 0 < side*steps && side*steps <= least {
				least, nearest, middle = side*steps, fence, half
			}
		}
		if nearest.Kind() != value.KindNull {
			past, between = append(past, around(nearest)...), append(between, middle)
		}
	}
	return append(past, between...)
}

// span returns the steps from one number or time to another, and the value halfway. For other values there are no steps.
func span(from, to value.Value) (steps float64, middle value.Value) {
	if from.Kind() == value.KindNumber && to.Kind() == value.KindNumber {
		steps = to.Float64() - from.Float64()
		// Fifteen digits make 0.15 of 0.15000000000000002.
		half, _ := strconv.ParseFloat(strconv.FormatFloat(from.Float64()/2+to.Float64()/2, 'g', 15, 64), 64)
		return steps, value.Float(half)
	}
	start, isStart := asl.ParseTime(from.Text())
	end, isEnd := asl.ParseTime(to.Text())
	if !isStart || !isEnd {
		return 0, value.Value{}
	}
	return float64(end.Sub(start)) / float64(day), execution.Timestamp(start.Add(end.Sub(start) / 2))
}
