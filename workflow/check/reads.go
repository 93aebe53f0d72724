package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A reading is one field evaluated on one shape.
type reading struct {
	*flow
	s    *asl.State
	e    *asl.Expr
	in   *shape
	from origin
	site eval.Site // of the expression in hand, as written
}

// path returns the shape that a path field selects.
func (f *flow) path(s *asl.State, e *asl.Expr, in *shape) *shape {
	switch {
	case e == nil:
		return in
	case e.Null:
		return closedObject(nil, madeBy(s, "the {} of a null "+e.Field))
	}
	r := reading{f, s, e, in, madeBy(s, "the value after "+e.Field), eval.Site{Pointer: e.Pointer, Source: e.Raw.Text()}}
	out := r.expression(f.treesOf(e)[""])
	if out != in && (e == s.InputPath || e == s.OutputPath) {
		return out.from(r.from)
	}
	return out
}

// template returns the shape that a template, or a Pass state's Result, builds.
func (f *flow) template(s *asl.State, e *asl.Expr, in *shape) *shape {
	if e == nil {
		return in
	}
	r := reading{flow: f, s: s, e: e, in: in, from: madeBy(s, "built by "+e.Field)}
	return r.part(e.Raw, "")
}

func (f *flow) treesOf(e *asl.Expr) map[string]parser.Expr {
	if f.trees[e] == nil && e.Masked != nil {
		f.trees[e] = map[string]parser.Expr{}
		e.Masked.Inspect(func(site eval.Site, tree parser.Expr) { f.trees[e][site.Pointer] = tree })
	}
	return f.trees[e]
}

func (r *reading) part(v value.Value, pointer string) *shape {
	if r.work += 2 + len(pointer)/16; r.work > mostWork {
		return nil
	}
	out := shape{kinds: intrinsics.TypeOf(v.Kind()), origin: r.from}
	switch v.Kind() {
	case value.KindArray:
		for i, element := range v.Elements() {
			if r.work > mostWork {
				return nil
			}
			out.elements = append(out.elements, r.part(element, pointer+"/"+strconv.Itoa(i)))
		}
	case value.KindObject:
		out.fields, out.closed = map[string]*shape{}, true
		for key, member := range v.Members() {
			if r.work += len(pointer) / 16; r.work > mostWork {
				return nil
			}
			name, computed := strings.CutSuffix(key, ".$")
			if inner := asl.Join(pointer, key); computed && r.e != r.s.Result {
				r.site = eval.Site{Pointer: r.e.Pointer + inner, Source: member.Text()}
				out.fields[name] = r.expression(r.treesOf(r.e)[inner])
			} else {
				out.fields[key] = r.part(member, inner)
			}
			out.closed = out.closed && r.Unknowns.In(value.String(key)) == ""
		}
	default:
		r.work += v.Size() / 64
		if r.Unknowns.In(v) != "" {
			return nil
		}
		out.constant = &v
	}
	return seal(out)
}

func (r *reading) expression(tree parser.Expr) *shape {
	r.work += 2
	switch tree := tree.(type) {
	case *parser.Path:
		return r.read(tree)
	case *parser.Call:
		f, _ := intrinsics.Lookup(tree.Name)
		fits := f.CheckCount(len(tree.Args)) == nil
		args := make([]*shape, len(tree.Args))
		for i, arg := range tree.Args {
			args[i] = r.expression(arg)
			if fits {
				r.argument(&f, i, arg, args[i])
			}
		}
		if !fits || len(tree.Steps) > 0 {
			return nil
		}
		return r.returned(&f, args)
	}
	return nil
}

// returned gives the shape of a function's result, which for some says more than its type.
func (r *reading) returned(f *intrinsics.Func, args []*shape) *shape {
	array := shape{kinds: intrinsics.Array, origin: origin{what: "the result of " + f.Name}}
	part := origin{what: "an element from " + f.Name}
	switch f.Name {
	case "States.StringSplit":
		array.each = ofKinds(intrinsics.String, part)
	case "States.ArrayRange":
		array.each = ofKinds(intrinsics.Number, part)
	case "States.ArrayPartition":
		array.each = seal(shape{kinds: intrinsics.Array, each: r.element(args[0]), origin: origin{what: "a chunk from " + f.Name}})
	case "States.ArrayGetItem":
		if element := r.element(args[0]); element != nil {
			return ofKinds(element.kinds|intrinsics.Null, element.origin)
		}
		return nil
	default:
		return ofKinds(f.Returns, r.from)
	}
	return seal(array)
}

// argument checks the type of a path or call, unless the compiler has refused it already.
func (r *reading) argument(f *intrinsics.Func, i int, arg parser.Expr, given *shape) {
	declared := intrinsics.Any
	switch arg := arg.(type) {
	case *parser.Literal:
		return
	case *parser.Call:
		inner, _ := intrinsics.Lookup(arg.Name)
		declared = inner.Returns
	case *parser.Path:
		if !arg.Definite() {
			declared = intrinsics.Array
		}
	}
	var message string
	if given != nil && f.CheckType(i, declared) == nil {
		if err := f.CheckType(i, given.kinds); err != nil {
			message = err.Error()
		} else if f.Param(i).Name == "seed" && !given.mayBe(intrinsics.Number) { // sfnx's extension takes a string
			message = "on AWS the seed of " + f.Name + " must be an integer"
		}
	}
	var failure func() eval.Diagnostic
	if message != "" {
		failure = func() eval.Diagnostic {
			return r.at(arg.Range(), "argument-type", message, display.Cut(arg.String(), 100)+" is "+given.describe())
		}
	}
	r.judge(r.s, place{r.site.Pointer, "argument-type", arg.Range().Start}, failure)
}

func (r *reading) at(span parser.Span, rule, message string, hints ...string) eval.Diagnostic {
	d := at("", rule, message, hints...)
	d.Site, d.Span = r.site, span
	return d
}

// read returns the shape that a path selects, and judges whether it is there.
func (r *reading) read(path *parser.Path) *shape {
	if r.Unknowns.Touches(r.site.Source, path.Span) || slices.ContainsFunc(path.Steps, isFunction) {
		return nil
	}
	steps, definite := path.Steps, path.Definite()
	if !definite {
		steps = steps[:slices.IndexFunc(steps, func(s parser.Step) bool { return !s.Definite() })]
	}
	out, is, failing := r.root(r.s, r.e, path, r.in).follow(steps)
	var failure func() eval.Diagnostic
	if is == absent && (definite || steps[failing].Kind != parser.KeyStep || !out.mayBe(intrinsics.Object)) { // else it gives []
		failure = func() eval.Diagnostic { return r.missing(path, failing, out) }
	}
	if r.isUnassigned(path) && r.s.Scope.Reaches(path.Name) { // else the compiler refuses it
		failure = func() eval.Diagnostic {
			return r.at(path.Span, "missing-path", "no earlier state has assigned $"+path.Name,
				"a state does not see its own Assign, and after an error only the catcher's Assign runs")
		}
	}
	r.judge(r.s, place{r.site.Pointer, "missing-path", path.Start}, failure)
	switch {
	case !definite:
		return ofKinds(intrinsics.Array, r.from)
	case is == absent:
		return nil
	}
	return out
}

// isFunction recognises a step that the rule path-function reports.
func isFunction(step parser.Step) bool { return step.Dotted && strings.HasSuffix(step.Key, "()") }

func (r *reading) missing(path *parser.Path, failing int, in *shape) eval.Diagnostic {
	step, where, rule := &path.Steps[failing], prefix(path, failing), "missing-path"
	if path.Root == parser.Context {
		rule = "context-field"
	}
	if step.Kind != parser.KeyStep {
		return r.at(step.Span, rule, where+" is "+in.describe()+", not an array", in.origin.fix)
	}
	if !in.closed {
		return r.at(step.Span, rule, where+" has no key "+wording.Quote(step.Key)+": it is "+in.describe(), in.origin.fix)
	}
	r.work += len(in.fields)
	hints := wording.Missing(step.Key, slices.Values(in.keys()), len(in.fields), "keys")
	message := where + " has no key " + wording.Quote(step.Key)
	if path.Root == parser.Context {
		return r.at(step.Span, rule, message+" here", append([]string{execution.Hint(step.Key)}, hints...)...)
	}
	return r.at(step.Span, rule, message+": it is "+in.origin.what, append(hints, in.origin.fix)...)
}

// prefix returns a path's text up to one of its steps.
func prefix(path *parser.Path, steps int) string {
	part := *path
	part.Steps = path.Steps[:steps]
	return display.Cut(part.String(), 100)
}

func (s *shape) describe() string {
	for kind := value.KindObject; kind > value.KindNull; kind-- {
		if s.kinds&intrinsics.TypeOf(kind) != 0 {
			return strings.TrimSuffix(kind.Describe()+" ("+s.origin.what+")", " ()")
		}
	}
	return "null (" + s.origin.what + ")"
}
