package check

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

func endlessLoop() Rule {
	return Rule{diag.EndlessLoop, diag.Fails, "No transition leads out of a loop. If it has a Task or a Wait, it may be meant, and is only suspect.", func(p *pass) {
		for _, s := range p.States {
			scope, facts := s.Scope, p.analysis.scopes[s.Scope]
			if facts == nil || s != scope.States[0] { // take each scope once, in the order written
				continue
			}
			if scope.Open || p.Bare || !slices.ContainsFunc(scope.States, func(s *asl.State) bool { return s.End }) { // no-end reports a scope without an end
				continue
			}
			for _, group := range facts.groups {
				if !isEndless(group) {
					continue
				}
				d := p.finding("this state is in a loop that no transition leaves", "add a Choice rule that leads to an end")
				if slices.ContainsFunc(group, func(s *asl.State) bool { return s.Type != asl.Pass && s.Type != asl.Choice }) {
					d.Kind = diag.Suspect
				}
				p.report(group[0], d.AtKey(group[0].Pointer))
			}
		}
	}}
}

// isEndless reports whether every transition of a group of states stays within it.
func isEndless(group []*asl.State) bool {
	inside := map[*asl.State]bool{}
	for _, s := range group {
		inside[s] = true
	}
	return !slices.ContainsFunc(group, func(s *asl.State) bool {
		return s.End || slices.ContainsFunc(s.Exits(), func(exit *asl.Exit) bool {
			isAbsentDefault := s.Type == asl.Choice && exit == &s.Exit && !s.HasDefault() && len(s.Choices) > 0
			return !inside[exit.Next.State] && !isAbsentDefault
		})
	})
}
