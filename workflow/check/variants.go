package check

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/source"
)

// variants adds a machine that has several forms to the report of its file. A finding shows
// once, and is at most suspect if only variants that may be impossible have it.
func (c *checker) variants(d *source.Definition, report *Report) {
	type identity struct {
		file, state, message string
		span                 diag.Span
	}
	type sighting struct {
		Finding
		in    source.Variant // the surest that has it
		count int
	}
	var sightings []*sighting
	known, jsonata := map[identity]*sighting{}, 0
	for _, v := range d.Variants {
		var one Report
		c.definition(v.Definition, &one)
		jsonata, report.mocked = max(jsonata, one.JSONata), append(report.mocked, one.mocked...)
		for _, f := range distinct(one.Findings) {
			key := identity{f.File.Name, f.State, f.Message, f.File.Span}
			if known[key] == nil {
				known[key] = &sighting{Finding: f, in: v}
				sightings = append(sightings, known[key])
			}
			s := known[key]
			if s.count++; s.in.Doubtful && !v.Doubtful {
				s.Finding, s.in = f, v
			}
		}
	}
	for _, s := range sightings {
		if isInAll := s.count >= len(d.Variants); s.in.Premises != "" && (!isInAll || len(d.Variants) == 1) {
			s.Hints = append(slices.Clip(s.Hints), "this is when "+s.in.Premises)
			if s.in.Doubtful && s.Kind != diag.Unchecked {
				s.Kind = diag.Suspect
			}
		}
		report.Findings = append(report.Findings, s.Finding)
	}
	report.Machines, report.JSONata = report.Machines+1, report.JSONata+jsonata
}
