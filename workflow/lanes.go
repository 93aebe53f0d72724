package workflow

import (
	"cmp"
	"container/heap"
	"errors"
	"iter"

	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// Branches and iterations are coroutines on one virtual clock. A thread sleeps
// by yielding to its parent, which sleeps in turn until its earliest child wakes.

// errAborted is what a sleeping branch or iteration wakes to when another has failed.
var errAborted = errors.New("another branch failed")

// concurrently runs jobs 0 to n-1, at most limit at a time, until one fails.
func (t *thread) concurrently(s *asl.State, n, limit int, job func(t thread, i int) error) (err error) {
	next := 0
	work := func(sleepUntil func(float64) error) {
		for err == nil && next < n {
			inner := thread{run: t.run, line: t.line, sleepUntil: sleepUntil}
			if t.run.env.Events != nil || t.run.env.Director != nil {
				inner.branch = &Branch{Outer: t.branch, State: s.Name, Type: s.Type, Index: next, Child: t.line.child || s.IsDistributed()}
			}
			next++
			failure := job(inner, next-1)
			err = cmp.Or(err, failure)
		}
	}
	if n == 1 || limit == 1 {
		work(t.sleepUntil)
		return err
	}

	var sleeping lanes
	defer func() {
		for _, l := range sleeping {
			l.stop()
		}
	}()
	// A lane takes one job after another, so a new one is needed only when all sleep.
	for turn := 0; err == nil && (next < n || len(sleeping) > 0); turn++ {
		l := new(lane)
		if next < n && len(sleeping) < limit {
			l.resume, l.stop = iter.Pull(func(yield func(float64) bool) {
				work(func(wake float64) error {
					if !yield(wake) {
						return errAborted
					}
					return nil
				})
			})
		} else {
			if err = t.sleepUntil(sleeping[0].wake); err != nil {
				break
			}
			l = heap.Pop(&sleeping).(*lane)
		}
		var asleep bool
		l.wake, asleep = l.resume()
		if asleep {
			l.turn = turn
			heap.Push(&sleeping, l)
		}
	}
	return err
}

// A lane is a sleeping coroutine.
type lane struct {
	wake   float64
	turn   int // of two that wake together, the first to sleep goes first
	resume func() (wake float64, asleep bool)
	stop   func()
}

// lanes is a heap, with the first to wake on top.
type lanes []*lane

func (h lanes) Len() int      { return len(h) }
func (h lanes) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *lanes) Push(l any)   { *h = append(*h, l.(*lane)) }

func (h lanes) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].wake, h[j].wake), h[i].turn-h[j].turn) < 0
}

func (h *lanes) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
