package main

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/repl/terminal"
)

type replCommand struct {
	*dataFlags
	noHistory bool
}

func (a *app) replCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repl [FILE]",
		Short: "Try expressions interactively, on FILE or a sample",
		Long: `Try expressions interactively. FILE is the input document, and :help lists the commands.

From a pipe, it runs the same lines without prompts, and exits with 1 if any failed.`,
		Args: operands(0, 1),
	}
	c := &replCommand{dataFlags: a.addDataFlags(cmd)}
	c.addOutcomeFlags()
	cmd.Flags().BoolVar(&c.noHistory, "no-history", false, "neither read nor write the history file; so does SFNX_NO_HISTORY=1")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	return cmd
}

func (c *replCommand) run(ctx context.Context, files []string) (err error) {
	options := repl.Options{Out: c.stdout, Err: c.stderr, Extensions: !c.strict, Start: c.now(),
		Home: cmp.Or(c.getenv("HOME"), c.getenv("USERPROFILE"))}
	if options.Context, options.Vars, err = c.contextAndVars(); err != nil {
		return err
	}
	if options.Result, options.ErrorOutput, err = c.outcomes(); err != nil {
		return err
	}
	if len(files) > 0 || c.given("input") {
		input, err := c.readInput(files, false)
		if err != nil {
			return err
		}
		options.Input = &input
	}
	if c.given("seed") {
		options.Seed = &c.seed
	}
	if c.stdinIsTerminal && c.stdout.columns > 0 {
		options.Columns, options.Color = c.stdout.columns, bool(c.out.Style)
		options.Dumb = c.getenv("TERM") == "dumb"
		return terminal.Run(ctx, options, c.historyFile())
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	options.Out = flushing{c.app, stop}
	session := repl.New(options)
	return cmp.Or(repl.Script(ctx, session, c.stdin), failedIf(session.Failed()))
}

// flushing writes each result at once, and stops the script if that fails.
type flushing struct {
	*app
	stop func()
}

func (f flushing) Write(p []byte) (int, error) {
	n, _ := f.buffered.Write(p) // its error sticks
	err := f.buffered.Flush()
	if err != nil {
		f.stop()
	}
	return n, err
}

// historyFile returns the file in the user's state folder, or "" for none.
func (c *replCommand) historyFile() string {
	if c.noHistory || c.getenv("SFNX_NO_HISTORY") != "" {
		return ""
	}
	state := cmp.Or(c.getenv("XDG_STATE_HOME"), c.getenv("LOCALAPPDATA"))
	if !filepath.IsAbs(state) {
		state = filepath.Join(c.getenv("HOME"), ".local", "state")
	}
	if !filepath.IsAbs(state) {
		return ""
	}
	return filepath.Join(state, "sfnx", "history")
}
