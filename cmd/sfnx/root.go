package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/workflow/check"
)

func (a *app) rootCommand() *cobra.Command {
	repl := a.replCommand()
	root := &cobra.Command{
		Use:   "sfnx",
		Short: "See what AWS Step Functions does with an expression, offline and at once",
		Long: `sfnx evaluates Step Functions paths, States.* functions, JSONata, states and whole
machines, offline and at once, and says why they fail. Alone, it starts the REPL.

Exit status: 0 on success, 1 if something failed or was refused, 2 for bad usage
or an unreadable file.`,
		Example: `  sfnx eval "States.Format('hello {}', \$.name)" --input '{"name": "Ada"}'
  sfnx help States.Format
  sfnx help '$count'
  sfnx help lambda:invoke
  sfnx help functions`,
		Version:            version(),
		RunE:               repl.RunE,
		SilenceErrors:      true,
		SilenceUsage:       true,
		DisableSuggestions: true,
		Args: func(root *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(root, args[0])
			}
			return nil
		},
	}
	root.Flags().AddFlagSet(repl.Flags())
	root.SetVersionTemplate("sfnx {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, "%v", err) })
	root.SetHelpCommand(a.helpCommand())
	root.AddCommand(a.evalCommand(), a.stateCommand(), a.runCommand(), a.replayCommand(), a.graphCommand(), a.checkCommand(), a.testCommand(), a.scaffoldCommand(), repl, &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  operands(0, 0),
		Run:   func(*cobra.Command, []string) { a.out.Println("sfnx " + version()) },
	})
	return root
}

// release is set by scripts/release, through the linker.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func usageError(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf(format+"; see %s --help", append(args, cmd.CommandPath())...)
}

// operands returns a test of the number of operands, with a usage error.
func operands(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < fewest:
			return usageError(cmd, "an operand is missing: sfnx %s", cmd.Use)
		case len(args) > most:
			return usageError(cmd, "the operand %q is one too many: sfnx %s", args[most], cmd.Use)
		}
		return nil
	}
}

func (a *app) helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND | FUNCTION | RULE | SERVICE:[ACTION] | functions | rules]",
		Short: "Explain a command, a function, a rule of check or a service's action, or list them",
		Args:  operands(0, 1),
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			return slices.Concat(commandNames(cmd.Root()), []string{"functions", "rules"}, intrinsics.Names(), jsonata.Names()), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Root().Help()
			}
			if topic, _, err := cmd.Root().Find(args); err == nil && topic != cmd.Root() {
				return topic.Help()
			}
			rules := check.Rules()
			rule := slices.IndexFunc(rules, func(r check.Rule) bool { return string(r.Name) == args[0] })
			switch {
			case args[0] == "functions":
				a.out.Functions()
			case args[0] == "rules":
				a.printRules(rules...)
			case rule >= 0:
				a.printRules(rules[rule])
			default:
				return a.out.Help(args[0])
			}
			return nil
		},
	}
}

func commandNames(root *cobra.Command) (names []string) {
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return names
}

func unknownCommand(root *cobra.Command, name string) error {
	if strings.HasPrefix(name, "$") || strings.HasPrefix(name, "States.") || strings.HasPrefix(name, "{%") {
		return usageError(root, "an expression follows the command eval: sfnx eval EXPR")
	}
	if hint := wording.Hint(name, commandNames(root)); hint != "" {
		return fmt.Errorf("there is no command %s; %s", wording.Quote(name), hint)
	}
	return usageError(root, "there is no command %s", wording.Quote(name))
}
