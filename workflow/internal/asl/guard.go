package asl

import (
	"slices"

	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A ruleTest is a Choice rule's Condition.
type ruleTest struct {
	*Expr
	guard Condition // the part of it that the checker can follow
}

func newRuleTest(e *Expr) ruleTest {
	if f, ok := e.program.(*formula); ok && f.terms[""] != nil {
		return ruleTest{e, f.terms[""].guard(f.terms[""].root)}
	}
	return ruleTest{e, opaque{}}
}

func (t ruleTest) Holds(env *Env) (bool, error) {
	v, err := t.Eval(env)
	return v.Bool(), err
}

func (t ruleTest) Split(s *Shapes) (yes, no *Shapes) {
	switch v, known := t.Infer(s).Constant(); {
	case known && v.Bool():
		return s, nil
	case known && v.Kind() == value.KindBool:
		return nil, s
	}
	return t.guard.Split(s)
}

// guard returns a condition that splits shapes as an expression does. It follows and, or,
// $not, $exists, and a path alone or compared with a literal.
func (t *term) guard(e tree.Expr) Condition {
	switch e := e.(type) {
	case *tree.Block:
		if len(e.Exprs) == 1 {
			return t.guard(e.Exprs[0])
		}
	case *tree.Call:
		if v, ok := e.Func.(*tree.Variable); ok && t.isBuiltIn(v) && len(e.Args) == 1 && v.Name == "not" {
			return not{t.guard(e.Args[0])}
		} else if ok && t.isBuiltIn(v) && len(e.Args) == 1 && v.Name == "exists" {
			return t.narrowing(e.Args[0], func(value.Value) bool { return true }, true)
		}
	case *tree.Binary:
		literal, isLiteral := e.Right.(*tree.Literal)
		switch {
		case e.Op == tree.And, e.Op == tree.Or:
			return junction{[]Condition{t.guard(e.Left), t.guard(e.Right)}, e.Op == tree.Or}
		case (e.Op == tree.Equal || e.Op == tree.NotEqual) && isLiteral && literal.Value.IsKnown():
			return t.narrowing(e.Left, func(v value.Value) bool {
				isSame := v.Equal(literal.Value) || v.Kind() == value.KindNumber && literal.Value.Kind() == value.KindNumber && v.Float64() == literal.Value.Float64()
				return isSame == (e.Op == tree.Equal)
			}, false)
		}
	case *tree.Path, *tree.Variable:
		return t.narrowing(e, nil, false)
	}
	return opaque{}
}

// A narrowing is a test of what plain keys lead to. It is false where they lead to nothing.
type narrowing struct {
	opaque
	keys      []string               // from the frame: a variable, or states and a member
	holds     func(value.Value) bool // of a constant; nil if that is not known
	ofPresent bool                   // it holds of every value
}

func (t *term) narrowing(e tree.Expr, holds func(value.Value) bool, ofPresent bool) Condition {
	n := narrowing{holds: holds, ofPresent: ofPresent}
	switch e := e.(type) {
	case *tree.Variable:
		n.keys = []string{e.Name}
	case *tree.Path:
		if name, keys := t.leadingKeys(e); len(keys) == len(e.Steps)-1 && isBare(e.Steps[len(keys)]) && e.Group == nil && !e.KeepArray {
			n.keys = append([]string{name}, keys...)
		}
	}
	if n.keys == nil || n.keys[0] == "" || t.bound[n.keys[0]] {
		return opaque{}
	}
	return n
}

func (n narrowing) Split(s *Shapes) (yes, no *Shapes) {
	where := func(outcome bool) *Shapes {
		part := *s
		root, keys := rootOf(&part.Frame, n.keys)
		if root == nil || s.mapsOverArray(*root, keys) {
			return s
		}
		if *root = s.Keep(*root, keySteps(keys), func(v *shape.Variant) bool { return n.mayGive(outcome, v) }); *root == nil {
			return nil
		}
		return &part
	}
	return where(true), where(false)
}

func (n narrowing) mayGive(outcome bool, v *shape.Variant) bool {
	switch constant, known := v.Constant(); {
	case v.MayBe(shape.Absent) && !outcome:
		return true
	case v.Types == shape.Absent:
		return false
	case n.ofPresent:
		return outcome
	case known && n.holds != nil:
		return n.holds(constant) == outcome
	}
	return true
}

// rootOf returns the part of a frame that a variable and keys start in, or nil, and the keys from there.
func rootOf(frame *Frame[shape.Shape], keys []string) (*shape.Shape, []string) {
	if keys[0] != "states" {
		return &frame.Vars, keys
	} else if len(keys) == 1 {
		return nil, nil
	}
	roots := map[string]*shape.Shape{"input": &frame.Data[Input], "context": &frame.Context, "result": &frame.Data[Result], "errorOutput": &frame.Data[ErrorOutput]}
	if root := roots[keys[1]]; root != nil && *root != nil {
		return root, keys[2:]
	}
	return nil, nil
}

func keySteps(keys []string) []shape.Step {
	steps := make([]shape.Step, len(keys))
	for i, key := range keys {
		steps[i].Key = key
	}
	return steps
}

// mapsOverArray reports whether one of the keys surely meets an array on some route, where JSONata
// would look for it in each element.
func (s *Shapes) mapsOverArray(root shape.Shape, keys []string) bool {
	for _, key := range keys {
		if slices.ContainsFunc(root, isArray) {
			return true
		}
		root, _ = s.Select(root, []shape.Step{{Key: key}})
	}
	return false
}

func isArray(v *shape.Variant) bool { return v.MayBe(shape.Array) && !v.MayBe(shape.Object) }
