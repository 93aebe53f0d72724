package terraform

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// find evaluates each instance of a block in each way, and returns the machines that visit adds.
func (j *job) find(route []step, b *block, visit func(instance)) []Machine {
	s := &search{job: j, reads: map[string]bool{}}
	missed := s.explore(func(e *evaluation) {
		e.in(e.top).walk(route, b, visit)
		if e.err != nil {
			e.add(addressOf(route, b.address), Variant{})
		}
	})
	reads := slices.Concat(s.used(), s.valueFiles(), foldersOf(route))
	for i := range s.machines {
		m := &s.machines[i]
		if len(m.Variants) == 1 { // no choice made a difference
			m.Variants[0].Premises, m.Variants[0].IsDoubtful = s.premises(nil), false
		}
		m.Reads = reads
		if missed != nil {
			m.Variants = append(m.Variants, Variant{Err: tree.PastLimit(missed.At(0), fmt.Sprintf("to check every arm takes more evaluations than the limit of %d", mostEvaluations))})
		}
	}
	return s.machines
}

// used returns the files that were read, less any that has a definition of its own which no machine took.
func (s *search) used() []string {
	names := slices.Sorted(maps.Keys(s.reads))
	taken, isComplete := s.filesWithStates()
	if !isComplete {
		return names
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return !taken[name] && strings.Contains(s.texts[name].Text, "StartAt")
	})
}

// filesWithStates returns the files in which the States of the machines are written. It gives up
// at an error, or if there are too many to place.
func (s *search) filesWithStates() (files map[string]bool, isComplete bool) {
	const mostPlaced = 200 // a place may take long to work out
	files = map[string]bool{}
	placed := 0
	placeUntilTooMany := func(n *tree.Node) bool {
		if i := n.IndexOf("States"); i >= 0 {
			files[n.Keys[i].Text.At(0).File.Name] = true
			placed++
		}
		return placed > mostPlaced
	}
	for _, m := range s.machines {
		for _, v := range m.Variants {
			if v.Err != nil || v.Root.Search(map[*tree.Node]bool{}, placeUntilTooMany) != nil {
				return nil, false
			}
		}
	}
	return files, true
}

// valueFiles returns the files from which the assumed variables take their values.
func (s *search) valueFiles() (names []string) {
	for _, variable := range s.assumed {
		if given := s.root.givenValue(variable); given != nil {
			names = append(names, given.label.At(0).File.Name)
		}
	}
	return names
}

// walk visits each instance of a block, in each instance of the modules on the route to it.
func (s scope) walk(route []step, b *block, visit func(instance)) {
	if len(route) > 0 {
		for _, i := range s.instances(route[0].call) {
			i.into(route[0].call, route[0].callee).walk(route[1:], b, visit)
		}
		return
	}
	for _, i := range s.instances(b) {
		if s.spend(b.label, stepsPerCall) {
			visit(i)
		}
	}
}

// add records a variant of a machine, or in its place the error that there is. Other
// instances go on after an error, unless it is one of a limit.
func (e *evaluation) add(name string, v Variant) {
	if e.err != nil {
		v = Variant{Err: e.err, isRecognized: v.isRecognized, fingerprint: fmt.Sprint(e.err.File.Name, e.err.File.Start, e.err.Message)}
	}
	if e.steps <= mostSteps {
		e.err, e.isFatal = nil, false
	}
	e.steps += stepsPerSlowJob + product(len(e.choices), len(e.choices))/stepsPerCall
	v.choices, v.Premises = e.choices, e.premises(e.choices)
	v.IsDoubtful = v.Err != nil && errors.Is(v.Err, errValue) || isDoubtful(e.choices)
	i := slices.IndexFunc(e.machines, func(m Machine) bool { return m.Name == name })
	if i < 0 {
		i = len(e.machines)
		e.machines = append(e.machines, Machine{Name: name})
	}
	m := &e.machines[i]
	if same := slices.IndexFunc(m.Variants, func(other Variant) bool { return other.fingerprint == v.fingerprint }); same < 0 {
		m.Variants = append(m.Variants, v)
	} else if m.Variants[same].IsDoubtful {
		m.Variants[same] = v
	}
}

// resource adds the machine of an instance of a resource.
func (i instance) resource(b *block) {
	var v Variant
	a := cmp.Or(b.attributes["definition"], b.attributes["definition_string"])
	if a == nil {
		i.cannotTell(b.label, b.address+" has no definition in the configuration")
	} else {
		definition := i.value(a)
		if substitutions := b.attributes["definition_substitutions"]; substitutions != nil {
			definition = i.substitute(i.text(definition, a.name), i.value(substitutions))
		}
		v = i.variant(definition, a.name, cmp.Or(b.attributes["type"], b.attributes["state_machine_type"]))
	}
	i.add(i.address, v)
}

// substitute fills in the ${name} that something other than Terraform will. The values may be unknown, or nil.
func (e *evaluation) substitute(definition text, values term) text {
	known, _ := values.(object)
	return e.rewrite(definition, substitution().FindAllStringIndex(definition.S, -1), func(match []int) text {
		found := definition.slice(match[0], match[1])
		name := value.Placeholder(found.S).Name()
		if found.holes != nil {
			return found
		}
		if t := known.get(name); t != nil {
			return e.text(t, found.Text)
		}
		return e.text(e.address(found.Text, name, cty.String, nil), found.Text)
	})
}

var substitution = lazy.Regexp(`\$\{[\w:.-]+\}`)

// variant reads a definition, and evaluates its type. At is where it is handed over.
func (s scope) variant(definition term, at tree.Text, workflowType *attribute) Variant {
	encoded := s.text(definition, at)
	if u := encoded.whole(); u != nil {
		s.need(u, at, "the definition")
	} else if from := encoded.At(0).File; s.reads[from.Name] && !tree.MayDefine(encoded.S) && encoded.holes == nil {
		s.fail(covering(at, tree.NoDefinition(at.At(0), from.Name)))
	}
	v := Variant{Root: s.readJSON(encoded), Unknowns: map[string]bool{}}
	unknowns := encoded.byPlaceholder()
	for _, n := range []*tree.Node{v.Root, v.Root.Get("States")} {
		if n.Is(value.KindString) && unknowns[n.Text.S] != nil {
			s.need(unknowns[n.Text.S], n.Text, "the definition")
		} else if n.Is(value.KindObject) && len(n.Keys) > 0 && !slices.ContainsFunc(n.Keys, func(key *tree.Node) bool { return unknowns[key.Text.S] == nil }) {
			s.need(unknowns[n.Keys[0].Text.S], n.Text, "the definition")
		}
	}
	for placeholder, u := range unknowns {
		v.Unknowns[placeholder] = false
		s.names[u.name] = true
	}
	for _, h := range bareHoles(encoded) {
		v.Unknowns[encoded.S[h.Start:h.End]] = true
	}
	if workflowType != nil {
		t := s.value(workflowType)
		if u := s.firstUnknown(t); u != nil {
			v.UnknownType = value.Placeholder("${" + u.cause() + "}")
		} else if name, ok := t.(text); ok {
			v.Express = strings.EqualFold(name.S, "EXPRESS")
		}
	}
	v.fingerprint = fmt.Sprint(v.Express, v.UnknownType, encoded.S)
	return v
}
