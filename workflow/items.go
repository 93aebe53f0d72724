package workflow

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/errname"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// iterationInputs takes the items through ItemSelector and ItemBatcher.
func (v *visit) iterationInputs(items dataset, in data) (_ []value.Value, err error) {
	v.stage("afterItemsPath", items.Value)
	inputs, keys, stateContext := make([]value.Value, items.Len()), slices.Collect(items.Keys()), v.context
	defer func() { v.context = stateContext }()
	for i := range inputs {
		inputs[i] = items.Index(i)
		if v.s.ItemSelector == nil {
			continue
		}
		current := value.Object(value.Member{Key: "Index", Value: value.Int(int64(i))}, value.Member{Key: "Value", Value: inputs[i]})
		if keys != nil {
			current = current.With("Key", value.String(keys[i]))
		}
		if v.s.Distributed {
			current = current.With("Source", value.String(items.source))
		}
		v.context = execution.Set(stateContext, "Map", "Item", current)
		selected, err := v.apply(v.s.ItemSelector, in, "")
		if err = cmp.Or(err, v.spend(v.s, stepsPerState)); err != nil {
			return nil, inIteration(err, v.s, i)
		}
		inputs[i] = selected.Value
	}
	v.steps += len(inputs)
	if v.detail {
		v.stage("afterItemSelector", value.Array(inputs...))
	}
	v.context = stateContext
	if !v.s.Batches {
		return inputs, nil
	}
	if inputs, err = v.batch(inputs, in); err == nil {
		v.stage("afterItemBatcher", value.Array(inputs...))
	}
	return inputs, err
}

// A dataset is the items of a Map state: an array, or in a distributed one an object too.
type dataset struct {
	value.Value
	source string // for $$.Map.Item.Source
}

func (v *visit) items(in data) (dataset, error) {
	s := v.s
	if s.Reader != nil {
		return v.read(in)
	}
	items, err := v.apply(s.ItemsPath, in, "")
	if failure, ok := errors.AsType[*Error](err); ok && failure.Code == "missing-path" {
		v.asConflict(failure, in)
	}
	if err != nil || s.Iterates(items.Kind()) {
		return dataset{items.Value, "STATE_DATA"}, err
	}
	e := fieldError(eval.Runtime, s, s.Pointer, "items", "a Map state needs an array, but got "+items.Value.Describe())
	if s.ItemsPath != nil {
		e.Pointer = s.ItemsPath.Pointer
	} else {
		e.Hints = []string{"say where the array is with ItemsPath"}
	}
	return dataset{}, v.blame(s.ItemsPath, in, e)
}

// asConflict renames a missing ItemsPath as AWS does.
func (v *visit) asConflict(failure *Error, in data) {
	e, target := v.s.ItemsPath, in.Value
	switch e.Path.Root {
	case parser.Context:
		target = v.context
	case parser.Variable:
		target, _ = v.vars.Get(e.Path.Name)
	}
	for i, step := range e.Path.Steps {
		next, ok := target.Get(step.Key)
		if step.Kind == parser.IndexStep {
			next, ok = target.Index(step.Index), target.Kind() == value.KindArray && uint(step.Index) < uint(target.Len())
		}
		if !ok {
			failure.Name, failure.Cause = errname.ReferencePathConflict, v.conflictCause(e, i, target)
			return
		}
		target = next
	}
}

// read gets an ItemReader's items from its mock.
func (v *visit) read(in data) (dataset, error) {
	s := v.s
	where, err := v.apply(s.Reader.Parameters, in, "")
	if err != nil {
		return dataset{}, err
	}
	most, err := v.number(&s.MaxItems, in, 0)
	if err != nil {
		return dataset{}, err
	}
	items, err := v.call(s.Name+readerSuffix, s.Reader.Resource, where.Value)
	switch {
	case err == nil && items.Kind() != value.KindArray:
		err = fieldError(MissingMock, s, s.Pointer+readerSuffix, "mock", "the ItemReader's mock must return an array, but returns "+items.Describe())
	case most > 0:
		items = items.Slice(0, int(most))
	}
	var place []string
	for _, field := range []string{"Bucket", "Key"} {
		if part, ok := where.Get(field); ok {
			place = append(place, part.Text())
		}
	}
	return dataset{items, "S3://" + strings.Join(place, "/")}, err
}

// batch groups items as an ItemBatcher does.
func (v *visit) batch(items []value.Value, in data) ([]value.Value, error) {
	mostItems, err := v.number(&v.s.BatchItems, in, math.Inf(1))
	if err != nil {
		return nil, err
	}
	mostBytes, err := v.number(&v.s.BatchBytes, in, MaxPayloadBytes)
	if err != nil {
		return nil, err
	}
	envelope := emptyObject
	if v.s.BatchInput != nil {
		shared, err := v.apply(v.s.BatchInput, in, "")
		if err != nil {
			return nil, err
		}
		envelope = envelope.With("BatchInput", shared.Value)
	}
	envelope = envelope.With("Items", value.Array())
	var batches []value.Value
	for len(items) > 0 {
		n, size := 1, envelope.Size()+items[0].Size()
		for ; n < len(items) && float64(n) < mostItems; n++ {
			if size += 1 + items[n].Size(); float64(size) > mostBytes {
				break
			}
		}
		batches, items = append(batches, envelope.With("Items", value.Array(items[:n]...))), items[n:]
	}
	return batches, nil
}
