package history

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/stencil"
)

// The holes that a replay names. Each field of $$ has one, in the order of execution.Fields.
const (
	childrenHole = stencil.Named + iota // the result of a distributed Map
	firstFieldHole
)

// isAboutRedrive reports whether a key of $$ is one that a record may lack: AWS added them late,
// and a history does not say from which state on they apply.
func isAboutRedrive(key string) bool { return key == "RedriveCount" || key == "RedriveTime" }

// facts are what a replay knows of the values that a history does not hold.
type facts struct {
	sure   value.Value // the fields of $$ that the user or the history gives
	likely value.Value // those that the recorded data suggests, which serve where nothing is recorded

	tokens   []string
	children map[*attempt]value.Value // the results of distributed Maps
}

func newFacts(h *History, given value.Value) facts {
	f := facts{children: map[*attempt]value.Value{}}
	arn := h.ARN
	if id, ok := execution.Get(given, "Execution", "Id"); ok {
		arn = id.Text()
	}
	f.learnARN(&f.sure, arn)
	if role := h.events[0].Role; role != "" {
		f.likely = execution.Set(f.likely, value.String(role), "Execution", "RoleArn")
	}
	if n := len(h.Redriven); n > 0 {
		f.likely = execution.Set(f.likely, value.Int(int64(n)), "Execution", "RedriveCount")
		f.likely = execution.Set(f.likely, execution.Timestamp(h.last.time), "Execution", "RedriveTime")
	}
	for _, field := range execution.Fields() {
		if v, ok := execution.Get(given, field.Keys...); ok && field.IsPerExecution() && !isInput(field.Keys) {
			f.sure = execution.Set(f.sure, v, field.Keys...)
		}
	}
	return f
}

// learnARN puts an execution's ARN and name in a context. The ARN also suggests the machine's.
func (f *facts) learnARN(context *value.Value, arn string) {
	parts := strings.Split(arn, ":") // arn:aws:states:REGION:ACCOUNT:execution:MACHINE:NAME
	if len(parts) < 8 {
		return
	}
	*context = execution.Set(*context, value.String(arn), "Execution", "Id")
	*context = execution.Set(*context, value.String(parts[7]), "Execution", "Name")
	f.likely = execution.Set(f.likely, value.String(strings.Join(parts[:5], ":")+":stateMachine:"+parts[6]), "StateMachine", "Id")
	f.likely = execution.Set(f.likely, value.String(parts[6]), "StateMachine", "Name")
}

func isInput(keys []string) bool { return slices.Equal(keys, []string{"Execution", "Input"}) }

// over returns a context with the known fields in it.
func (f *facts) over(context value.Value) value.Value {
	for _, known := range []value.Value{f.likely, f.sure} {
		for group, fields := range known.Members() {
			for name, v := range fields.Members() {
				context = execution.Set(context, v, group, name)
			}
		}
	}
	return context
}

// holed returns a context with a hole for each field that is not known for sure.
func (f *facts) holed(context value.Value) value.Value {
	for i, field := range execution.Fields() {
		_, isThere := execution.Get(context, field.Keys...)
		_, isSure := execution.Get(f.sure, field.Keys...)
		_, isLikely := execution.Get(f.likely, field.Keys...)
		if !isThere || isSure || !field.MadeUp && !isLikely && !isAboutRedrive(field.Keys[1]) {
			continue
		}
		hole := firstFieldHole + stencil.Hole(i)
		if field.Keys[0] == "Task" {
			hole = stencil.Secret
		}
		context = execution.Set(context, hole.Value(), field.Keys...)
	}
	return context
}

// learn notes what the record has in place of a hole, in an attempt that may be nil.
func (f *facts) learn(hole stencil.Hole, v value.Value, a *attempt) {
	fields := execution.Fields()
	switch i := int(hole - firstFieldHole); {
	case hole == stencil.Secret && v.Kind() == value.KindString:
		f.tokens = append(f.tokens, strings.Clone(v.Text()))
	case hole == childrenHole:
		f.children[a] = v
	case 0 <= i && i < len(fields) && fields[i].MadeUp && fields[i].IsPerExecution() && v.Kind() == fields[i].Kind:
		f.likely = execution.Set(f.likely, v, fields[i].Keys...)
		if slices.Equal(fields[i].Keys, []string{"Execution", "Id"}) {
			f.learnARN(&f.likely, v.Text())
		}
	}
}
