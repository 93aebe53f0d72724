package asl

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A Stage is a point in a state at which the data can be seen.
type Stage uint8

// The stages, in the order in which the data meets them.
const (
	Input Stage = iota
	AfterInputPath
	AfterParameters
	AfterArguments
	AfterItemsPath
	AfterItemSelector
	AfterItemBatcher
	Result
	AfterResultSelector
	AfterResultPath
	ErrorOutput // what a catcher is handed
	Output
	stageCount
)

// String returns the stage's name in AWS's TestState API, such as "afterInputPath".
func (stage Stage) String() string {
	return [...]string{"input", "afterInputPath", "afterParameters", "afterArguments", "afterItemsPath", "afterItemSelector",
		"afterItemBatcher", "result", "afterResultSelector", "afterResultPath", "errorOutput", "output", ""}[min(stage, stageCount)]
}

// A Frame is what the expressions of one state can read. T is a value or a shape.
type Frame[T any] struct {
	Data          [stageCount]T
	Context, Vars T // the variables are as on entry
}

// An Op is what a step does.
type Op uint8

// The operations. Each interpreter of the model has one case for each.
const (
	Evaluate    Op = iota // Expr gives the data, or else it passes on unchanged
	Assign                // Expr gives variables for the next state
	Call                  // a Task's work
	Fork                  // a Parallel state's branches run
	GetItems              // from the ItemReader, or as for Evaluate
	StartMap              // a Map's limits are read
	SelectItems           // Expr is applied to each item
	Batch                 // the items are grouped
	Iterate               // the processor runs on each
	Choose                // a Choice rule picks the exit
	Sleep                 // a Wait state waits
	Throw                 // a Fail state fails
)

// A Quota says what becomes of data past AWS's limit on a payload.
type Quota uint8

// The outcomes.
const (
	Unlimited Quota = iota
	Catchable
	Terminal
)

// A Step is one thing that a state does to its data.
type Step struct {
	Op       Op
	From, To Stage // a step that gives no data has To == Input, which is never overwritten
	Quota    Quota
	Field    string // that gives it its Expr, if the state has that field
	Expr     *Expr

	Searched, Gives string  // the data at From and at To, in words
	Shared          bool    // every exit of a Choice state has this step
	DiscardsInput   bool    // it is a ResultPath that could have kept the state's input, and does not
	ToKeepInput     string  // advice, for a later state that misses the input
	Replaces        []Stage // the data of which it may drop a part
}

// A row declares a step, and the field that gives it its expression.
type row struct {
	Step
	field, oldName string
	syntax         syntax
}

// A flow declares the steps of one type of state.
type flow struct {
	steps, exit []row
	handler     []row // the exit by a Choice rule or a catcher
	settings    Stage // what its other fields read
}

// A language is a query language. It says which fields a state has, in what order
// they apply, and what their expressions mean.
type language interface {
	flow(Type) flow

	// compile gives an expression its program and its reads, and reports its problems.
	compile(*compiler, *Expr, syntax)

	// setting compiles a field, such as Seconds, that may be fixed or computed.
	setting(f *fields, name string, d *Domain) *Expr

	// condition compiles the test of a Choice rule.
	condition(*fields) Condition

	// admit checks a computed setting against its Domain, and returns it as the runner needs it.
	admit(*Expr, value.Value) (value.Value, error)

	// brokenRule is admit for a variant: it returns a rule of the domain that is surely broken, or "".
	brokenRule(*Domain, *shape.Variant) string

	// notItems returns the failure of a GetItems step that finds something else.
	notItems(s *State, step *Step, found value.Value) *diag.Error

	// isComputed reports whether a field's value is an expression, whatever the field's name.
	isComputed(value.Value) bool

	// key returns the key that a template's key gives in its result.
	key(written string) string

	// payloadField names the field that builds a service's input.
	payloadField() string

	// foreignHint explains a field that only the other language has, or returns "".
	foreignHint(field string) string
}

// steps compiles rows, and the fields that their work needs.
func (f *fields) steps(rows []row) []Step {
	steps := make([]Step, 0, len(rows))
	for _, r := range rows {
		step := r.Step
		step.Field = r.field
		step.Searched = f.words[step.From]
		if r.Shared {
			usual := &f.state.Exit.Steps[len(steps)]
			step.Expr = usual.Expr
			usual.Shared = true
		} else if r.field != "" {
			f.exclusive(r.field, r.oldName)
			step.Expr = cmp.Or(f.expr(r.field, r.syntax, step.From), f.expr(r.oldName, r.syntax, step.From))
		}
		if step.Op == Evaluate && step.Expr == nil && step.To != Output {
			step.Gives = step.Searched
		}
		if step.Op == Evaluate && step.Expr != nil && r.syntax != constant && r.syntax != resultPath {
			step.Replaces = append(slices.Clip(step.Replaces), step.From)
		}
		if r.syntax == resultPath {
			f.describeResultPath(&step)
		}
		f.work(&step)
		if step.Op == Assign && step.Expr == nil || step.Op == Batch && f.state.Map.Batcher == nil {
			continue
		}
		if step.To != Input {
			f.words[step.To] = step.Gives
		}
		steps = append(steps, step)
	}
	return steps
}
