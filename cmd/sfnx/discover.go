package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/check"
	"github.com/sfnx/sfnx/workflow/source"
)

// findFiles lists the named files, and those in the named folders. Hidden folders
// and node_modules are left out.
func findFiles(paths []string) (files []*checkedFile, err error) {
	for _, root := range paths {
		if root == "-" {
			continue
		}
		if info, err := os.Stat(root); err != nil {
			return nil, err
		} else if !info.IsDir() {
			files = append(files, &checkedFile{name: root, named: true})
			continue
		}
		// The separator has a link to a folder followed.
		err = filepath.WalkDir(root+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				files = append(files, &checkedFile{name: name, readErr: err})
			case !entry.IsDir():
				files = append(files, &checkedFile{name: name})
			case filepath.Clean(name) != filepath.Clean(root) && textfile.IsPassedOver(entry.Name()):
				return fs.SkipDir
			}
			return nil
		})
	}
	return files, err
}

// isExpected reports whether a file ought to hold a definition, so that it is a
// finding if it does not.
func (f *checkedFile) isExpected() bool {
	return f.named || strings.Contains(strings.ToLower(filepath.Base(f.name))+".", ".asl.")
}

// isWorthReading leaves out the devices, broken links and huge files of a folder.
func isWorthReading(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() <= value.DefaultMaxBytes
}

func mentionsMachine(text string) bool {
	return strings.Contains(text, "StartAt") && strings.Contains(text, "States") || strings.Contains(text, "::StateMachine")
}

// check fills in the file's report. One that was found in a folder is passed over
// unless it holds a machine, or is JSON or YAML that mentions one and is broken.
func (f *checkedFile) check(options check.Options) {
	if f.readErr != nil || !f.isExpected() && !isWorthReading(f.name) {
		return
	}
	var text string
	if text, f.readErr = textfile.Read(f.name); f.readErr != nil || !f.isExpected() && !mentionsMachine(text) {
		return
	}
	options.Name = f.name
	report := check.File(text, options)
	ext := strings.ToLower(filepath.Ext(f.name))
	isData := slices.Contains([]string{".json", ".yaml", ".yml", ".template"}, ext)
	isTemplate := slices.Contains([]string{".tpl", ".tftpl", ".tmpl"}, ext) ||
		isData && (strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "<%"))
	switch {
	case f.isExpected(), report.Err == nil && !report.Stray:
		f.Report = report
	case report.Err == nil, errors.Is(report.Err, source.ErrNoDefinition):
	case isTemplate, errors.Is(report.Err, source.ErrUnrendered) && (isData || ext == ".tf"):
		f.note = strings.TrimPrefix(report.Err.Error(), f.name+":")
	case isData:
		f.Report = report
	}
}
