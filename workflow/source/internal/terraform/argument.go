package terraform

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/lazy"
)

// inArguments returns the definitions that a call hands to a module whose code is not seen.
func (j *job) inArguments(route []step, call *block) (machines []Machine) {
	var workflowType *attribute
	names := slices.Sorted(maps.Keys(call.attributes))
	for _, name := range names {
		if name == "type" || strings.HasSuffix(name, "_type") && (machineWords().MatchString(name) || strings.Contains(name, "workflow")) {
			workflowType = call.attributes[name]
		}
	}
	for _, name := range names {
		if slices.Contains([]string{"source", "version", "providers", "depends_on", "count", "for_each"}, name) || partName().MatchString(name) {
			continue
		}
		a := argument{attribute: call.attributes[name], workflowType: workflowType}
		a.isNamed = strings.HasSuffix(name, "definition") && machineWords().MatchString(name+" "+call.attributes["source"].constant())
		if len(machines) > 0 {
			a.suffix = "." + name
		}
		var found []Machine
		if p := j.prospectOf(route, call, a.attribute, map[*attribute]bool{}); a.isNamed || p == reachesDefinition {
			found = j.find(route, call, a.visit)
		} else if p == reachesOutside {
			found = j.guess(route, call, a)
		}
		machines = append(machines, found...)
		if j.steps > mostSteps {
			break
		}
	}
	return machines
}

// guess searches an argument that is made from a file or a module's output. All such have a
// budget of their own, since most are about something else and must not cause a finding.
func (j *job) guess(route []step, call *block, a argument) []Machine {
	const mostGuessed = mostSteps / 4
	if j.guessed >= mostGuessed {
		return nil
	}
	// The count is moved so that only the rest of that budget is left, and then put back.
	const withheld = mostSteps - mostGuessed
	spent := j.steps
	j.steps = withheld + j.guessed
	found := j.find(route, call, a.visit)
	j.guessed = j.steps - withheld
	j.steps = spent
	if slices.ContainsFunc(found, seemsDefinition) { // now it deserves the whole budget
		return slices.DeleteFunc(j.find(route, call, a.visit), func(m Machine) bool { return !seemsDefinition(m) })
	}
	return nil
}

// partName matches the name of what is only a part of a definition, though it has the form of one.
var partName = lazy.Regexp(`(?i)^(branches|iterator|item_?processor)$`)

// seemsDefinition reports whether an argument gave a definition, or an error that seems to be about one.
func seemsDefinition(m Machine) bool {
	return slices.ContainsFunc(m.Variants, func(v Variant) bool {
		return v.isRecognized || strings.Contains(v.Err.Message, ".asl.") ||
			!IsConfig(v.Err.File.Name) && strings.Contains(v.Err.File.Text, "StartAt")
	})
}

// An argument is an attribute of a call, in which there may be definitions.
type argument struct {
	*attribute
	workflowType *attribute
	isNamed      bool   // its name says that it is a definition
	suffix       string // tells its machines from those of an earlier argument
}

// visit adds the definitions that the argument has in one instance of the call.
func (a argument) visit(i instance) {
	t := i.value(a.attribute)
	i.eachUnknown(t, func(u *unknown) {
		if slices.ContainsFunc(u.inputs, i.defaultsToDefinition) {
			i.assume(u)
		}
	})
	s, isText := t.(text)
	if _, isUnknown := t.(*unknown); a.isNamed && (isUnknown || isText && (s.whole() != nil || opensObject(s))) {
		a.add(i, i.address+a.suffix, t)
	} else {
		a.search(i, i.address+a.suffix, t)
	}
}

// defaultsToDefinition reports whether an input is a variable whose default seems to hold a definition.
func (e *evaluation) defaultsToDefinition(in input) bool {
	if in.variable == nil {
		return false
	}
	a := e.root.rootDefault(in.variable)
	if a == nil {
		return false
	}
	content := a.allText()
	return e.spend(a.name, len(content)/bytesPerStep) && strings.Contains(content, "StartAt")
}

// search adds the definitions at any depth of a term.
func (a argument) search(i instance, name string, t term) {
	defer i.leave()
	if !i.enter(a.name) || !i.spend(a.name, (len(name)+len(t.place().S))/bytesPerStep) {
		return
	}
	if isDefinition(t) {
		a.add(i, name, t)
		return
	}
	switch t := t.(type) {
	case list:
		for n, item := range t.items {
			a.search(i, name+"["+strconv.Itoa(n)+"]", item)
		}
	case object:
		for _, m := range t.members {
			if !partName().MatchString(m.key.S) {
				a.search(i, name+"."+m.key.S, m.value)
			}
		}
	}
}

// add adds one definition, which is an object or its JSON.
func (a argument) add(i instance, name string, definition term) {
	switch t := definition.(type) {
	case object:
		definition = i.encode(t, a.name)
	case text:
		if strings.HasPrefix(a.source().S, "file(") { // the module may render it
			definition = i.substitute(t, nil)
		}
	}
	v := i.variant(definition, a.name, a.workflowType)
	v.isRecognized = true
	i.add(name, v)
}

// isDefinition reports whether a term seems to be a definition, as an object or as JSON.
func isDefinition(t term) bool {
	if s, ok := t.(text); ok {
		return opensObject(s) && strings.Contains(s.S, `"StartAt"`)
	}
	o, _ := t.(object)
	return o.get("StartAt") != nil && o.get("States") != nil
}

func opensObject(s text) bool { return strings.HasPrefix(strings.TrimSpace(s.S), "{") }
