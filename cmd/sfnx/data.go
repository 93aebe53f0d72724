package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
)

// dataFlags are the flags that every evaluating command has.
type dataFlags struct {
	*app
	cmd                  *cobra.Command
	input, context, vars string
	result, errorOutput  string // only eval and the REPL have these
	strict               bool
	seed                 int64

	hasInput bool // readInput has found one
}

func (a *app) addDataFlags(cmd *cobra.Command) *dataFlags {
	d := &dataFlags{app: a, cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar(&d.input, "input", "", "the input, $, as `JSON` or @FILE")
	flags.StringVar(&d.context, "context", "", "the whole context object, $$, as `JSON` or @FILE")
	flags.StringVar(&d.vars, "vars", "", "the variables, as a `JSON` object or @FILE")
	addStrictFlag(cmd, &d.strict)
	flags.Int64Var(&d.seed, "seed", 0, "make UUID, MathRandom and jitter repeat with seed `N`, and fix the clock")
	return d
}

func addStrictFlag(cmd *cobra.Command, strict *bool) {
	cmd.Flags().BoolVar(strict, "strict", true, "give AWS's answer; --strict=false turns on sfnx's three extensions")
}

func (d *dataFlags) addOutcomeFlags() {
	d.cmd.Flags().StringVar(&d.result, "result", "", "JSONata's $states.result, as `JSON` or @FILE")
	d.cmd.Flags().StringVar(&d.errorOutput, "error-output", "", "JSONata's $states.errorOutput, as `JSON` or @FILE")
}

func (d *dataFlags) given(flag string) bool { return d.cmd.Flags().Changed(flag) }

func (d *dataFlags) random() rand.Source {
	if d.given("seed") {
		return execution.Seeded(d.seed)
	}
	return nil
}

func (d *dataFlags) start() time.Time {
	if d.given("seed") {
		return execution.FixedTime()
	}
	return d.now()
}

// object returns a flag that must be an object, or null if it is not given.
func (d *dataFlags) object(flag, given string) (value.Value, error) {
	if !d.given(flag) {
		return value.Value{}, nil
	}
	v, err := d.readJSON(flag, given)
	if err == nil && v.Kind() != value.KindObject {
		err = fmt.Errorf("--%s must be an object, but is %s", flag, v.Describe())
	}
	return v, err
}

// contextAndVars returns --context and --vars.
func (d *dataFlags) contextAndVars() (context, vars value.Value, err error) {
	if context, err = d.object("context", d.context); err == nil {
		vars, err = d.object("vars", d.vars)
	}
	return context, vars, err
}

// outcomes returns --result and --error-output, each nil if it is not given.
func (d *dataFlags) outcomes() (result, errorOutput *value.Value, err error) {
	if result, err = d.optional("result", d.result); err == nil {
		errorOutput, err = d.optional("error-output", d.errorOutput)
	}
	return result, errorOutput, err
}

func (d *dataFlags) optional(flag, given string) (v *value.Value, err error) {
	if d.given(flag) {
		v = new(value.Value)
		*v, err = d.readJSON(flag, given)
	}
	return v, err
}

// inputArgument returns the input that --input or a FILE operand names, as JSON
// or @FILE, or "" if neither does.
func (d *dataFlags) inputArgument(files []string) (string, error) {
	switch {
	case len(files) > 0 && d.given("input"):
		return "", usageError(d.cmd, "the input is given twice, as %q and with --input", files[0])
	case len(files) > 0 && strings.HasPrefix(files[0], `{"`):
		return "", usageError(d.cmd, "FILE names a file; JSON itself goes after --input")
	case len(files) > 0:
		return "@" + files[0], nil
	case d.given("input") && d.input == "":
		return "", usageError(d.cmd, "--input is empty")
	}
	return d.input, nil
}

// readInput returns the named input, or else a piped one if it is needed, or {}.
func (d *dataFlags) readInput(files []string, needed bool) (value.Value, error) {
	given, err := d.inputArgument(files)
	switch {
	case err != nil:
		return value.Value{}, err
	case given != "":
		d.hasInput = true
		return d.readJSON("input", given)
	case !needed || !d.hasPipedInput():
		return value.Object(), nil
	}
	name, text, err := d.readText("-")
	if err != nil || strings.TrimSpace(text) == "" {
		return value.Object(), err
	}
	d.hasInput = true
	return parseDocument(name, text)
}
