package workflow

import (
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// This file warns of mocks that do not fit the machine.

// Strays warns of the mocks that no state of some machines can use. Run gives these warnings too; Step does not.
func (m *Mocks) Strays(machines ...*Machine) []diag.Diagnostic {
	var definitions []*asl.Definition
	for _, machine := range machines {
		if machine.definition != nil {
			definitions = append(definitions, machine.definition)
		}
	}
	return m.strays(definitions)
}

// Review gives the warnings about the mocks that runs through every state of some
// definitions would give. It is for package check, and may change in any release.
func (m *Mocks) Review(definitions []*asl.Definition) []diag.Diagnostic {
	warnings := m.strays(definitions)
	said := map[string]bool{}
	for _, d := range definitions {
		for _, s := range d.States {
			if w, ok := m.misfit(s); ok && !said[w.Message] {
				warnings = append(warnings, w)
				said[w.Message] = true
			}
		}
	}
	return warnings
}

func (m *Mocks) strays(definitions []*asl.Definition) (warnings []diag.Diagnostic) {
	if m == nil || len(definitions) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(m.states)) {
		isUsed := slices.ContainsFunc(definitions, func(d *asl.Definition) bool { return takesMock(d, name) })
		if isUsed || name == AnyTask || len(warnings) == wording.Listed {
			continue
		}
		var names []string
		for _, d := range definitions {
			names = slices.AppendSeq(names, maps.Keys(d.ByName))
		}
		slices.Sort(names)
		w := diag.New(diag.Suspect, diag.Mock, "the mock "+wording.Quote(name)+" names no Task, Parallel or Map state")
		if strings.HasSuffix(name, asl.ReaderSuffix) {
			w.Message += " that has an ItemReader"
		}
		if nearest, ok := wording.Nearest(name, slices.Values(names)); ok && nearest != name {
			w.Hints = []string{"did you mean " + wording.Quote(nearest) + "?"}
		}
		warnings = append(warnings, w)
	}
	return warnings
}

// takesMock reports whether a definition has a use for the mock of this name.
func takesMock(d *asl.Definition, name string) bool {
	switch s := d.StateOfMock(name); {
	case s == nil:
		return false
	case s.Name == name:
		return s.Type.Retries()
	default:
		return s.Map != nil && s.Map.Reader != nil
	}
}

// warnOfMisfit gives the warning of misfit once for each state.
func (r *run) warnOfMisfit(s *asl.State) {
	if s.Resource.Integration == nil || r.judged[s] {
		return
	}
	if r.judged == nil {
		r.judged = map[*asl.State]bool{}
	}
	r.judged[s] = true
	if warning, ok := r.env.Mocks.misfit(s); ok {
		r.account.Warnings = append(r.account.Warnings, warning)
	}
}

// misfit returns a warning if a state's own mock returns what the real service never
// could. The default for all tasks cannot fit each, so it is not judged.
func (m *Mocks) misfit(s *asl.State) (d diag.Diagnostic, ok bool) {
	if !m.Has(s.Name) || !s.HasModelledResult() {
		return d, false
	}
	in, own := s.Resource.Integration, m.states[s.Name]
	for _, o := range slices.Concat(own.conditional, own.sequence) {
		why, right := in.JudgeResult(o.resultOf(s))
		if o.isPayload && in.Answer == "" {
			why = "it has a Payload, for which that result has no place"
		}
		if why == "" || o.thrown != nil {
			continue
		}
		d = diag.New(diag.Suspect, diag.Mock, "the mock of "+wording.Quote(s.Name)+" is no result of "+in.Name+": "+display.Cut(why, 200))
		if right.Len() > 0 {
			d.Hints = []string{"return " + display.Cut(right.String(), 200)}
		} else {
			d.Hints = []string{"sfnx help " + in.Name + " shows the result"}
		}
		d.State = s.Name
		return d, true
	}
	return d, false
}
