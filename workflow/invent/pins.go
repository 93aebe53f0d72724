package invent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/value"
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
	var own []trail.Use
	var fences, peers []value.Value // what any rule compares with, and all that this one reads
	for _, use := range v.Uses() {
		fences = append(fences, use.Like)
		if strings.HasPrefix(use.Site.Pointer, prefix) {
			own = append(own, use)
		}
	}
	for _, use := range tested(t.world, own) {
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
		subjects[i].choosePins(peers, fences, answer)
	}
	return subjects
}

// tested returns some uses, and for each those that its value is computed from or chosen by.
func tested(w world, uses []trail.Use) []trail.Use {
	const most = 12
	for i := 0; i < len(uses) && len(uses) < most; i++ {
		switch use := uses[i]; {
		case len(use.Points) == 0:
		case len(openings(w, use)) == 0:
			uses = append(uses, use.Points[0].Ingredients()...)
		default:
			conditions := use.Points[0].Conditions() // a loop may have many
			uses = append(uses, conditions[:min(len(conditions), most)]...)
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

// choosePins lists the values to try, those first that help the rule to an answer. Peers are
// the values that the rule reads, with which the subject may be compared. Fences are those
// at which the state's rules may change their answers.
func (sub *subject) choosePins(peers, fences []value.Value, answer bool) {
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
	fences = slices.Concat(fences, bounds)
	for _, bound := range bounds {
		values = append(values, beside(bound, fences)...)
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
