// Package timing measures functions side by side on a noisy machine. They take
// turns, so that a busy spell touches them all, and each keeps its best round.
package timing

import (
	"runtime"
	"time"
)

// A Plan says how long to measure.
type Plan struct {
	Time   time.Duration // for each function, over all rounds; a round is at least one call
	Rounds int
}

// A Cost is the mean of one call, in the fastest round.
type Cost struct {
	Seconds       float64
	Allocs, Bytes float64 // on this process's heap
	cpuSeconds    float64
}

// Compare returns the cost of each function, or the first error from any.
func (p Plan) Compare(functions []func() error) ([]Cost, error) {
	best := make([]Cost, len(functions))
	for round := range p.Rounds {
		for i, f := range functions {
			cost, err := sample(f, p.Time/time.Duration(p.Rounds))
			if err != nil {
				return nil, err
			}
			if round == 0 || cost.Seconds < best[i].Seconds {
				best[i] = cost
			}
		}
	}
	return best, nil
}

// CPU returns the cost of a function in this process's CPU time, which includes the
// garbage collector's threads.
func (p Plan) CPU(f func() error) (best Cost, _ error) {
	for round := range p.Rounds {
		cost, err := sample(f, p.Time/time.Duration(p.Rounds))
		if err != nil {
			return Cost{}, err
		}
		if cost.Seconds = cost.cpuSeconds; round == 0 || cost.Seconds < best.Seconds {
			best = cost
		}
	}
	return best, nil
}

// sample calls f for about the given time.
func sample(f func() error, budget time.Duration) (Cost, error) {
	// Nobody pays for another's garbage. Collecting it also empties the pools,
	// so the first call does not count, unless it is too slow for that to matter.
	runtime.GC()
	if cost, err := repeat(f, 0); err != nil || cost.Seconds > slowCall.Seconds() {
		return cost, err
	}
	return repeat(f, budget)
}

const slowCall = 100 * time.Millisecond

// repeat calls f at least once, in batches so that it seldom reads the clock.
func repeat(f func() error, budget time.Duration) (Cost, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start, cpuStart := time.Now(), cpuTime()
	var calls int
	var elapsed time.Duration
	for calls == 0 || elapsed < budget {
		batch := 1 + calls/4
		for range batch {
			if err := f(); err != nil {
				return Cost{}, err
			}
		}
		calls, elapsed = calls+batch, time.Since(start)
	}
	cpu := cpuTime() - cpuStart
	runtime.ReadMemStats(&after)
	n := float64(calls)
	return Cost{
		Seconds:    elapsed.Seconds() / n,
		cpuSeconds: cpu.Seconds() / n,
		Allocs:     float64(after.Mallocs-before.Mallocs) / n,
		Bytes:      float64(after.TotalAlloc-before.TotalAlloc) / n,
	}, nil
}
