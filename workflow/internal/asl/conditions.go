package asl

import (
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A Condition is the test of a Choice rule.
type Condition interface {
	// Holds evaluates it. The error is a *diag.Error, or the context's.
	Holds(*Env) (bool, error)

	// Split returns the part of the shapes on which it may hold, and the part on
	// which it may not. Nil means none.
	Split(*Shapes) (yes, no *Shapes)
}

// NoChoice words the failure of a Choice state that has no way out.
func (s *State) NoChoice() diag.Diagnostic {
	return diag.New(diag.Fails, diag.NoChoice, "no rule matches the data, and the state has no Default").At(s.Pointer + "/Choices")
}

// condition compiles And, Or, Not or one comparison.
func (l jsonPath) condition(f *fields) Condition {
	var present []string
	for key := range f.object.Keys() {
		if _, isOperator := operators()[key]; isOperator || key == "And" || key == "Or" || key == "Not" {
			present = append(present, key)
		}
	}
	if len(present) == 0 {
		f.allowed = slices.Concat(f.allowed, []string{"Variable", "And", "Or", "Not"}, slices.Sorted(maps.Keys(operators())))
		// With any other field, the operator is misspelt or a placeholder, which done reports.
		if !slices.ContainsFunc(slices.Collect(f.object.Keys()), func(key string) bool { return !slices.Contains(f.allowed, key) }) {
			f.refuseKey(f.pointer, diag.MissingField, "the rule needs a comparison such as StringEquals, or And, Or or Not")
		}
		return opaque{}
	}
	f.allowed = append(f.allowed, present...)
	name := strings.TrimSuffix(present[0], "Path")
	f.exclusive(slices.DeleteFunc(present, func(other string) bool { return other == name+"Path" && f.has(name) })...)

	inner := func(entry *fields) Condition {
		if entry == nil {
			return opaque{}
		}
		defer entry.done("a rule inside " + name)
		return l.condition(entry)
	}
	switch name {
	case "Not":
		f.negated = !f.negated
		defer func() { f.negated = !f.negated }()
		return not{inner(f.child(name))}
	case "And", "Or":
		f.nonEmpty(name)
		j := junction{decisive: name == "Or"}
		for entry := range f.list(name) {
			j.terms = append(j.terms, inner(entry))
		}
		return j
	}
	f.require("Variable")
	c := &comparison{operator: operators()[name], subject: f.expr("Variable", choiceSubject, f.settings), negated: f.negated}
	if c.test == compares {
		c.operand = l.twins(f, name, c.literals(), choiceOperand)
	} else {
		c.operand = f.literal(name, c.literals())
	}
	c.operand.Domain = nil // an operand of another type is no error
	if c.subject == nil {
		return opaque{}
	}
	c.subject.compared, c.operand.compared = c, c
	if _, err := c.apply(value.String(""), c.operand.Raw); c.test == matches && err != nil && c.operand.Raw.IsKnown() {
		f.doubt(c.operand.Pointer, err.Error())
	}
	return c
}

type not struct{ Condition }

func (n not) Holds(env *Env) (bool, error) {
	holds, err := n.Condition.Holds(env)
	return !holds && err == nil, err
}

func (n not) Split(shapes *Shapes) (yes, no *Shapes) {
	no, yes = n.Condition.Split(shapes)
	return yes, no
}

// A junction is And or Or. It stops at the first term that decides it, so
// IsPresent can guard a test.
type junction struct {
	terms    []Condition
	decisive bool // true for Or, false for And
}

func (j junction) Holds(env *Env) (bool, error) {
	for _, term := range j.terms {
		if holds, err := term.Holds(env); err != nil || holds == j.decisive {
			return holds, err
		}
	}
	return !j.decisive, nil
}

func (j junction) Split(shapes *Shapes) (yes, no *Shapes) {
	var decided *Shapes
	for i := 0; i < len(j.terms) && shapes != nil; i++ {
		stops, goesOn := j.terms[i].Split(shapes)
		if !j.decisive {
			stops, goesOn = goesOn, stops
		}
		decided, shapes = Union(decided, stops), goesOn
	}
	if j.decisive {
		return decided, shapes
	}
	return shapes, decided
}

// A comparison applies an operator to a rule's Variable.
type comparison struct {
	operator
	subject, operand *Expr
	negated          bool // it is inside an odd number of Nots
}

func (comp *comparison) Holds(env *Env) (bool, error) {
	*env.Steps += 2
	if q, ok := comp.subject.program.(*query); ok && comp.test == isPresent {
		if unknown := comp.operand.Raw.RequireAll(); unknown != nil {
			return false, comp.operand.undecided(unknown)
		}
		present, err := q.has(env)
		return present == comp.operand.Raw.Bool(), err
	}
	subject, err := comp.subject.Eval(env)
	if err != nil {
		return false, err
	}
	operand, err := comp.operand.Eval(env)
	if err != nil {
		return false, err
	}
	if !subject.IsKnown() || !operand.IsKnown() {
		if unknown := comp.require(subject); unknown != nil {
			return false, comp.subject.undecided(unknown)
		}
		if comp.operand.IsLiteral() && comp.test != hasType && subject.Kind() != comp.literals().kind {
			return false, nil // whatever the operand turns out to be
		}
		if isUnknownString(operand) {
			return false, comp.operand.undecided(operand.RequireAll())
		}
	}
	if types, rule := comp.operandTypes(); types&shape.TypeOf(operand.Kind()) == 0 {
		return false, comp.operand.failure(diag.SelectedType, "the value "+rule+", but is "+operand.Describe())
	}
	if subject.Kind() == value.KindString {
		*env.Steps += (subject.Size() + operand.Size()) / 16
	}
	if subject.Kind() != operand.Kind() && comp.test != hasType {
		comp.warnOfQuotes(env, subject, operand)
	}
	holds, err := comp.apply(subject, operand)
	if err != nil {
		return false, comp.operand.failure(diag.FieldValue, err.Error())
	}
	return holds, nil
}

// warnOfQuotes notices a comparison such as that of "5" with 5, which is false
// only because one side is a string.
func (comp *comparison) warnOfQuotes(env *Env, subject, operand value.Value) {
	quoted, other := subject, operand
	if other.Kind() == value.KindString {
		quoted, other = other, quoted
	}
	if quoted.Kind() != value.KindString || quoted.Size() > 32 || other.Kind() == value.KindNull || other.Kind().IsContainer() {
		return
	}
	if parsed, err := (value.Limits{}).ParseString(quoted.Text()); err == nil && parsed.Kind() == other.Kind() {
		outcome := ", and values of different types never match"
		if comp.orders() && comp.domain == anyNumber && subject.Kind() == value.KindNumber {
			outcome = ", which AWS counts as 0"
		}
		env.Warn(diag.New(diag.Suspect, diag.ChoiceType, comp.operand.Field+" compares "+subject.Describe()+" with "+operand.Describe()+outcome,
			"States.StringToJson turns a string into a number or a boolean, and States.Format does the reverse").At(comp.operand.Pointer))
	}
}

func (comp *comparison) Split(shapes *Shapes) (yes, no *Shapes) {
	if comp.test != isPresent {
		comp.subject.Infer(shapes)
	}
	types, rule := comp.operandTypes()
	operands := comp.operand.Infer(shapes)
	if !comp.operand.IsLiteral() {
		operands = shapes.Judge(operands, diag.SelectedType, func(v *shape.Variant) bool { return !v.MayBe(types) }, func(v *shape.Variant) diag.Diagnostic {
			return comp.operand.Blame(diag.SelectedType, "the value of "+comp.operand.Field+" "+rule+", but is "+v.Describe())
		})
	}
	operand, known := operands.Constant()
	q, _ := comp.subject.program.(*query)
	if !known || q == nil || q.path == nil || !allPlain(q.path) {
		return shapes, shapes
	}
	where := func(outcome bool) *Shapes {
		part := *shapes
		root := rootIn(q.path, &part.Frame, q.From)
		*root = shapes.Keep(*root, stepsOf(q.path), func(v *shape.Variant) bool { return comp.mayGive(outcome, v, operand) })
		if *root == nil {
			return nil
		}
		return &part
	}
	yes, no = where(true), where(false)
	if yes == nil && no == nil { // it always fails; look at what lies behind it anyway
		return shapes, shapes
	}
	return yes, no
}
