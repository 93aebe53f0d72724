// Package conformancetest runs golden files as the subtests of a Go test. [RunDir] takes
// a folder, and [Run] a file system:
//
//	func TestWorkflows(t *testing.T) { conformancetest.RunDir(t, "testdata", nil) }
package conformancetest

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/sfnx/sfnx/conformance"
)

// Options adjusts [Run] and [RunDir]. Its zero value, and nil, mean the defaults.
type Options struct {
	// Evaluator is the implementation under test. Nil means sfnx.
	Evaluator conformance.Evaluator

	// KnownFailures lists the cases that are expected to fail, by [conformance.Case.ID]. Such
	// a case is skipped if it fails, and is an error if it passes or does not exist.
	KnownFailures []string
}

// Run runs every golden file in a file system, with a subtest for each case.
func Run(t *testing.T, fsys fs.FS, options *Options) {
	t.Helper()
	files, err := conformance.LoadFS(fsys)
	run(t, files, err, options)
}

// RunDir is like [Run] for a folder, whose files may name others outside it.
func RunDir(t *testing.T, folder string, options *Options) {
	t.Helper()
	files, err := conformance.Load(folder)
	run(t, files, err, options)
}

func run(t *testing.T, files []*conformance.File, err error, options *Options) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if options == nil {
		options = new(Options)
	}
	exists, isKnown := map[string]bool{}, map[string]bool{}
	for _, id := range options.KnownFailures {
		isKnown[id] = true
	}
	for _, f := range files {
		for _, c := range f.Cases {
			exists[c.ID()] = true
		}
		t.Run(filepath.Base(f.Name), func(t *testing.T) {
			if f.Err != nil {
				t.Fatal(f.Err)
			}
			for _, c := range f.Cases {
				t.Run(c.Name, func(t *testing.T) { judge(t, c.Check(t.Context(), options.Evaluator), isKnown[c.ID()]) })
			}
		})
	}
	for _, id := range options.KnownFailures {
		if !exists[id] {
			t.Errorf("the known failure %q names no case", id)
		}
	}
}

func judge(t testing.TB, r conformance.Result, known bool) {
	t.Helper()
	for _, warning := range r.Warnings {
		t.Log("warning: " + warning)
	}
	switch {
	case r.Skipped:
		t.Skip("the evaluator does not support this case")
	case known && r.Failure != "":
		t.Skip("known failure\n" + r.Failure)
	case known:
		t.Errorf("%q passes now; take it off the known failures", r.Case.ID())
	case r.Failure != "":
		t.Errorf("%s\n%s", r.Case.ID(), r.Failure)
	}
}
