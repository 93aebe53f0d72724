// Package rerun helps to write down the seed and the mocks with which a run goes the same way again.
package rerun

import (
	"math/rand/v2"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

// A Source makes a function into a rand.Source.
type Source func() uint64

// Uint64 calls the function.
func (f Source) Uint64() uint64 { return f() }

// mostSeeds is how many [FindSeed] tries.
const mostSeeds = 50

// FindSeed tries seeds from 0 on, until a run goes as wanted. A run that draws no random
// number would go the same way with any seed, so it is tried once and the seed is nil.
func FindSeed(goesAsWanted func(seed int64, random rand.Source) bool) (_ *int64, ok bool) {
	for seed := range int64(mostSeeds) {
		seeded, drew := execution.Seeded(seed), false
		ok := goesAsWanted(seed, Source(func() uint64 {
			drew = true
			return seeded.Uint64()
		}))
		if !drew {
			return nil, ok
		} else if ok {
			return &seed, true
		}
	}
	return nil, false
}

// Shortest drops the outcomes at the end of a list that a mock gives anyway, since it repeats its last one.
func Shortest(outcomes []value.Value) []value.Value {
	n := len(outcomes)
	for n > 1 && outcomes[n-1].Equal(outcomes[n-2]) {
		n--
	}
	return outcomes[:n]
}
