// Package check finds mistakes in state machine definitions before they are
// deployed.
//
// [File] compiles each definition as AWS would, follows the shape of the data from
// state to state, and applies each [Rule] to the model and to what that found. It says that
// something fails only when that is certain. A placeholder is unknown, and so are the
// input and the open parts of a task's result, unless there are samples of them.
package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// mostFindings bounds the work of wording and placing findings in one definition.
const mostFindings = 1000

// Options adjusts a check. Its zero value is the default.
type Options struct {
	Name   string            // of the file, for the findings' places
	Set    map[string]string // values for placeholders
	Ignore []string          // names of rules, or the kind unchecked
	Files  source.Files      // where links lead; if it is nil, a link is unchecked

	// Express takes each definition that stands alone for an Express workflow.
	Express bool

	// Inputs are samples of an execution's input, and Mocks of the tasks' results. To
	// read a key that they lack is suspect.
	Inputs []value.Value
	Mocks  *workflow.Mocks
}

// Ignores reports whether a finding is left out.
func (o *Options) Ignores(d diag.Diagnostic) bool {
	return slices.Contains(o.Ignore, string(d.Code)) || d.Kind == diag.Unchecked && slices.Contains(o.Ignore, string(diag.Unchecked))
}

// A Finding is one mistake. Its File is set, and its Code is the name of its [Rule].
type Finding struct {
	diag.Diagnostic
	Machine string // its name in a template
}

// A Report is the outcome for one file.
type Report struct {
	Machines int
	JSONata  int       // the states that are written in it
	Findings []Finding // in the order of the file
	Names    []string  // of the file's placeholders

	// Err is why no definition could be read, which is also the only finding.
	Err error
	// Stray is set if what was taken for a definition is one bare state, or other data.
	Stray bool
	// Elsewhere has the machines that the file only refers to. The Err of each says where it is.
	Elsewhere []*source.Definition
}

// File checks every definition in the text of a file. A state's Comment can turn
// a rule off for that state with the words "sfnx:ignore RULE".
func File(text string, options Options) Report {
	var report Report
	definitions, err := (&source.Loader{Set: options.Set, Files: options.Files}).Parse(options.Name, text)
	if unreadable, ok := errors.AsType[*diag.Error](err); ok {
		report.Err, report.Findings = err, []Finding{{Diagnostic: unreadable.Diagnostic}}
	}
	for _, d := range definitions {
		if report.Names = d.Names; d.Err != nil && errors.Is(d.Err, source.ErrNoDefinition) {
			report.Elsewhere = append(report.Elsewhere, d)
			continue
		}
		if report.Machines++; d.Err != nil {
			report.Findings = append(report.Findings, Finding{d.Err.Diagnostic, d.Name})
			continue
		}
		d.Express = d.Express || options.Express && d.Name == ""
		p := newPass(d, &options)
		p.Problems = append(p.Problems, d.Warnings...)
		report.Findings = append(report.Findings, p.run()...)
		report.Stray = d.IsStray()
		for _, s := range p.States {
			if s.IsJSONata() {
				report.JSONata++
			}
		}
	}
	report.Findings = slices.DeleteFunc(report.Findings, func(f Finding) bool { return options.Ignores(f.Diagnostic) })
	for i, f := range report.Findings { // a check has no extensions to turn on
		report.Findings[i].Hints = slices.DeleteFunc(slices.Clone(f.Hints), func(hint string) bool { return hint == wording.ExtensionsHint })
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.File.Start, b.File.Start) })
	return report
}
