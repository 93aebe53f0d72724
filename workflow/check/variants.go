package check

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/source"
)

// A sighting is a finding, and the variants of a machine that have it.
type sighting struct {
	Finding
	in []source.Variant
}

// variants adds a machine that has several forms to the report of its file. Each finding shows once.
func (c *checker) variants(d *source.Definition, report *Report) {
	type identity struct {
		file, state, message string
		span                 diag.Span
	}
	var sightings []*sighting
	known := map[identity]*sighting{}
	jsonata := 0
	for _, v := range d.Variants {
		var one Report
		c.definition(v.Definition, &one)
		jsonata = max(jsonata, one.JSONata)
		report.mocked = append(report.mocked, one.mocked...)
		for _, f := range distinct(one.Findings) {
			key := identity{f.File.Name, f.State, f.Message, f.File.Span}
			if known[key] == nil {
				known[key] = &sighting{Finding: f}
				sightings = append(sightings, known[key])
			}
			known[key].in = append(known[key].in, v)
		}
	}
	for _, s := range sightings {
		if len(s.in) < len(d.Variants) || len(d.Variants) == 1 { // a lone variant rests on defaults
			s.qualify()
		}
		report.Findings = append(report.Findings, s.Finding)
	}
	report.Machines++
	report.JSONata += jsonata
}

// qualify says when the finding holds, and makes it suspect if that may be never.
func (s *sighting) qualify() {
	if s.Kind != diag.Unchecked && !slices.ContainsFunc(s.in, func(v source.Variant) bool { return !v.Doubtful }) {
		s.Kind = diag.Suspect
	}
	premises := s.in[0].Premises
	shared := slices.DeleteFunc(slices.Clone(premises), func(premise string) bool {
		return slices.ContainsFunc(s.in, func(v source.Variant) bool { return !slices.Contains(v.Premises, premise) })
	})
	if len(shared) > 0 {
		premises = shared
	}
	if len(premises) > wording.Listed {
		premises = append(premises[:wording.Listed:wording.Listed], "so on")
	}
	if len(premises) > 0 {
		s.Diagnostic = s.WithHints("this is when " + strings.Join(premises, ", and "))
	}
}
