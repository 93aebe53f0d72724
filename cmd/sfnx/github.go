package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/check"
)

// This file writes findings as the workflow commands from which GitHub Actions makes annotations.

// commandOpening matches what the runner takes for the start of a command: :: at the start
// of a line, and the older ##[ anywhere in it.
var commandOpening = lazy.Regexp(`(?m)^[\s\pZ]*::|##\[`)

// withoutCommands escapes the last character of each opening of a command.
func withoutCommands(text string) string {
	return commandOpening().ReplaceAllStringFunc(text, func(opening string) string {
		last := len(opening) - 1
		return fmt.Sprintf(`%s\u%04x`, opening[:last], opening[last])
	})
}

// A commandGuard keeps the lines that are written to it from being taken for commands.
// Each Write must hold whole lines.
type commandGuard struct{ w io.Writer }

func (g commandGuard) Write(lines []byte) (int, error) {
	if _, err := io.WriteString(g.w, withoutCommands(string(lines))); err != nil {
		return 0, err
	}
	return len(lines), nil
}

// guardLog makes all later results and errors safe for the log of a job.
func (a *app) guardLog() { a.out.W, a.err.W = commandGuard{a.out.W}, commandGuard{a.err.W} }

// annotate writes the command for a finding. It alone goes past the guard.
func (a *app) annotate(f check.Finding) {
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\n", "%0A", "\r", "%0D", ":", "%3A", ",", "%2C")
	var properties []string
	if f.File.Name != stdinName {
		properties = append(properties, "file="+display.Safe(property.Replace(a.repositoryPath(f.File.Name))))
		if r := regionOf(f.File); r.StartLine > 0 {
			properties = append(properties, fmt.Sprintf("line=%d,endLine=%d", r.StartLine, r.EndLine))
			if r.StartLine == r.EndLine { // GitHub takes columns only within a line, and includes the last
				properties = append(properties, fmt.Sprintf("col=%d,endColumn=%d", r.StartColumn, max(r.StartColumn, r.EndColumn-1)))
			}
		}
	}
	properties = append(properties, fmt.Sprintf("title=sfnx %s [%s]", f.Kind, f.Code))
	_, _ = fmt.Fprintf(a.buffered, "::%s %s::%s\n", levelOf(f.Kind), strings.Join(properties, ","), message.Replace(withoutCommands(fullMessage(f))))
}

// levelOf returns the word for a kind of finding, which GitHub and SARIF share.
func levelOf(kind diag.Kind) string {
	if kind == diag.Suspect {
		return "warning"
	}
	return "error"
}

// fullMessage returns a finding's state and message, and then a line for each hint.
func fullMessage(f check.Finding) string {
	text := display.Safe(f.Message)
	if f.State != "" {
		text = "state " + wording.Quote(f.State) + ": " + text
	}
	for _, hint := range f.Hints {
		text += "\nhint: " + display.Safe(hint)
	}
	return text
}

// repositoryPath returns a file's path, with slashes, from the root of the job's checkout or
// else from the working directory. It is absolute if the file is in neither.
func (a *app) repositoryPath(name string) string {
	path, err := filepath.Abs(name)
	if err != nil {
		return filepath.ToSlash(name)
	}
	for _, root := range []string{cmp.Or(a.getenv("GITHUB_WORKSPACE"), "."), "."} {
		root, _ = filepath.Abs(root) // if that fails, so does Rel
		if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return filepath.ToSlash(path)
}
