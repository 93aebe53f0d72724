package terraform

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/lazy"
)

// Clues are what the text of a file tells without parsing, which most files are spared.
type clues struct {
	declaresMachine bool
	mentionsMachine bool // it does that, or has the words of one
	callsModule     bool
	hasMaterial     bool     // it has a definition, or reads a file that may be one
	callees         []string // the sources of the local modules that it calls
}

// cloudFormationType ends the type of a machine in a CloudFormation template, which a stack may have inline.
const cloudFormationType = "::StateMachine"

var (
	machineHeader = lazy.Regexp(`(aws_sfn|awscc_stepfunctions)_state_machine["\s]`)
	moduleHeader  = lazy.Regexp(`module"?[\s:]+["{\[\w]`)
	localSource   = lazy.Regexp(`source"?\s*[=:]\s*"(\.\.?(?:/[^"]*)?)"`)
	machineWords  = lazy.Regexp(`(?i)step.?function|state.?machine|sfn`)
)

func cluesIn(content string) (c clues) {
	has := func(word string) bool { return strings.Contains(content, word) }
	c.declaresMachine = has("_state_machine") && machineHeader().MatchString(content) || has(cloudFormationType) && has("template_body")
	c.mentionsMachine = c.declaresMachine || has("StartAt") || has("definition") && machineWords().MatchString(content)
	c.hasMaterial = has("StartAt") || has("file(") || has("local_file")
	c.callsModule = moduleHeader().MatchString(content)
	if c.callsModule {
		for _, found := range localSource().FindAllStringSubmatch(content, -1) {
			c.callees = append(c.callees, found[1])
		}
	}
	return c
}

// mayHold reports whether a file of a folder may lead to a machine. Seen has the folders that were tried.
func (j *job) mayHold(f *folder, s *source, seen map[*folder]bool) bool {
	c := s.clues()
	j.steps += 1 + len(c.callees)
	if !c.callsModule {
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

// A prospect is how likely an argument is to hold a definition.
type prospect int

const (
	reachesNothing    prospect = iota
	reachesOutside             // it is made from a file, or from the output of a local module
	reachesDefinition          // it is made from an expression that has a StartAt
)

var namedValue = lazy.Regexp(`\b(each|var|local|module|data\.\w+)\.([\w-]+)`)

// prospectOf follows the references in the text of an attribute of a block, in the module that a route leads to.
func (j *job) prospectOf(route []step, b *block, a *attribute, seen map[*attribute]bool) (p prospect) {
	if a == nil || seen[a] || j.steps > mostSteps {
		return reachesNothing
	}
	seen[a] = true
	content, f := a.allText(), j.root
	if len(route) > 0 {
		f = route[len(route)-1].callee
	}
	j.steps += 1 + len(content)/(4*bytesPerStep)
	if strings.Contains(content, "StartAt") {
		return reachesDefinition
	}
	if strings.Contains(content, "file(") {
		p = reachesOutside
	}
	for _, found := range namedValue().FindAllStringSubmatch(content, -1) {
		switch other, last := f.block(found[0]), len(route)-1; {
		case found[1] == "each":
			p = max(p, j.prospectOf(route, b, b.attributes["for_each"], seen))
		case found[1] == "var" && last >= 0:
			p = max(p, j.prospectOf(route[:last], route[last].call, route[last].call.attributes[found[2]], seen))
		case other == nil:
		case other.kind == "var":
			p = max(p, j.prospectOf(route, other, f.rootDefault(other), seen))
		case other.kind == "local", other.kind == "data.template_file":
			p = max(p, j.prospectOf(route, other, cmp.Or(other.attributes["value"], other.attributes["template"]), seen))
		case other.kind == "data.local_file", other.kind == "module" && j.callee(f, other) != nil:
			p = max(p, reachesOutside)
		}
	}
	return p
}
