package workflow

import (
	"cmp"
	"errors"
	"math"
	"strconv"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// The most iterations that AWS runs at once.
const (
	inlineConcurrency      = 40
	distributedConcurrency = 10_000
)

// A mapRun is what the steps of one attempt at a Map state hand on to each other.
type mapRun struct {
	source value.Value // for $$.Map.Item.Source
	inputs value.Value // an array, with one for each iteration; set when they start

	concurrency float64
	tolerated   float64 // failed items
	failures    int

	id string // of a distributed Map's run

	// These are set if a placeholder stands for a limit. That stops the run only if the limit comes to matter.
	unknownConcurrency, unknownTolerance error
}

// startMap reads a Map state's limits, for this number of items.
func (v *visit) startMap(items int) error {
	m, r := v.state.Map, v.items
	limit := func(e *asl.Expr, otherwise float64, unknown *error) (float64, error) {
		n, err := v.numeric(e, otherwise)
		if _, ok := errors.AsType[value.Placeholder](err); ok && e.IsLiteral() {
			*unknown = err
			return otherwise, nil
		}
		return n, err
	}
	var err error
	if r.concurrency, err = limit(m.MaxConcurrency, 0, &r.unknownConcurrency); err != nil {
		return err
	}
	if err := v.record(Event{Kind: BranchesStarted}); err != nil {
		return err
	}
	count, err := limit(m.ToleratedCount, math.Inf(1), &r.unknownTolerance)
	if err != nil {
		return err
	}
	percent, err := limit(m.ToleratedPercent, 100, &r.unknownTolerance)
	if err != nil || !m.Distributed { // an inline Map evaluates these too, but tolerates nothing
		return err
	}
	if m.ToleratedCount != nil || m.ToleratedPercent != nil {
		r.tolerated = min(count, percent*float64(items)/100)
	}
	v.run.mapRuns++
	r.id = execution.UUID(v.thread.line.facts.Name, v.run.mapRuns)
	return v.record(Event{Kind: MapRunStarted})
}

// iterate runs the processor on each input, and returns the Map state's result.
func (v *visit) iterate(input value.Value) (value.Value, error) {
	s, r := v.state, v.items
	v.started = true
	if v.run.env.Mocks.Has(s.Name) || v.given != nil {
		return v.call(s.Name, "", input)
	}
	r.inputs = v.env.Data[asl.AfterItemSelector]
	if s.Map.Batcher != nil {
		r.inputs = v.env.Data[asl.AfterItemBatcher]
	}
	most, job := inlineConcurrency, v.inline
	if s.Map.Distributed {
		most, job = distributedConcurrency, v.child
	}
	outputs := make([]value.Value, r.inputs.Len())
	started := v.run.now
	err := v.thread.concurrently(s, len(outputs), min(cmp.Or(int(r.concurrency), most), most), func(t thread, i int) (err error) {
		outputs[i], err = job(&t, i)
		return err
	})
	switch {
	case r.unknownConcurrency != nil && len(outputs) > 1 && v.run.now > started: // the limit would have changed the times
		return value.Value{}, r.unknownConcurrency
	case err != nil || s.Map.Writer == nil:
	case s.Map.Writer.Exports:
		return v.exported(input)
	case s.Map.Writer.Transformation == asl.Flatten:
		return v.flatten(outputs)
	}
	return value.Array(outputs...), err
}

// inline runs one iteration as a part of this execution.
func (v *visit) inline(t *thread, i int) (value.Value, error) {
	if err := v.record(Event{Kind: IterationStarted, Index: i}); err != nil {
		return value.Value{}, err
	}
	output, err := t.runScope(v.state.Branches[0], v.items.inputs.Index(i), v.env.Vars)
	if _, canCatch := catchable(err); err == nil || canCatch {
		return output, cmp.Or(v.record(Event{Kind: IterationEnded, Index: i}), inIteration(err, v.state, i))
	}
	return output, inIteration(err, v.state, i)
}

// inIteration adds to the failure of a field the item that it met.
func inIteration(err error, s *asl.State, i int) error {
	if failure, ok := errors.AsType[*Error](err); ok && failure.Searched != "" {
		failure.Hints = append(failure.Hints, "this is item "+strconv.Itoa(i)+" of "+wording.Quote(s.Name))
	}
	return err
}
