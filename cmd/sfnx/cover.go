package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/graph"
)

// coverFlags are the flags with which test measures coverage.
type coverFlags struct {
	on, gated bool
	least     float64 // percent, for each machine
	graph     *graphFlag
}

func (c *coverFlags) add(a *app, cmd *cobra.Command) {
	c.graph = a.addGraphFlag(cmd, "what --cover misses")
	cmd.Flags().BoolVar(&c.on, "cover", false, "report the states, rules and catchers that the cases reach in each machine")
	cmd.Flags().Float64Var(&c.least, "cover-min", 0, "as --cover, and fail if any machine is below `N` percent, or there is none")
}

func (c *coverFlags) vet(cmd *cobra.Command) error {
	c.gated = cmd.Flags().Changed("cover-min")
	c.on = c.on || c.gated || c.graph.path != ""
	if valid := 0 <= c.least && c.least <= 100; !valid {
		return usageError(cmd, "--cover-min takes a percentage from 0 to 100, and not %g", c.least)
	}
	return c.graph.open()
}

// draw writes the pictures that --graph asks for.
func (c *coverFlags) draw(machines []conformance.Covered) error {
	if c.graph.path == "" {
		return nil
	}
	pictures := make([]graph.Picture, len(machines))
	for i, m := range machines {
		pictures[i] = graph.OfCoverage(titleOf(m), m.Machine, m.Coverage)
	}
	return c.graph.write(pictures...)
}

// shortfalls says why the machines do not pass --cover-min.
func (c *coverFlags) shortfalls(machines []conformance.Covered) (reasons []string) {
	if c.gated && len(machines) == 0 {
		return []string{"no case runs a machine, so --cover-min has nothing to measure"}
	}
	for _, m := range machines {
		if total := m.Counts().Total(); total.Percent() < c.least {
			reasons = append(reasons, fmt.Sprintf("%s is below --cover-min %g, with %d of %d parts reached", titleOf(m), c.least, total.Reached, total.All))
		}
	}
	return reasons
}

// titleOf names a machine by its place.
func titleOf(m conformance.Covered) string {
	title := m.File
	if m.Line > 0 {
		title += ":" + strconv.Itoa(m.Line)
	}
	if m.Name != "" {
		title += " (" + m.Name + ")"
	}
	return title
}

func (c *coverFlags) print(out render.Printer, machines []conformance.Covered) {
	if c.on && !c.gated && len(machines) == 0 {
		out.Println("no case runs a machine, so there is no coverage")
	}
	for _, m := range machines {
		out.Println(out.Paint(render.Strong, display.Safe(titleOf(m)+":")) + " " + m.Counts().String())
		for _, miss := range m.Misses {
			out.Textf("  %s:%d: missed %s", miss.File, miss.Line, miss.Message)
		}
	}
	for _, reason := range c.shortfalls(machines) {
		out.Println(out.Paint(render.Failure, display.Safe(reason)))
	}
}

func (c *coverFlags) report(machines []conformance.Covered) (r report) {
	if c.on {
		r.set("coverage", list(machines, coverageReport))
	}
	if c.gated {
		r.set("belowMinimum", list(c.shortfalls(machines), value.String))
	}
	return r
}

func coverageReport(m conformance.Covered) value.Value {
	pair := func(n workflow.Count) value.Value {
		return value.Array(value.Int(int64(n.Reached)), value.Int(int64(n.All)))
	}
	var r report
	r.text("file", m.File)
	if m.Line > 0 {
		r.number("line", m.Line)
	}
	r.text("machine", m.Name)
	counts := m.Counts()
	r.set("states", pair(counts.States))
	r.set("rules", pair(counts.Rules))
	r.set("catchers", pair(counts.Catchers))
	r.set("missed", list(m.Misses, func(miss conformance.Miss) value.Value {
		var r report
		r.text("code", string(miss.Code))
		r.text("state", miss.State)
		r.text("pointer", miss.Pointer)
		r.text("file", miss.File)
		r.number("line", miss.Line)
		r.text("message", miss.Message)
		return r.object()
	}))
	return r.object()
}
