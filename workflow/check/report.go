package check

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A Finding is one mistake. Its File is set, and its Code is the name of its [Rule].
type Finding struct {
	diag.Diagnostic
	Machine string // its name in a template

	// Echoes are the other reads that miss the same key or variable for the same reason.
	Echoes []diag.Diagnostic
}

// A Report is the outcome for one file, or for several.
type Report struct {
	Machines int
	JSONata  int       // the states that are written in it
	Findings []Finding // in the order of the file, and then those in the files that it links to
	Names    []string  // of the placeholders

	// Err is why a file has no definition that could be read, which is also a finding.
	Err error
	// Unopened has the error of each file or folder that [Paths] could not open.
	Unopened []error

	stray bool     // the file holds one bare state, or other data
	reads []string // the other files and folders that the definitions were made from

	mocked []*asl.Definition // those that were checked with mocks
}

// MockWarnings warns of each of the options' mocks that names no state of any machine
// in the report, or that its service could never return.
func (r *Report) MockWarnings(options Options) []diag.Diagnostic {
	return options.Mocks.Review(r.mocked)
}

// Join makes one report of several. A finding that is given again, as when two machines
// link to one file, is left out.
func Join(reports ...Report) (all Report) {
	var errs []error
	for _, r := range reports {
		all.Machines += r.Machines
		all.JSONata += r.JSONata
		all.Findings = append(all.Findings, r.Findings...)
		all.Names = append(all.Names, r.Names...)
		all.Unopened = append(all.Unopened, r.Unopened...)
		all.mocked = append(all.mocked, r.mocked...)
		errs = append(errs, r.Err)
	}
	slices.Sort(all.Names)
	all.Findings = distinct(all.Findings)
	all.Names = slices.Compact(all.Names)
	all.Err = errors.Join(errs...)
	return all
}

// distinct drops each finding that repeats an earlier one in the same place.
func distinct(findings []Finding) []Finding {
	type identity struct {
		file, state, message string
		span                 diag.Span
		kind                 diag.Kind
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		key := identity{filepath.Clean(f.File.Name), f.State, f.Message, f.File.Span, f.Kind}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
