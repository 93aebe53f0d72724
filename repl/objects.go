package repl

import (
	"slices"

	"github.com/sfnx/sfnx/value"
)

func has(v value.Value, key string) bool {
	_, ok := v.Get(key)
	return ok
}

func get(v value.Value, key string) value.Value {
	member, _ := v.Get(key)
	return member
}

func without(object value.Value, dropped string) value.Value {
	var members []value.Member
	for key, member := range object.Members() {
		if key != dropped {
			members = append(members, value.Member{Key: key, Value: member})
		}
	}
	return value.Object(members...)
}

func hasKey(v value.Value, test func(key string) bool) bool {
	return slices.ContainsFunc(slices.Collect(v.Keys()), test)
}

func isOrLists(v value.Value, test func(value.Value) bool) bool {
	return test(v) || v.Kind() == value.KindArray && test(v.Index(0))
}
