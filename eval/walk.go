package eval

import (
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A walker is the part of a run that follows one path.
type walker struct {
	walked   bool
	document value.Value // $, inside a filter
	matched  int         // the size of the matches so far
	length   int         // of the latest array that an index was outside
	miss     miss
}

// A miss records a failure, cheaply: a wildcard may yet swallow it.
type miss struct {
	step   int
	at     value.Value
	from   origin
	filter *Diagnostic // if the failure was inside a filter
	trail  []choice    // the choices that led there, the last first
}

// A choice is the member or element that a many-valued step was at.
type choice struct {
	step, index int
	of          value.Value
}

// follow returns the one value of a definite path, or else an array of matches.
func (r *run) follow(p *path, first int, v value.Value) (value.Value, outcome) {
	if p.definite() {
		if v, result := lookup(p.steps[first:], v, element); result == found {
			return v, found
		}
	}
	from := element
	if first > 0 && p.steps[first-1].Kind == parser.KeyStep {
		from = member
	}
	base := len(r.stack)
	defer r.pop(base)
	r.walked, r.document, r.matched = true, v, 0
	switch result := r.walk(p, first, v, from); {
	case result != found:
		return value.Value{}, result
	case p.definite(): // lookup found no value, yet nothing failed
		r.miss = miss{step: len(p.steps), from: badIndex}
		return value.Value{}, outside
	}
	return r.collect(base), found
}

// walk pushes the matches of the steps from i on, depth first.
func (r *run) walk(p *path, i int, v value.Value, from origin) outcome {
	switch {
	case i == len(p.steps):
		return r.match(v)
	case p.steps[i].Descend:
		return r.descend(p, i, v)
	}
	return r.step(p, i, v, from)
}

// step takes step i, less any .. before it, and then the rest.
func (r *run) step(p *path, i int, v value.Value, from origin) outcome {
	s := &p.steps[i]
	if s.Kind == parser.KeyStep {
		if next, ok := v.Get(s.Key); ok && (v.IsKnown() || v.UnknownKey(s.Key) == "") {
			return r.walk(p, i+1, next, member)
		}
	}
	if !v.IsKnown() && !r.requires(v.RequireStructure()) {
		return stopped
	}
	if s.Kind.FansOut() {
		return r.branch(p, i, v, from)
	}
	r.steps += len(s.Keys)
	next, nextFrom, result := apply(s, v, from)
	switch {
	case result == outside:
		r.length = v.Len()
	case result == notFound && v.Kind() == value.KindObject && p.skipsMissingKey(i):
		return found
	case result != found:
		return r.fail(result, i, v, from)
	case s.Kind == parser.KeysStep && i < len(p.steps)-1:
		return r.fail(mismatch, i, v, from)
	}
	return r.walk(p, i+1, next, nextFrom)
}

// skipsMissingKey reports whether a key that is missing at step i selects
// nothing, in place of failing. So on {}, $.x.y fails but $.x[*] is [].
func (p *path) skipsMissingKey(i int) bool {
	return i < len(p.steps)-1 && (i+1 < p.definiteFrom || i > 0 && p.steps[i-1].Kind.FansOut())
}

func (r *run) fail(result outcome, step int, at value.Value, from origin) outcome {
	r.miss = miss{step: step, at: at, from: from, trail: r.miss.trail[:0]}
	return result
}

// branch takes a step that may select many values.
func (r *run) branch(p *path, i int, v value.Value, from origin) (result outcome) {
	switch s := &p.steps[i]; {
	case s.Kind == parser.WildcardStep:
		if !r.expect(v.Len()) {
			return stopped
		}
		for index := 0; index < v.Len() && result == found; index++ {
			if result = r.visit(p, i, v, index); result == notFound && v.Kind() == value.KindArray {
				result = found
			}
		}
	case s.Kind == parser.FilterStep:
		return r.filter(p, i, v, from)
	case v.Kind() != value.KindArray:
		return r.fail(notArray(v, from), i, v, from)
	case s.Kind == parser.IndexesStep:
		for k := 0; k < len(s.Indexes) && result == found; k++ {
			result = r.visit(p, i, v, s.Indexes[k])
		}
	default:
		index, end := bounds(s.Slice, v.Len())
		if !r.expect(max(end, 0) - max(index, 0)) {
			return stopped
		}
		for ; index < end && result == found; index++ {
			result = r.visit(p, i, v, index)
		}
	}
	return result
}

// bounds resolves a slice. A negative bound counts from the end only when it
// stands alone; otherwise it is an index like any other, and selects null.
func bounds(s *parser.Slice, length int) (from, to int) {
	switch {
	case length == 0:
		return 0, 0
	case !s.HasTo && s.From < 0:
		return max(length+s.From, 0), length
	case !s.HasTo:
		return s.From, length
	case !s.HasFrom && s.To < 0:
		return 0, length + s.To
	}
	return s.From, min(s.To, length)
}

// visit takes the steps after step i on one member or element of v.
func (r *run) visit(p *path, i int, v value.Value, index int) outcome {
	if !r.spend(len(p.steps) - i) {
		return stopped
	}
	from := element
	if v.Kind() == value.KindObject {
		from = member
	} else if index < 0 || index >= v.Len() {
		from, r.length = badIndex, v.Len()
	}
	if from != badIndex && i+1 >= p.definiteFrom { // the rest selects one value, unless it fails
		if match, result := lookup(p.steps[i+1:], v.Index(index), from); result == found {
			return r.match(match)
		}
	}
	result := r.walk(p, i+1, v.Index(index), from)
	if result != found {
		r.miss.trail = append(r.miss.trail, choice{i, index, v})
	}
	return result
}

func (r *run) filter(p *path, i int, v value.Value, from origin) outcome {
	switch v.Kind() {
	case value.KindObject:
		passes, result := r.test(p, i, v)
		if passes {
			return r.walk(p, i+1, v, from)
		}
		return result
	case value.KindArray:
		if !r.expect(v.Len()) {
			return stopped
		}
		for index, candidate := range v.Elements() {
			passes, result := r.test(p, i, candidate)
			if passes {
				result = r.visit(p, i, v, index)
			}
			if result != found {
				return result
			}
		}
		return found
	}
	return r.fail(mismatch, i, v, from)
}

// descend applies step i, and the rest, to each container in v that it fits.
func (r *run) descend(p *path, i int, v value.Value) outcome {
	if !v.IsKnown() && !r.requires(v.RequireStructure()) {
		return stopped
	}
	if !v.Kind().IsContainer() {
		return found
	}
	if !r.spend(1 + v.Len()) {
		return stopped
	}
	fits, result := r.fits(p, i, v)
	switch {
	case fits && v.Kind() == value.KindArray && i < len(p.steps)-1:
		// Golden case "an index after .. is ignored when steps follow".
		for index := 0; index < v.Len() && result == found; index++ {
			result = r.walk(p, i+1, v.Index(index), member)
		}
	case fits:
		result = r.step(p, i, v, element)
	}
	for index, n := 0, v.Len(); index < n && result == found; index++ {
		if child := v.Index(index); child.Kind().IsContainer() || !child.IsKnown() {
			result = r.descend(p, i, child)
		}
	}
	return result
}

func (r *run) fits(p *path, i int, v value.Value) (bool, outcome) {
	switch s := &p.steps[i]; s.Kind {
	case parser.KeyStep:
		_, ok := v.Get(s.Key)
		return ok, found
	case parser.KeysStep:
		r.steps += len(s.Keys)
		for _, key := range s.Keys {
			if _, ok := v.Get(key); !ok {
				return false, found
			}
		}
		return true, found
	case parser.WildcardStep:
		return true, found
	case parser.FilterStep:
		return r.test(p, i, v)
	}
	return v.Kind() == value.KindArray, found
}
