// Package graph draws state machines as Mermaid flowcharts, which GitHub renders.
//
// A [Picture] is a machine, plain or marked with a run's [Route] or with what a coverage
// has missed. [Draw] turns pictures into text. Whatever a definition's names and
// conditions hold, they stay text, and no mark depends on colour alone.
package graph

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// longestLabel is the room, in columns, for the condition of a rule or the errors of a catcher.
const longestLabel = 120

// A Picture is a machine to draw, with its marks.
type Picture struct {
	model   *asl.Definition
	caption []string
	marks   func(workflow.Part) mark // nil if there are none
}

// Of returns the plain picture of a definition. Of one that AWS would refuse, it has what can be made out.
func Of(definition value.Value) Picture {
	return Picture{model: asl.Compile(definition, asl.Options{})}
}

// IsEmpty reports whether there is no state to draw.
func (p Picture) IsEmpty() bool { return p.model == nil || len(p.model.States) == 0 }

// Draw returns one flowchart, with the pictures side by side.
func Draw(pictures ...Picture) *Chart {
	c := newChart()
	for _, p := range pictures {
		if p.model != nil {
			(&drawing{Chart: c, Picture: p, ids: map[*asl.State]string{}}).machine()
		}
	}
	c.finish()
	return c
}

// A drawing adds one picture to a chart.
type drawing struct {
	*Chart
	Picture
	ids map[*asl.State]string
}

func (d *drawing) markOf(s *asl.State, kind workflow.EventKind, index int) mark {
	if d.marks == nil || s == nil {
		return mark{}
	}
	return d.marks(workflow.Part{State: s.Name, Kind: kind, Index: index})
}

func (d *drawing) machine() {
	start := d.node(circle, plain, "Start")
	if d.caption != nil {
		d.link(edge{from: d.node(box, caption, d.caption[0], d.caption[1:]...), to: start, line: hidden})
	}
	d.scope(d.model.Root, start, "", sync.OnceValue(func() string { return d.node(doubleCircle, plain, "End") }))
}

// scope draws the states of a machine, a branch or a processor. The title labels the edge
// from start, and end gives the node to which they lead.
func (d *drawing) scope(scope *asl.Scope, start, title string, end func() string) {
	lasts := make([]string, len(scope.States))
	for i, s := range scope.States {
		lasts[i] = d.state(s)
	}
	first := edge{from: start, to: d.target(scope.Start)}
	if d.markOf(scope.Start.State, workflow.Entered, 0).style.isOnRoute() {
		first.style = taken
	}
	d.link(first, title)
	for i, s := range scope.States {
		d.exits(s, lasts[i], end)
	}
}

// state draws a state with any branches, and returns the node from which its Next leads.
func (d *drawing) state(s *asl.State) (last string) {
	m := d.markOf(s, workflow.Entered, 0)
	hiddenPart := ""
	if s.Unknown != nil {
		hiddenPart = "a placeholder hides a part"
	}
	d.ids[s] = d.node(shapeOf(s.Type), m.style, s.Name, kindOf(s), hiddenPart, m.note)
	last = d.ids[s]
	if slices.ContainsFunc(s.Branches, func(branch *asl.Scope) bool { return slices.ContainsFunc(branch.States, (*asl.State).Succeeds) }) {
		last = d.node(circle, plain, "") // where the branches meet again
	}
	for i, branch := range s.Branches {
		title := "each item"
		if s.Type == asl.Parallel {
			title = "branch " + strconv.Itoa(i)
		}
		d.subgraph(func() { d.scope(branch, d.ids[s], title, func() string { return last }) })
	}
	return last
}

// exits draws the ways out of a state.
func (d *drawing) exits(s *asl.State, last string, end func() string) {
	add := func(from, to string, line line, m mark, label string) {
		e := edge{from: from, to: to, line: line, style: m.style}
		d.link(e, strings.TrimSpace(m.note+" "+label))
	}
	for i := range s.Choices {
		rule := &s.Choices[i]
		label := display.Cut(rule.Describe(), longestLabel)
		if len(s.Choices) > 1 { // the first that holds is taken
			label = "[" + strconv.Itoa(i) + "] " + label
		}
		add(last, d.target(rule.Next), solid, d.markOf(s, workflow.RuleMatched, i), label)
	}
	switch next := s.Exit.Next; {
	case s.HasDefault():
		add(last, d.target(next), solid, d.markOf(s, workflow.DefaultTaken, 0), "Default")
	case next.Pointer != "":
		add(last, d.target(next), solid, d.markOf(s, workflow.Exited, 0), "")
	case s.Succeeds():
		add(last, end(), solid, d.markOf(s, workflow.Exited, 0), "")
	}
	for i := range s.Catch {
		catcher := &s.Catch[i]
		add(d.ids[s], d.target(catcher.Next), dashed, d.markOf(s, workflow.Caught, i), display.Cut(catcher.Describe(), longestLabel))
	}
}

// target returns the node to which a transition leads. One that leads to no known state gets a node of its own.
func (d *drawing) target(t asl.Target) string {
	switch {
	case t.State != nil:
		return d.ids[t.State]
	case t.Unknown != nil:
		return d.node(box, absent, t.Name, "decided by a placeholder")
	case t.Pointer == "": // the field is missing, or a placeholder hides it
		return d.node(box, absent, "?")
	case d.model.Bare:
		return d.node(box, absent, t.Name)
	}
	return d.node(box, absent, t.Name, "no such state")
}

func shapeOf(t asl.Type) shape {
	switch t {
	case asl.Choice:
		return hexagon
	case asl.Parallel, asl.Map:
		return framed
	case asl.Succeed, asl.Fail:
		return stadium
	case asl.Pass, asl.Wait:
		return rounded
	default:
		return box
	}
}

// kindOf returns a state's type, or the integration that it calls.
func kindOf(s *asl.State) string {
	if _, integration, ok := strings.Cut(s.Resource.ARN, ":states:::"); ok {
		return strings.TrimPrefix(integration, "aws-sdk:")
	}
	if s.IsDistributed() {
		return "distributed Map"
	}
	return string(s.Type)
}
