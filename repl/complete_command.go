package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/workflow"
)

func (p *probe) completeCommand(before string) (start int, _ []Candidate) {
	name, argument, hasArgument := strings.Cut(before, " ")
	if !hasArgument {
		return 0, completeCommandName(name)
	}
	argument = strings.TrimLeft(argument, " ")
	start = len(before) - len(argument)
	switch at := strings.IndexByte(argument, '@'); {
	case name == ":let" || name == ":explain" || name == ":compare":
		return p.completeExpression(before)
	case name == ":load" || name == ":save" || name == ":replay":
		return start + at + 1, p.completeFile(argument[at+1:])
	case at >= 0 && !strings.ContainsAny(argument[:at], `{["`):
		return start + at + 1, p.completeFile(argument[at+1:])
	case name == ":help" && strings.Index(argument, ":") > 0:
		colon := strings.LastIndex(argument, ":") + 1
		return start + colon, withPrefix(argument[colon:], integrationsAfter(argument[:colon]))
	case name == ":help":
		return start, completeTopic(argument)
	case name == ":strict":
		return start, withPrefix(argument, words("on", "off"))
	case (name == ":state" || name == ":mock" || name == ":run") && p.machine != nil:
		return start, withPrefix(argument, p.states())
	}
	return start, nil
}

func (p *probe) states() (candidates []Candidate) {
	for _, name := range p.machine.States() {
		candidates = append(candidates, Candidate{Text: name, doc: string(p.machine.TypeOf(name))})
	}
	return candidates
}

func completeCommandName(typed string) (candidates []Candidate) {
	for _, c := range commands() {
		if strings.HasPrefix(c.name, typed) {
			candidates = append(candidates, Candidate{Text: c.name, label: strings.TrimSpace(c.name + " " + c.usage), doc: c.doc})
		}
	}
	if len(candidates) == 1 && candidates[0].label != candidates[0].Text { // it takes an argument
		candidates[0].Text += " "
	}
	return candidates
}

// completeTopic completes a function or a service for :help.
func completeTopic(typed string) []Candidate {
	candidates := completeFunction(typed, "")
	for _, name := range jsonata.Names() {
		if strings.HasPrefix(name, typed) {
			candidates = append(candidates, jsonataCandidate(name, ""))
		}
	}
	if len(candidates) > 0 { // the hundreds of services would bury them
		return candidates
	}
	return withPrefix(typed, append(words("aws-sdk:"), integrationsAfter("aws-sdk:")...))
}

// integrationsAfter returns the services, each with its colon, or the actions that can follow a colon.
func integrationsAfter(start string) (candidates []Candidate) {
	listings, _ := workflow.ListIntegrations(start) // what is no service has none
	for _, listing := range listings {
		for _, name := range listing.Names {
			if listing.Start == "aws-sdk:" {
				name += ":"
			}
			if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Text == name }) {
				candidates = append(candidates, Candidate{Text: name})
			}
		}
	}
	return candidates
}

func (p *probe) completeFile(typed string) (candidates []Candidate) {
	folder, prefix := filepath.Split(typed)
	entries, _ := os.ReadDir(p.expandHome(folder + "./"))
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, prefix) || name[0] == '.' && prefix == "" {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		candidates = append(candidates, Candidate{Text: folder + name})
	}
	return candidates
}
