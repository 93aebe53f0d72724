// Package execution declares the $$ context object: which fields it has in which
// place, and what sfnx makes up for them. The runner builds $$ from that one
// table, and the checker its shape.
package execution

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sfnx/sfnx/value"
)

// The names in the default context.
const (
	Name      = "3f2b8c1e-7a4d-4e5b-9c60-1d2e3f4a5b6c"
	Machine   = "MyStateMachine"
	State     = "State"
	Token     = "AQCEAAAAKgAAAAMAAAAAAAAAAexampleTaskToken" //nolint:gosec // it is made up
	arnPrefix = "arn:aws:states:us-east-1:123456789012:"
)

// A Presence says whether a field is there.
type Presence uint8

// The presences. The runner leaves out what is only perhaps there, and the checker allows it.
const (
	Never Presence = iota
	Perhaps
	Always
)

// When returns Always if the condition holds, and Never if not.
func When(condition bool) Presence {
	if condition {
		return Always
	}
	return Never
}

// A Place is what decides which fields $$ has.
type Place struct {
	Express    bool
	Retries    bool // the state's type has Retry
	Token      Presence
	Item       bool     // the field is an ItemSelector
	ItemKey    Presence // its items are the members of an object
	ItemSource bool     // its Map is distributed
}

// Facts are what the values of the fields are made from.
type Facts struct {
	Place
	Prefix         string // of its ARNs, up to the account
	Machine, Name  string
	Label          value.Value // in a child execution, its Map's
	Input          value.Value
	Start, Entered time.Time
	State          value.Value // its name
	RetryCount     int

	Index  int
	Value  value.Value
	Key    string
	Source value.Value
}

// A Level is how long a field keeps its value.
type Level uint8

// The levels.
const (
	PerExecution Level = iota
	PerAttempt
	PerItem
)

// A Field is one field of $$.
type Field struct {
	Keys []string   // that lead to it
	Kind value.Kind // of its value; KindNull stands for any

	// MadeUp is set if no run can tell the value that AWS would give.
	MadeUp bool

	level Level
	given bool                  // if a user gives a context, its value for this field stands
	only  func(*Place) Presence // nil means always
	hint  string                // where it is to be had
	value func(*Facts) value.Value
}

// In says whether the field is there in a place.
func (f *Field) In(p *Place) Presence {
	if f.only == nil {
		return Always
	}
	return f.only(p)
}

// IsPerExecution reports whether the field keeps its value for a whole execution.
func (f *Field) IsPerExecution() bool { return f.level == PerExecution }

// Fields returns every field, in AWS's order. Do not change them.
var Fields = sync.OnceValue(func() []Field {
	const anyKind, number, text = value.KindNull, value.KindNumber, value.KindString
	keys, str := func(path string) []string { return strings.Split(path, ".") }, value.String
	inItemSelector := func(p *Place) Presence { return When(p.Item) }
	return []Field{
		{Keys: keys("Execution.Id"), Kind: text, MadeUp: true, value: func(f *Facts) value.Value { return f.ExecutionARN() }},
		{Keys: keys("Execution.Input"), Kind: anyKind, value: func(f *Facts) value.Value { return f.Input }},
		{Keys: keys("Execution.StartTime"), Kind: text, MadeUp: true, value: func(f *Facts) value.Value { return Timestamp(f.Start) }},
		{Keys: keys("Execution.Name"), Kind: text, MadeUp: true, value: func(f *Facts) value.Value { return str(f.Name) }},
		{Keys: keys("Execution.RoleArn"), Kind: text, given: true, MadeUp: true, value: func(*Facts) value.Value { return str("arn:aws:iam::123456789012:role/" + Machine + "Role") }},
		{Keys: keys("Execution.RedriveCount"), Kind: number, value: func(*Facts) value.Value { return value.Int(0) },
			only: func(p *Place) Presence { return When(!p.Express) }, hint: "$$.Execution.RedriveCount is not in an Express workflow"},
		{Keys: keys("Execution.RedriveTime"), Kind: text,
			only: func(*Place) Presence { return Perhaps }, hint: "$$.Execution.RedriveTime is only there after a redrive"},
		{Keys: keys("StateMachine.Id"), Kind: text, MadeUp: true, value: func(f *Facts) value.Value { return f.MachineARN() }},
		{Keys: keys("StateMachine.Name"), Kind: text, given: true, MadeUp: true, value: func(f *Facts) value.Value { return str(f.Machine) }},

		{Keys: keys("State.Name"), Kind: text, level: PerAttempt, value: func(f *Facts) value.Value { return f.State }},
		{Keys: keys("State.EnteredTime"), Kind: text, MadeUp: true, level: PerAttempt, given: true, value: func(f *Facts) value.Value { return Timestamp(f.Entered) }},
		{Keys: keys("State.RetryCount"), Kind: number, level: PerAttempt, value: func(f *Facts) value.Value { return value.Int(int64(f.RetryCount)) },
			only: func(p *Place) Presence { return When(p.Retries) }, hint: "$$.State.RetryCount is only in a Task, Parallel or Map state"},
		{Keys: keys("Task.Token"), Kind: text, MadeUp: true, level: PerAttempt, given: true, value: func(*Facts) value.Value { return str(Token) },
			only: func(p *Place) Presence { return p.Token }, hint: "$$.Task.Token is only in a Task state that waits for it"},

		{Keys: keys("Map.Item.Index"), Kind: number, level: PerItem, value: func(f *Facts) value.Value { return value.Int(int64(f.Index)) },
			only: inItemSelector, hint: "$$.Map.Item is only in a Map state's ItemSelector; inside the processor, the item is $"},
		{Keys: keys("Map.Item.Value"), Kind: anyKind, level: PerItem, value: func(f *Facts) value.Value { return f.Value }, only: inItemSelector},
		{Keys: keys("Map.Item.Key"), Kind: text, level: PerItem, value: func(f *Facts) value.Value { return str(f.Key) },
			only: func(p *Place) Presence { return p.ItemKey }, hint: "$$.Map.Item.Key is only in a distributed Map over an object"},
		{Keys: keys("Map.Item.Source"), Kind: text, level: PerItem, value: func(f *Facts) value.Value { return f.Source },
			only: func(p *Place) Presence { return When(p.ItemSource) }, hint: "$$.Map.Item.Source is only in a distributed Map"},
	}
})

// Hint says where to find what a path from $$ lacks, given its keys up to the missing one.
func Hint(keys ...string) string {
	for _, f := range Fields() {
		// A group such as $$.Map comes and goes with its first field.
		if len(keys) <= len(f.Keys) && slices.Equal(f.Keys[:len(keys)], keys) {
			return f.hint
		}
	}
	return ""
}

// IsInData reports whether keys lead to or into a field that holds the user's own data.
func IsInData(keys []string) bool {
	return slices.ContainsFunc(Fields(), func(f Field) bool {
		return f.Kind == value.KindNull && len(keys) >= len(f.Keys) && slices.Equal(keys[:len(f.Keys)], f.Keys)
	})
}
