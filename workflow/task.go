package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// task checks a Task's computed settings, records its call, and returns the result.
func (v *visit) task(input value.Value) (value.Value, error) {
	s := v.state
	for _, setting := range s.Settings {
		if setting.IsLiteral() { // it cannot fail, and an unknown one matters only at a timeout
			continue
		}
		if _, err := v.eval(setting, input); err != nil {
			return value.Value{}, err
		}
	}
	if s.Resource.Misnamed != nil {
		return value.Value{}, s.Resource.Misnamed
	}
	err := v.record(Event{Kind: TaskCalled, Index: v.run.env.Progress.Calls[s.Name]})
	if err == nil && s.Resource.Submits() {
		err = v.record(Event{Kind: TaskSubmitted})
	}
	if err != nil {
		return value.Value{}, err
	}
	v.started = true
	return v.call(s.Name, s.Resource.ARN, input)
}

// httpSeconds is the longest that AWS lets an HTTP task take.
const httpSeconds = 60

// await lets pass the time that a call takes, which is nil if its outcome does not say. It
// returns the error that the call throws, if any, or a timeout if that comes first.
func (v *visit) await(seconds *float64, thrown *Error) error {
	var err error
	if thrown != nil {
		if v.state.Type == asl.Task && (thrown.Name == asl.Timeout || thrown.Name == asl.HeartbeatTimeout) {
			return v.timeOut(seconds, thrown)
		}
		err = thrown
	}
	if seconds == nil {
		return err
	}
	if limit, _ := v.numeric(v.state.Timeout, 0); 0 < limit && limit < *seconds {
		return cmp.Or(v.thread.sleep(limit), error(&Error{Name: asl.Timeout, Diagnostic: diag.Diagnostic{State: v.state.Name}}))
	}
	return cmp.Or(v.thread.sleep(*seconds), err)
}

// timeOut completes a timeout that a mock or a TaskFunc throws, and waits for it: for the given
// seconds, or else for as long as the state's TimeoutSeconds or HeartbeatSeconds allows.
func (v *visit) timeOut(given *float64, failure *Error) error {
	limit, heartbeat := v.state.Timeout, v.state.Heartbeat
	if heartbeat != nil && (failure.Name == asl.HeartbeatTimeout || limit == nil) {
		limit = heartbeat
	}
	// AWS reports both kinds as States.Timeout, so that name may stand for either.
	failure.heartbeat = failure.Name == asl.HeartbeatTimeout || heartbeat != nil
	failure.Name = asl.Timeout
	seconds, err := v.numeric(limit, 0)
	if v.state.Resource.IsHTTP() {
		seconds = min(cmp.Or(seconds, httpSeconds), httpSeconds)
	}
	if given != nil {
		failure.heartbeat = failure.heartbeat && (limit != v.state.Timeout || *given < seconds || seconds == 0)
		seconds, err = *given, nil
	}
	if err == nil {
		err = v.thread.sleep(seconds)
	}
	return cmp.Or(err, error(failure))
}

// call gets an outcome from the director, the mocks or the TaskFunc, and waits for it. Name is
// that of the mock: the state's own, or its ItemReader's.
func (v *visit) call(name, resource string, input value.Value) (value.Value, error) {
	if v.given != nil {
		return v.deliver(v.given)
	}
	env := &v.run.env
	call := Call{State: name, Resource: resource, Input: input, Number: env.Progress.Calls[name]}
	if mocks := env.Mocks.of(name, v.state.Type); mocks != nil {
		o, err := v.mocked(mocks, call)
		if err != nil {
			return value.Value{}, err
		}
		if o.when == nil { // one with a When has no place in the sequence of calls
			env.Progress.Calls[name]++
		}
		return v.deliver(o)
	}
	switch {
	case env.Tasks != nil:
		return v.callTaskFunc(call)
	case name == v.state.Name:
		return value.Value{}, v.noMock("this task has no mock", name)
	}
	return value.Value{}, v.noMock("the ItemReader has no mock", name)
}

// callTaskFunc gets an outcome from the TaskFunc. Only an *Error is thrown; any other error stops the run.
func (v *visit) callTaskFunc(call Call) (value.Value, error) {
	result, err := v.run.env.Tasks(v.run.ctx, call)
	v.run.env.Progress.Calls[call.State]++
	if err == nil || isNilPointer(err) {
		return result, nil
	}
	thrown, isThrown := errors.AsType[*Error](err)
	switch {
	case isThrown && thrown == nil:
		return result, nil
	case !isThrown && len(eval.Errors(err)) > 0: // wrap it, or it would be taken for a failure of the state's own fields
		return result, fmt.Errorf("task %s: %w", wording.Quote(call.State), err)
	case !isThrown || thrown.NoAnswer():
		return result, err
	}
	return v.deliver(&outcome{thrown: thrown})
}

func isNilPointer(err error) bool {
	v := reflect.ValueOf(err)
	return v.Kind() == reflect.Pointer && v.IsNil()
}

// deliver returns an outcome, once its time has passed.
func (v *visit) deliver(o *outcome) (value.Value, error) {
	var own *Error
	if o.thrown != nil {
		own = &Error{Name: o.thrown.Name, Cause: o.thrown.Cause, cause: o.thrown.cause}
		own.State = v.state.Name
	}
	return o.resultOf(v.state), v.await(o.seconds, own)
}

// mocked returns the first outcome that some mocks have for a call.
func (v *visit) mocked(mocks []*mock, call Call) (*outcome, error) {
	v.run.warnOfMisfit(v.state)
	for _, m := range mocks {
		v.run.steps += len(m.conditional)
		if o, ok := m.answer(call); ok {
			return o, nil
		}
	}
	if mocks[0].conditional != nil {
		return nil, v.missingMock("no When of the mock fits this call, whose input is "+display.Cut(call.Input.String(), 200),
			"add an outcome without a When for the other calls")
	}
	return nil, v.missingMock("the mocked response has no entry for call "+strconv.Itoa(call.Number), `calls count from 0, and a range such as "0-9" covers many`)
}

// A NoMock is wrapped by the error of a call that nothing answers. It is the name of the mock to add.
type NoMock string

func (name NoMock) Error() string { return "there is no mock " + wording.Quote(string(name)) }

// noMock is missingMock for a name that has no mock at all.
func (v *visit) noMock(message, name string) *Error {
	e := v.missingMock(message)
	e.wrapped = NoMock(name)
	return e
}

// missingMock returns the error of a call that the mocks do not answer.
func (v *visit) missingMock(message string, hints ...string) *Error {
	return newError(MissingMock, v.state, diag.New(diag.Unchecked, diag.Mock, message, hints...).AtKey(v.state.Pointer))
}
