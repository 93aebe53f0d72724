package check

import (
	"iter"
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

const (
	// After this many visits, what still arrives at a state is widened, so that its loop settles.
	widenAfter = 4

	// Past this bound the analysis stops, and the rule named limit says so.
	mostWork = 5_000_000
)

// An analysis is a data-flow analysis of one definition. It takes the states in the
// order of their transitions and joins the shapes that meet at each. It goes round a
// loop until that brings nothing new, and visits any other state once.
type analysis struct {
	shape.Joiner
	samples samples
	uses    map[*asl.Expr][]lineage.Use
	facts   map[*asl.State]*facts
	scopes  map[*asl.Scope]*scopeFacts

	// round is 1 for the states that the data can reach. Later rounds take those
	// behind a Choice rule that never holds.
	round      int
	contexts   map[execution.Place]shape.Shape
	unfinished *asl.State // where a bound was reached
}

// facts is what is known of one state.
type facts struct {
	input, vars shape.Shape // on entry, over all routes
	faults      []asl.Fault // on those shapes

	visits  int
	round   int  // in which it was first reached, or 0
	changed bool // since its last visit
}

// scopeFacts is what is known of one machine, branch or processor.
type scopeFacts struct {
	groups [][]*asl.State // see [asl.Scope.Components]
	output shape.Shape    // over all its ends
}

// analyse follows the shapes of the data through every state of a definition.
func analyse(d *asl.Definition, given samples) *analysis {
	a := &analysis{samples: given, uses: map[*asl.Expr][]lineage.Use{},
		facts: make(map[*asl.State]*facts, len(d.States)), scopes: map[*asl.Scope]*scopeFacts{}, round: 1,
		contexts: map[execution.Place]shape.Shape{}}
	for _, s := range d.States {
		a.facts[s] = new(facts)
	}
	vars := shape.NewObject(nil, !d.Bare, shape.Origin{})
	a.enter(d.Root, given.input.OrUnknown(), vars)

	// Also analyse the states that no data reaches, such as those behind a Choice rule
	// that never holds. They get unknown data, and hand nothing to the states of earlier rounds.
	for more := true; more && a.unfinished == nil; {
		a.round++
		more = false
		for _, s := range d.States {
			if round := a.facts[s].round; round == 0 || round == a.round {
				continue
			}
			for _, exit := range s.Exits() {
				if next := exit.Next.State; next != nil && a.facts[next].round == 0 {
					a.arrive(next, shape.Unknown(), shape.Unknown())
					a.settle(s.Scope)
					more = true
				}
			}
		}
		a.Work += len(d.States)
	}
	return a
}

// enter takes an input through a scope, and returns the shape of its output, or nil if it has none.
func (a *analysis) enter(scope *asl.Scope, input, vars shape.Shape) shape.Shape {
	if a.scopes[scope] == nil {
		a.scopes[scope] = &scopeFacts{groups: scope.Components()}
	}
	a.arrive(scope.Start.State, input, vars)
	if scope.Open {
		for _, s := range scope.States {
			a.arrive(s, shape.Unknown(), shape.Unknown())
		}
	}
	a.settle(scope)
	if scope.Open {
		return shape.Unknown()
	}
	return a.scopes[scope].output
}

// settle visits the states of a scope until none changes. It takes a loop in both
// directions, so that a chain of catchers that each lead back needs no sweep for each.
func (a *analysis) settle(scope *asl.Scope) {
	for _, group := range a.scopes[scope].groups {
		for a.sweep(slices.All(group)) {
			a.sweep(slices.Backward(group))
		}
	}
}

// sweep visits those of the states that have changed, and reports whether there were any.
func (a *analysis) sweep(states iter.Seq2[int, *asl.State]) (visited bool) {
	for _, s := range states {
		f := a.facts[s]
		a.Work++
		if !f.changed || a.unfinished != nil {
			continue
		}
		f.visits++
		if a.Work > mostWork {
			a.unfinished = s
			return false
		}
		f.changed = false
		f.faults = nil
		visited = true
		a.visit(s, f)
	}
	return visited
}

// arrive joins a route's shapes into those of the state that it leads to, if any.
func (a *analysis) arrive(to *asl.State, input, vars shape.Shape) {
	f := a.facts[to]
	if to == nil || f.round != 0 && f.round < a.round {
		return
	}
	join := func(old *shape.Shape, arriving shape.Shape) {
		joined := a.Join(*old, arriving)
		if f.visits >= widenAfter && !joined.Equal(*old) {
			joined = a.Widen(*old, arriving)
		}
		if !joined.Equal(*old) {
			*old, f.changed = joined, true
		}
	}
	join(&f.input, input)
	join(&f.vars, vars)
	f.round = a.round
}

// context returns the shape of $$ in a state, or in its ItemSelector.
func (a *analysis) context(s *asl.State, itemSelector bool) shape.Shape {
	place := s.Place(itemSelector)
	if a.contexts[place] == nil {
		a.contexts[place] = contextPart(&place, execution.Fields(), 0)
	}
	context := a.contexts[place]
	if a.samples.inContext && s.Scope.Execution().Parent == nil {
		context, _ = a.Put(context, []shape.Step{{Key: "Execution"}, {Key: "Input"}}, a.samples.input, shape.Origin{})
	}
	return context
}

// contextPart returns the shape of the fields of $$ that share their keys up to a depth,
// or nil if the place has none of them.
func contextPart(place *execution.Place, fields []execution.Field, depth int) shape.Shape {
	from := shape.Origin{What: "from the context object"}
	if field := &fields[0]; len(field.Keys) == depth {
		types := shape.TypeOf(field.Kind)
		if field.Kind == value.KindNull {
			types = shape.Any
		}
		switch field.In(place) {
		case execution.Never:
			return nil
		case execution.Perhaps:
			types |= shape.Absent
		}
		return shape.OfTypes(types, from)
	}
	var members []shape.Field
	for len(fields) > 0 {
		key, n := fields[0].Keys[depth], 1
		for n < len(fields) && fields[n].Keys[depth] == key {
			n++
		}
		if part := contextPart(place, fields[:n], depth+1); part != nil {
			members = append(members, shape.Field{Key: key, Shape: part})
		}
		fields = fields[n:]
	}
	if members == nil {
		return nil
	}
	return shape.NewObject(members, true, from)
}
