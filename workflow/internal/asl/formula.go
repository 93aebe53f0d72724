package asl

import (
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/jsonata"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// A formula is the program of a JSONata field.
type formula struct {
	*Expr
	compiled *jsonata.Program
	terms    map[string]*term // by their pointers in the field
	holders  map[string]bool  // the pointers of the arrays and objects that have a term in them
}

// A term is one {% %} string.
type term struct {
	site     diag.Site // in the definition
	root     tree.Expr
	bound    map[string]bool  // the variables that it binds itself
	calls    []*tree.Variable // of built-in functions
	branches bool             // some part of it may never be evaluated
}

func newFormula(e *Expr, compiled *jsonata.Program) *formula {
	f := &formula{Expr: e, compiled: compiled, terms: map[string]*term{}, holders: map[string]bool{}}
	compiled.Inspect(func(site diag.Site, root tree.Expr) {
		t := &term{site: e.site(site), root: root, bound: tree.Bound(root)}
		f.terms[site.Pointer] = t
		e.isLenient = true
		for p := jsontext.Pointer(site.Pointer); p != "" && !f.holders[string(p.Parent())]; p = p.Parent() {
			f.holders[string(p.Parent())] = true
		}
		tree.Inspect(root, func(node tree.Expr) bool { return t.note(node, &e.Reads) })
	})
	return f
}

// note records a node's use of the context, of a variable or of a function. It reports
// whether to look inside the node.
func (t *term) note(node tree.Expr, reads *[]Read) bool {
	read := Read{Site: t.site, Span: node.Range(), Optional: true}
	switch node := node.(type) {
	case *tree.Path:
		if name, keys := t.leadingKeys(node); name == "states" && len(keys) > 0 {
			read.Keys = keys[1:]
			if keys[0] == "context" {
				*reads = append(*reads, read)
			}
			for _, child := range tree.Children(node)[1:] {
				tree.Inspect(child, func(inner tree.Expr) bool { return t.note(inner, reads) })
			}
			return false
		}
	case *tree.Call:
		if v, ok := node.Func.(*tree.Variable); ok && t.isBuiltIn(v) {
			t.calls = append(t.calls, v)
		}
	case *tree.Binary:
		if v, ok := node.Right.(*tree.Variable); ok && node.Op == tree.Chain && t.isBuiltIn(v) {
			t.calls = append(t.calls, v)
		}
		t.branches = t.branches || node.Op == tree.And || node.Op == tree.Or
	case *tree.Condition, *tree.Lambda:
		t.branches = true
	case *tree.Unknown, *tree.Parent: // it may be any path
		*reads = append(*reads, read)
	case *tree.Variable:
		if node.Name != "states" {
			read.Variable = node.Name
		}
		if node.Name != "" && !t.bound[node.Name] && !t.isBuiltIn(node) {
			*reads = append(*reads, read)
		}
	}
	return true
}

func (t *term) isBuiltIn(v *tree.Variable) bool {
	_, ok := jsonata.Lookup("$" + v.Name)
	return ok && !t.bound[v.Name]
}

// leadingKeys is [tree.Path.LeadingKeys] for a variable from outside the expression. For one
// that the expression binds, it returns "".
func (t *term) leadingKeys(path *tree.Path) (variable string, keys []string) {
	variable, keys = path.LeadingKeys()
	if t.bound[variable] {
		return "", nil
	}
	return variable, keys
}

func (form *formula) eval(env *Env) (value.Value, error) {
	if len(form.terms) == 0 {
		return form.Raw, nil
	}
	given := jsonata.Env{Input: env.Data[Input], Context: env.Context, Vars: env.Vars, Now: env.Now(), Rand: env.Rand, Steps: env.Steps}
	if form.syntax == template { // a setting wants a bare item, and the failure of Items has its own hint
		given.Warn = func(d diag.Diagnostic) { env.Warn(form.place(d)) }
	}
	switch form.From {
	case Result:
		given.Result = &env.Data[Result]
	case ErrorOutput:
		given.ErrorOutput = &env.Data[ErrorOutput]
	default:
	}
	v, err := form.compiled.Eval(env.Ctx, given)
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		failure.Diagnostic = form.place(failure.Diagnostic)
	}
	return v, err
}
