package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/check"
	"github.com/sfnx/sfnx/workflow/source"
)

type checkCommand struct {
	*app
	check.Options
	json, github     bool
	failOn, sarif    string
	inputs, excluded []string
	mocks            mockFlags
}

func (a *app) checkCommand() *cobra.Command {
	c := &checkCommand{app: a, Options: check.Options{Files: source.Disk{}}}
	var set []string
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find mistakes in definitions before deploying",
		Long: `Check state machine definitions: JSON, YAML, SAM, CloudFormation, serverless.yml and Terraform.
Folders are searched, and - is standard input.

A finding is refused (AWS will not create it), fails (it is sure to fail when reached),
unchecked (sfnx could not read or finish it) or suspect. All but the last make the exit
status 1, unless --fail-on says otherwise. "sfnx help rules" lists the rules.`,
		Example: "  sfnx check .\n  sfnx check template.yaml --ignore literal-expression\n  sfnx check . --github --sarif sfnx.sarif",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if c.github {
				a.guardLog()
			}
			if err := c.vetFlags(cmd); err != nil {
				return err
			}
			if c.Set, err = parseSet(cmd, set); err != nil {
				return err
			}
			if err := c.readSamples(cmd); err != nil {
				return err
			}
			if len(args) == 0 && !a.hasPipedInput() {
				return operands(1, 1)(cmd, args)
			}
			return c.run(cmd, args)
		},
	}
	cmd.Flags().StringSliceVar(&c.Ignore, "ignore", nil, "leave out the findings of these `RULES`, or with unchecked all of that kind")
	cmd.Flags().StringArrayVar(&set, "set", nil, "fill the placeholder ${NAME}, as `NAME=VALUE`")
	cmd.Flags().BoolVar(&c.Express, "express", false, "check stand-alone definitions as Express workflows; a template gives its own types")
	cmd.Flags().StringArrayVar(&c.inputs, "input", nil, "a sample input, as `JSON` or @FILE; a key that the samples lack is suspect")
	c.mocks.add(cmd, "sample results of tasks")
	cmd.Flags().BoolVar(&c.json, "json", false, "print a JSON report")
	cmd.Flags().StringVar(&c.failOn, "fail-on", string(diag.Fails), "the mildest `KIND` of finding that makes the exit status 1: refused, fails or suspect")
	cmd.Flags().StringArrayVar(&c.excluded, "exclude", nil, "leave out the files and folders that match `GLOB`, as in a .gitignore")
	cmd.Flags().BoolVar(&c.Sift, "sift", false, "for a commit hook: pass over files with no machine, and check the rest through those that link to them")
	cmd.Flags().BoolVar(&c.github, "github", false, "also print each finding as an annotation for GitHub Actions")
	cmd.Flags().StringVar(&c.sarif, "sarif", "", "also write a SARIF 2.1.0 log to `FILE`")
	cmd.MarkFlagsMutuallyExclusive("json", "github")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		a.guardLog() // --github may follow the bad flag, and a shell's * can make a flag of a file's name
		return usageError(cmd, "%v", err)
	})
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(gravestFirst(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("ignore", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return ruleNames(), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

func (c *checkCommand) readSamples(cmd *cobra.Command) (err error) {
	for _, given := range c.inputs {
		input, err := c.readJSON("input", given)
		if err != nil {
			return err
		}
		c.Inputs = append(c.Inputs, input)
	}
	c.Mocks, err = c.mocks.read(c.app, cmd)
	return err
}

func ruleNames() (names []string) {
	for _, rule := range check.Rules() {
		names = append(names, string(rule.Name))
	}
	return names
}

func (a *app) printRules(rules ...check.Rule) {
	for _, rule := range rules {
		a.out.Wrapped(fmt.Sprintf("%-19s %-10s", rule.Name, rule.Kind), 30, rule.Doc)
	}
}

// gravestFirst returns the words that --fail-on takes.
func gravestFirst() []string {
	return []string{string(diag.Refused), string(diag.Fails), string(diag.Suspect)}
}

// fails reports whether a finding makes the exit status 1. What is unchecked always does.
func (c *checkCommand) fails(f check.Finding) bool {
	return f.Kind == diag.Unchecked || slices.Index(gravestFirst(), string(f.Kind)) <= slices.Index(gravestFirst(), c.failOn)
}

func (c *checkCommand) vetFlags(cmd *cobra.Command) error {
	for _, rule := range c.Ignore {
		if rule != string(diag.Unchecked) && !slices.Contains(ruleNames(), rule) {
			return fmt.Errorf("there is no rule %s; %s", wording.Quote(rule), cmp.Or(wording.Hint(rule, ruleNames()), "sfnx help rules lists them"))
		}
	}
	if !slices.Contains(gravestFirst(), c.failOn) {
		return usageError(cmd, "--fail-on takes refused, fails or suspect, and not %s", wording.Quote(c.failOn))
	}
	if cmd.Flags().Changed("sarif") {
		return sarifOutput().vet(c.sarif)
	}
	return nil
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	found, err := c.gather(cmd, paths)
	if err != nil {
		return err
	}
	warnings := found.MockWarnings(c.Options)
	if c.json {
		c.printReport(checkReport(found, warnings))
	} else {
		c.err.WorkflowProblems(warnings, nil)
		c.print(found)
	}
	errs := found.Unopened
	if c.sarif != "" {
		errs = append(errs, c.writeSARIF(c.sarif, found.Findings, found.Unopened))
	}
	return cmp.Or(errors.Join(errs...), failedIf(slices.ContainsFunc(found.Findings, c.fails)))
}

// gather checks standard input, if it is asked for, and the files and folders.
func (c *checkCommand) gather(cmd *cobra.Command, paths []string) (found check.Report, _ error) {
	excluder, err := newExcluder(c.excluded, paths, c.sarif)
	if err != nil {
		return found, err
	}
	c.Exclude = excluder.excludes
	if c.Sift {
		c.Around = "."
	}
	if len(paths) == 0 || slices.Contains(paths, "-") {
		name, text, err := c.readText("-")
		if err != nil {
			return found, err
		}
		if text == "" && len(paths) == 0 {
			return found, operands(1, 1)(cmd, paths)
		}
		c.Name = name
		found = check.File(text, c.Options)
	}
	onDisk, err := check.Paths(slices.DeleteFunc(paths, func(path string) bool { return path == "-" }), c.Options)
	if err != nil {
		return found, err
	}
	// A link may have led into a file that is left out.
	onDisk.Findings = slices.DeleteFunc(onDisk.Findings, func(f check.Finding) bool { return c.Exclude(f.File.Name) })
	found = check.Join(found, onDisk)
	// A file that was not read, or that a hook was not given, may have the placeholder.
	if err := source.CheckSet(c.Set, found.Names); err != nil && !c.Sift && found.Err == nil && found.Unopened == nil {
		return found, fmt.Errorf("--set: %w", err)
	}
	return found, nil
}

func (c *checkCommand) print(found check.Report) {
	counts := map[diag.Kind]int{}
	for _, f := range found.Findings {
		counts[f.Kind]++
		c.out.Finding(f.Diagnostic)
		if c.github {
			c.annotate(f)
		}
	}
	summary := fmt.Sprintf("%s: %d refused, %d fails, %d suspect", wording.Count(found.Machines, "state machine"),
		counts[diag.Refused], counts[diag.Fails], counts[diag.Suspect])
	if n := counts[diag.Unchecked]; n > 0 {
		summary += fmt.Sprintf(", %d unchecked", n)
	}
	c.out.Println(summary)
}

func checkReport(found check.Report, warnings []diag.Diagnostic) (r report) {
	r.number("machines", found.Machines)
	r.number("jsonataStates", found.JSONata)
	r.set("findings", list(found.Findings, findingReport))
	if len(warnings) > 0 {
		r.set("warnings", list(warnings, warningText))
	}
	return r
}

func findingReport(f check.Finding) value.Value {
	var r report
	line, column := f.File.Position()
	r.text("file", f.File.Name)
	r.number("line", line)
	r.number("column", column)
	r.text("machine", f.Machine)
	r.set("state", value.String(f.State))
	r.text("rule", string(f.Code))
	r.text("kind", string(f.Kind))
	r.text("message", f.Message)
	r.set("hints", list(f.Hints, value.String))
	return r.object()
}
