package repl

import (
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// JoinLines writes the lines of one entry as a single line that means the same; YAML and
// HCL become JSON. It reports false if there is none, as when a line break stands inside a string.
func JoinLines(lines []string) (line string, ok bool) {
	var e entry
	parts, hasComment := make([]string, len(lines)), false
	for i, line := range lines {
		if e.inString {
			return "", false
		}
		e.add(line)
		parts[i] = strings.TrimSpace(line)
		hasComment = hasComment || e.json && withoutComment(line) != line
	}
	line = strings.TrimSpace(strings.Join(parts, " "))
	if line == parts[0] || !hasComment && (e.first == nil || e.first.syntax == inJSON) {
		return line, true
	}
	d, err := source.ParseFragment("", e.text.String(), nil)
	if err != nil {
		return "", false
	}
	line = d.Value.String()
	if e.first != nil && d.Value.Kind() == value.KindObject {
		line = line[1 : len(line)-1]
	}
	return line, true
}
