package asl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// jsonPath is the query language of paths, States.* calls and payload templates.
type jsonPath struct{}

func (jsonPath) flow(t Type) flow {
	field := func(name string, kind syntax, from, to Stage, quota Quota, gives string) row {
		return row{field: name, syntax: kind, Step: Step{From: from, To: to, Quota: quota, Gives: gives}}
	}
	outputPath := func(from Stage, quota Quota) row {
		return field("OutputPath", nullablePath, from, Output, quota, "its output")
	}
	assign := func(from Stage) row { return row{field: "Assign", Step: Step{Op: Assign, From: from}} }
	work := func(op Op, from, to Stage) row {
		return row{Step: Step{Op: op, From: from, To: to, Gives: "the result"}}
	}
	finish := func(result Stage, quota Quota) []row {
		return []row{
			field("ResultPath", resultPath, result, AfterResultPath, Unlimited, "the value after ResultPath"),
			outputPath(AfterResultPath, quota),
			assign(result),
		}
	}
	inputPath := field("InputPath", nullablePath, Input, AfterInputPath, Unlimited, "the input after InputPath")
	parameters := field("Parameters", template, AfterInputPath, AfterParameters, Terminal, "the result of Parameters")

	f := flow{settings: AfterInputPath, steps: []row{inputPath}, exit: []row{outputPath(AfterInputPath, Terminal), assign(AfterInputPath)}}
	switch t {
	case Succeed:
		f.exit = f.exit[:1]
	case Fail:
		return flow{settings: Input, steps: []row{work(Throw, Input, Input)}}
	case Wait:
		f.steps = append(f.steps, work(Sleep, AfterInputPath, Input))
	case Choice:
		f.steps = append(f.steps, work(Choose, AfterInputPath, Input))
		f.handler = slices.Clone(f.exit)
		f.handler[0].Shared = true
	case Pass:
		f.steps = append(f.steps, parameters, field("Result", constant, AfterParameters, Result, Unlimited, "the Result"))
		f.exit = finish(Result, Terminal)
	case Task:
		f.steps = append(f.steps, parameters, row{Step: Step{Op: Call, From: AfterParameters, To: Result, Quota: Catchable, Gives: "the result"}})
	case Parallel:
		f.steps = append(f.steps, parameters, work(Fork, AfterParameters, Result))
	case Map:
		f.steps = append(f.steps,
			row{field: "ItemsPath", syntax: itemsPath, Step: Step{Op: GetItems, From: AfterInputPath, To: AfterItemsPath}},
			work(StartMap, AfterItemsPath, Input),
			row{field: "ItemSelector", oldName: "Parameters", Step: Step{Op: SelectItems, From: AfterInputPath, To: AfterItemSelector}},
			work(Batch, AfterItemSelector, AfterItemBatcher),
			work(Iterate, AfterInputPath, Result))
	}
	if t.Retries() {
		selector := field("ResultSelector", template, Result, AfterResultSelector, Unlimited, "the result after ResultSelector")
		f.exit = append([]row{selector}, finish(AfterResultSelector, Catchable)...)
		f.handler = []row{field("ResultPath", resultPath, ErrorOutput, Output, Terminal, "its output"), assign(ErrorOutput)}
	}
	return f
}

func (jsonPath) payloadField() string { return "Parameters" }

func (jsonPath) key(written string) string { return strings.TrimSuffix(written, ".$") }

func (jsonPath) isComputed(value.Value) bool { return false }

func (jsonPath) foreignHint(field string) string {
	if slices.Contains([]string{"Arguments", "Output", "Items", "Condition"}, field) {
		return `it belongs to states with "QueryLanguage": "JSONata"`
	}
	return ""
}

func (l jsonPath) setting(f *fields, name string, domain *Domain) *Expr {
	if domain == text {
		return l.twins(f, name, domain, textPath)
	}
	return l.twins(f, name, domain, settingPath)
}

// readSelected checks a value that a path selects. As AWS does there, it first turns a
// numeral in a string into a number, and a timestamp into capitals.
func readSelected(domain *Domain, v value.Value) (_ value.Value, rule string) {
	switch {
	case v.Kind() != value.KindString:
	case domain.kind == value.KindNumber:
		v, _ = value.Limits{}.ParseString(v.Text())
	case domain.timestamp:
		v = value.String(strings.ToUpper(v.Text()))
	}
	return v, domain.rule(v)
}

func (jsonPath) admit(e *Expr, v value.Value) (value.Value, error) {
	read, rule := readSelected(e.Domain, v)
	if rule != "" {
		return v, e.failure(diag.SelectedType, "the value "+rule+", but is "+v.Describe())
	}
	return read, nil
}

func (jsonPath) brokenRule(domain *Domain, v *shape.Variant) (rule string) {
	if sample, known := v.Constant(); known || !v.MayBe(shape.String|shape.TypeOf(domain.kind)) {
		_, rule = readSelected(domain, sample)
	}
	return rule
}

func (jsonPath) notItems(s *State, step *Step, found value.Value) *diag.Error {
	return &diag.Error{Name: eval.Runtime, Diagnostic: s.NotItems(step, found.Describe(), "")}
}

// twins compiles a literal field, or its twin whose name ends in Path.
func (jsonPath) twins(f *fields, name string, domain *Domain, kind syntax) *Expr {
	f.exclusive(name, name+"Path")
	selected := f.expr(name+"Path", kind, f.settings)
	if selected != nil {
		selected.Domain = domain
	}
	return cmp.Or(selected, f.literal(name, domain))
}

func (jsonPath) compile(c *compiler, e *Expr, kind syntax) {
	var program *eval.Program
	var err error
	switch source := strings.TrimSpace(e.Raw.Text()); {
	case kind == template && isUnknownString(e.Raw) && e.Raw.RequireStructure() != nil:
		e.program = &fixed{e.Raw, "built by " + e.Field} // it may be passed along
		return
	case kind == template:
		program, err = eval.CompileTemplate(e.Raw, &c.Eval)
	case e.Raw.Kind() == value.KindNull && kind == nullablePath:
		e.program = &fixed{value.Object(), "the {} of a null " + e.Field}
		return
	case e.Raw.Kind() == value.KindNull && kind == resultPath:
		e.program = &placement{Expr: e}
		return
	case e.Raw.Kind() != value.KindString:
		c.refuse(e.Pointer, diag.FieldType, e.Field+" must be a string, but is "+e.Raw.Describe())
		return
	default:
		// What is not a path is compiled as a reference, so that a call gets that parser's message.
		isPath := strings.HasPrefix(source, "$") || strings.HasPrefix(source, "{%")
		full := (kind == nullablePath || kind == choiceSubject) && isPath || kind == textPath && !strings.HasPrefix(e.Raw.Text(), "$")
		program, err = eval.CompileField(e.Raw, !full, &c.Eval)
	}
	for _, refusal := range eval.Errors(err) {
		c.report(e.place(refusal.Diagnostic))
	}
	if program == nil {
		return
	}
	for _, warning := range program.Warnings() {
		c.report(e.place(warning))
	}
	q := newQuery(e, program)
	switch {
	case kind != resultPath || q.path == nil:
		e.program = q
	case q.path.Root == parser.Input:
		e.program = &placement{Expr: e, path: q.path, mostDepth: cmp.Or(c.Eval.Limits.Depth, value.DefaultMaxDepth)}
	default:
		e.Reads = nil
		c.refuse(e.Pointer, diag.Syntax, e.Field+" must be a place in the input, so it cannot start with $$ or a variable", "to set a variable, use Assign")
	}
}

// place moves a diagnostic from the field's own program to the definition.
func (e *Expr) place(d diag.Diagnostic) diag.Diagnostic {
	d.Pointer = e.Pointer + d.Pointer
	return d
}
