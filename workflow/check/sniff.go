package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/lazy"
)

// This file tells from a name or a text, without parsing, whether a file may hold a machine.

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// isEditorsCopy reports whether a name is that of a swap, autosave or backup file.
func isEditorsCopy(path string) bool {
	return strings.HasSuffix(path, "#") || strings.HasSuffix(path, "~") ||
		slices.Contains([]string{".swp", ".swo", ".bak", ".orig"}, filepath.Ext(path))
}

// isNamedAsDefinition reports whether a name has .asl as m.asl.json.tftpl does, and m.asl.png does not.
func isNamedAsDefinition(name string) bool {
	for isStored(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return strings.EqualFold(filepath.Ext(name), ".asl")
}

// isStored reports whether a name is that of data or of a template, and not of
// prose or a program, which may speak of a machine without holding one.
func isStored(name string) bool {
	return slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml", ".template", ".tf", ".tofu", ".hcl", ".tpl", ".tftpl", ".tmpl", ".j2", ".jinja", ".jinja2", ".erb"},
		strings.ToLower(filepath.Ext(name)))
}

// definitionOpening matches the start of a definition or a template, and not of prose.
var definitionOpening = lazy.Regexp(`^\s*(\{\s*["']?(Comment|QueryLanguage|StartAt|States|TimeoutSeconds|Version|AWSTemplateFormatVersion|Transform|Resources)["']?\s*:` +
	`|(---\s+)?((Comment:.*\n)?StartAt:.*\nStates:|AWSTemplateFormatVersion:))`)

// machineFragment matches a StartAt that is no date or number, or States that open with a state.
var machineFragment = lazy.Regexp(`\bStartAt["']?\s*:\s*["']\pL|\bStartAt: +\pL` +
	`|\bStates["']?\s*:(?s:.{0,400}?)\bType["']?\s*:\s*["']?(Pass|Task|Choice|Wait|Succeed|Fail|Parallel|Map)\b`)

// mentionsMachine reports whether a text seems to be meant as a definition, or as a template that has one.
func mentionsMachine(text string) bool {
	start, states := strings.Contains(text, "StartAt"), strings.Contains(text, "States")
	return start && states || containsAny(text, "::StateMachine", "aws_sfn_state_machine", "\nstepFunctions:", `"stepFunctions":`) ||
		(start || states) && machineFragment().MatchString(text)
}

// withoutNULs leaves the ASCII of UTF-16 and UTF-32 readable.
func withoutNULs(text string) string { return strings.ReplaceAll(text, "\x00", "") }
