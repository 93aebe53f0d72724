package execution

import (
	"math/rand/v2"
	"time"

	"github.com/sfnx/sfnx/value"
)

// FixedTime is when an execution starts if it must repeat.
func FixedTime() time.Time { return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC) }

// Seeded returns the randomness for a seed. Golden files depend on its output.
func Seeded(seed int64) *rand.PCG { return rand.NewPCG(uint64(seed), 0) }

// Context returns the $$ for an expression that stands alone: that of a first
// state which can retry.
func Context(input value.Value, start time.Time) value.Value {
	f := Start(input, start, value.Value{})
	f.Retries = true
	f.State = value.String(State)
	f.Entered = start
	return f.Update(f.Update(value.Value{}, PerExecution), PerAttempt)
}

// Update returns a context with the fields of one level set from the facts, or
// taken out if the place lacks them.
func (f *Facts) Update(context value.Value, level Level) value.Value {
	return f.update(context, func(field *Field) bool { return field.level == level })
}

// Refresh is Update at the level of an attempt, for a context that a user gave. It
// keeps that context's times, and adds a token only if it has none.
func (f *Facts) Refresh(context value.Value) value.Value {
	return f.update(context, func(field *Field) bool {
		_, there := Get(context, field.Keys...)
		return field.level == PerAttempt && (!field.given || !there && field.only != nil)
	})
}

// Inherit returns the context of a child execution whose parent's context a user gave.
// The fields that tell one execution from another are the child's.
func (f *Facts) Inherit(context value.Value) value.Value {
	return f.update(context, func(field *Field) bool { return field.level == PerExecution && !field.given })
}

func (f *Facts) update(context value.Value, chosen func(*Field) bool) value.Value {
	fields := Fields()
	for i := range fields {
		switch field := &fields[i]; {
		case !chosen(field):
		case field.In(&f.Place) == Always:
			context = Set(context, field.value(f), field.Keys...)
		default:
			context = without(context, field.Keys)
		}
	}
	return context
}

// Get returns the field that the keys lead to.
func Get(context value.Value, keys ...string) (_ value.Value, ok bool) {
	for _, key := range keys {
		context, ok = context.Get(key)
	}
	return context, ok
}

// Set returns the context with v in the field that the keys lead to.
func Set(context, v value.Value, keys ...string) value.Value {
	if len(keys) == 0 {
		return v
	}
	inner, _ := context.Get(keys[0])
	return context.With(keys[0], Set(inner, v, keys[1:]...))
}

func without(context value.Value, keys []string) value.Value {
	if _, ok := Get(context, keys...); !ok {
		return context
	}
	last := len(keys) - 1
	group, _ := Get(context, keys[:last]...)
	var members []value.Member
	for key, member := range group.Members() {
		if key != keys[last] {
			members = append(members, value.Member{Key: key, Value: member})
		}
	}
	return Set(context, value.Object(members...), keys[:last]...)
}
