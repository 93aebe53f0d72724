package check

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/workflow/source"
)

// Paths checks the named files, and those that hold a machine in the named folders. It
// uses several cores, and the order of the findings is always that of the files. A
// file that another one links to is checked only through that one, with what it knows.
//
// The error is that of a path that does not exist. Files that could not be opened
// are in the report.
func Paths(paths []string, options Options) (Report, error) {
	if options.Files == nil {
		options.Files = source.Disk{}
	}
	files, folders, err := options.list(paths)
	if err != nil {
		return Report{}, err
	}
	c := newChecker(options)
	files = c.examineAll(files)
	files = append(files, c.readersOf(files)...)
	c.traceAssets(files)

	var reports []Report
	for _, f := range withoutRepeats(files) {
		reports = append(reports, f.Report)
	}
	for _, folder := range folders {
		if !options.Sift && !slices.ContainsFunc(files, func(f *candidate) bool { return f.folder == folder && f.Unopened == nil }) {
			reports = append(reports, c.unchecked(&diag.Place{Name: folder}, diag.Unsupported,
				"found no state machine in this folder", "sfnx reads JSON, YAML, SAM, CloudFormation, serverless.yml and Terraform"))
		}
	}
	return Join(reports...), nil
}

// examineAll returns the files that have something to report, with their reports.
func (c *checker) examineAll(files []*candidate) []*candidate {
	// The garbage collector runs whenever the heap has doubled, which with small files is all the
	// time. This ballast of up to 32 MiB makes that rarer. It is never touched, so it takes no real memory.
	defer runtime.KeepAlive(make([]byte, min(len(files), 256)<<17))
	inParallel(files, c.examine)
	return slices.DeleteFunc(files, (*candidate).isPassedOver)
}

// readersOf returns the files in the folder Around that link to the named ones among some files.
func (c *checker) readersOf(files []*candidate) []*candidate {
	if c.Around == "" {
		return nil
	}
	named := map[string]bool{}
	around := realPath(c.Around)
	for _, f := range files {
		if relative, _ := filepath.Rel(around, f.unit()); f.folder == "" && filepath.IsLocal(relative) {
			named[f.unit()] = true
		}
	}
	if len(named) == 0 {
		return nil
	}
	others, _, _ := c.list([]string{c.Around}) // a folder that is not there has none
	return slices.DeleteFunc(c.examineAll(others), func(f *candidate) bool {
		return !slices.ContainsFunc(f.reads, func(name string) bool { return named[realPath(name)] })
	})
}

// unit returns the real path by which others link to a file. For Terraform that is its module's folder.
func (f *candidate) unit() string {
	if source.IsTerraform(f.name) {
		return realPath(filepath.Dir(f.name))
	}
	return realPath(f.name)
}

// list returns the named files and those in the named folders, and the folders.
func (o *Options) list(paths []string) (files []*candidate, folders []string, _ error) {
	excludes := func(path string) bool { return o.Exclude != nil && o.Exclude(path) }
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, nil, err
		case excludes(path):
			continue
		case !info.IsDir():
			files = append(files, &candidate{name: path, expected: !o.Sift || isNamedAsDefinition(path)})
			continue
		}
		folders = append(folders, path)
		for name, err := range textfile.WalkExcept(path, func(name string) bool { return isEditorsCopy(name) || isCDKCopy(name) || excludes(name) }) {
			f := &candidate{name: name, folder: path, expected: isNamedAsDefinition(name)}
			switch {
			case err == nil:
				files = append(files, f)
			case f.expected || !errors.Is(err, fs.ErrNotExist):
				f.Unopened = []error{err}
				files = append(files, f)
			}
		}
	}
	return files, folders, nil
}

// withoutRepeats leaves out each file that is listed again, or that another one reaches.
// Of files that reach each other, the first stays, and so does the first program of a CDK app.
func withoutRepeats(files []*candidate) []*candidate {
	units := make([]string, len(files))
	readers := map[string][]int{} // the files that reach a unit
	for i, f := range files {
		units[i] = f.unit()
		for _, name := range f.reads {
			path := realPath(name)
			readers[path] = append(readers[path], i)
		}
	}
	type identity struct{ app, unit, path string } // a file that is linked into two modules counts in each
	var kept []*candidate
	seen := map[identity]bool{}
	for i, f := range files {
		isReached := slices.ContainsFunc(readers[units[i]], func(reader int) bool {
			isMutual := slices.Contains(readers[units[reader]], i)
			return units[reader] != units[i] && (reader < i || !isMutual)
		})
		key := identity{app: f.app}
		if f.app == "" {
			key = identity{unit: units[i], path: realPath(f.name)}
		}
		if !isReached && !seen[key] {
			seen[key] = true
			kept = append(kept, f)
		}
	}
	return kept
}

// realPath returns the absolute path of a file without links, as far as it can be found.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// mostWorkers bounds memory, since each may hold a file of the largest size.
const mostWorkers = 8

// inParallel calls work for each item, on several goroutines, and waits for them.
func inParallel[T any](items []T, work func(T)) {
	var wg sync.WaitGroup
	queue := make(chan T, len(items))
	for _, item := range items {
		queue <- item
	}
	close(queue)
	for range min(runtime.GOMAXPROCS(0), mostWorkers, len(items)) {
		wg.Go(func() {
			for item := range queue {
				work(item)
			}
		})
	}
	wg.Wait()
}
