package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/sfnx/sfnx/internal/wording"
)

// An exclusion is a pattern of --exclude, which means what it would in a .gitignore.
type exclusion struct {
	glob       string // for the whole of a relative path
	folderOnly bool
}

func parseExclusion(pattern string) (exclusion, error) {
	glob, folderOnly := strings.CutSuffix(pattern, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(path.Clean(glob), "/")
	switch {
	case strings.Trim(pattern, "./") == "" || !doublestar.ValidatePattern(glob):
		return exclusion{}, fmt.Errorf("--exclude: %s is not a pattern such as old or test/**/*.json", wording.Quote(pattern))
	case strings.HasPrefix(pattern, "!"):
		return exclusion{}, fmt.Errorf(`--exclude: %s cannot bring files back; write \! if the name starts with that mark`, wording.Quote(pattern))
	}
	return exclusion{glob, folderOnly}, nil
}

// An excluder decides which files and folders a check leaves out.
type excluder struct {
	exclusions []exclusion
	roots      []string // absolute: the working directory, and then the operands
	output     string   // absolute: the file that the check itself writes
}

func newExcluder(patterns, operands []string, output string) (*excluder, error) {
	workingDirectory, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	e := &excluder{roots: []string{workingDirectory}}
	for _, pattern := range patterns {
		parsed, err := parseExclusion(pattern)
		if err != nil {
			return nil, err
		}
		e.exclusions = append(e.exclusions, parsed)
	}
	for _, operand := range operands {
		e.roots = append(e.roots, e.absolute(operand))
	}
	if output != "" {
		e.output = e.absolute(output)
	}
	return e, nil
}

func (e *excluder) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(e.roots[0], name)
}

// excludes reports whether a pattern matches a path, or a folder that it is in.
func (e *excluder) excludes(name string) bool {
	absolute := e.absolute(name)
	if absolute == e.output || len(e.exclusions) == 0 {
		return absolute == e.output
	}
	whole := filepath.ToSlash(e.relative(absolute))
	for part := whole; part != "."; part = path.Dir(part) {
		if slices.ContainsFunc(e.exclusions, func(x exclusion) bool {
			return doublestar.MatchUnvalidated(x.glob, part) && (!x.folderOnly || part != whole || isFolder(name))
		}) {
			return true
		}
	}
	return false
}

// relative returns a path from the working directory, or else from the operand that it is in.
// So the names of the folders above a project exclude nothing.
func (e *excluder) relative(absolute string) string {
	for i, root := range e.roots {
		if relative, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(relative) && (i == 0 || relative != ".") {
			return relative
		}
	}
	if isFolder(absolute) {
		return "."
	}
	return filepath.Base(absolute)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
