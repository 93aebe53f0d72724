package graph

import (
	"cmp"
	"strconv"

	"github.com/sfnx/sfnx/workflow"
)

// A mark sets a part of a machine apart, in its look and in words. The Next or End of a
// state is the part whose kind is Exited.
type mark struct {
	style style
	note  string
}

// OfCoverage returns the picture of a machine under a title, with the parts that were missed marked.
func OfCoverage(title string, m *workflow.Machine, c *workflow.Coverage) Picture {
	return Picture{m.Model(), []string{title, c.Counts().String()}, func(p workflow.Part) mark {
		switch {
		case p.Kind == workflow.Exited || c.Reached(p):
			return mark{}
		case p.Kind == workflow.Entered:
			return mark{missed, "✗ missed"}
		}
		return mark{missed, "✗ missed:"}
	}}
}

// A Route records where one run goes. Give its Hear method as [workflow.Env].Events.
type Route struct {
	machine     *workflow.Machine
	counts      map[workflow.Part]int
	failures    map[string]string // the last error that ended each state
	catches     map[string]string // the last error that each state caught
	caughtVisit int               // the latest in which a catcher took an error
}

// NewRoute returns the route of a run that has not started.
func NewRoute(m *workflow.Machine) *Route {
	return &Route{m, map[workflow.Part]int{}, map[string]string{}, map[string]string{}, -1}
}

// Hear takes the next event of the run.
func (r *Route) Hear(e workflow.Event) {
	part := workflow.Part{State: e.State, Kind: e.Kind, Index: e.Index}
	switch e.Kind {
	case workflow.Entered, workflow.RuleMatched, workflow.DefaultTaken:
		r.counts[part]++
	case workflow.Caught:
		r.counts[part]++
		r.catches[e.State] = errorName(e.Err)
		r.caughtVisit = e.Visit
	case workflow.Exited:
		if e.Visit != r.caughtVisit { // no other state's event comes between a catch and its exit
			r.counts[part]++
		}
	case workflow.Failed:
		if name := errorName(e.Err); name != "" {
			r.failures[e.State] = name
		}
	default:
	}
}

// errorName returns "" for an error that is not a state's own, as when another branch stops it.
func errorName(err error) string {
	if failures := workflow.Errors(err); len(failures) > 0 {
		return cmp.Or(failures[0].Name, "an error without a name")
	}
	return ""
}

// Picture returns the machine with the route marked, and the states that failed.
func (r *Route) Picture() Picture { return Picture{model: r.machine.Model(), marks: r.markOf} }

func (r *Route) markOf(p workflow.Part) mark {
	times := ""
	switch count := r.counts[p]; {
	case count == 0:
		return mark{style: unused}
	case count > 1:
		times = " ×" + strconv.Itoa(count)
	}
	switch {
	case p.Kind == workflow.Exited:
		return mark{style: taken}
	case p.Kind != workflow.Entered:
		return mark{taken, "✓" + times}
	case r.failures[p.State] != "":
		return mark{failed, "✗ failed: " + r.failures[p.State]}
	case r.catches[p.State] != "":
		return mark{taken, "✓ entered" + times + ", caught " + r.catches[p.State]}
	}
	return mark{taken, "✓ entered" + times}
}
