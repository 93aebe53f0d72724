package history

import (
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
)

// A call is one use of a mock.
type call struct {
	input, outcome value.Value
	inIteration    bool
}

// mostWhens bounds a list of When outcomes, since each call tries them in turn.
const mostWhens = 1000

// mockOf returns the outcomes that answer some calls. Where a key of the input tells the
// calls of iterations apart, each has a When, and so keeps its outcome in any order.
func mockOf(calls []*call) []value.Value {
	outcomes := make([]value.Value, len(calls))
	for i, c := range calls {
		outcomes[i] = c.outcome
	}
	shortest := rerun.Shortest(outcomes)
	if len(shortest) == 1 || !calls[0].inIteration || len(calls) > mostWhens {
		return shortest
	}
	keys, ok := tellingKeys(calls, calls[0].input, nil)
	if !ok {
		return shortest
	}
	for i, c := range calls {
		members := []value.Member{{Key: "When", Value: execution.Set(value.Value{}, at(c.input, keys), keys...)}}
		for key, member := range c.outcome.Members() {
			members = append(members, value.Member{Key: key, Value: member})
		}
		outcomes[i] = value.Object(members...)
	}
	return outcomes
}

func at(v value.Value, keys []string) value.Value {
	for _, key := range keys {
		v, _ = v.Get(key)
	}
	return v
}

// tellingKeys returns the keys that lead to a string or a number which differs in every call.
// It searches the part of the first call's input that is at some keys.
func tellingKeys(calls []*call, part value.Value, keys []string) (_ []string, ok bool) {
	for key, member := range part.Members() {
		if found, ok := tellingKeys(calls, member, append(slices.Clip(keys), key)); ok {
			return found, true
		}
	}
	seen := map[string]bool{}
	for _, c := range calls {
		v := at(c.input, keys)
		if v.Kind() != value.KindString && v.Kind() != value.KindNumber || seen[v.Text()] {
			return nil, false
		}
		seen[v.Text()] = true
	}
	return keys, true
}
