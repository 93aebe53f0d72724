package workflow

import (
	"cmp"
	"math"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// getItems returns a Map state's items: an array, or in a distributed one an object too.
func (v *visit) getItems(step *asl.Step) (value.Value, error) {
	s := v.state
	v.items = &mapRun{source: value.String("STATE_DATA")}
	if s.Map.Reader != nil {
		return v.read(v.env.Data[step.From])
	}
	items, err := v.eval(step.Expr, v.env.Data[step.From])
	switch unknown := items.RequireStructure(); {
	case err != nil:
		return items, err
	case unknown != nil:
		return items, asl.Undecided(s.Pointer, unknown)
	case s.Map.Iterates()&shape.TypeOf(items.Kind()) == 0:
		return items, v.searched(s.ItemsError(step, items), step.From, step.Searched)
	}
	return items, nil
}

// read gets an ItemReader's items from its mock.
func (v *visit) read(input value.Value) (value.Value, error) {
	s, reader, mocks := v.state, v.state.Map.Reader, v.run.env.Mocks
	if mocks.Has(s.Name) && !mocks.Has(s.Name+asl.ReaderSuffix) { // the result is given, so the items do not matter
		return value.Array(), nil
	}
	where, err := v.eval(reader.Parameters, input)
	if err != nil {
		return where, err
	}
	most, err := v.numeric(reader.MaxItems, 0)
	if err == nil && most < 0 {
		negative := &diag.Error{Name: asl.ItemReaderFailed, Diagnostic: reader.MaxItems.Blame(diag.SelectedType, "the value must be at least 0, but is "+value.Float(most).String())}
		err = v.searched(negative, reader.MaxItems.From, reader.MaxItems.Searched)
	}
	if err != nil {
		return where, err
	}
	v.items.source = sourceOf(reader, where)
	items, err := v.call(s.Name+asl.ReaderSuffix, reader.Resource.ARN, where)
	most = min(most, float64(items.Len()))
	switch {
	case err != nil:
	case s.Map.Iterates()&shape.TypeOf(items.Kind()) == 0:
		err = v.missingMock("the ItemReader's mock must return an array, or an object of items, but returns " + items.Describe())
	case most > 0 && items.Kind() == value.KindArray:
		items = items.Slice(0, int(most))
	case most > 0:
		var first []value.Member
		for key, member := range items.Members() {
			first = append(first, value.Member{Key: key, Value: member})
		}
		items = value.Object(first[:min(len(first), int(most))]...)
	}
	return items, err
}

// sourceOf returns $$.Map.Item.Source for the items that a reader finds at a place in S3.
func sourceOf(reader *asl.Reader, place value.Value) value.Value {
	bucket, _ := place.Get("Bucket")
	source := "s3://" + bucket.Text()
	key, hasKey := place.Get("Key")
	if hasKey {
		source += "/" + key.Text()
	} else if reader.Flattens { // a mock does not say which file an item is from
		key, hasKey = place.Get("Prefix")
		if !hasKey {
			key = value.String("")
		}
		source += "/" + key.Text() + "file"
	}
	if place.RequireStructure() != nil {
		return execution.Text(source, place)
	}
	return execution.Text(source, bucket, key)
}

// selectItems returns the array of the items, each through the ItemSelector if there is one.
func (v *visit) selectItems(selector *asl.Expr) (value.Value, error) {
	items := v.env.Data[asl.AfterItemsPath]
	stateContext := v.env.Context
	defer func() { v.env.Context = stateContext }()
	facts := execution.Facts{Place: v.state.Place(true), Source: v.items.source}
	keys := slices.Collect(items.Keys())
	facts.ItemKey = execution.When(keys != nil)
	selected := make([]value.Value, items.Len())
	for i := range selected {
		selected[i] = items.Index(i)
		if selector == nil {
			continue
		}
		facts.Index, facts.Value = i, selected[i]
		if keys != nil {
			facts.Key = keys[i]
		}
		if v.state.ReadsContext {
			v.env.Context = facts.Update(stateContext, execution.PerItem)
		}
		var err error
		selected[i], err = v.eval(selector, value.Value{})
		if err = cmp.Or(err, v.run.spend(v.state, stepsPerState)); err != nil {
			return value.Value{}, inIteration(err, v.state, i)
		}
	}
	v.run.steps += len(selected)
	return value.Array(selected...), nil
}

// batch groups items as an ItemBatcher does.
func (v *visit) batch(items value.Value) (value.Value, error) {
	batcher := v.state.Map.Batcher
	mostItems, err := v.numeric(batcher.MaxItems, math.Inf(1))
	if err != nil {
		return items, err
	}
	mostBytes, err := v.numeric(batcher.MaxBytes, MaxPayloadBytes)
	if err != nil {
		return items, err
	}
	if unknown := items.RequireAll(); unknown != nil && batcher.MaxBytes != nil { // their sizes decide the batches
		return items, asl.Undecided(batcher.MaxBytes.Pointer, unknown)
	}
	envelope := value.Object()
	if batcher.Input != nil {
		shared, err := v.eval(batcher.Input, value.Value{})
		if err != nil {
			return items, err
		}
		envelope = envelope.With("BatchInput", shared)
	}
	envelope = envelope.With("Items", value.Array())
	var batches []value.Value
	for first := 0; first < items.Len(); {
		size, end := envelope.Size()+items.Index(first).Size(), first+1
		for ; end < items.Len() && float64(end-first) < mostItems; end++ {
			size += len(",") + items.Index(end).Size()
			if float64(size) > mostBytes {
				break
			}
		}
		batches = append(batches, envelope.With("Items", items.Slice(first, end)))
		first = end
	}
	return value.Array(batches...), nil
}
