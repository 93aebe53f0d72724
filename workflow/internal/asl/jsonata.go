package asl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
)

// jsonata is the JSONata query language, as far as its structure goes. Its
// expressions are not evaluated: their values are unknown, and its states do not run.
type jsonata struct{}

func (jsonata) flow(t Type) flow {
	field := func(op Op, name string, from, to Stage) row {
		return row{field: name, Step: Step{Op: op, From: from, To: to}}
	}
	work := func(op Op, from, to Stage) row { return field(op, "", from, to) }
	finish := func(from Stage) []row {
		return []row{field(Evaluate, "Output", from, Output), field(Assign, "Assign", from, Input)}
	}
	arguments := field(Evaluate, "Arguments", Input, AfterParameters)

	f := flow{exit: finish(Input)}
	switch t {
	case Succeed:
		f.exit = f.exit[:1]
	case Fail:
		return flow{steps: []row{work(Throw, Input, Input)}}
	case Wait:
		f.steps = []row{work(Sleep, Input, Input)}
	case Choice:
		f.steps, f.handler = []row{work(Choose, Input, Input)}, f.exit
	case Task:
		f.steps = []row{arguments, work(Call, AfterParameters, Result)}
	case Parallel:
		f.steps = []row{arguments, work(Fork, AfterParameters, Result)}
	case Map:
		f.steps = []row{
			field(GetItems, "Items", Input, AfterItemsPath),
			work(StartMap, AfterItemsPath, Input),
			field(SelectItems, "ItemSelector", Input, AfterItemSelector),
			work(Batch, AfterItemSelector, AfterItemBatcher),
			work(Iterate, Input, Result),
		}
	}
	if t.Retries() {
		f.exit, f.handler = finish(Result), finish(ErrorOutput)
	}
	return f
}

func (jsonata) payloadField() string { return "Arguments" }

func (jsonata) foreignHint(field string) string {
	if strings.HasSuffix(field, "Path") || slices.Contains([]string{"Parameters", "Result", "ResultSelector", "Variable"}, field) {
		return "it belongs to JSONPath states, and this one is JSONata"
	}
	return ""
}

func (jsonata) compile(c *compiler, e *Expr, _ syntax) {
	e.program, e.Reads = opaque{unsupported(c.state)}, []Read{{Site: diag.Site{Pointer: e.Pointer}}} // it may read any of the context
}

func (jsonata) setting(f *fields, name string, d *Domain) *Expr {
	if v, _ := f.object.Get(name); v.Kind() == value.KindString && strings.HasPrefix(v.Text(), "{%") {
		return f.expr(name, template, f.settings)
	}
	return f.literal(name, d)
}

func (jsonata) condition(f *fields) Condition {
	f.require("Condition")
	f.any("Condition")
	return opaque{unsupported(f.state)}
}

func unsupported(s *State) *diag.Error {
	d := diag.New(diag.Unchecked, diag.Unsupported, "this is a JSONata state, and sfnx evaluates only JSONPath ones")
	return &diag.Error{Name: eval.Unsupported, Diagnostic: d.AtKey(s.Pointer)}
}
