package render

import (
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

const (
	mostChanges = 8 // lines for the data, and as many for the variables

	// mostCompared is enough for any payload within AWS's quota.
	mostCompared = workflow.MaxPayloadBytes
)

// changes returns a line for each path that a state added (+), removed (-) or changed (~).
func (d *visitData) changes(columns int) []string {
	data, vars := comparison{columns: columns}, comparison{columns: columns}
	data.root = "$"
	data.compare(d.input, d.output)
	for name, after := range d.assigned.Members() {
		vars.root = "$" + name
		if before, ok := d.vars.Get(name); ok {
			vars.compare(before, after)
		} else {
			vars.note("+", after)
		}
	}
	return append(data.lines, vars.lines...)
}

// A comparison lists the first differences between values. It never looks into a part that
// they share, so it costs only what a state rebuilt.
type comparison struct {
	columns  int
	root     string
	path     []parser.Step // to the values in hand
	lines    []string
	compared int
	stopped  bool
}

func (c *comparison) compare(before, after value.Value) {
	c.compared++
	switch {
	case c.stopped, before.Is(after):
	case c.compared > mostCompared:
		c.stop("… the rest is too large to compare")
	case before.Kind() != after.Kind() || !before.Kind().IsContainer():
		if !before.Equal(after) {
			c.note("~", before, after)
		}
	case before.Kind() == value.KindArray:
		for i := 0; i < max(before.Len(), after.Len()) && !c.stopped; i++ {
			c.compareAt(parser.Step{Kind: parser.IndexStep, Index: i}, before.Index(i), i < before.Len(), after.Index(i), i < after.Len())
		}
	default:
		c.compareObjects(before, after)
	}
}

func (c *comparison) compareObjects(before, after value.Value) {
	for key, old := range before.Members() {
		if c.stopped {
			return
		}
		if member, ok := after.Get(key); !ok || !member.Is(old) {
			step, _ := parser.Key(key)
			c.compareAt(step, old, true, member, ok)
		}
	}
	for key, member := range after.Members() {
		if c.stopped {
			return
		}
		if old, ok := before.Get(key); !ok {
			step, _ := parser.Key(key)
			c.compareAt(step, old, false, member, true)
		}
	}
}

// compareAt compares what two containers have at one step, where either may have nothing.
func (c *comparison) compareAt(step parser.Step, before value.Value, was bool, after value.Value, is bool) {
	c.path = append(c.path, step)
	switch {
	case !was:
		c.note("+", after)
	case !is:
		c.note("-", before)
	default:
		c.compare(before, after)
	}
	c.path = c.path[:len(c.path)-1]
}

// note adds a line for the path in hand, with its one value or its old and new ones.
func (c *comparison) note(sign string, values ...value.Value) {
	if len(c.lines) >= mostChanges {
		c.stop("… and more")
		return
	}
	path := c.root
	for i := 0; i < len(c.path) && len(path) < 4*c.columns; i++ {
		path += c.path[i].String()
	}
	line := sign + " " + display.Cut(display.Safe(display.Cut(path, c.columns)), c.columns*2/3) + "  "
	if len(values) == 2 {
		line += Line(values[0], max((c.columns-display.Width(line))/3, 1)) + " → "
	}
	c.lines = append(c.lines, display.Cut(line+outline(values[len(values)-1], max(c.columns-display.Width(line), 1)), c.columns))
}

func (c *comparison) stop(why string) {
	if !c.stopped {
		c.lines = append(c.lines, why)
		c.stopped = true
	}
}
