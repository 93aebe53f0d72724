package check

import (
	"maps"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// The data is followed along every route, with one shape for each. Past this
// much work the remaining routes count as unknown, so nothing false is said.
const mostWork = 2_000_000

// A flow follows the shape of the data through a machine.
type flow struct {
	*checker
	verdicts map[place]*verdict
	order    []*verdict
	contexts map[contextPlace]*shape
	trees    map[*asl.Expr]map[string]parser.Expr // a template's expressions, by pointer
	work     int

	vars    *shape              // as the state in hand sees them: an object
	entered []*asl.State        // since the last were settled
	settled map[*asl.State]bool // all their routes are followed
}

type place struct {
	pointer, rule string
	start         int
}

// A verdict is what the routes through one place have shown.
type verdict struct {
	state   string
	failure *eval.Diagnostic // on the first route that fails
	passes  bool             // some route may not fail
	guessed bool             // on some route, AWS's failure is inferred and not on record
}

func (c *checker) followData() {
	f := &flow{checker: c, verdicts: map[place]*verdict{}, contexts: map[contextPlace]*shape{}, trees: map[*asl.Expr]map[string]parser.Expr{},
		settled: map[*asl.State]bool{}}
	if !c.Bare {
		f.vars = closedObject(nil, origin{})
	}
	f.scope(c.Root, nil)
	f.followRuledOut()
	for _, v := range f.order {
		switch {
		case v.failure == nil:
		case v.passes || f.work > mostWork:
			v.failure.Message = "on one route, " + v.failure.Message
			c.add(Suspect, v.state, *v.failure, false)
		case v.guessed:
			v.failure.Message = "probably " + v.failure.Message
			c.add(Suspect, v.state, *v.failure, false)
		default:
			c.add(Fails, v.state, *v.failure, false)
		}
	}
}

// judge records one route through a place. Failure is nil if it may succeed.
func (f *flow) judge(s *asl.State, p place, failure func() eval.Diagnostic) {
	v := f.verdicts[p]
	if v == nil {
		v = &verdict{state: s.Name}
		f.verdicts[p], f.order = v, append(f.order, v)
	}
	if failure == nil {
		v.passes = true
	} else if v.failure == nil {
		f.work += 100
		v.failure = new(failure())
	}
}

func madeBy(s *asl.State, what string) origin {
	return origin{what: what + " in state " + wording.Quote(s.Name)}
}

// state returns the routes that leave a state.
func (f *flow) state(s *asl.State, raw *shape) (routes []route) {
	if s.JSONata || s.Type == "" {
		f.vars = nil
		for _, branch := range s.Branches {
			f.scope(branch, nil)
		}
		for _, target := range s.Targets() {
			routes = append(routes, route{state: target.State})
		}
		return routes
	}
	in := f.path(s, s.InputPath, raw)
	for _, setting := range []*asl.Setting{&s.Seconds, &s.Timestamp, &s.Timeout, &s.Heartbeat, &s.Error, &s.Cause} {
		f.setting(s, setting, in)
	}
	switch s.Type {
	case asl.Fail:
		return nil
	case asl.Choice:
		return f.choice(s, in)
	case asl.Wait, asl.Succeed:
		return []route{{s.Next.State, f.path(s, s.OutputPath, in), f.assign(s, s.Assign, in)}}
	}

	result := f.template(s, s.ResultSelector, f.result(s, in))
	fix := "to keep the input, give state " + wording.Quote(s.Name) + ` a ResultPath such as "$.result"`
	routes = append(routes, route{s.Next.State, f.path(s, s.OutputPath, f.place(s, s.ResultPath, raw, result, fix)), f.assign(s, s.Assign, result)})
	for _, c := range s.Catch {
		from := madeBy(s, "the error from a catcher")
		text := ofKinds(intrinsics.String|intrinsics.Null, from)
		thrown := closedObject(map[string]*shape{"Error": text, "Cause": text}, from)
		out := f.place(s, c.ResultPath, raw, thrown, `to keep the input, give that catcher a ResultPath such as "$.error"`)
		routes = append(routes, route{c.Next.State, out, f.assign(s, c.Assign, thrown)})
	}
	return routes
}

// assign returns the shape of the variables after an Assign.
func (f *flow) assign(s *asl.State, e *asl.Expr, in *shape) *shape {
	if e == nil {
		return f.vars
	}
	assigned := f.template(s, e, in)
	if assigned == nil || !assigned.closed || f.vars == nil {
		return nil
	}
	vars := *f.vars
	vars.fields = maps.Clone(assigned.fields)
	for name, variable := range f.vars.fields {
		if _, replaced := assigned.fields[name]; !replaced {
			vars.fields[name] = variable
		}
	}
	f.work += len(vars.fields)
	return seal(vars)
}

// setting checks the type of what a field such as SecondsPath or CausePath selects.
func (f *flow) setting(s *asl.State, setting *asl.Setting, in *shape) {
	if setting.Path == nil {
		return
	}
	given := f.path(s, setting.Path, in)
	known := given != nil && given.constant != nil
	wanted, hint, fits := "a string", "select a string inside it, or use States.JsonToString", given.mayBe(intrinsics.String)
	switch {
	case setting == &s.Timestamp:
		wanted, hint = "a timestamp", ""
		if known {
			_, fits = asl.SelectedTime(*given.constant)
		}
	case setting.Range != asl.Range{}:
		wanted, hint, fits = "a number", "", given.mayBe(intrinsics.Number|intrinsics.String)
		if known {
			_, fits = asl.SelectedNumber(*given.constant)
		}
	}
	var failure func() eval.Diagnostic
	if !fits {
		failure = func() eval.Diagnostic {
			return at(setting.Pointer, "selected-type", setting.Field+" needs "+wanted+", but gets "+given.describe(), hint)
		}
	}
	f.judge(s, place{setting.Pointer, "selected-type", 0}, failure)
}

// result returns the shape of a state's work.
func (f *flow) result(s *asl.State, in *shape) *shape {
	f.template(s, s.Credentials, in)
	payload := f.template(s, s.Parameters, in)
	switch s.Type {
	case asl.Pass:
		return f.template(s, s.Result, payload)
	case asl.Parallel:
		outputs := make([]*shape, len(s.Branches))
		for i, branch := range s.Branches {
			outputs[i] = f.scope(branch, payload)
		}
		if s.Needs != "" {
			outputs = nil
		}
		return seal(shape{kinds: intrinsics.Array, elements: outputs, origin: madeBy(s, "the array of the branches' results")})
	case asl.Map:
		return f.iterate(s, in)
	}
	return nil
}

// place returns the shape after a ResultPath. Fix says how to keep the input.
func (f *flow) place(s *asl.State, e *asl.Expr, raw, result *shape, fix string) *shape {
	switch {
	case e != nil && e.Null:
		return raw
	case e != nil && (e.Path == nil || e.Needs != ""):
		return nil
	case e == nil || len(e.Path.Steps) == 0:
		if result == nil || result == raw {
			return result
		}
		return result.from(origin{result.origin.what, fix})
	}
	if raw != nil {
		f.work += len(raw.fields)
	}
	merged, failing := raw.with(e.Path.Steps, result, madeBy(s, "the value after ResultPath"))
	here := place{e.Pointer, "result-path", 0}
	if failing < 0 {
		f.judge(s, here, nil)
		return merged
	}
	f.judge(s, here, func() eval.Diagnostic {
		d := at(e.Pointer, "result-path", "the result cannot go there, because "+prefix(e.Path, failing)+" is "+merged.describe(), merged.origin.fix)
		d.Source, d.Span = e.Raw.Text(), e.Path.Steps[failing].Span
		return d
	})
	if !merged.mayBe(intrinsics.String | intrinsics.Array | intrinsics.Object) { // no recording has null, a boolean or a number
		f.verdicts[here].guessed = true
	}
	return nil
}
