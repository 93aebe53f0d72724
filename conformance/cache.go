package conformance

import (
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// A cache holds what the cases that are read together share, so that each is parsed
// or compiled once. Keys name a section by its [reader.origin].
type cache struct {
	values      memo[string, value.Value]
	definitions memo[definitionKey, *source.Definition]
	mockData    memo[string, source.Data]
	mocks       memo[mocksKey, *workflow.Mocks]
	machines    memo[machineKey, compiler]
	rigs        memo[rigKey, *rig]
}

type (
	definitionKey struct{ name, origin, machine, set string }
	mocksKey      struct{ origin, testCase string }
	machineKey    struct {
		definition *source.Definition
		options    compileOptions
	}
	rigKey struct {
		machineKey
		mocks [2]*workflow.Mocks // of each of the layers
	}
)

// A memo remembers what is computed for each key. Its zero value is empty.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, compute func() V) V {
	v, _ := m.try(key, func() (V, error) { return compute(), nil })
	return v
}

// try is get for what can fail. A failure is not remembered.
func (m *memo[K, V]) try(key K, compute func() (V, error)) (V, error) {
	if v, ok := (*m)[key]; ok {
		return v, nil
	}
	v, err := compute()
	if err == nil {
		if *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = v
	}
	return v, err
}
