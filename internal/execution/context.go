// Package execution makes up the surroundings of an evaluation: the default $$
// context object, the fixed clock, and seeded randomness.
package execution

import (
	"math/rand/v2"
	"time"

	"github.com/sfnx/sfnx/value"
)

// The names in the default context.
const (
	Name      = "3f2b8c1e-7a4d-4e5b-9c60-1d2e3f4a5b6c"
	Machine   = "MyStateMachine"
	State     = "State"
	TaskToken = "AQCEAAAAKgAAAAMAAAAAAAAAAexampleTaskToken"
	ARNPrefix = "arn:aws:states:us-east-1:123456789012:"
)

// FixedTime is when an execution starts if it must repeat.
func FixedTime() time.Time { return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC) }

// Seeded returns the randomness for a seed. Golden files depend on its output.
func Seeded(seed int64) *rand.PCG { return rand.NewPCG(uint64(seed), 0) }

// Timestamp writes t as the context object does.
func Timestamp(t time.Time) value.Value {
	return value.String(t.UTC().Format("2006-01-02T15:04:05.000Z"))
}

// Context returns the $$ of an execution's first state.
func Context(input value.Value, start time.Time) value.Value {
	type m = value.Member
	text, started := value.String, Timestamp(start)
	return value.Object(
		m{Key: "Execution", Value: value.Object(
			m{Key: "Id", Value: text(ARNPrefix + "execution:" + Machine + ":" + Name)},
			m{Key: "Input", Value: input},
			m{Key: "StartTime", Value: started},
			m{Key: "Name", Value: text(Name)},
			m{Key: "RoleArn", Value: text("arn:aws:iam::123456789012:role/" + Machine + "Role")},
			m{Key: "RedriveCount", Value: value.Int(0)},
		)},
		m{Key: "StateMachine", Value: value.Object(
			m{Key: "Id", Value: text(ARNPrefix + "stateMachine:" + Machine)},
			m{Key: "Name", Value: text(Machine)},
		)},
		m{Key: "State", Value: value.Object(
			m{Key: "Name", Value: text(State)},
			m{Key: "EnteredTime", Value: started},
			m{Key: "RetryCount", Value: value.Int(0)},
		)},
	)
}

// Set returns the context with the field group.key set.
func Set(context value.Value, group, key string, v value.Value) value.Value {
	fields, _ := context.Get(group)
	return context.With(group, fields.With(key, v))
}

// Get returns the context's field group.key.
func Get(context value.Value, group, key string) (value.Value, bool) {
	fields, _ := context.Get(group)
	return fields.Get(key)
}

// Hint says where a field that $$ lacks is to be had, if anywhere.
func Hint(key string) string {
	switch key {
	case "Map":
		return "$$.Map.Item is only in a Map state's ItemSelector; inside the processor, the item is $"
	case "Task":
		return "$$.Task.Token is only in a Task state that waits for it"
	case "RetryCount":
		return "$$.State.RetryCount is not in a Pass state"
	}
	return ""
}
