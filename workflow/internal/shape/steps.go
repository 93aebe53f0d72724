package shape

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/value"
)

// A Step is a key of an object, or an index of an array.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// A Miss is a variant that one of a path's steps does not fit.
type Miss struct {
	Step int      // the index of that step
	At   *Variant // what it was applied to

	// Doubtful is set if only its outline speaks against the step, which is then also taken to give any value.
	Doubtful bool
}

// field returns the shape of an object's key, which may be Absent.
func (v *Variant) field(key string) Shape {
	if s, ok := v.fields.get(key); ok {
		return s
	}
	switch {
	case v.closed:
		return OfTypes(Absent, v.Origin)
	case v.outline == nil:
		return unseen
	}
	if s, expected := v.outline.child(Step{Key: key}); expected {
		return s.Or(Absent)
	}
	if v.outline.Excludes(key) {
		return OfTypes(Absent, v.Origin)
	}
	return doubted
}

// child returns the shape that one step leads to, which may be Absent.
func (v *Variant) child(step Step) Shape {
	var child Shape
	switch {
	case !step.IsIndex && v.MayBe(Object):
		child = v.field(step.Key)
	case !step.IsIndex || !v.MayBe(Array) || step.Index < 0 || v.sized && step.Index >= len(v.elements):
		return OfTypes(Absent, v.Origin)
	case v.sized:
		child = v.elements[step.Index]
	case v.outline != nil && v.Likely()&Array == 0:
		child = doubted
	default:
		child = v.each.OrUnknown()
	}
	if v.Types == Object || v.Types == Array && v.sized {
		return child
	}
	return child.Or(Absent) // v may be of another type, or too short
}

// Or returns s with the chance that the value has other types.
func (s Shape) Or(types Types) Shape {
	out := make(Shape, len(s))
	for i, v := range s {
		out[i] = v.withTypes(v.Types | types)
	}
	return out
}

func (v *Variant) withTypes(types Types) *Variant {
	if types == v.Types {
		return v
	}
	out := *v
	out.Types = types
	if types&Any != v.Types&Any {
		out.constant = nil
	}
	return seal(out)
}

// withChild returns the container v with another shape at a step.
func (v *Variant) withChild(step Step, child Shape) *Variant {
	out := *v
	out.constant = nil
	switch {
	case !step.IsIndex:
		out.Types, out.fields = Object, v.fields.with(newLeaf(Field{step.Key, child}), 0)
	case v.sized:
		out.Types, out.elements = Array, slices.Clone(v.elements)
		out.elements[step.Index] = child
	default:
		out.Types, out.each = Array, nil
	}
	return seal(out)
}

// Select returns the shape that the steps lead to, and the variants in which they
// lead nowhere.
func (j *Joiner) Select(s Shape, steps []Step) (_ Shape, misses []Miss) {
	for i, step := range steps {
		var next Shape
		for _, v := range s {
			for _, child := range v.child(step) {
				if child.doubted {
					misses = append(misses, Miss{i, v, true})
					child = unknown[0]
				}
				if types := child.Types &^ Absent; types != 0 {
					if step.IsIndex && !v.sized && i == len(steps)-1 {
						types |= Null // which a last index gives if it is outside
					}
					next = j.Join(next, Shape{child.withTypes(types)})
					continue
				}
				lacking := *v // v may be a merge, so name the route that lacks the key
				lacking.Origin = child.Origin
				misses = append(misses, Miss{Step: i, At: &lacking})
			}
		}
		s = next
	}
	return s, misses
}

// Put returns s with a result at the steps, and the variants that have no place for
// it. Missing objects on the way are made, with the given origin.
func (j *Joiner) Put(s Shape, steps []Step, result Shape, from Origin) (out Shape, misses []Miss) {
	if len(steps) == 0 {
		return result, nil
	}
	step := steps[0]
	for _, v := range s {
		if v.Types == Absent || v.outline != nil && v.MayBe(Absent) && !v.MayBe(Object|Array) { // a model does not say which of its keys are there
			v = NewObject(nil, true, from)[0]
		} else if v.doubted { // its outline knows none of its keys
			v = Expect(Outline{Of: from.What, Sample: SampleOf(value.Object())}, from)[0]
		}
		child := v.child(step)
		if !step.IsIndex && !v.MayBe(Object) || step.IsIndex && child[0].Types == Absent {
			misses = append(misses, Miss{At: v})
			continue
		}
		child, inner := j.Put(child, steps[1:], result, from)
		for _, miss := range inner[:min(len(inner), 1)] {
			misses = append(misses, Miss{Step: miss.Step + 1, At: miss.At})
		}
		if child != nil {
			v = v.withChild(step, child)
			v.Origin.What = cmp.Or(v.Origin.What, from.What)
			out = j.Join(out, Shape{v})
		}
		j.Work += 1 + len(v.elements)
	}
	return out, misses
}

// Keep returns the part of s in which what the steps lead to passes a test. The
// test also hears of a value that is Absent.
func (j *Joiner) Keep(s Shape, steps []Step, test func(*Variant) bool) (kept Shape) {
	for _, v := range s {
		if v.doubted && !test(OfTypes(Absent, v.Origin)[0]) { // the test shows that it is there
			v = unseen[0]
		}
		j.Work++
		if len(steps) == 0 {
			if test(v) {
				kept = append(kept, v)
			}
			continue
		}
		child := v.child(steps[0])
		switch part := j.Keep(child, steps[1:], test); {
		case v.MayBe(Absent) && test(OfTypes(Absent, v.Origin)[0]), part != nil && part.Equal(child):
			kept = append(kept, v)
		case part != nil:
			kept = append(kept, v.withChild(steps[0], part))
		}
	}
	return kept
}

// Merge returns the object s with each field of the object changes set in it, as an
// Assign sets variables.
func (j *Joiner) Merge(s, changes Shape) Shape {
	if len(changes) != 1 || !changes[0].closed {
		return Unknown()
	}
	changes[0].fields.each(func(f Field) {
		at := []Step{{Key: f.Key}}
		if slices.ContainsFunc(f.Shape, func(v *Variant) bool { return v.MayBe(Absent) }) {
			if old, _ := j.Select(s, at); old != nil { // it stays where the new value is absent
				f.Shape = Unknown()
			}
		}
		s, _ = j.Put(s, at, f.Shape, Origin{})
	})
	return s
}
