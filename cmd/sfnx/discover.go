package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
			if f := (&checkedFile{name: name, folder: path, readErr: err}); !errors.Is(err, fs.ErrNotExist) || f.isExpected() {
				files = append(files, f)
			}
		}
	}
	return files, folders, nil
}

// isExpected reports whether a file ought to hold a definition, so that it is a
// finding if it does not.
func (f *checkedFile) isExpected() bool {
	return f.folder == "" || strings.Contains(strings.ToLower(filepath.Base(f.name))+".", ".asl.")
}

// isStored reports whether a file's name is that of data or of a template, and not of
// prose or a program, which may speak of a machine without holding one.
func (f *checkedFile) isStored() bool {
	return slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml", ".template", ".tf", ".tpl", ".tftpl", ".tmpl", ".j2", ".jinja", ".jinja2", ".erb"},
		strings.ToLower(filepath.Ext(f.name)))
}

func mentionsMachine(text string) bool {
	return strings.Contains(text, "StartAt") && strings.Contains(text, "States") || strings.Contains(text, "::StateMachine")
}

// check fills in the file's report. One that was found in a folder is passed over
// unless it holds a machine, or is stored data that mentions one and cannot be read.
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
	mentions := mentionsMachine(text)
	if !f.isExpected() && !mentions && (!f.isStored() || !strings.Contains(text, "States")) {
		return
	}
	switch report := check.File(text, options); {
	case f.isExpected(), report.Err == nil && !report.Stray:
		f.Report = report
	case report.Err != nil && mentions && f.isStored() && !errors.Is(report.Err, source.ErrNoDefinition):
		f.Report = report
	}
}

// checkHuge reports a file that is too large to check, if it may hold a machine.
func (f *checkedFile) checkHuge(options check.Options) {
	mentions := f.isExpected()
	if !mentions && f.isStored() {
		mentions, f.readErr = hugeMentionsMachine(f.name)
	}
	if mentions {
		f.uncheck(options, diag.Limit, "the file is larger than the limit of "+wording.Bytes(source.LargestFile)+" for definitions")
	}
}

func hugeMentionsMachine(name string) (_ bool, err error) {
	file, err := os.Open(name)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	const window, overlap = 1 << 20, len("::StateMachine")
	text := bufio.NewReaderSize(textfile.NewReader(file), window)
	for {
		piece, err := text.Peek(window)
		switch {
		case bytes.Contains(piece, []byte("StartAt")), bytes.Contains(piece, []byte("::StateMachine")):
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
