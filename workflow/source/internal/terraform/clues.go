package terraform

import (
	"path/filepath"
	"slices"
	"strings"
)

// Clues are what the text of a file tells without parsing, which most files are spared.
type clues struct {
	declaresMachine bool
	mentionsMachine bool // it does that, or has the words of one
	callsModule     bool
	hasMaterial     bool     // it has a definition, or reads a file that may be one
	callees         []string // the sources of the local modules that it calls
}

var (
	machineHeader = lazyRegexp(`(aws_sfn|awscc_stepfunctions)_state_machine["\s]`)
	moduleHeader  = lazyRegexp(`module"?[\s:]+["{\[\w]`)
	localSource   = lazyRegexp(`source"?\s*[=:]\s*"(\.\.?(?:/[^"]*)?)"`)
	machineWords  = lazyRegexp(`(?i)step.?function|state.?machine|sfn`)
)

func cluesIn(content string) (c clues) {
	has := func(word string) bool { return strings.Contains(content, word) }
	c.declaresMachine = has("_state_machine") && machineHeader().MatchString(content)
	c.mentionsMachine = c.declaresMachine || has("StartAt") || has("definition") && machineWords().MatchString(content)
	c.hasMaterial = has("StartAt") || has("file(") || has("local_file")
	if c.callsModule = moduleHeader().MatchString(content); c.callsModule {
		for _, found := range localSource().FindAllStringSubmatch(content, -1) {
			c.callees = append(c.callees, found[1])
		}
	}
	return c
}

// mayHold reports whether a file of a folder may lead to a machine. Seen has the folders that were tried.
func (j *job) mayHold(f *folder, s *source, seen map[*folder]bool) bool {
	c := s.clues()
	if j.steps += 1 + len(c.callees); !c.callsModule {
		return c.declaresMachine
	}
	return c.mentionsMachine ||
		slices.ContainsFunc(f.sources, func(sibling *source) bool { return sibling.clues().hasMaterial }) ||
		slices.ContainsFunc(c.callees, func(path string) bool { return j.folderMayHold(j.folder(filepath.Join(f.path, path)), seen) })
}

func (j *job) folderMayHold(f *folder, seen map[*folder]bool) bool {
	const mostFolders = 1000 // links may lead in a circle
	if seen[f] || len(seen) > mostFolders {
		return len(seen) > mostFolders
	}
	seen[f] = true
	return slices.ContainsFunc(f.sources, func(s *source) bool { return j.mayHold(f, s, seen) })
}
