package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/invent"
)

type scaffoldCommand struct {
	*app
	definitionFlags
	output string
}

func (a *app) scaffoldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scaffold DEFINITION",
		Short: "Write golden cases that reach every state, rule and catcher",
		Long: `Make up an input, mocks and a happy path for a state machine, and then a case for each
further Choice rule, Default and catcher. The cases follow DEFINITION, which is a file.

Their expectations record what the definition does now. Read them before you trust them.`,
		Example: "  sfnx scaffold order.asl.json -o order.txtar",
		Args:    operands(1, 1),
	}
	c := &scaffoldCommand{app: a}
	c.addDefinitionFlags(cmd, a.reportRefusal)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write to `FILE`, which must not exist, and not to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) }
	return cmd
}

func (c *scaffoldCommand) run(cmd *cobra.Command, file string) error {
	ctx := cmd.Context()
	if file == "-" || strings.HasPrefix(file, "{") {
		return usageError(cmd, "the cases follow the definition's file, so DEFINITION must name one")
	}
	machine, err := c.compileDefinition(c.app, cmd, []string{file})
	if err != nil {
		return err
	}
	scaffold := conformance.Scaffold{File: cmp.Or(c.output, "<stdout>"), Definition: c.file, Options: c.options,
		Suite: invent.Explore(ctx, machine.Machine, invent.Given{Recompile: c.options.Recompiler(c.file, c.text)})}
	text, cases, err := scaffold.Write(ctx)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if c.output == "" {
		_, err = io.WriteString(c.out.W, text)
	} else if err = textfile.Create(c.output, text); errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%s exists, and scaffold overwrites nothing", c.output)
	}
	if err != nil {
		return err
	}
	var coverage conformance.Coverage
	for _, golden := range cases {
		coverage.Check(ctx, golden)
	}
	covered := coverage.Machines()[0]
	c.err.Textf("%s, %s", wording.Count(len(cases), "case"), covered.Counts())
	for _, miss := range covered.Misses {
		c.err.Textf("  not reached: %s:%d: %s", miss.File, miss.Line, miss.Message)
	}
	for _, made := range scaffold.Suite.Cases {
		for _, doubt := range made.Doubts {
			c.err.Textf("  may be a bug, in case %s: %s", wording.Quote(made.Name), doubt)
		}
	}
	if scaffold.Suite.Spent {
		c.err.Println("The search stopped at its limit on work, so cases of your own may reach the rest.")
	}
	c.err.Println("The expectations record what the definition does now. Read them before you trust them.")
	return nil
}
