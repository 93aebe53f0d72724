package workflow

import (
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// This file has the steps that are short. Tasks and Maps have files of their own.

// assign sets variables for the next state, and returns them.
func (v *visit) assign(e *asl.Expr) (value.Value, error) {
	assigned, err := v.eval(e, value.Value{})
	if err != nil {
		return assigned, err
	}
	if unknown := assigned.RequireStructure(); unknown != nil {
		return assigned, asl.Undecided(e.Pointer, unknown)
	}
	size := 0 // the names do not count
	for _, variable := range assigned.Members() {
		size += variable.Size()
	}
	if err := v.checkQuota(asl.Terminal, "its Assign", size); err != nil {
		return assigned, err
	}
	members := make([]value.Member, 0, v.env.Vars.Len()+assigned.Len())
	for _, object := range []value.Value{v.env.Vars, assigned} {
		for name, variable := range object.Members() {
			members = append(members, value.Member{Key: name, Value: variable})
		}
	}
	v.run.steps += 2 * len(members)
	v.nextVars = value.Object(members...)
	v.tell(Event{Kind: Assigned, Value: assigned})
	if v.nextVars.Size() > maxVariableBytes {
		return assigned, v.tooLarge(asl.Terminal, "the variables together are larger than AWS's quota of 10 MiB")
	}
	return assigned, nil
}

// choose takes the exit of the first rule that matches, or else leaves the Default.
// Decide, unless it is nil, has the last word on each rule.
func (v *visit) choose(step *asl.Step, decide func(rule int, holds bool, err error) (bool, error)) error {
	s := v.state
	for i := range s.Choices {
		holds, err := s.Choices[i].Condition.Holds(&v.env)
		if decide != nil {
			holds, err = decide(i, holds, err)
		}
		if err == nil && v.run.steps > v.run.machine.maxSteps {
			err = v.run.spend(s, 0)
		}
		if err != nil {
			return v.searched(err, step.From, step.Searched)
		}
		if holds {
			v.exit = &s.Choices[i].Exit
			v.tell(Event{Kind: RuleMatched, Index: i})
			return nil
		}
	}
	if s.HasDefault() {
		v.tell(Event{Kind: DefaultTaken})
		return nil
	}
	err := newError(eval.Runtime, s, s.NoChoice())
	err.SpecName = asl.NoChoiceMatched
	return v.searched(err, step.From, step.Searched)
}

// wait lets a Wait state's time pass.
func (v *visit) wait() error {
	seconds, err := v.numeric(v.state.Seconds, 0)
	if v.state.Timestamp != nil {
		var given value.Value
		given, err = v.eval(v.state.Timestamp, given)
		until, _ := asl.ParseTime(given.Text())
		seconds = max(float64(until.UnixMilli()-v.run.timeAt(v.run.now).UnixMilli())/1000, 0)
	}
	if err != nil {
		return err
	}
	v.tell(Event{Kind: Waited, Wait: seconds})
	return v.pause(seconds, 0)
}

// throw returns a Fail state's error.
func (v *visit) throw() (err error) {
	thrown := new(Error)
	if thrown.name, err = v.eval(v.state.Error, value.Value{}); err != nil {
		return err
	}
	if thrown.cause, err = v.eval(v.state.Cause, value.Value{}); err != nil {
		return err
	}
	if thrown.name.Kind() == value.KindString {
		thrown.Name = thrown.name.Text()
	}
	if thrown.Name == "" {
		thrown.name = value.Value{}
	}
	if thrown.cause.Kind() == value.KindString {
		thrown.Cause = thrown.cause.Text()
	}
	return thrown
}

// fork runs a Parallel state's branches.
func (v *visit) fork(input value.Value) (value.Value, error) {
	s := v.state
	if err := v.record(Event{Kind: BranchesStarted}); err != nil {
		return value.Value{}, err
	}
	v.started = true
	if v.run.env.Mocks.Has(s.Name) {
		return v.call(s.Name, "", input)
	}
	outputs := make([]value.Value, len(s.Branches))
	err := v.thread.concurrently(s, len(outputs), len(outputs), func(t thread, i int) (err error) {
		outputs[i], err = t.runScope(s.Branches[i], input, v.env.Vars)
		return err
	})
	if failure, ok := catchable(err); ok && failure.SpecName == "" {
		failure.SpecName = asl.BranchFailed
	}
	return value.Array(outputs...), err
}
