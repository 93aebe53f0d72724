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

// readerSuffix makes the name of a Map state into that of its ItemReader's mock.
const readerSuffix = "/ItemReader"

// iterate does the work of a Map state.
func (v *visit) iterate(in data) (result value.Value, ran bool, err error) {
	s := v.s
	mocked := v.env.Mocks.has(s.Name)
	items, limit := dataset{Value: value.Array()}, 0.0
	if s.Reader == nil || !mocked || v.env.Mocks.has(s.Name+readerSuffix) {
		items, err = v.items(in)
	}
	if err == nil && s.MaxConcurrency.Needs == "" {
		limit, err = v.number(&s.MaxConcurrency, in, 0)
	}
	if err == nil {
		err = v.record(s, 1)
	}
	tolerates := func(int) (bool, error) { return false, nil }
	if err == nil && s.Distributed {
		if tolerates, err = v.tolerance(in, items.Len()); err == nil {
			err = v.record(s, 2) // the Map run's start and end
		}
	}
	var inputs []value.Value
	if err == nil {
		inputs, err = v.iterationInputs(items, in)
	}
	if err != nil {
		return result, false, err
	}
	if mocked {
		result, err = v.call(s.Name, "", in.Value)
		return result, true, err
	}

	outputs, started := make([]value.Value, len(inputs)), v.Seconds
	most, job := inlineConcurrency, inlineJob(s, inputs, outputs, v.vars)
	if s.Distributed {
		most, job = distributedConcurrency, distributedJob(s, inputs, outputs, v.vars, tolerates)
	}
	err = v.concurrently(s, len(inputs), min(cmp.Or(int(limit), most), most), job)
	switch {
	case s.MaxConcurrency.Needs != "" && len(inputs) > 1 && v.Seconds > started:
		err = missingValue(s, s.MaxConcurrency.Pointer, s.MaxConcurrency.Needs)
	case err == nil && s.Writer != nil && s.Writer.Resource != "":
		result, err = v.writtenResult(in)
	default:
		result = value.Array(outputs...)
	}
	return result, true, err
}

func inlineJob(s *asl.State, inputs, outputs []value.Value, vars value.Value) func(*thread, int) error {
	return func(t *thread, i int) (err error) {
		if err := t.record(s, 1); err != nil {
			return err
		}
		outputs[i], err = t.runScope(s.Branches[0], inputs[i], vars)
		return cmp.Or(t.record(s, 1), inIteration(err, s, i)) // the iteration's end is an event however it ends
	}
}

// inIteration adds to the failure of a field the item that it met.
func inIteration(err error, s *asl.State, i int) error {
	if failure, ok := errors.AsType[*Error](err); ok && failure.Searched != "" {
		failure.Hints = append(failure.Hints, "this is item "+strconv.Itoa(i)+" of "+wording.Quote(s.Name))
	}
	return err
}

// distributedJob runs an item as an execution of its own.
func distributedJob(s *asl.State, inputs, outputs []value.Value, vars value.Value, tolerates func(int) (bool, error)) func(*thread, int) error {
	failures := 0
	return func(t *thread, i int) (err error) {
		child := *t
		child.line = &timeline{context: t.line.context, express: s.Express, child: true, events: 1}
		if !t.givenContext() {
			child.line.context = execution.Set(t.line.context, "Execution", "Input", inputs[i])
		}
		limited := &child
		if s.Express {
			limited = child.limited(expressSeconds, expressLimit)
		}
		outputs[i], err = limited.runScope(s.Branches[0], inputs[i], vars)
		failure, ok := errors.AsType[*Error](err)
		if !ok || failure.NoAnswer() || failure.ends != nil && failure.ends != child.line {
			return err
		}
		outputs[i] = failure.object()
		if batch, ok := inputs[i].Get("Items"); ok && s.Batches { // all its items fail with it
			failures += batch.Len()
		} else {
			failures++
		}
		if ok, err := tolerates(failures); ok || err != nil {
			return err
		}
		e := fieldError("States.ExceedToleratedFailureThreshold", s, s.Pointer, "tolerance", "more items failed than the state tolerates",
			"the last was item "+strconv.Itoa(i)+", in "+failure.Error())
		e.Cause = "The specified tolerated failure threshold was exceeded"
		return e
	}
}

// tolerance returns the test of whether a number of failed items is allowed.
func (v *visit) tolerance(in data, items int) (func(failures int) (bool, error), error) {
	s := v.s
	for _, setting := range []*asl.Setting{&s.ToleratedCount, &s.ToleratedPercent} {
		if setting.Needs != "" {
			return func(int) (bool, error) { return false, missingValue(s, setting.Pointer, setting.Needs) }, nil
		}
	}
	count, err := v.number(&s.ToleratedCount, in, math.Inf(1))
	if err != nil {
		return nil, err
	}
	percent, err := v.number(&s.ToleratedPercent, in, 100)
	either := s.ToleratedCount.IsSet() || s.ToleratedPercent.IsSet()
	return func(failures int) (bool, error) {
		return either && float64(failures) <= count && float64(failures)*100 <= percent*float64(items), nil
	}, err
}

// writtenResult stands for the result of a Map whose results go to S3.
func (v *visit) writtenResult(in data) (value.Value, error) {
	where, err := v.apply(v.s.Writer.Parameters, in, "")
	bucket, _ := where.Get("Bucket")
	key := execution.Name + "/manifest.json"
	if prefix, ok := where.Get("Prefix"); ok {
		key = prefix.Text() + "/" + key
	}
	arn := execution.ARNPrefix + "mapRun:" + execution.Machine + "/" + v.s.Name + ":" + execution.Name
	details := emptyObject.With("Bucket", bucket).With("Key", value.String(key))
	return emptyObject.With("MapRunArn", value.String(arn)).With("ResultWriterDetails", details), err
}
