package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

type testCommand struct {
	*app
	pattern, junit                string
	builtin, update, export, json bool
	cover                         coverFlags
}

// A testedFile is a golden file with the results of its chosen cases.
type testedFile struct {
	*conformance.File
	results []conformance.Result
	updated []conformance.Result
}

func (a *app) testCommand() *cobra.Command {
	c := &testCommand{app: a}
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run golden files",
		Long: `Run the cases in golden files. Folders are searched for .txtar files. A case looks like:

  -- case the key has the order's id --
  -- input --
  {"id": 7}
  -- expr --
  States.Format('orders/{}.json', $.id)
  -- want --
  "orders/7.json"`,
		Example: "  sfnx test testdata\n  sfnx test --update testdata\n  sfnx test --cover-min 90 testdata\n  sfnx test --builtin --export",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && !c.builtin {
				return usageError(cmd, "name a file or a folder, or give --builtin")
			}
			if err := c.vet(cmd); err != nil {
				return err
			}
			return c.run(cmd.Context(), args)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&c.builtin, "builtin", false, "run the built-in suite")
	flags.StringVar(&c.pattern, "run", "", "run only the cases whose FILE/NAME or name matches a regular expression, `PATTERN`")
	flags.BoolVar(&c.update, "update", false, "rewrite the expectations that differ, and fill in missing ones")
	flags.BoolVar(&c.export, "export", false, "print the cases as JSON Lines, and run none")
	flags.BoolVar(&c.json, "json", false, "print a JSON report")
	flags.StringVar(&c.junit, "junit", "", "write a JUnit report to `FILE`")
	c.cover.add(a, cmd)
	cmd.MarkFlagsMutuallyExclusive("update", "builtin")
	for _, other := range []string{"update", "json", "junit", "cover", "cover-min", "graph"} {
		cmd.MarkFlagsMutuallyExclusive("export", other)
	}
	return cmd
}

func (c *testCommand) vet(cmd *cobra.Command) error {
	if c.junit != "" {
		if err := junitOutput().vet(c.junit); err != nil {
			return err
		}
	}
	return c.cover.vet(cmd)
}

// load returns the files that have an error or a case that --run picks, each once. If there
// is none, it returns one that stands for that failure.
func (c *testCommand) load(paths []string) (files []*testedFile, _ error) {
	pattern, err := regexp.Compile(c.pattern)
	if err != nil {
		return nil, fmt.Errorf("--run: %w", err)
	}
	var loaded []*conformance.File
	if c.builtin {
		if loaded, err = conformance.LoadFS(conformance.Builtin()); err != nil {
			return nil, err
		}
	}
	var loader conformance.Loader
	for _, path := range paths {
		more, err := loader.Load(path)
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
			return nil, err
		}
		if err != nil {
			more = []*conformance.File{{Name: path, Err: err}}
		}
		loaded = append(loaded, more...)
	}
	seen := map[string]bool{}
	for _, f := range loaded {
		f.Cases = slices.DeleteFunc(f.Cases, func(c *conformance.Case) bool { return !pattern.MatchString(c.Name) && !pattern.MatchString(c.ID()) })
		if !seen[f.Name] && (f.Err != nil || len(f.Cases) > 0) {
			seen[f.Name] = true
			files = append(files, &testedFile{File: f})
		}
	}
	if len(files) == 0 {
		files = append(files, &testedFile{File: &conformance.File{Name: "--run", Err: fmt.Errorf("no case matches --run %s", wording.Quote(c.pattern))}})
	}
	return files, nil
}

func (c *testCommand) run(ctx context.Context, paths []string) error {
	files, err := c.load(paths)
	if err != nil {
		return err
	}
	if c.export {
		return c.exportCases(files)
	}
	var writeErrs []error
	var coverage conformance.Coverage
	for i, f := range files {
		for _, one := range f.Cases {
			if c.cover.on {
				f.results = append(f.results, coverage.Check(ctx, one))
			} else {
				f.results = append(f.results, one.Check(ctx, nil))
			}
		}
		if !c.update {
			continue
		}
		held := holdSignals(func() { writeErrs = append(writeErrs, f.update()) })
		if held != nil {
			writeErrs = append(writeErrs, fmt.Errorf("stopped by a signal: %v", held))
			files = files[:i+1]
			break
		}
	}
	t, machines := tallyOf(files), coverage.Machines()
	if c.json {
		c.printReport(append(testReport(files, t), c.cover.report(machines)...))
	} else {
		c.print(files, t, machines)
	}
	writeErrs = append(writeErrs, c.cover.draw(machines))
	if c.junit != "" {
		writeErrs = append(writeErrs, writeJUnit(c.junit, files))
	}
	if err := errors.Join(writeErrs...); err != nil {
		return err
	}
	return failedIf(t.failed > 0 || len(c.cover.shortfalls(machines)) > 0)
}

func (c *testCommand) exportCases(files []*testedFile) error {
	failed := false
	for _, f := range files {
		if f.Err != nil {
			c.err.Error(f.Err)
			failed = true
		}
		for _, one := range f.Cases {
			line, err := one.MarshalJSON()
			if err != nil {
				return err
			}
			c.out.Println(display.Safe(string(line)))
		}
	}
	return failedIf(failed)
}
