package workflow

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// child runs one iteration of a distributed Map, as an execution of its own.
func (v *visit) child(t *thread, i int) (value.Value, error) {
	s, r, processor := v.state, v.items, v.state.Branches[0]
	line := t.line.childOf(s, r.id, i)
	facts := &line.facts
	facts.Input = r.inputs.Index(i)
	facts.Start = v.run.timeAt(v.run.now)
	t.line = line
	if processor.Express {
		t = t.limited(expressSeconds, expressLimit)
	} else if processor.UnknownType != nil {
		t = t.undecidedAfter(expressSeconds, processor.UnknownType)
	}
	output, err := t.runScope(processor, facts.Input, v.env.Vars)
	if w := s.Map.Writer; err == nil && w != nil && !w.Exports && w.Transformation == asl.Records {
		return v.childRecord(facts, output, nil)
	}
	failure, ok := errors.AsType[*Error](line.reported(err))
	if !ok || failure.NoAnswer() || failure.ends != nil && failure.ends != line {
		return output, err
	}
	if batch, ok := facts.Input.Get("Items"); ok && s.Map.Batcher != nil { // all its items fail with it
		r.failures += batch.Len()
	} else {
		r.failures++
	}
	if r.unknownTolerance != nil {
		return output, r.unknownTolerance
	}
	if float64(r.failures) <= r.tolerated {
		return v.childRecord(facts, output, failure)
	}
	e := newError(asl.ToleranceExceeded, s, diag.New(diag.Fails, diag.Tolerance, "more items failed than the state tolerates",
		"the last was item "+strconv.Itoa(i)+", in "+failure.Error()).AtKey(s.Pointer))
	e.Cause = "The specified tolerated failure threshold was exceeded"
	e.wrapped = failure
	return output, e
}

// childRecord describes a child that has just ended, with its output or else its failure.
func (v *visit) childRecord(child *execution.Facts, output value.Value, failure *Error) (value.Value, error) {
	if err := v.run.spend(v.state, stepsPerState+(child.Input.Size()+output.Size())/8); err != nil {
		return value.Value{}, err
	}
	asText := func(data value.Value) value.Value { return execution.Text(data.String(), data) }
	included := value.Object().With("Included", value.Bool(true))
	fields := map[string]value.Value{
		"ExecutionArn": child.ExecutionARN(), "StateMachineArn": child.MachineARN(), "Name": value.String(child.Name),
		"Input": asText(child.Input), "InputDetails": included, "RedriveCount": value.Int(0),
		"StartDate": execution.Timestamp(child.Start), "StopDate": execution.Timestamp(v.run.timeAt(v.run.now)),
	}
	if failure == nil {
		fields["Status"] = value.String("SUCCEEDED")
		fields["Output"] = asText(output)
		fields["OutputDetails"] = included
		fields["RedriveStatus"] = value.String("NOT_REDRIVABLE")
		fields["RedriveStatusReason"] = value.String("Execution is SUCCEEDED and cannot be redriven")
	} else {
		fields["Status"] = value.String("FAILED")
		fields["RedriveStatus"] = value.String("REDRIVABLE")
		for key, text := range failure.output().Members() {
			if text.Kind() != value.KindNull {
				fields[key] = text
			}
		}
	}
	var members []value.Member
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		members = append(members, value.Member{Key: key, Value: fields[key]})
	}
	return value.Object(members...), nil
}

// flatten returns the children's outputs, with the elements of each array in its place.
func (v *visit) flatten(outputs []value.Value) (value.Value, error) {
	var flat []value.Value
	for _, output := range outputs {
		if unknown := output.RequireStructure(); unknown != nil && output.Kind() != value.KindObject {
			return output, asl.Undecided(v.state.Pointer+"/ResultWriter", unknown)
		}
		if output.Kind() != value.KindArray {
			output = value.Array(output)
		}
		if err := v.run.spend(v.state, 2*output.Len()); err != nil {
			return output, err
		}
		for _, element := range output.Elements() {
			flat = append(flat, element)
		}
	}
	return value.Array(flat...), nil
}

// exported returns the result of a Map whose children's results go to S3.
func (v *visit) exported(input value.Value) (value.Value, error) {
	where, err := v.eval(v.state.Map.Writer.Parameters, input)
	bucket, _ := where.Get("Bucket")
	key := v.items.id + "/manifest.json"
	prefix, ok := where.Get("Prefix")
	if ok {
		key = prefix.Text() + "/" + key
	}
	facts := v.thread.line.facts
	facts.Label = labelOf(v.state, v.items.id)
	details := value.Object().With("Bucket", bucket).With("Key", execution.Text(key, prefix))
	return value.Object().With("MapRunArn", facts.ARN("mapRun", v.items.id)).With("ResultWriterDetails", details), err
}
