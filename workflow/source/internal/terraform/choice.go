package terraform

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// mostEvaluations bounds the ways in which one definition's conditions are decided.
const mostEvaluations = 64

// A choice is the answer that an evaluation takes for an unknown condition, which has no !, && or ||.
type choice struct {
	question *unknown
	answer   bool
}

// A search evaluates one definition again and again, until each unknown condition has had
// both answers in each place where it is asked. The work is linear in the number of those.
type search struct {
	*job
	assumed []*block        // the variables that stand at their defaults
	reads   map[string]bool // the names of files

	machines []Machine
	arms     map[arm]bool    // that were taken
	answers  map[answer]bool // that were given
	forks    []fork          // that are still to be tried
}

// An arm is one outcome of a condition.
type arm struct {
	of      hclsyntax.Expression
	outcome bool
}

// An answer is a choice that was made for a condition.
type answer struct {
	in       hclsyntax.Expression
	question string
	answer   bool
}

// A fork is a list of choices that leads to an answer.
type fork struct {
	to      answer
	at      tree.Text
	choices []choice
}

// explore calls evaluate for each way to decide the conditions, and starts anew when a
// default is assumed. It returns the place of an arm that was left out, if one was.
func (s *search) explore(evaluate func(*evaluation)) (missed *tree.Text) {
	for assumed, done := -1, 0; ; done++ {
		if assumed != len(s.assumed) {
			assumed, done = len(s.assumed), 0
			s.machines = nil
			s.arms, s.answers = map[arm]bool{}, map[answer]bool{}
			s.forks = []fork{{}} // the first evaluation starts with no choices
		}
		s.forks = slices.DeleteFunc(s.forks, func(f fork) bool { return s.answers[f.to] })
		// A fork is urgent if its condition has an arm that no evaluation has taken.
		urgent := slices.IndexFunc(s.forks, func(f fork) bool { return !s.arms[arm{f.to.in, true}] || !s.arms[arm{f.to.in, false}] })
		switch {
		case done == mostEvaluations && urgent >= 0:
			return &s.forks[urgent].at
		case done == mostEvaluations, len(s.forks) == 0, done > 0 && s.steps > mostSteps:
			return nil
		}
		next := max(urgent, 0)
		e := &evaluation{search: s, choices: s.forks[next].choices, top: newModule(s.root)}
		s.answers[s.forks[next].to] = true
		evaluate(e)
	}
}

// A test is a place where a condition is asked.
type test struct {
	x    hclsyntax.Expression // nil for one that is not written out
	at   tree.Text
	item *unknown // the one that a for expression may drop, if that is an unknown
}

// holds evaluates a condition, and chooses its outcome if that is unknown. Item is the
// one that it filters, or nil.
func (s scope) holds(x hclsyntax.Expression, item term) bool {
	in := test{x: x, at: s.at(x.Range())}
	in.item, _ = item.(*unknown)
	condition := s.eval(x)
	outcome := s.decide(condition, in)
	if _, isUnknown := condition.(*unknown); isUnknown {
		s.arms[arm{x, outcome}] = true
	}
	return outcome
}

// decide returns the truth of a test's condition, or of a part of it.
func (e *evaluation) decide(condition term, in test) bool {
	defer e.leave()
	if !e.enter(in.at) {
		return false
	}
	switch c := e.convert(condition, cty.Bool, nil).(type) {
	case scalar:
		if c.IsNull() {
			e.refuse(in.at, "the condition is null")
		}
		return e.err == nil && c.True()
	case *unknown:
		operand := func(i int) bool { return e.decide(c.operands[i], in) }
		switch c.operator {
		case hclsyntax.OpLogicalNot:
			return !operand(0)
		case hclsyntax.OpLogicalAnd:
			return operand(0) && operand(1)
		case hclsyntax.OpLogicalOr:
			return operand(0) || operand(1)
		case hclsyntax.OpEqual:
			if constant, ok := c.operands[1].(scalar); ok && constant.Type() == cty.Bool && !constant.IsNull() {
				return operand(0) == constant.True()
			}
		}
		return e.choose(c, in)
	}
	return false
}

// choose answers a question as before, or else with true, and plans to try the other answer.
// A routine question starts with false, and gets the other answer only if another test asks it too.
func (e *evaluation) choose(question *unknown, in test) bool {
	e.spend(in.at, stepsPerCall+len(e.choices))
	i := slices.IndexFunc(e.choices, func(c choice) bool { return c.question.name == question.name })
	if i < 0 {
		i = slices.IndexFunc(e.choices, func(c choice) bool { return c.answer && excludes(c.question, question) })
	}
	isRoutine := e.isRoutine(question, in)
	if i < 0 {
		i = len(e.choices)
		e.choices = append(e.choices, choice{question, !isRoutine})
	}
	decider := e.choices[i]
	given := answer{in.x, question.name, decider.answer && decider.question.name == question.name}
	if !isRoutine && !e.answers[given] && e.spend(in.at, 2*i) {
		other := answer{in.x, given.question, !given.answer}
		e.answers[given] = true
		choices := slices.Clone(e.choices)
		choices[i] = choice{question, other.answer}
		e.forks = append(e.forks, fork{other, in.at, choices})
	}
	e.names[question.cause()] = true
	return given.answer
}

// excludes reports whether two different questions compare one unknown with constants.
func excludes(a, b *unknown) bool { return a.subject != "" && a.subject == b.subject }

// isDoubtful reports whether the choices may contradict each other, as n > 5 and n < 3 would.
func isDoubtful(choices []choice) bool {
	for i, a := range choices {
		if slices.ContainsFunc(choices[:i], a.mayContradict) {
			return true
		}
	}
	return false
}

func (a choice) mayContradict(b choice) bool {
	for _, in := range a.question.inputs {
		if slices.ContainsFunc(b.question.inputs, in.overlaps) {
			// A variable may be unlike any number of constants, unless a validation lists its values.
			isListed := in.variable != nil && in.variable.isValidated
			return !excludes(a.question, b.question) || a.answer == b.answer && (a.answer || isListed)
		}
	}
	return false
}

// premises says what is taken for granted with some choices.
func (s *search) premises(choices []choice) (premises []string) {
	for _, c := range choices {
		premises = append(premises, c.question.name+" is "+strconv.FormatBool(c.answer))
	}
	for _, variable := range s.assumed {
		premises = append(premises, variable.address+" has its default")
	}
	return premises
}
