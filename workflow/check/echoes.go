package check

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
)

// mergeEchoes makes one finding of all the reads that miss the same thing for the same
// reason. It keeps the first of the surest, and that one names the states of the others.
func (p *pass) mergeEchoes(findings []Finding) (merged []Finding) {
	first := map[string]int{} // for each message, its index in merged
	for _, f := range findings {
		if f.Code != diag.MissingPath {
			merged = append(merged, f)
			continue
		}
		i, seen := first[f.Message]
		if !seen {
			first[f.Message] = len(merged)
			merged = append(merged, f)
			continue
		}
		if f.Kind == diag.Fails && merged[i].Kind != diag.Fails {
			f.Diagnostic, merged[i].Diagnostic = merged[i].Diagnostic, f.Diagnostic
		}
		merged[i].Echoes = append(merged[i].Echoes, f.Diagnostic)
	}
	for i := range merged {
		if f := &merged[i]; len(f.Echoes) > 0 {
			p.noteEchoes(f)
		}
	}
	return merged
}

// noteEchoes moves a finding to the Assign that misspells its variable, or else lists its echoes in a hint.
func (p *pass) noteEchoes(f *Finding) {
	if cause, ok := p.MisspeltAssign(f.Diagnostic); ok {
		f.Echoes = slices.Insert(f.Echoes, 0, f.Diagnostic)
		f.Diagnostic = p.source.Locate(cause)
		return
	}
	var states []string
	for _, echo := range f.Echoes {
		states = append(states, echo.State)
	}
	states = slices.Compact(states)
	f.Diagnostic = f.WithHints("it is missed by " + wording.Count(len(f.Echoes), "more read") + ", in " + wording.List(states, len(states)))
}
