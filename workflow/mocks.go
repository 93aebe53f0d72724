package workflow

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// Mocks holds the outcomes of states, by name and by call. A mock of a Parallel
// or Map state stands for its raw result; one named "STATE/ItemReader" gives a
// Map's items. Mocks never change, so runs may share them.
type Mocks struct{ states map[string]*mock }

// AnyTask names the mock of each Task that has none of its own.
const AnyTask = "*"

// A mock is the outcomes that are given for one name.
type mock struct {
	conditional []outcome // those with a When
	sequence    []outcome // in the order of their calls
}

// An outcome answers the calls from first to last, counted from 0, or else those that fit its When.
type outcome struct {
	written     value.Value
	first, last int
	when        *value.Value
	result      value.Value
	isPayload   bool // the result is only the callee's answer
	thrown      *Error
	seconds     *float64 // how long it takes, if that is given
}

// Over returns mocks in which m wins for the names that it has. Either may be nil.
func (m *Mocks) Over(base *Mocks) *Mocks {
	if m == nil || base == nil {
		return cmp.Or(m, base)
	}
	both := &Mocks{maps.Clone(base.states)}
	maps.Copy(both.states, m.states)
	return both
}

// Has reports whether there is a mock of exactly this name.
func (m *Mocks) Has(name string) bool { return m != nil && m.states[name] != nil }

// of returns the mocks that may answer the calls of a name in a type of state, in the order in which they are asked.
func (m *Mocks) of(name string, t StateType) (mocks []*mock) {
	if m.Has(name) {
		mocks = append(mocks, m.states[name])
	}
	if t == Task && m.Has(AnyTask) && (mocks == nil || mocks[0].sequence == nil) {
		mocks = append(mocks, m.states[AnyTask])
	}
	return mocks
}

// Answers is like [Mocks.Has], but knows that [AnyTask] answers each state whose type is Task.
func (m *Mocks) Answers(name string, t StateType) bool { return m.of(name, t) != nil }

// Results returns what the mocks of a name can return to a state, or to its ItemReader. It is
// for package check, and may change in any release.
func (m *Mocks) Results(s *asl.State, name string) (results []value.Value) {
	for _, mock := range m.of(name, s.Type) {
		for _, o := range slices.Concat(mock.conditional, mock.sequence) {
			if o.thrown == nil {
				results = append(results, o.resultOf(s))
			}
		}
	}
	return results
}

// resultOf returns the outcome's result, with a Payload where the state's Resource puts it.
func (o *outcome) resultOf(s *asl.State) value.Value {
	if o.isPayload && s.HasModelledResult() {
		return s.Resource.Integration.Answering(o.result)
	}
	return o.result
}

// answer returns the outcome of a call.
func (m *mock) answer(call Call) (_ *outcome, ok bool) {
	if i := slices.IndexFunc(m.conditional, func(o outcome) bool { return holds(call.Input, *o.when) }); i >= 0 {
		return &m.conditional[i], true
	}
	i, _ := slices.BinarySearchFunc(m.sequence, call.Number, func(o outcome, call int) int { return o.last - call })
	if i == len(m.sequence) || m.sequence[i].first > call.Number {
		return nil, false
	}
	return &m.sequence[i], true
}

// holds reports whether a value has a part: each member of an object, and each element of
// an array among its own, at any depth.
func holds(v, part value.Value) bool {
	if v.Kind() != part.Kind() || !v.Kind().IsContainer() {
		return v.Equal(part)
	}
	for key, wanted := range part.Members() {
		if member, ok := v.Get(key); !ok || !holds(member, wanted) {
			return false
		}
	}
	for _, wanted := range part.Elements() {
		found := false
		for i := 0; i < v.Len() && !found; i++ {
			found = holds(v.Index(i), wanted)
		}
		if !found {
			return false
		}
	}
	return true
}
