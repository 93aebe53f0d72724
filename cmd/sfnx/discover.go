package main

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/check"
	"github.com/sfnx/sfnx/workflow/source"
)

// A checkedFile is a file to check, and then its report.
type checkedFile struct {
	name   string
	folder string // the operand in which it was found; "" if it is one itself
	check.Report
	readErr error
}

// findFiles lists the named files, and those in the named folders.
func findFiles(paths []string) (files []*checkedFile, folders []string, _ error) {
	for _, path := range paths {
		if path == "-" {
			continue
		}
		if info, err := os.Stat(path); err != nil {
			return nil, nil, err
		} else if !info.IsDir() {
			files = append(files, &checkedFile{name: path})
			continue
		}
		folders = append(folders, path)
		for name, err := range textfile.Walk(path) {
			if f := (&checkedFile{name: name, folder: path, readErr: err}); !isEditorsCopy(name) && (!errors.Is(err, fs.ErrNotExist) || f.isExpected()) {
				files = append(files, f)
			}
		}
	}
	return files, folders, nil
}

// isEditorsCopy reports whether a name is that of a swap, autosave or backup file.
func isEditorsCopy(path string) bool {
	return strings.HasSuffix(path, "#") || strings.HasSuffix(path, "~") ||
		slices.Contains([]string{".swp", ".swo", ".bak", ".orig"}, filepath.Ext(path))
}

// isExpected reports whether a file ought to hold a definition, so that it is a
// finding if it does not. Of the names with .asl, m.asl.json.tftpl is and m.asl.png is not.
func (f *checkedFile) isExpected() bool {
	name := strings.ToLower(f.name)
	for isStored(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return f.folder == "" || filepath.Ext(name) == ".asl"
}

// isStored reports whether a name is that of data or of a template, and not of
// prose or a program, which may speak of a machine without holding one.
func isStored(name string) bool {
	return slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml", ".template", ".tf", ".tpl", ".tftpl", ".tmpl", ".j2", ".jinja", ".jinja2", ".erb"},
		strings.ToLower(filepath.Ext(name)))
}

// definitionOpening matches the start of a definition or a template, and not of prose.
var definitionOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(\{\s*["']?(Comment|QueryLanguage|StartAt|States|TimeoutSeconds|Version|AWSTemplateFormatVersion|Transform|Resources)["']?\s*:` +
		`|(---\s+)?((Comment:.*\n)?StartAt:.*\nStates:|AWSTemplateFormatVersion:))`)
})

// isData reports whether a file is data by its name, or by how its text opens.
func (f *checkedFile) isData(text string) bool {
	return isStored(f.name) || definitionOpening().MatchString(text)
}

// machineFragment matches a StartAt that is no date or number, or States that open with a state.
var machineFragment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bStartAt["']?\s*:\s*["']\pL|\bStartAt: +\pL` +
		`|\bStates["']?\s*:(?s:.{0,400}?)\bType["']?\s*:\s*["']?(Pass|Task|Choice|Wait|Succeed|Fail|Parallel|Map)\b`)
})

func mentionsMachine(text string) bool {
	start, states := strings.Contains(text, "StartAt"), strings.Contains(text, "States")
	return start && states || strings.Contains(text, "::StateMachine") || (start || states) && machineFragment().MatchString(text)
}

// withoutNULs leaves the ASCII of UTF-16 and UTF-32 readable.
func withoutNULs(text string) string { return strings.ReplaceAll(text, "\x00", "") }

// check fills in the file's report. One that was found in a folder is passed over
// unless it holds a machine, or is data that mentions one and cannot be read.
func (f *checkedFile) check(options check.Options) {
	if f.readErr != nil {
		return
	}
	options.Name = f.name
	if info, err := os.Stat(f.name); err == nil && info.Size() > 2*source.LargestFile { // too large even as UTF-16
		f.checkHuge(options)
		return
	}
	var text string
	if text, f.readErr = textfile.Read(f.name); f.readErr != nil {
		return
	}
	expected, data := f.isExpected(), f.isData(text)
	if (expected || data) && strings.Contains(text, "\x00") && mentionsMachine(withoutNULs(text)) {
		f.uncheck(options, diag.Unsupported, "the file mentions a state machine, but has NUL bytes", "save it as UTF-8")
		return
	}
	hasWord := func(word string) bool { return strings.Contains(text, word) }
	mayHold := hasWord("::StateMachine") || hasWord("StartAt") && hasWord("States") || data && (hasWord("StartAt") || hasWord("States"))
	if !expected && !mayHold {
		return
	}
	switch report := check.File(text, options); {
	case expected, report.Err == nil && !report.Stray:
		f.Report = report
	case errors.Is(report.Err, source.ErrNoDefinition):
		f.Elsewhere = report.Elsewhere
	case report.Err != nil && data && mentionsMachine(text):
		f.Report = report
	}
}

// checkHuge reports a file that is too large to check, if it may hold a machine.
func (f *checkedFile) checkHuge(options check.Options) {
	mentions := f.isExpected()
	if !mentions {
		mentions, f.readErr = f.hugeMentionsMachine()
	}
	if mentions {
		f.uncheck(options, diag.Limit, "the file is larger than the limit of "+wording.Bytes(source.LargestFile)+" for definitions")
	}
}

// hugeMentionsMachine searches a file of data in pieces.
func (f *checkedFile) hugeMentionsMachine() (_ bool, err error) {
	file, err := os.Open(f.name)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	const window, overlap = 1 << 20, 4 << 10
	text := bufio.NewReaderSize(textfile.NewReader(file), window)
	if head, _ := text.Peek(overlap); !f.isData(string(head)) {
		return false, nil
	}
	for {
		piece, err := text.Peek(window)
		switch {
		case mentionsMachine(withoutNULs(string(piece))):
			return true, nil
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		}
		_, _ = text.Discard(window - overlap) // they are buffered
	}
}

// uncheck gives a file or folder the one finding that it could not be checked.
func (f *checkedFile) uncheck(options check.Options, code diag.Code, message string, hints ...string) {
	d := diag.New(diag.Unchecked, code, message, hints...)
	if d.File = (&diag.Place{Name: f.name}); !options.Ignores(d) {
		f.Findings = []check.Finding{{Diagnostic: d}}
	}
}

// reportLooseLinks adds a finding for each local DefinitionUri in a folder that leads
// to none of the files that were checked.
func reportLooseLinks(files []*checkedFile, options check.Options) {
	checked := map[string]bool{}
	for _, f := range files {
		if f.Machines > 0 || f.Err != nil {
			checked[realPath(f.name)] = true
		}
	}
	for _, f := range files {
		for _, machine := range f.Elsewhere {
			path := filepath.FromSlash(machine.Path)
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(f.name), path)
			}
			if f.folder == "" || machine.Path == "" || checked[realPath(path)] {
				continue
			}
			d := diag.New(diag.Unchecked, diag.Unsupported, "the DefinitionUri "+wording.Quote(machine.Path)+" leads to no definition that was checked",
				"correct the path, or give sfnx that file too")
			if d.File = machine.Err.File; !options.Ignores(d) {
				f.Findings = append(f.Findings, check.Finding{Diagnostic: d, Machine: machine.Name})
			}
		}
	}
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

// emptyFolders returns a report for each folder in which nothing was found to check.
func emptyFolders(folders []string, files []*checkedFile, options check.Options) (empty []*checkedFile) {
	for _, folder := range folders {
		if !slices.ContainsFunc(files, func(f *checkedFile) bool {
			return f.folder == folder && (f.Machines > 0 || len(f.Findings) > 0 || f.Err != nil)
		}) {
			f := &checkedFile{name: folder}
			f.uncheck(options, diag.Unsupported, "found no state machine in this folder", "sfnx reads JSON, YAML, SAM, CloudFormation and serverless.yml")
			empty = append(empty, f)
		}
	}
	return empty
}
