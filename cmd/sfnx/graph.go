package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/graph"
)

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph DEFINITION",
		Short: "Draw a state machine as a Mermaid flowchart",
		Long: `Print a Mermaid flowchart, which GitHub renders in a pull request or a job summary.
DEFINITION is a file, - for standard input, or JSON. Its placeholders need no values.

To mark a route or what tests miss, give --graph to run, replay or test.`,
		Example: "  sfnx graph order.asl.json\n  sfnx graph template.yaml --machine Orders -o orders.md",
		Args:    operands(0, 1),
	}
	var d definitionFlags
	d.addDefinitionFlags(cmd, a.reportRefusal)
	var strict bool
	addStrictFlag(cmd, &strict)
	to := &graphFlag{app: a, name: "--output"}
	cmd.Flags().StringVarP(&to.path, "output", "o", "-", "write to `FILE`; one that ends in .md gets a fenced block")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := to.open(); err != nil {
			return err
		}
		d.options.Eval.Extensions = !strict
		definition, err := d.readDefinition(a, cmd, args)
		if err != nil {
			return err
		}
		_, refusal := d.options.Compile(definition)
		if picture := graph.Of(definition.Value); refusal == nil || !picture.IsEmpty() {
			if err := to.write(picture); err != nil {
				return err
			}
		}
		return a.reportRefusal(refusal)
	}
	return cmd
}

// A graphFlag says where a picture goes, if anywhere.
type graphFlag struct {
	*app
	name, path string
	route      *graph.Route // of the run that it watches
}

// addGraphFlag adds --graph. Marked says what the picture shows.
func (a *app) addGraphFlag(cmd *cobra.Command, marked string) *graphFlag {
	g := &graphFlag{app: a, name: "--graph"}
	cmd.Flags().StringVar(&g.path, "graph", "", "draw a Mermaid flowchart with "+marked+" marked, in `FILE` (fenced if it ends in .md) or -")
	return g
}

// open vets the path, and must come before any other output. If the picture takes standard
// output, all else goes to standard error.
func (g *graphFlag) open() error {
	switch g.path {
	case "":
		return nil
	case "-":
		g.out = g.err
		return nil
	}
	return output{g.name, "a picture that sfnx drew", "machine.md", graph.IsDrawn}.vet(g.path)
}

// watch adds a listener to the env of a run, whose route writeRoute then draws.
func (g *graphFlag) watch(m *workflow.Machine, env *workflow.Env) {
	if g.path == "" {
		return
	}
	g.route = graph.NewRoute(m)
	others := env.Events
	env.Events = func(e workflow.Event) {
		g.route.Hear(e)
		if others != nil {
			others(e)
		}
	}
}

func (g *graphFlag) writeRoute() error {
	if g.route == nil {
		return nil
	}
	return g.write(g.route.Picture())
}

// write writes one flowchart, or for Markdown a block for each picture.
func (g *graphFlag) write(pictures ...graph.Picture) error {
	switch {
	case g.path == "-":
		_, _ = g.buffered.WriteString(g.draw(pictures...).String()) // its error sticks, and is reported at the end
		return nil
	case !strings.EqualFold(filepath.Ext(g.path), ".md"):
		return writeOutput(g.path, g.draw(pictures...).String())
	}
	blocks := make([]string, len(pictures))
	for i, p := range pictures {
		blocks[i] = g.draw(p).Markdown()
	}
	return writeOutput(g.path, strings.Join(blocks, "\n"))
}

func (g *graphFlag) draw(pictures ...graph.Picture) *graph.Chart {
	chart := graph.Draw(pictures...)
	if err := chart.CheckLimits(); err != nil {
		g.err.Println(g.err.Paint(render.Caution, "warning:") + " " + err.Error())
	}
	return chart
}
