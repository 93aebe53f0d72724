package invent

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// A subject is an opening that a rule tests, with the pins that are worth a try.
type subject struct {
	opening
	wants []lineage.Want
	pins  []*pin // nil stands for a value that is merely there
}

// subjectsOf returns what one rule of a visit tests. Each subject's first pin is the likeliest
// to give the rule a certain answer.
func (s *search) subjectsOf(t trial, v *trail.Visit, rule int, answer bool) (subjects []subject) {
	prefix := v.Pointer + "/Choices/" + strconv.Itoa(rule) + "/"
	var peers []value.Value // all that the rule reads
	for _, use := range tested(t.world, slices.DeleteFunc(v.Uses(), func(use trail.Use) bool { return !strings.HasPrefix(use.Site.Pointer, prefix) })) {
		if now, ok := s.valueOf(v, use); ok {
			peers = append(peers, now)
		}
		all := openings(t.world, use)
		if len(all) == 0 {
			continue
		}
		i := slices.IndexFunc(subjects, func(known subject) bool { return known.is(all[0]) })
		if i < 0 {
			i = len(subjects)
			subjects = append(subjects, subject{opening: all[0]})
		}
		subjects[i].wants = append(subjects[i].wants, use.Want)
	}
	for i := range subjects {
		subjects[i].choosePins(peers, answer)
	}
	return subjects
}

// tested returns some uses, and for each whose value is computed, those that it is computed from.
func tested(w world, uses []trail.Use) []trail.Use {
	const most = 12
	for i := 0; i < len(uses) && len(uses) < most; i++ {
		if len(uses[i].Points) > 0 && len(openings(w, uses[i])) == 0 {
			uses = append(uses, uses[i].Points[0].Ingredients()...)
		}
	}
	return uses
}

// valueOf returns the value that a use got.
func (s *search) valueOf(v *trail.Visit, use trail.Use) (value.Value, bool) {
	if len(use.Points) > 0 {
		return use.Points[0].Value()
	}
	root, ref := v.Vars, use.Refs[0]
	if ref.Root == lineage.Context {
		root, _ = s.machine.Context(v.Name, s.Env)
	}
	now, made := ref.Path.Follow(root)
	return now, made == len(ref.Path)
}

// is reports whether two openings are the same place.
func (o opening) is(other opening) bool {
	rest, ok := o.path.CutPrefix(other.path)
	return o.mock == other.mock && o.call == other.call && o.thrown == other.thrown && ok && len(rest) == 0
}

// choosePins lists the values to try, those first that help the rule to an answer. Peers are
// the values that the rule reads, with which the subject may be compared.
func (sub *subject) choosePins(peers []value.Value, answer bool) {
	var bounds []value.Value
	types, optional := shape.Any, false
	for _, want := range sub.wants {
		if want.Like.Kind() != value.KindNull {
			bounds = append(bounds, want.Like)
		}
		if want.Favours == nil {
			bounds = append(bounds, peers...)
		}
		optional = optional || want.Optional
		if want.Types&types != 0 {
			types &= want.Types
		}
	}
	var values []value.Value
	for _, bound := range bounds {
		values = append(values, around(bound)...)
	}
	if !optional || len(sub.wants) > 1 { // a test may ask for the type, or for truth
		values = append(values, value.String(other), value.Bool(true), value.Bool(false), value.Int(0), value.String(""), value.Array(), value.Value{})
	}
	for i, v := range values {
		if types&shape.TypeOf(v.Kind()) != 0 && !slices.ContainsFunc(values[:i], v.Equal) {
			sub.pins = append(sub.pins, &pin{value: v, weak: v.Equal(value.String(other))})
		}
	}
	sub.pins = append(sub.pins, nil, &pin{absent: true})
	slices.SortStableFunc(sub.pins, func(a, b *pin) int { return sub.score(b, answer) - sub.score(a, answer) })
}

// score counts the subject's tests that a pin turns toward an answer.
func (sub *subject) score(p *pin, answer bool) (n int) {
	for _, want := range sub.wants {
		switch {
		case want.Favours == nil:
		case want.Optional && (want.Favours(value.Value{}) == (p == nil || !p.absent)) == answer,
			!want.Optional && p != nil && !p.absent && want.Favours(p.value) == answer:
			n++
		}
	}
	return n
}

// other is the text that stands for any but those that are tested for.
const other = "other"

// around returns a scalar, and one on each side of it.
func around(v value.Value) []value.Value {
	const day = 24 * time.Hour
	switch at, isTime := asl.ParseTime(v.Text()); {
	case !v.IsKnown():
	case v.Kind() == value.KindBool:
		return []value.Value{v, value.Bool(!v.Bool())}
	case v.Kind() == value.KindNumber:
		return []value.Value{v, value.Float(v.Float64() + 1), value.Float(v.Float64() - 1)}
	case isTime:
		return []value.Value{v, execution.Timestamp(at.Add(day)), execution.Timestamp(at.Add(-day))}
	case v.Kind() == value.KindString:
		return []value.Value{v, value.String(other), value.String(v.Text() + "z")}
	}
	return nil
}
