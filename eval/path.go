package eval

import (
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A path is compiled steps. They follow Jayway JsonPath 2.0.0, as AWS does;
// docs/paths.md has the rules.
type path struct {
	root         parser.Root
	plain        bool // it is definite, and starts at $ or $$
	variable     string
	steps        []parser.Step
	definiteFrom int      // the steps from this one on are all definite
	filters      [][]term // by step, if any step is a filter
}

func (p *path) definite() bool { return p.definiteFrom == 0 }

func (c *compiler) path(p *path, root parser.Root, steps []parser.Step) {
	p.root, p.steps = root, steps
	for i := range steps {
		if !steps[i].Definite() {
			p.definiteFrom = i + 1
		}
		if steps[i].Kind == parser.FilterStep {
			if p.filters == nil {
				p.filters = make([][]term, len(steps))
			}
			p.filters[i] = c.filter(steps[i].Filter)
		}
	}
	p.plain = p.definite() && isDocument(root)
	c.warnOfTraps(p)
}

// An outcome is how a step, or the rest of a path, ended.
type outcome uint8

const (
	found    outcome = iota
	outside          // an index outside its array, which selects null
	notFound         // a failure that a wildcard over an array swallows
	mismatch         // a failure that nothing swallows
	stopped          // there is no answer; run.stop says why
)

// selects reports whether the step gave a value, if only the null of a bad index.
func (o outcome) selects() bool { return o == found || o == outside }

// isDocument reports whether a root is $ or $$, which come as JSON or Go values.
func isDocument(root parser.Root) bool { return root == parser.Input || root == parser.Context }

// An origin is where a value came from, which matters if it is null.
type origin uint8

const (
	element origin = iota // of an array, or the root
	member
	badIndex
)

// apply takes one definite step.
func apply(s *parser.Step, v value.Value, from origin) (value.Value, origin, outcome) {
	switch s.Kind {
	case parser.KeyStep:
		if next, ok := v.Get(s.Key); ok {
			return next, member, found
		}
		return v, from, notFound
	case parser.KeysStep:
		if v.Kind() != value.KindObject {
			return v, from, notFound
		}
		members := make([]value.Member, 0, len(s.Keys))
		for _, key := range s.Keys {
			if next, ok := v.Get(key); ok {
				members = append(members, value.Member{Key: key, Value: next})
			}
		}
		return value.Object(members...), member, found
	}
	if v.Kind() != value.KindArray {
		return v, from, notArray(v, from)
	}
	i := s.Index
	if s.Kind == parser.FromEndStep {
		i = v.Len() - i
	}
	if i < 0 || i >= v.Len() {
		return value.Value{}, badIndex, outside
	}
	return v.Index(i), element, found
}

func notArray(v value.Value, from origin) outcome {
	if v.Kind() == value.KindNull && from != element {
		return notFound
	}
	return mismatch
}

// lookup takes definite steps, keeping no record of a failure. A step that depends on
// a placeholder is notFound, so the caller must ask for the structure of the value returned.
func lookup(steps []parser.Step, v value.Value, from origin) (_ value.Value, result outcome) {
	for i := range steps {
		if s := &steps[i]; s.Kind == parser.KeyStep { // by far the commonest, so it is spared a call
			next, ok := v.Get(s.Key)
			if !ok || !v.IsKnown() && v.UnknownKey(s.Key) != "" {
				return v, notFound
			}
			v, from, result = next, member, found
			continue
		}
		if !v.IsKnown() && v.RequireStructure() != nil {
			return v, notFound
		}
		if v, from, result = apply(&steps[i], v, from); !result.selects() {
			break
		}
		if steps[i].Kind == parser.KeysStep && i < len(steps)-1 {
			return v, mismatch
		}
	}
	return v, result
}

func (r *run) rootOf(p *path) (value.Value, bool) {
	switch p.root {
	case parser.Context:
		return r.env.Context, true
	case parser.Variable:
		return r.env.Vars.Get(p.variable)
	}
	return r.env.Input, true
}

func (r *run) evaluatePath(n *node) (value.Value, error) {
	v, ok := r.rootOf(&n.path)
	if !ok {
		return value.Value{}, r.undefinedVariable(n)
	}
	if n.path.definite() && v.Kind() != value.KindNull {
		if v, result := lookup(n.path.steps, v, element); result == found {
			return v, nil
		}
	}
	first := 0
	if r.native != nil {
		var err error
		if first, v, err = r.convertNative(n); err != nil {
			return value.Value{}, err
		}
	}
	if first == 0 && v.Kind() == value.KindNull && n.path.root == parser.Input && n.site.Pointer != "" {
		return value.Value{}, r.failure(n, n.blame(diag.Fails, diag.MissingPath, n.syntax.Range(),
			"a template cannot read $ when the input is null"))
	}
	return r.takeSteps(n, first, v)
}

// takeSteps applies n's steps from the given one on.
func (r *run) takeSteps(n *node, first int, v value.Value) (value.Value, error) {
	v, result := r.follow(&n.path, first, v)
	// Golden case "an index past the end fails as an argument".
	if result == found || result == outside && r.depth == 0 {
		return v, nil
	}
	return value.Value{}, r.pathError(n)
}
