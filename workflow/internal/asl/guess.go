package asl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	tree "github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A guess is what is known of a JSONata expression's value before a run. A missing key gives
// "nothing", which is no error inside an expression. So a guess carries it along, and it is
// reported only if it is the value of the whole expression.
type guess struct {
	shape shape.Shape // on the routes where there is a value; nil if there are none
	miss  *Fault      // why there is none on the other routes, if there are any
}

// gives returns the guess of an operation on g whose result has a shape. Where g is nothing, so is the result.
func (g guess) gives(s shape.Shape) guess {
	if g.shape != nil {
		g.shape = s
	}
	return g
}

// A guesser works out the shape of one formula, on one frame.
type guesser struct {
	*Shapes
	*term
	from    shape.Origin // of what the field builds
	guarded bool         // a test may keep the expression in hand from being evaluated
}

func (form *formula) infer(shapes *Shapes) shape.Shape {
	g := guesser{Shapes: shapes, from: shapes.MadeBy("built by " + form.Field)}
	return g.template(form, form.Raw, "")
}

func (g *guesser) template(form *formula, v value.Value, pointer string) shape.Shape {
	g.Work++
	if !form.holders[pointer] && v.Kind().IsContainer() {
		g.Work += v.Size() / 16
		return shape.Of(v, g.from)
	}
	switch v.Kind() {
	case value.KindArray:
		elements := make([]shape.Shape, v.Len())
		for i, element := range v.Elements() {
			elements[i] = g.template(form, element, pointer+"/"+strconv.Itoa(i))
		}
		if v.RequireStructure() != nil {
			return shape.ArrayOf(nil, g.from)
		}
		return shape.NewArray(elements, g.from)
	case value.KindObject:
		fields := make([]shape.Field, 0, v.Len())
		for key, member := range v.Members() {
			fields = append(fields, shape.Field{Key: key, Shape: g.template(form, member, Join(pointer, key))})
		}
		return shape.NewObject(fields, v.RequireStructure() == nil, g.from)
	default:
		g.term = form.terms[pointer]
		if g.term != nil {
			return g.whole()
		}
		if (jsonataLanguage{}).isComputed(v) { // it is refused
			return shape.Unknown()
		}
		return shape.Of(v, g.from)
	}
}

// whole returns the shape of the term in hand, and reports how it fails.
func (g *guesser) whole() shape.Shape {
	for _, call := range g.calls {
		g.checkHidden(call)
	}
	g.guarded = slices.ContainsFunc(g.calls, func(call *tree.Variable) bool { return call.Name == "exists" })
	result := g.of(g.root)
	if result.miss != nil {
		result.miss.Always = result.shape == nil
		g.Report(*result.miss)
	}
	return result.shape.OrUnknown()
}

// checkHidden reports a call of a function whose name a variable has taken.
func (g *guesser) checkHidden(call *tree.Variable) {
	isAssigned := func(vars *shape.Variant) bool {
		keys, _ := vars.Keys()
		return slices.Contains(keys, call.Name)
	}
	if !g.State.Scope.Reaches(call.Name) || !slices.ContainsFunc(g.Vars, isAssigned) {
		return
	}
	site := g.site
	_, unassigned := g.Select(g.Vars, []shape.Step{{Key: call.Name}})
	g.Report(Fault{Code: diag.NotAFunction, Always: len(unassigned) == 0, Inferred: g.branches, Describe: func() diag.Diagnostic {
		return diag.New(diag.Fails, diag.NotAFunction, "an earlier state assigns the variable "+call.Name+", which hides the function $"+call.Name,
			"give the variable another name").In(site, call.Span)
	}})
}

func (g *guesser) typed(types shape.Types) guess { return guess{shape: shape.OfTypes(types, g.from)} }

func (g *guesser) of(e tree.Expr) guess {
	g.Work++
	switch e := e.(type) {
	case *tree.Literal:
		return guess{shape: shape.Of(e.Value, g.from)}
	case *tree.Variable:
		return g.variable(e)
	case *tree.Path:
		return g.path(e)
	case *tree.Filter:
		return g.of(e.Operand).gives(shape.Unknown())
	case *tree.KeepArray:
		return g.of(e.Operand).gives(shape.Unknown())
	case *tree.Negation:
		return g.of(e.Operand).gives(shape.OfTypes(shape.Number, g.from))
	case *tree.Array:
		return guess{shape: shape.ArrayOf(nil, g.from)}
	case *tree.Object:
		return g.object(e)
	case *tree.Binary:
		return g.binary(e)
	case *tree.Call:
		return g.call(e)
	case *tree.Block:
		if len(e.Exprs) > 0 {
			return g.of(e.Exprs[len(e.Exprs)-1])
		}
	case *tree.Condition: // its test may guard what a branch reads, so a branch's miss proves nothing
		g.guarded = true
		if e.Else != nil {
			return guess{shape: g.Join(g.of(e.Then).shape, g.of(e.Else).shape).OrUnknown()}
		}
	}
	return guess{shape: shape.Unknown()}
}

func (g *guesser) variable(v *tree.Variable) guess {
	if v.Name == "" || v.Name == "$" || v.Name == "states" || g.bound[v.Name] {
		return guess{shape: shape.Unknown()}
	}
	found, misses := g.Select(g.Vars, []shape.Step{{Key: v.Name}})
	if !g.State.Scope.mayReach(v.Name) {
		found = nil
	} else if len(misses) == 0 {
		return guess{shape: found.OrUnknown()}
	}
	site, scope := g.site, g.State.Scope
	// An unset variable with the name of a built-in gives that function, so the failure is not sure.
	return guess{found, &Fault{Code: diag.MissingPath, Inferred: g.isBuiltIn(v), Describe: func() diag.Diagnostic {
		hint := unassignedHint
		if !scope.Reaches(v.Name) {
			hint = scope.variableHint(v.Name, "$states.input.")
		}
		return diag.New(diag.Fails, diag.MissingPath, "no earlier state has assigned $"+display.Cut(v.Name, longestName), hint).In(site, v.Span)
	}}}
}

func (g *guesser) path(path *tree.Path) guess {
	if path.Group != nil {
		return g.typed(shape.Object)
	}
	name, keys := g.leadingKeys(path)
	items, next := g.of(path.Steps[0].Expr), 1
	if root, _ := rootOf(&g.Frame, append([]string{name}, keys...)); name == "states" && root != nil {
		items, next = guess{shape: *root}, 2
	} else if _, isArray := path.Steps[0].Expr.(*tree.Array); isArray {
		return guess{shape: shape.Unknown()}
	}
	for ; next <= len(keys); next++ {
		items = g.key(items, path, next, name == "states" && keys[0] == "context")
	}
	if next < len(path.Steps) || !path.Steps[next-1].IsBare() || path.KeepArray {
		return items.gives(shape.Unknown())
	}
	return items
}

// key takes step i of a path, which is a name.
func (g *guesser) key(items guess, path *tree.Path, i int, inContext bool) guess {
	name, _ := path.Steps[i].Expr.(*tree.Name)
	found, misses := g.lookUp(items.shape, name.Key)
	items.shape = found
	if len(misses) == 0 || items.miss != nil {
		return items
	}
	site := g.site
	fault, miss := missFault(misses)
	_, keys := g.leadingKeys(path)
	if inContext && !execution.IsInData(keys[1:i-1]) {
		fault.Code = diag.ContextField
	}
	items.miss = &fault
	fault.Describe = func() diag.Diagnostic {
		where := display.Cut(site.Source[path.Start:path.Steps[i-1].End], 100)
		message, hints := describeMissingKey(where, name.Key, miss.At)
		if fault.Code == diag.ContextField {
			message = where + " has no key " + wording.Quote(name.Key) + " here"
			hints = append([]string{strings.NewReplacer("$$", "$states.context", "is $", "is $states.input").Replace(execution.Hint(keys[1:i]...))}, hints...)
		}
		return diag.New(diag.Fails, fault.Code, message, hints...).In(site, name.Span)
	}
	return items
}

// lookUp is Select for one key, which in an array is looked for in each element.
func (g *guesser) lookUp(items shape.Shape, key string) (found shape.Shape, misses []shape.Miss) {
	found, misses = g.Select(slices.DeleteFunc(slices.Clone(items), isArray), []shape.Step{{Key: key}})
	for _, v := range items {
		if !isArray(v) {
			continue
		}
		inner, innerMisses := g.lookUp(g.Elements(shape.Shape{v}), key)
		if inner != nil {
			found = g.Join(found, shape.Unknown())
		}
		if v.Outline() != nil { // its elements are all alike
			misses = append(misses, innerMisses...)
		} else if inner == nil {
			misses = append(misses, shape.Miss{At: v})
		}
	}
	return found, misses
}
