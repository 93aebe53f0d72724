package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/load"
)

// longestCommand is in bytes. A terminal may drop what is pasted past 4096.
const longestCommand = 4000

func addKeepFlag(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVar(folder, "keep", "", "after a failure, write the failed state's data to the new `FOLDER`")
	cmd.MarkFlagsMutuallyExclusive("keep", "json")
}

// printCommand prints the sfnx state command that repeats a failure, or why there is none. Set has
// the placeholders that no flag filled. If a folder is named, the command's data goes into files there.
func (m *machineFlags) printCommand(machine *load.Machine, alone *load.Isolated, set map[string]string, folder string) error {
	state := wording.Quote(alone.State)
	if alone.Unfilled != "" {
		m.err.Wrapped("", 0, "to open "+state+" alone, first fill the placeholder in its data: --set "+shellQuote(wording.SetPair(alone.Unfilled, "VALUE")))
		return nil
	}
	c := &stateCall{folder: folder, files: map[string]string{}}
	c.addMachine(m, machine, set)
	c.addData(alone)
	switch line := c.line(); {
	case display.Safe(line) != line: // a name has a control character, which cannot be shown and pasted
	case len(line) > longestCommand && folder == "":
		m.err.Wrapped("", 0, "to open "+state+" alone, add --keep FOLDER: its data is too large for a command line")
	default:
		if err := c.writeFiles(); err != nil {
			return fmt.Errorf("--keep: %w", err)
		}
		m.err.Textf("to open %s alone:", state)
		m.err.Println("  " + line)
	}
	return nil
}

// A stateCall is a call of sfnx state, being put together.
type stateCall struct {
	operands, flags []string
	folder          string            // "" if the data goes in the arguments
	files           map[string]string // the text for each path
}

func (c *stateCall) add(words ...string) { c.flags = append(c.flags, words...) }

// argument returns JSON, or @ and the file that is to hold it.
func (c *stateCall) argument(name string, v value.Value) string {
	if c.folder == "" {
		return display.Safe(v.String()) // its escapes are JSON's
	}
	path := filepath.Join(c.folder, name+".json")
	c.files[path] = v.String() + "\n"
	return "@" + path
}

func (c *stateCall) addJSON(flag string, v value.Value) { c.add("--"+flag, c.argument(flag, v)) }

// addMachine names the definition's file with the flags that it was read by. One that cannot be
// read again, as from a pipe, is given as it was compiled.
func (c *stateCall) addMachine(m *machineFlags, machine *load.Machine, set map[string]string) {
	if !m.strict {
		c.add("--strict=false")
	}
	if !isLastingFile(m.file) {
		c.operands = []string{c.argument("definition", machine.Source.Value)}
		if machine.IsExpress() {
			c.add("--express")
		}
		return
	}
	c.operands = []string{m.file}
	if strings.IndexAny(m.file, "-{@") == 0 {
		c.operands[0] = "./" + m.file
	}
	if m.options.Express {
		c.add("--express")
	}
	if m.options.Machine != "" {
		c.add("--machine", m.options.Machine)
	}
	for _, filled := range []map[string]string{m.options.Set, set} {
		for _, name := range slices.Sorted(maps.Keys(filled)) {
			c.add("--set", wording.SetPair(name, filled[name]))
		}
	}
}

// isLastingFile reports whether a later command could read the same file by that name.
func isLastingFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && name != inlineName && name != "/dev/stdin" && !strings.HasPrefix(name, "/dev/fd/")
}

func (c *stateCall) addData(alone *load.Isolated) {
	c.operands = append(c.operands, alone.State)
	c.addJSON("input", alone.Input)
	if alone.Vars.Kind() != value.KindNull {
		c.addJSON("vars", alone.Vars)
	}
	if alone.Context.Kind() != value.KindNull {
		c.addJSON("context", alone.Context)
	}
	if alone.Seed != nil {
		c.add("--seed", strconv.FormatInt(*alone.Seed, 10))
	}
	own, _ := alone.Mocks.Get(alone.State)
	result, returns := own.Index(0).Get("Return")
	thrown := throwArgument(own.Index(0))
	switch isSingle := alone.Mocks.Len() == 1 && own.Len() == 1; {
	case isSingle && returns:
		c.addJSON("result", result)
	case isSingle && thrown != "":
		c.add("--throw", thrown)
	case alone.Mocks.Len() > 0:
		c.addJSON("mocks", alone.Mocks)
	}
}

// throwArgument returns the NAME[=CAUSE] that stands for an outcome, or "" if no short one does.
func throwArgument(outcome value.Value) string {
	thrown, _ := outcome.Get("Throw")
	var parts []string
	for _, part := range thrown.Members() {
		parts = append(parts, part.Text())
	}
	if text := strings.Join(parts, "="); len(text) <= 200 && display.Safe(text) == text && load.Throw(text).Equal(outcome) {
		return text
	}
	return ""
}

// writeFiles makes the folder, which must be new so that nothing is overwritten. Only the
// user may read it, since payloads can hold secrets.
func (c *stateCall) writeFiles() error {
	if c.folder == "" {
		return nil
	}
	if err := os.Mkdir(c.folder, 0o700); err != nil {
		return err
	}
	for path, text := range c.files {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// line returns the command for a POSIX shell.
func (c *stateCall) line() string {
	words := slices.Concat(c.operands, c.flags)
	if strings.HasPrefix(c.operands[1], "-") {
		words = slices.Concat(c.flags, []string{"--"}, c.operands)
	}
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return "sfnx state " + strings.Join(words, " ")
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,="
	if word != "" && word[0] != '=' && strings.Trim(word, plain) == "" { // zsh expands a leading =
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
