package asl

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
)

// mostSuggestions bounds the searches for a nearest name, each of which reads every name.
const mostSuggestions = 50

// A linker resolves transitions. It refuses each name that leads nowhere once, however
// many transitions have it, and of a run of states that nothing leads to, only the first.
type linker struct {
	*compiler
	loose       map[*Scope][][]looseEnd // for each name that no state of the scope has
	isNamed     map[*State]bool         // by a transition of its own scope
	isMisplaced map[*State]bool         // it belongs to another scope
	suggestions int
}

// A looseEnd is a transition that names no state of its scope.
type looseEnd struct {
	from *State // nil for the machine's StartAt
	*Target
}

// link sets the State of every transition, and refuses the names and states that do not meet.
func (c *compiler) link(scopes []*Scope) {
	l := &linker{compiler: c, loose: map[*Scope][][]looseEnd{}, isNamed: map[*State]bool{}, isMisplaced: map[*State]bool{}}
	for _, scope := range scopes {
		l.resolve(scope)
	}
	for _, scope := range scopes {
		l.findMisplaced(scope)
	}
	for _, scope := range scopes {
		if meant, sure := l.refuseLoose(scope); sure && !scope.Open && scope.Start.Pointer != "" {
			l.refuseUnreached(scope, meant)
		}
		scope.Open = scope.Open || len(l.loose[scope]) > 0
	}
}

// resolve finds the states that a scope's transitions name, and collects the loose ends.
func (l *linker) resolve(scope *Scope) {
	byName, groups := make(map[string]*State, len(scope.States)), map[string]int{}
	for _, s := range scope.States {
		byName[s.Name] = s
	}
	resolve := func(from *State, t *Target) {
		t.State = byName[t.Name]
		if t.State != nil && t.Pointer != "" || t.Pointer == "" && t.Unknown == nil {
			l.isNamed[t.State] = true
			return
		}
		if unknown := cmp.Or(t.name.RequireAll(), scope.unknownNames); unknown != nil || t.Unknown != nil {
			scope.Open = true
			if t.Unknown == nil {
				t.Unknown = Undecided(t.Pointer, unknown)
			}
			return
		}
		if _, seen := groups[t.Name]; !seen {
			groups[t.Name] = len(groups)
			l.loose[scope] = append(l.loose[scope], nil)
		}
		group := &l.loose[scope][groups[t.Name]]
		*group = append(*group, looseEnd{from, t})
	}
	resolve(scope.Parent, &scope.Start)
	for _, s := range scope.States {
		for _, exit := range s.Exits() {
			resolve(s, &exit.Next)
		}
	}
}

// findMisplaced refuses the states that a scope's transitions name, and that have
// nothing to do with the other scope in which they stand.
func (l *linker) findMisplaced(scope *Scope) {
	for _, ends := range l.loose[scope] {
		s := l.definition.ByName[ends[0].Name]
		if s == nil || l.isNamed[s] || l.isMisplaced[s] || s.Pointer == "" {
			continue
		}
		s.Scope.open() // the state is meant to be entered
		if !slices.ContainsFunc(ends, func(end looseEnd) bool { return end.Target == &scope.Start || l.isNamed[end.from] }) {
			continue // the state that names it may be the misplaced one
		}
		isTied := slices.ContainsFunc(s.Exits(), func(exit *Exit) bool { return exit.Next.State != nil })
		if isTied || s.End && scope.isInside(s.Scope) { // more likely, the transition is the mistake
			continue
		}
		l.isMisplaced[s] = true
		scope.open()
		hint := "move it into the States of the machine"
		if scope.Parent != nil {
			hint = "move it into those States of state " + wording.Quote(scope.Parent.Name) + " that name it"
		}
		l.about(s).refuseKey(s.Pointer, diag.UnreachableState, "the only transitions to this state would enter or leave a branch or a Map's processor", hint)
	}
}

func (scope *Scope) isInside(other *Scope) bool {
	return scope.outer() != nil && (scope.outer() == other || scope.outer().isInside(other))
}

// refuseLoose refuses a scope's loose ends. It returns the states that they are meant to
// lead to, and whether those are all known.
func (l *linker) refuseLoose(scope *Scope) (meant []*State, sure bool) {
	if len(l.loose[scope]) == 0 {
		return nil, true
	}
	orphans := slices.DeleteFunc(slices.Clone(scope.States), func(s *State) bool { return l.isNamed[s] })
	for _, ends := range l.loose[scope] {
		name := ends[0].Name
		ends = slices.DeleteFunc(ends, func(end looseEnd) bool { return l.isMisplaced[end.from] && end.Target != &scope.Start })
		if len(ends) == 0 || l.strays.states[name] || l.isMisplaced[l.definition.ByName[name]] {
			scope.open()
			continue
		}
		var near *State
		hint := ""
		if l.definition.ByName[name] != nil {
			hint = "a transition cannot enter or leave a branch or a Map's processor"
		} else if l.suggestions < mostSuggestions {
			l.suggestions++
			near = cmp.Or(nearestState(name, orphans), nearestState(name, scope.States))
			if near != nil {
				hint = "did you mean " + near.Name + "?"
			}
		}
		switch {
		case near != nil && !l.isNamed[near]:
			meant = append(meant, near)
			l.refuseName(ends, near, hint)
		case len(orphans) == 1 && len(l.loose[scope]) == 1 && l.definition.ByName[name] == nil:
			l.refuseName(ends, orphans[0], hint, "no transition leads to state "+wording.Quote(orphans[0].Name)+"; is that the one?")
		default:
			l.refuseName(ends, nil, hint)
		}
	}
	return meant, len(meant) == len(l.loose[scope])
}

// refuseName refuses the name that some transitions share. If there are several, and the orphan
// that they are meant to lead to is known, it is that state's name which has changed.
func (l *linker) refuseName(ends []looseEnd, orphan *State, hints ...string) {
	message := "there is no state " + wording.Quote(ends[0].Name) + " here"
	several := wording.Count(len(ends), "transition")
	if len(ends) > 1 && orphan != nil {
		l.about(orphan).refuseKey(orphan.Pointer, diag.MissingState, message+", but "+several+" name it, and none names this state",
			"if this is that state, give it that name, or change "+describeEnds(ends))
		return
	}
	if len(ends) > 1 {
		hints = append(hints, several+" name it: "+describeEnds(ends))
	}
	l.about(ends[0].from).refuse(ends[0].Pointer, diag.MissingState, message, hints...)
}

func nearestState(name string, states []*State) *State {
	names := make([]string, len(states))
	for i, s := range states {
		names[i] = s.Name
	}
	if nearest, ok := wording.Nearest(name, slices.Values(names)); ok {
		return states[slices.Index(names, nearest)]
	}
	return nil
}

// describeEnds says where some transitions are.
func describeEnds(ends []looseEnd) string {
	var names []string
	for _, end := range ends {
		if end.from == nil {
			names = append(names, "StartAt")
		} else {
			names = append(names, end.from.Name)
		}
	}
	names = slices.Compact(names)
	return "those in " + wording.List(names, len(names))
}

// refuseUnreached refuses the states that nothing leads to, and a scope that has no end.
// Meant has the states that misspelt transitions would lead to.
func (l *linker) refuseUnreached(scope *Scope, meant []*State) {
	reached := map[*State]bool{nil: true}
	var reach func(*State) int
	reach = func(s *State) (newly int) {
		if reached[s] {
			return 0
		}
		reached[s] = true
		for _, exit := range s.Exits() {
			newly += reach(exit.Next.State)
		}
		return newly + 1
	}
	count := reach(scope.Start.State)
	for _, s := range meant {
		count += reach(s)
	}
	for _, s := range scope.States {
		if l.strays.leadsTo[s.Name] {
			count += reach(s)
		}
	}
	if count < len(scope.States) {
		for _, group := range (&Scope{States: scope.States, Open: true}).Components() {
			if n := reach(group[0]); n > 0 {
				message := "no transition leads to this state"
				if n > 1 {
					message += ", which cuts off " + wording.Count(n-1, "more state")
				}
				l.about(group[0]).refuseKey(group[0].Pointer, diag.UnreachableState, message, "name it in a Next or a Default, or remove it")
			}
		}
	}
	if len(meant) == 0 && !slices.ContainsFunc(scope.States, func(s *State) bool { return s.End }) {
		l.about(scope.Parent).refuseKey(scope.Pointer+"/States", diag.NoEnd, "no state ends these states", `give one "End": true, or add a Succeed or Fail state`)
	}
}
