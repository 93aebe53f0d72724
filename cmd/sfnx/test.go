package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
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
		} else if err != nil {
			more = []*conformance.File{{Name: path, Err: err}}
		}
		loaded = append(loaded, more...)
	}
	seen := map[string]bool{}
	for _, f := range loaded {
		f.Cases = slices.DeleteFunc(f.Cases, func(c *conformance.Case) bool { return !pattern.MatchString(c.Name) && !pattern.MatchString(c.ID()) })
		if !seen[f.Name] && (f.Err != nil || len(f.Cases) > 0) {
			seen[f.Name], files = true, append(files, &testedFile{File: f})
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
		if c.update {
			if held := holdSignals(func() { writeErrs = append(writeErrs, f.update()) }); held != nil {
				writeErrs, files = append(writeErrs, fmt.Errorf("stopped by a signal: %v", held)), files[:i+1]
				break
			}
		}
	}
	t, machines := count(files), coverage.Machines()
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

// holdSignals runs f to its end, so that it leaves no temporary file, and returns any
// signal that would have ended the process meanwhile.
func holdSignals(f func()) os.Signal {
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT} {
		if !signal.Ignored(ending) { // as nohup has it
			signal.Notify(signals, ending)
		}
	}
	f()
	signal.Stop(signals)
	close(signals)
	return <-signals
}

func (f *testedFile) update() error {
	updated, err := f.Update(f.results)
	for i := 0; len(updated) > 0; i++ { // both are in the file's order
		if f.results[i].Case == updated[0] {
			f.results[i].Failure, updated = "", updated[1:]
			f.updated = append(f.updated, f.results[i])
		}
	}
	return err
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

// A tally counts results. A file that cannot be read is one failure.
type tally struct {
	passed, failed, updated int
	evidence                map[string]int
	warnings                []string // each once
}

func count(files []*testedFile) tally {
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
					warned[warning], t.warnings = true, append(t.warnings, warning)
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
