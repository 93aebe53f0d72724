package shape

import (
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/services"
)

// An Outline is what is expected of a value that comes from outside the definition. It
// is unfolded only as far as paths go into it, since a model may be recursive.
//
// An outline seldom proves that a key is absent: a model grows old, and a sample is one
// case. So a step that it does not have gives a [Miss] that is only Doubtful.
type Outline struct {
	Of     string // describes the input or the result that the value came with
	isPart bool   // the value is inside that, and not all of it

	Integration *services.Integration // that gave the result, if one did
	Model       *services.Type        // nil if the value is open
	Settled     bool                  // the model is on record, so the value has its types
	Sample      *Sample               // nil if there is none
}

// IsResult reports whether the value is the whole result of an integration.
func (o *Outline) IsResult() bool { return o.Integration != nil && !o.isPart }

// Expect returns the shape of a value with an outline.
func Expect(o Outline, from Origin) Shape {
	if o.Model.Kind() == services.Open && o.Sample == nil {
		return OfTypes(Any, from)
	}
	v := Variant{Types: Any, Origin: from, outline: &o}
	if o.Settled && o.Model.Kind() != services.Open {
		v.Types = o.Types()
	}
	if o.Types() == Array {
		v.each, _ = o.child(Step{IsIndex: true})
	}
	return Shape{seal(v)}
}

// Describe returns a phrase such as "part of the sample input".
func (o *Outline) Describe() string {
	what := o.Of
	if o.isPart {
		what = "part of " + what
	}
	if o.IsSampled() && o.Integration != nil {
		what += ", as its mock has it"
	}
	return what
}

// Types returns the types that are expected.
func (o *Outline) Types() Types {
	switch o.Model.Kind() {
	case services.Structure, services.Map:
		return Object
	case services.List:
		return Array
	case services.String, services.Timestamp:
		return String
	case services.Number:
		return Number
	case services.Boolean:
		return Bool
	default:
		return o.Sample.types
	}
}

// Keys returns the keys that are expected, in the order of the model or of the sample.
func (o *Outline) Keys() []string {
	if o.IsSampled() {
		return slices.Clone(o.Sample.keys)
	}
	return o.Model.Names()
}

// Has reports whether a key is expected.
func (o *Outline) Has(key string) bool {
	_, expected := o.child(Step{Key: key})
	return expected
}

// IsSampled reports whether the keys are known from the sample, and not from the model.
func (o *Outline) IsSampled() bool {
	return o.Sample != nil && (o.Model.Kind() == services.Open || o.Model.Kind() == services.Map)
}

// child returns the shape that a step leads to, if the step is expected.
func (o *Outline) child(step Step) (_ Shape, expected bool) {
	next := Outline{Of: o.Of, isPart: true, Integration: o.Integration, Model: o.Model.Element(), Settled: o.Settled, Sample: o.Sample.child(step)}
	switch member, isMember := o.Model.Member(step.Key); {
	case step.IsIndex:
		expected = o.Types()&Array != 0
	case o.IsSampled():
		_, expected = o.Sample.members[step.Key]
	case o.Model.Kind() == services.Map:
		expected = true
	default:
		next.Model, expected = member.Type, isMember
	}
	return Expect(next, Origin{What: next.Describe()}), expected
}

// Excludes reports whether no later version of the model can have a key that this one lacks.
func (o *Outline) Excludes(key string) bool {
	return o.Settled && (o.Model.Misspelt(key) || o.IsResult() && o.Model.Holder(key) != "")
}

func (o *Outline) hash() uint64 {
	if o == nil {
		return 0
	}
	return mix(o.Model.ID(), o.Sample.sum())
}

// A Sample is the types and the keys that some values have between them, at every depth.
type Sample struct {
	types    Types
	keys     []string
	members  map[string]*Sample
	elements *Sample
	hash     uint64
}

// SampleOf returns the sample that some values make. It is nil if they tell nothing, as
// null and a placeholder do not.
func SampleOf(values ...value.Value) *Sample {
	s := &Sample{members: map[string]*Sample{}}
	members := map[string][]value.Value{}
	elements := []value.Value(nil)
	for _, v := range values {
		if v.RequireStructure() != nil {
			return nil
		}
		s.types |= TypeOf(v.Kind()) &^ Null
		for key, member := range v.Members() {
			if members[key] == nil {
				s.keys = append(s.keys, key)
			}
			members[key] = append(members[key], member)
		}
		for _, element := range v.Elements() {
			elements = append(elements, element)
		}
	}
	if s.types == 0 {
		return nil
	}
	s.elements = SampleOf(elements...)
	s.hash = mix(uint64(s.types), s.elements.sum())
	for _, key := range s.keys {
		s.members[key] = SampleOf(members[key]...)
		s.hash += mix(hashText(key), s.members[key].sum())
	}
	return s
}

func (sample *Sample) sum() uint64 {
	if sample == nil {
		return 0
	}
	return sample.hash
}

func (sample *Sample) child(step Step) *Sample {
	switch {
	case sample == nil:
		return nil
	case step.IsIndex:
		return sample.elements
	}
	return sample.members[step.Key]
}
