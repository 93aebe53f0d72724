package graph

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// This file has Mermaid's syntax, and knows nothing of state machines.

// header starts every chart. By its comment, a file is known for an earlier picture.
const header = "flowchart TD\n  %% Drawn by sfnx\n"

// Mermaid's default limits, which a chart's own text cannot raise.
const (
	maxTextSize = 50_000 // in UTF-16 units
	maxEdges    = 500
)

// A shape is the brackets around a node's label.
type shape string

const (
	box          shape = "[%s]"
	rounded      shape = "(%s)"
	stadium      shape = "([%s])"
	framed       shape = "[[%s]]"
	hexagon      shape = "{{%s}}"
	circle       shape = "((%s))"
	doubleCircle shape = "(((%s)))"
)

// A line is how an edge is drawn.
type line uint8

const (
	solid line = iota
	dashed
	hidden
)

// A style is a look, and the name of its class.
type style string

const (
	plain   style = ""
	taken   style = "taken"
	failed  style = "failed"
	unused  style = "unused"
	missed  style = "missed"
	absent  style = "absent"
	caption style = "caption"
	frame   style = "frame"
)

func (s style) isOnRoute() bool { return s == taken || s == failed }

// css returns the look of a node and of an edge. A fill comes with a colour for its text, so
// that it can be read in a dark theme too.
func (s style) css() (node, edge string) {
	switch s {
	case taken:
		return "fill:#dafbe1,color:#1f2328,stroke:#1a7f37,stroke-width:3px", "stroke:#2da44e,stroke-width:4px"
	case failed:
		return "fill:#ffebe9,color:#1f2328,stroke:#cf222e,stroke-width:4px", ""
	case missed:
		return "fill:#fff8c5,color:#1f2328,stroke:#bf8700,stroke-width:3px", "stroke:#bf8700,stroke-width:3px"
	case unused:
		return "fill:none,stroke:#8c959f", "stroke:#8c959f,stroke-width:1px"
	case absent:
		return "fill:none,stroke:#8c959f,stroke-dasharray:4", ""
	case caption:
		return "fill:none,stroke:none", ""
	case frame:
		return "fill:#8c959f1a,stroke:#8c959f", ""
	default:
		return "", ""
	}
}

type edge struct {
	from, to string
	line     line
	style    style
}

func (e edge) arrow() string {
	switch {
	case e.line == hidden:
		return "~~~"
	case e.line == dashed:
		return "-.->"
	case e.style == taken:
		return "==>"
	}
	return "-->"
}

// A Chart is a Mermaid flowchart.
type Chart struct {
	text    strings.Builder
	count   int // of nodes and subgraphs
	classes map[style][]string
	edges   []edge
	labels  map[edge][]string
}

func newChart() *Chart {
	c := &Chart{classes: map[style][]string{}, labels: map[edge][]string{}}
	c.text.WriteString(header)
	return c
}

func (c *Chart) printf(format string, args ...any) { fmt.Fprintf(&c.text, "  "+format+"\n", args...) }

// newID returns an id that owes nothing to a user's text.
func (c *Chart) newID(s style) string {
	c.count++
	id := "n" + strconv.Itoa(c.count)
	c.classes[s] = append(c.classes[s], id)
	return id
}

// node adds a node, and returns its id.
func (c *Chart) node(shape shape, s style, name string, lines ...string) string {
	id := c.newID(s)
	c.printf("%s"+string(shape), id, label(name, lines...))
	return id
}

// subgraph puts a frame around the nodes that inside adds. It has no title, since the edge
// that enters it would run through one.
func (c *Chart) subgraph(inside func()) {
	c.printf("subgraph %s[%s]", c.newID(frame), label(""))
	inside()
	c.printf("end")
}

// link adds an edge. Those that differ only in their labels become one.
func (c *Chart) link(e edge, lines ...string) {
	if _, drawn := c.labels[e]; !drawn {
		c.edges = append(c.edges, e)
	}
	c.labels[e] = append(c.labels[e], lines...)
}

// finish writes the edges and the styles. They come last, since an edge within a subgraph
// would pull both its nodes in.
func (c *Chart) finish() {
	styled := map[style][]string{}
	for i, e := range c.edges {
		arrow := e.arrow()
		if lines := c.labels[e]; strings.Join(lines, "") != "" {
			arrow += "|" + label("", lines...) + "|"
		}
		c.printf("%s %s %s", e.from, arrow, e.to)
		styled[e.style] = append(styled[e.style], strconv.Itoa(i))
	}
	for _, s := range slices.Sorted(maps.Keys(c.classes)) {
		if css, _ := s.css(); css != "" {
			c.printf("classDef %s %s", s, css)
			c.printf("class %s %s", strings.Join(c.classes[s], ","), s)
		}
	}
	for _, s := range slices.Sorted(maps.Keys(styled)) {
		if _, css := s.css(); css != "" {
			c.printf("linkStyle %s %s", strings.Join(styled[s], ","), css)
		}
	}
}

// String returns the chart's text.
func (c *Chart) String() string { return c.text.String() }

// Markdown returns the chart as a fenced block.
func (c *Chart) Markdown() string { return "```mermaid\n" + c.String() + "```\n" }

// CheckLimits returns an error if Mermaid, as it is set by default, refuses the chart for its size.
func (c *Chart) CheckLimits() error {
	if len(c.edges) > maxEdges {
		return fmt.Errorf("the picture has %d edges, and Mermaid draws at most %d unless its maxEdges is raised", len(c.edges), maxEdges)
	}
	if size := len(utf16.Encode([]rune(c.String()))); size > maxTextSize {
		return fmt.Errorf("the picture has %d characters, and Mermaid draws at most %d unless its maxTextSize is raised", size, maxTextSize)
	}
	return nil
}

// IsDrawn reports whether a text is charts from this package, bare or fenced, with nothing around them.
func IsDrawn(text string) bool {
	chart := regexp.QuoteMeta(header) + `(  .*\n)*`
	return regexp.MustCompile("^(" + chart + "|(```mermaid\n" + chart + "```\n+)+)$").MatchString(strings.ReplaceAll(text, "\r\n", "\n"))
}
