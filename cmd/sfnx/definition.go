package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// inlineName names a definition that is given as an argument.
const inlineName = "DEFINITION"

// definitionFlags are the flags that say how to load the operand DEFINITION.
type definitionFlags struct {
	set     []string
	options load.Options
	refuse  func(error) error // reports a mistake in the definition, and returns the command's error

	file, text string // of the definition, once it is read
}

func (d *definitionFlags) addDefinitionFlags(cmd *cobra.Command, refuse func(error) error) {
	d.refuse = refuse
	d.options.Advice = load.Advice{Machine: "pick one with --machine", Set: "give it one: --set '%s=VALUE'"}
	d.options.Files = source.Disk{}
	flags := cmd.Flags()
	flags.BoolVar(&d.options.Express, "express", false, "take it for an Express workflow, as a template's type also does")
	flags.StringVar(&d.options.Machine, "machine", "", "the `NAME` of one of several state machines in a template")
	flags.StringArrayVar(&d.set, "set", nil, "fill the placeholder ${NAME}, as `NAME=VALUE`")
}

// reportRefusal writes the mistakes in a definition, if there are any, and returns the command's error.
func (a *app) reportRefusal(err error) error {
	a.err.WorkflowProblems(nil, err)
	return failedIf(err != nil)
}

// compileDefinition reads and compiles DEFINITION. It reports a refusal itself.
func (d *definitionFlags) compileDefinition(a *app, cmd *cobra.Command, args []string) (*load.Machine, error) {
	definition, err := d.readDefinition(a, cmd, args)
	if err != nil {
		return nil, err
	}
	machine, err := d.options.Compile(definition)
	if err != nil {
		return nil, d.refuse(err)
	}
	return machine, nil
}

// readDefinition reads DEFINITION. A second operand names a bare state. It reports a mistake in the file itself.
func (d *definitionFlags) readDefinition(a *app, cmd *cobra.Command, args []string) (_ *source.Definition, err error) {
	if d.options.Set, err = parseSet(cmd, d.set); err != nil {
		return nil, err
	}
	if d.file, d.text, err = a.definitionText(cmd, args); err != nil {
		return nil, err
	}
	if len(args) > 1 {
		d.options.State = args[1]
	}
	definition, err := d.options.Definition(d.file, d.text)
	if _, unreadable := errors.AsType[*diag.Error](err); unreadable {
		return nil, d.refuse(err)
	}
	if err != nil {
		return nil, err
	}
	if err := source.CheckSet(d.options.Set, definition.Names); err != nil {
		return nil, fmt.Errorf("--set: %w", err)
	}
	return definition, nil
}

// definitionText returns the text of the first operand, which is a file, "-" or JSON, and its
// name for messages. Without an operand it reads a piped input.
func (a *app) definitionText(cmd *cobra.Command, args []string) (name, text string, err error) {
	switch {
	case len(args) > 0 && strings.HasPrefix(args[0], "{"):
		return inlineName, args[0], nil
	case len(args) > 0:
		return a.readText(strings.TrimPrefix(args[0], "@"))
	case a.hasPipedInput():
		name, text, err = a.readText("-")
		if err != nil || text != "" {
			return name, text, err
		}
	}
	return "", "", operands(1, 1)(cmd, args)
}

// parseSet reads the NAME=VALUE pairs of --set.
func parseSet(cmd *cobra.Command, pairs []string) (map[string]string, error) {
	set := map[string]string{}
	for _, pair := range pairs {
		name, given, ok := load.Set(pair)
		if !ok {
			return nil, usageError(cmd, "--set takes NAME=VALUE, but got %q", pair)
		}
		set[name] = given
	}
	return set, nil
}
