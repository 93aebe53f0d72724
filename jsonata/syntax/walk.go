package syntax

import "slices"

// Children returns the nodes directly inside e, in the order of the source. The
// variables that e binds are not among them.
func Children(e Expr) []Expr {
	var all []Expr
	switch e := e.(type) {
	case *Path:
		for _, step := range e.Steps {
			all = append(all, step.Expr)
			for _, term := range step.Order {
				all = append(all, term.Key)
			}
			for _, stage := range step.Stages {
				all = append(all, stage.Test)
			}
		}
		if e.Group != nil {
			all = append(all, e.Group)
		}
	case *Filter:
		all = append([]Expr{e.Operand}, e.Tests...)
	case *KeepArray:
		all = []Expr{e.Operand}
	case *Group:
		all = []Expr{e.Operand, e.By}
	case *Array:
		all = slices.Clone(e.Elements)
	case *Object:
		for _, pair := range e.Pairs {
			all = append(all, pair.Key, pair.Value)
		}
	case *Block:
		all = slices.Clone(e.Exprs)
	case *Negation:
		all = []Expr{e.Operand}
	case *Binary:
		all = []Expr{e.Left, e.Right}
	case *Condition:
		all = []Expr{e.If, e.Then, e.Else}
	case *Bind:
		all = []Expr{e.Value}
	case *Call:
		all = append([]Expr{e.Func}, e.Args...)
	case *Lambda:
		all = []Expr{e.Body}
	case *Transform:
		all = []Expr{e.Pattern, e.Update, e.Delete}
	}
	return slices.DeleteFunc(all, func(child Expr) bool { return child == nil })
}

// Inspect calls visit with e and then, if that returns true, inspects its children.
func Inspect(e Expr, visit func(Expr) bool) {
	if visit(e) {
		for _, child := range Children(e) {
			Inspect(child, visit)
		}
	}
}

// Bound returns the names of the variables that are bound anywhere in e. Any other
// variable that it reads comes from outside.
func Bound(e Expr) map[string]bool {
	names := map[string]bool{}
	add := func(variables ...*Variable) {
		for _, v := range variables {
			if v != nil {
				names[v.Name] = true
			}
		}
	}
	Inspect(e, func(e Expr) bool {
		switch e := e.(type) {
		case *Bind:
			add(e.Variable)
		case *Lambda:
			add(e.Params...)
		case *Path:
			for _, step := range e.Steps {
				add(step.Focus, step.Index)
				for _, stage := range step.Stages {
					add(stage.Index)
				}
			}
		}
		return true
	})
	return names
}
