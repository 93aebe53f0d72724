package asl

import (
	"context"
	"slices"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/jsonata"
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

func (t ruleTest) Split(shapes *Shapes) (yes, no *Shapes) {
	switch v, known := t.Infer(shapes).Constant(); {
	case known && v.Bool():
		return shapes, nil
	case known && v.Kind() == value.KindBool:
		return nil, shapes
	}
	return t.guard.Split(shapes)
}

// guard returns a condition that splits shapes as an expression does. It follows and, or
// and $not, down to tests that each read one value.
func (t *term) guard(e tree.Expr) Condition {
	switch e := e.(type) {
	case *tree.Block:
		if len(e.Exprs) == 1 {
			return t.guard(e.Exprs[0])
		}
	case *tree.Call:
		if t.isCallOf(e, "not") {
			return not{t.guard(e.Args[0])}
		}
	case *tree.Binary:
		if e.Op == tree.And || e.Op == tree.Or {
			return junction{[]Condition{t.guard(e.Left), t.guard(e.Right)}, e.Op == tree.Or}
		}
	}
	keys := t.onlyRead(e)
	if keys == nil {
		return opaque{}
	}
	n := narrowing{keys: keys, source: "(" + t.site.Source[e.Range().Start:e.Range().End] + ") ? true : false"}
	if call, ok := e.(*tree.Call); ok && t.isCallOf(call, "exists") {
		path, isPath := call.Args[0].(*tree.Path)
		_, isVariable := call.Args[0].(*tree.Variable)
		n.ofPresent = isVariable || isPath && len(path.Steps) == len(keys) && path.Steps[len(keys)-1].IsBare()
	}
	return n
}

func (t *term) isCallOf(call *tree.Call, name string) bool {
	v, ok := call.Func.(*tree.Variable)
	return ok && v.Name == name && t.isBuiltIn(v) && len(call.Args) == 1
}

// onlyRead returns the variable and the keys that lead to the one value on which an
// expression depends, or nil if there is no such value.
func (t *term) onlyRead(e tree.Expr) (only []string) {
	decided := true
	own := tree.Bound(e)
	read := func(keys ...string) {
		decided = decided && (only == nil || slices.Equal(only, keys))
		only = keys
	}
	heads := map[tree.Expr]bool{} // the variables that start a path or a call
	tree.Inspect(e, func(node tree.Expr) bool {
		switch node := node.(type) {
		case *tree.Path:
			if name, keys := t.leadingKeys(node); name != "" {
				heads[node.Steps[0].Expr] = true
				read(append([]string{name}, keys...)...)
			}
		case *tree.Call:
			if v, ok := node.Func.(*tree.Variable); ok && t.isBuiltIn(v) {
				heads[v] = true
				decided = decided && !slices.Contains([]string{"random", "uuid", "shuffle"}, v.Name)
			}
		case *tree.Variable:
			if !heads[node] && node.Name != "" && !own[node.Name] {
				decided = decided && !t.bound[node.Name]
				read(node.Name)
			}
		case *tree.Literal:
			decided = decided && node.Value.IsKnown()
		case *tree.Parent, *tree.Unknown:
			decided = false
		}
		return decided
	})
	if !decided {
		return nil
	}
	return only
}

// A narrowing is a test of one value. Where that value is a constant or is absent, the
// checker evaluates the test.
type narrowing struct {
	opaque
	keys      []string // a variable, or states and a member, and then the keys to the value
	source    string
	ofPresent bool // it holds of every value that is there
}

func (n narrowing) Split(shapes *Shapes) (yes, no *Shapes) {
	where := func(outcome bool) *Shapes {
		part := *shapes
		root, keys := rootOf(&part.Frame, n.keys)
		if root == nil || shapes.mapsOverArray(*root, keys) {
			return shapes
		}
		*root = shapes.Keep(*root, keySteps(keys), func(v *shape.Variant) bool { return n.mayGive(outcome, v, &shapes.Work) })
		if *root == nil {
			return nil
		}
		return &part
	}
	return where(true), where(false)
}

// mayGive reports whether the test can have an outcome on a variant. It adds its cost to work.
func (n narrowing) mayGive(outcome bool, v *shape.Variant, work *int) bool {
	switch constant, known := v.Constant(); {
	case v.MayBe(shape.Absent) && n.mayGiveOn(outcome, nil, work):
		return true
	case v.Types == shape.Absent:
		return false
	case known:
		return n.mayGiveOn(outcome, &constant, work)
	}
	return outcome || !n.ofPresent
}

// mayGiveOn evaluates the test on a value, or on none. A test that fails may give either outcome.
func (n narrowing) mayGiveOn(outcome bool, v *value.Value, work *int) bool {
	const compiling = 20
	*work += compiling
	program, err := jsonata.Compile(n.source, &jsonata.Config{Limits: eval.Limits{Steps: 10_000}})
	if err != nil {
		return true
	}
	vars := value.Object()
	if v != nil {
		vars = execution.Set(vars, *v, n.keys...)
	}
	states, _ := vars.Get("states")
	env := jsonata.Env{Vars: vars, Steps: work}
	env.Input, _ = states.Get("input")
	env.Context, _ = states.Get("context")
	holds, err := program.Eval(context.Background(), env)
	return err != nil || holds.Bool() == outcome
}

// rootOf returns the part of a frame that a variable and keys start in, or nil, and the keys from there.
func rootOf(frame *Frame[shape.Shape], keys []string) (*shape.Shape, []string) {
	if keys[0] != "states" {
		return &frame.Vars, keys
	}
	if len(keys) == 1 {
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
func (shapes *Shapes) mapsOverArray(root shape.Shape, keys []string) bool {
	for _, key := range keys {
		if slices.ContainsFunc(root, isArray) {
			return true
		}
		root, _ = shapes.Select(root, []shape.Step{{Key: key}})
	}
	return false
}

func isArray(v *shape.Variant) bool { return v.Likely()&(shape.Array|shape.Object) == shape.Array }
