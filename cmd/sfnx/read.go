package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/load"
)

// This file reads the text that operands and flags name.

// readText returns a file's text and its name for messages. "-" is standard input.
func (a *app) readText(file string) (name, text string, err error) {
	if file != "-" {
		text, err = textfile.Read(file)
		return file, text, err
	}
	if a.stdinUsed {
		return "", "", errStdinUsed
	}
	a.stdinUsed = true
	if text, err = textfile.ReadAll(a.stdin); err != nil {
		err = fmt.Errorf("standard input: %w", err)
	}
	return stdinName, text, err
}

// stdinName names standard input in messages.
const stdinName = "<stdin>"

var errStdinUsed = errors.New("standard input can be read only once")

func (a *app) hasPipedInput() bool { return !a.stdinIsTerminal && !a.stdinUsed }

// readJSON returns the value of a flag that takes JSON or @FILE.
func (a *app) readJSON(flag, given string) (value.Value, error) {
	return readFlag(a, flag, given, parseDocument)
}

// readFlag parses the text of a flag, or of the file that it names with @.
func readFlag[T any](a *app, flag, given string, parse func(name, text string) (T, error)) (v T, err error) {
	if file, ok := strings.CutPrefix(given, "@"); ok {
		name, text, err := a.readText(file)
		if err != nil {
			return v, err
		}
		return parse(name, text)
	}
	v, err = parse("--"+flag, given)
	if placed, ok := errors.AsType[*diag.Error](err); ok {
		if _, statErr := os.Stat(given); statErr == nil {
			placed.Hints = []string{"to read the file, write --" + flag + " @" + given}
		}
	}
	return v, err
}

// parseDocument parses JSON, with a hint if the text is JSON Lines.
func parseDocument(name, text string) (value.Value, error) {
	v, err := load.JSON(name, text)
	if placed, ok := errors.AsType[*diag.Error](err); ok {
		first, rest := text[:placed.File.Start], text[placed.File.Start:]
		if strings.Count(first, "\n") == 1 && strings.HasSuffix(strings.TrimSpace(first), "}") && strings.HasPrefix(rest, "{") {
			placed.Hints = []string{"for one document a line, use sfnx eval --lines"}
		}
	}
	return v, err
}
