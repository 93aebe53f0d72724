package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// This file sums up the results of sfnx test, for people and for --json.

// A tally counts results. A file that cannot be read is one failure.
type tally struct {
	passed, failed, updated int
	evidence                map[string]int // the cases, by the first word of their source
	warnings                []string       // each once
}

func tallyOf(files []*testedFile) tally {
	t, warned := tally{evidence: map[string]int{}}, map[string]bool{}
	for _, f := range files {
		t.updated += len(f.updated)
		if f.Err != nil {
			t.failed++
		}
		for _, r := range f.results {
			if r.Failure == "" {
				t.passed++
			} else {
				t.failed++
			}
			if r.Case.Source != "" {
				t.evidence[r.Case.Evidence()]++
			}
			for _, warning := range r.Warnings {
				if !warned[warning] {
					warned[warning] = true
					t.warnings = append(t.warnings, warning)
				}
			}
		}
	}
	return t
}

func (c *testCommand) print(files []*testedFile, t tally, machines []conformance.Covered) {
	for _, f := range files {
		if f.Err != nil {
			c.out.Println(c.out.Paint(render.Failure, display.Safe(f.Err.Error())))
		}
		for _, r := range f.results {
			if headline, detail, failed := strings.Cut(r.Failure, "\n"); failed {
				c.out.Println(c.out.Paint(render.Failure, headline) + "\n" + strings.TrimSuffix(detail, "\n"))
			}
		}
		for _, r := range f.updated {
			one, note := r.Case, ""
			if change := r.Changes(); change != "" {
				note = ", from " + change
			}
			if one.Source != "" {
				note += "; its source still says " + one.Evidence()
			}
			c.out.Textf("%s:%d: updated %s%s", one.File, one.Line, one.Name, note)
		}
	}
	for _, warning := range t.warnings {
		c.err.Println(c.err.Paint(render.Caution, "warning:") + " " + warning)
	}
	var sources []string
	for _, word := range slices.Sorted(maps.Keys(t.evidence)) {
		sources = append(sources, fmt.Sprintf("%d %s", t.evidence[word], word))
	}
	if len(sources) > 0 {
		c.out.Textf("sources: %s", strings.Join(sources, ", "))
	}
	c.cover.print(c.out, machines)
	c.out.Textf("%d passed, %d failed", t.passed, t.failed)
}

func testReport(files []*testedFile, t tally) (r report) {
	var failures []value.Value
	add := func(file string, line int, name, message string) {
		var entry report
		entry.text("file", file)
		entry.number("line", line)
		entry.text("case", name)
		entry.text("message", message)
		failures = append(failures, entry.object())
	}
	for _, f := range files {
		if malformed, ok := errors.AsType[*conformance.FormatError](f.Err); ok {
			add(f.Name, malformed.Line, "", malformed.Message)
		} else if f.Err != nil {
			add(f.Name, 0, "", f.Err.Error())
		}
		for _, result := range f.results {
			if result.Failure != "" {
				add(f.Name, result.Case.Line, result.Case.Name, result.Failure)
			}
		}
	}
	var sources report
	for _, word := range slices.Sorted(maps.Keys(t.evidence)) {
		sources.number(word, t.evidence[word])
	}
	r.number("passed", t.passed)
	r.number("failed", t.failed)
	r.number("updated", t.updated)
	r.set("sources", sources.object())
	r.set("failures", value.Array(failures...))
	if len(t.warnings) > 0 {
		r.set("warnings", list(t.warnings, value.String))
	}
	return r
}
