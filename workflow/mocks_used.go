package workflow

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/value"
)

// Used returns mocks in the short form that answer, from a fresh start, as m did between two
// counts of [Progress].Calls. They also have each outcome with a When. It is null if there are none.
func (m *Mocks) Used(before, after map[string]int) (used value.Value) {
	if m == nil {
		return used
	}
	var members []value.Member
	for _, name := range slices.Sorted(maps.Keys(m.states)) {
		if conditional := m.states[name].conditional; conditional != nil && after[name] == before[name] {
			members = append(members, value.Member{Key: name, Value: written(conditional)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if outcomes := m.between(name, before[name], after[name]); outcomes != nil {
			members = append(members, value.Member{Key: name, Value: written(outcomes)})
		}
	}
	if members != nil {
		used = value.Object(members...)
	}
	return used
}

// between returns the outcomes that answer a name's calls from first up to end, or nil if there were none.
func (m *Mocks) between(name string, first, end int) (outcomes []outcome) {
	if first >= end {
		return nil
	}
	for _, answering := range []*mock{m.states[name], m.states[AnyTask]} {
		if answering == nil {
			continue
		}
		outcomes = append(outcomes, answering.conditional...)
		for _, o := range answering.sequence {
			calls := min(o.last, end-1) - max(o.first, first) + 1
			if o.last >= end-1 { // the last repeats
				calls = min(calls, 1)
			}
			outcomes = append(outcomes, slices.Repeat([]outcome{o}, max(calls, 0))...)
		}
		if answering.sequence != nil {
			break
		}
	}
	return outcomes
}

// written returns outcomes as a mock of the short form.
func written(outcomes []outcome) value.Value {
	list := make([]value.Value, len(outcomes))
	for i, o := range outcomes {
		list[i] = o.written
	}
	if len(list) == 1 {
		return list[0]
	}
	return value.Array(list...)
}
