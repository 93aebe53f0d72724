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

	// Exclude reports whether [Paths] leaves out a file, or a folder with all that is in
	// it. A file that is left out is still read where another one links to it.
	Exclude func(path string) bool
	// Sift makes [Paths] pass over named files and folders that hold no machine.
	Sift bool
	// Around is a folder in which [Paths] looks for the files that link to the named
	// ones, so as to check those through them. If it is "", there is no such search.
	Around string
}

// ignores reports whether a finding is left out.
func (o *Options) ignores(d diag.Diagnostic) bool {
	return slices.Contains(o.Ignore, string(d.Code)) || d.Kind == diag.Unchecked && slices.Contains(o.Ignore, string(diag.Unchecked))
}

// withoutIgnored removes the findings that are left out.
func (o *Options) withoutIgnored(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool { return o.ignores(f.Diagnostic) })
}

// File checks every definition in the text of a file. A state's Comment can turn
// a rule off for that state with the words "sfnx:ignore RULE".
func File(text string, options Options) Report {
	return newChecker(options).file(options.Name, text)
}

// Definition checks a definition that is already read, or a bare state. Unlike [File], it
// gives the findings in the order of the rules.
func Definition(d *source.Definition, options Options) (report Report) {
	newChecker(options).definition(d, &report)
	report.Findings = options.withoutIgnored(report.Findings)
	return report
}

// A checker checks files with the same options. Goroutines may share one.
type checker struct {
	Options
	loader *source.Loader
}

func newChecker(options Options) *checker {
	return &checker{options, &source.Loader{Set: options.Set, Files: options.Files}}
}

// file checks the definitions in a text, and puts their findings in the order of the file.
func (c *checker) file(name, text string) Report {
	definitions, err := c.loader.Parse(name, text)
	report := Report{Err: err}
	if unreadable, ok := errors.AsType[*diag.Error](err); ok && len(definitions) == 0 {
		report.Findings = []Finding{{Diagnostic: unreadable.Diagnostic}}
	}
	report.stray = errors.Is(err, source.ErrNoDefinition) && (len(definitions) == 0 || source.IsTerraform(name))
	for i, d := range definitions {
		c.definition(d, &report)
		if i == 0 || !slices.Equal(d.Reads, definitions[i-1].Reads) { // most often they share one list
			report.reads = append(report.reads, d.Reads...)
		}
	}
	slices.Sort(report.reads)
	report.reads = slices.Compact(report.reads)
	report.Findings = c.withoutIgnored(distinct(report.Findings))
	for i, f := range report.Findings { // a check has no extensions to turn on
		report.Findings[i].Hints = slices.DeleteFunc(slices.Clone(f.Hints), func(hint string) bool { return hint == wording.ExtensionsHint })
	}
	linked := func(f Finding) string { // "" sorts the file itself first
		if f.File.Name == name {
			return ""
		}
		return f.File.Name
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(linked(a), linked(b)), cmp.Compare(a.File.Start, b.File.Start))
	})
	return report
}

// definition adds one definition to the report of its file.
func (c *checker) definition(d *source.Definition, report *Report) {
	report.Names = d.Names
	if d.Variants != nil {
		c.variants(d, report)
		return
	}
	if !d.IsLookalike() {
		report.Machines++
	}
	if d.Err != nil {
		report.Findings = append(report.Findings, Finding{Diagnostic: d.Err.Diagnostic, Machine: d.Name})
		return
	}
	p := newPass(d, &c.Options)
	p.Problems = append(p.Problems, d.Warnings...)
	report.Findings = append(report.Findings, p.mergeEchoes(p.run())...)
	report.stray = d.IsStray()
	if c.Mocks != nil {
		report.mocked = append(report.mocked, p.Definition)
	}
	for _, s := range p.States {
		if s.IsJSONata() {
			report.JSONata++
		}
	}
}

// unchecked returns the report of a file or folder that could not be checked at all.
func (c *checker) unchecked(at *diag.Place, code diag.Code, message string, hints ...string) Report {
	d := diag.New(diag.Unchecked, code, message, hints...)
	d.File = at
	report := Report{Err: &diag.Error{Diagnostic: d}}
	if !c.ignores(d) {
		report.Findings = []Finding{{Diagnostic: d}}
	}
	return report
}
