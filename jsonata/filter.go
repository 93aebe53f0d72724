package jsonata

// This file applies the tests and indexes in the brackets after a step.

// A stage is a filter, or binds an index.
type stage struct {
	test   *op
	none   *miss
	number *float64 // if the test is a literal one
	index  string
}

// filter applies the step's tests.
func (s *step) filter(r *run, d datum, sc *scope) datum {
	for _, st := range s.stages {
		if d.isNothing() || !r.spend(1) {
			break
		}
		r.needStructure(d)
		if st.number != nil {
			if i, ok := indexIn(*st.number, d.len()); ok {
				d = d.at(i)
				d.marks &^= lone
			} else {
				d = st.none.from(d)
			}
			continue
		}
		selected := make([]int32, 0, 32) // indexes, which are cheaper to gather than items
		for i, n := 0, d.len(); i < n; i++ {
			for range r.timesSelected(r.eval(st.test, d.at(i), sc), i, n) {
				selected = append(selected, int32(i))
			}
			if !r.fits(len(selected), mostItems) {
				return datum{}
			}
		}
		if len(selected) == 0 {
			return st.none.from(d)
		}
		matches := make([]datum, len(selected))
		for k, i := range selected {
			matches[k] = d.at(int(i))
		}
		d = r.sequence(matches)
	}
	return d
}

// timesSelected says how often a test's value selects the item at an index: numbers
// are indexes, and anything else is cast to a boolean.
func (r *run) timesSelected(test datum, index, length int) (times int) {
	if test.typ == arrayType {
		r.needAll(test)
	}
	if test.typ == numberType || test.typ == arrayType && r.spend(test.len()/2) && test.all(numberType) {
		for _, wanted := range test.items() {
			if i, ok := indexIn(wanted.number(), length); ok && i == index {
				times++
			}
		}
	} else if r.isTrue(test) {
		times = 1
	}
	return times
}

// indexIn rounds an index down, and counts a negative one from the end.
func indexIn(index float64, length int) (_ int, ok bool) {
	if index < 0 {
		index += float64(length)
	}
	return int(index), 0 <= index && index < float64(length)
}
