package execution

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sfnx/sfnx/value"
)

// Start returns the facts of an execution. Its ARNs follow those of a given context, if that has any.
func Start(input value.Value, start time.Time, given value.Value) Facts {
	f := Facts{Prefix: arnPrefix, Machine: Machine, Name: Name, Input: input, Start: start}
	id, _ := Get(given, "StateMachine", "Id")
	if prefix, machine, ok := strings.Cut(id.Text(), "stateMachine:"); ok {
		f.Prefix, f.Machine = prefix, machine
	}
	return f
}

// ARN returns one of the execution's ARNs, whose machine has any Label after it.
func (f *Facts) ARN(kind string, rest ...string) value.Value {
	machine := f.Machine
	if f.Label.Kind() == value.KindString {
		machine += "/" + f.Label.Text()
	}
	return Text(f.Prefix+strings.Join(append([]string{kind, machine}, rest...), ":"), f.Label)
}

// ExecutionARN returns $$.Execution.Id.
func (f *Facts) ExecutionARN() value.Value {
	if f.Express {
		return f.ARN("express", f.Name, UUID(f.Name, 0))
	}
	return f.ARN("execution", f.Name)
}

// MachineARN returns $$.StateMachine.Id.
func (f *Facts) MachineARN() value.Value { return f.ARN("stateMachine") }

// UUID returns the nth of the UUIDs that belong to a name. It takes nothing from a
// run's randomness, so the values that a seed gives do not depend on it.
func UUID(name string, n int) string {
	id := sha256.Sum256(strconv.AppendInt([]byte(name+":"), int64(n), 10))
	id[6], id[8] = id[6]&0x0F|0x40, id[8]&0x3F|0x80 // version 4, variant 1
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

// Text returns a string, which is unknown if one of the values that it was made from is.
func Text(text string, from ...value.Value) value.Value {
	for _, part := range from {
		if unknown, ok := errors.AsType[value.Placeholder](part.RequireAll()); ok {
			return unknown.Derive(text)
		}
	}
	return value.String(text)
}

// Timestamp writes t as the context object does.
func Timestamp(t time.Time) value.Value {
	return value.String(t.UTC().Format("2006-01-02T15:04:05.000Z"))
}
