package invent

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// fillPlaceholder gives a value to the placeholder at which a run stopped, if one did. A
// deployment fills in text, so it tries a text of each type, and keeps the first with which
// the machine is accepted and that state does not fail.
func (s *search) fillPlaceholder(t trial) (filled bool) {
	unknown, ok := errors.AsType[value.Placeholder](t.err)
	if _, tried := s.set[unknown.Name()]; !ok || tried || s.Recompile == nil {
		return false
	}
	word := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, unknown.Name())
	best, chosen := s.machine, s.set
	for _, text := range []string{word, "1", "true", "[]", "{}", `"` + word + `"`, "$", "2026-01-01T00:00:00Z", "arn:aws:lambda:us-east-1:123456789012:function:" + word} {
		set := maps.Clone(s.set)
		set[unknown.Name()] = text
		m, err := s.Recompile(set)
		s.work += 20 * len(s.model.States)
		if err != nil {
			continue
		}
		s.use(m)
		passes := !s.run(t.world, len(t.visits)).failsAlike(t.err)
		if passes || !filled {
			best, chosen, filled = m, set, true
		}
		if passes {
			break
		}
	}
	s.use(best)
	s.set = chosen
	return filled
}

// failsAlike reports whether a state of a trial fails in the field that an error blames.
func (t trial) failsAlike(err error) bool {
	blamed := workflow.Errors(err)
	return slices.ContainsFunc(t.visits, func(v *trail.Visit) bool {
		own := workflow.Errors(v.Err)
		return len(own) > 0 && len(blamed) > 0 && own[0].Pointer == blamed[0].Pointer
	})
}
