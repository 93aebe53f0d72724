package workflow

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// warnOfMisfit warns, once for each state, if its mock returns what the real service never could.
func (r *run) warnOfMisfit(s *asl.State) {
	in := s.Resource.Integration
	if in == nil || r.judged[s] {
		return
	}
	if r.judged == nil {
		r.judged = map[*asl.State]bool{}
	}
	r.judged[s] = true
	if !s.HasModelledResult() {
		return
	}
	own := r.env.Mocks.states[s.Name] // the default for all tasks cannot fit each
	if own == nil {
		return
	}
	for _, o := range slices.Concat(own.conditional, own.sequence) {
		why, right := in.JudgeResult(o.resultOf(s))
		if o.isPayload && in.Answer == "" {
			why = "it has a Payload, for which that result has no place"
		}
		if why == "" || o.thrown != nil {
			continue
		}
		d := diag.New(diag.Suspect, diag.Mock, "the mock of "+wording.Quote(s.Name)+" is no result of "+in.Name+": "+display.Cut(why, 200))
		if right.Len() > 0 {
			d.Hints = []string{"return " + display.Cut(right.String(), 200)}
		} else {
			d.Hints = []string{"sfnx help " + in.Name + " shows the result"}
		}
		d.State = s.Name
		r.account.Warnings = append(r.account.Warnings, d)
		return
	}
}
