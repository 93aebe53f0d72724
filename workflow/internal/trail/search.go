package trail

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
)

// mostSearched bounds the values that one explanation looks through.
const mostSearched = 5_000_000

// A search looks for a missing key in other places.
type search struct {
	key  string
	work int // that is left
}

func newSearch(missing lineage.Path) *search {
	return &search{key: missing[len(missing)-1].Key, work: mostSearched}
}

// find returns the shortest path to the key in v that may be what another path meant, or nil.
func (s *search) find(v value.Value, meant lineage.Path) lineage.Path {
	type place struct {
		value.Value
		path lineage.Path
	}
	for queue := []place{{Value: v}}; len(queue) > 0 && s.work > 0; queue = queue[1:] {
		at := queue[0]
		below := func(move lineage.Move) lineage.Path { return append(slices.Clip(at.path), move) }
		if _, ok := at.Get(s.key); ok {
			if path := below(lineage.Move{Key: s.key}); mayMean(meant, path) {
				return path
			}
		}
		s.work -= at.Len() * (1 + len(at.path)/8)
		for key, member := range at.Members() {
			if member.Kind().IsContainer() {
				queue = append(queue, place{member, below(lineage.Move{Key: key})})
			}
		}
		for i, element := range at.Elements() {
			if element.Kind().IsContainer() {
				queue = append(queue, place{element, below(lineage.Move{Kind: lineage.Index, Index: i})})
			}
		}
	}
	return nil
}

// mayMean reports whether one of two paths is the other with some steps left out. So $.id
// may mean $.Payload.id, but $.order.id does not mean $.customer.id, nor $[1].id $[0].id.
func mayMean(a, b lineage.Path) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for i := range b {
		if _, same := b[i:].CutPrefix(a[:min(len(a), 1)]); same && len(a) > 0 {
			a = a[1:]
		}
	}
	return len(a) == 0
}

// variable writes a path whose first key is the name of a variable.
func variable(path lineage.Path) string { return display.Cut("$"+path[0].Key+path[1:].String(), 200) }

// inVisit returns a hint that says where a state can find the key, or "".
func (s *search) inVisit(v *Visit, missing Point) string {
	has := "the key " + wording.Quote(s.key) + " is at "
	roots := map[asl.Stage]string{asl.Input: "$states.input", asl.Result: "$states.result", asl.ErrorOutput: "$states.errorOutput"}
	switch {
	case v.IsJSONata():
	case missing.Visit == v:
		roots = map[asl.Stage]string{missing.Stage: "$"}
	default: // it read a variable or the context
		roots = map[asl.Stage]string{asl.Input: "$"}
	}
	for _, stage := range []asl.Stage{missing.Stage, asl.Input, asl.Result, asl.ErrorOutput} {
		if roots[stage] == "" {
			continue
		}
		if path := s.find(v.Data[stage], missing.Path); path != nil {
			return has + roots[stage] + display.Cut(path.String(), 200)
		}
	}
	if path := s.find(v.Vars, missing.Path); path != nil {
		return has + variable(path)
	}
	if path := s.find(v.Data[asl.Input], missing.Path); path != nil && isResult(missing.Stage) {
		return has + "$" + display.Cut(path.String(), 200) + " of the state's input, but this field reads the result"
	}
	return ""
}

// neverIn reports whether it is sure that nothing on a trail has had the key, even inside a string.
func (s *search) neverIn(t *Trail) bool {
	if slices.ContainsFunc(execution.Fields(), func(f execution.Field) bool { return slices.Contains(f.Keys, s.key) }) {
		return false
	}
	if t.spare < 0 { // some data is gone
		return false
	}
	for _, v := range t.Visits {
		if slices.ContainsFunc([]value.Value{v.Data[asl.Input], v.Data[asl.Result], v.Data[asl.ErrorOutput], v.assigned}, s.mayHave) {
			return false
		}
	}
	return true
}

// mayHave reports whether the key is anywhere in v, or the search has run out of work.
func (s *search) mayHave(v value.Value) bool {
	s.work -= 1 + v.Len()
	if _, ok := v.Get(s.key); ok || s.work <= 0 {
		return true
	}
	if v.Kind() == value.KindString {
		s.work -= v.Size() / 64
		return strings.Contains(v.Text(), `"`+s.key+`"`)
	}
	for i := range v.Len() {
		if s.mayHave(v.Index(i)) {
			return true
		}
	}
	return false
}
