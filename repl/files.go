package repl

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/load"
)

// splitFile cuts a file's name from the start of an argument. A name with
// spaces goes in quotes, unless it is the whole argument and exists.
func (s *Session) splitFile(argument string) (file, rest string) {
	argument = strings.TrimPrefix(argument, "@")
	if _, err := os.Stat(s.expandHome(argument)); err == nil {
		return s.expandHome(argument), ""
	}
	if strings.IndexAny(argument, `"'`) == 0 {
		file, rest, _ = strings.Cut(argument[1:], argument[:1])
	} else {
		file, rest = splitCommand(argument)
	}
	return s.expandHome(file), strings.TrimSpace(rest)
}

// expandHome does for ~/ what a shell would.
func (s *Session) expandHome(file string) string {
	if rest, ok := strings.CutPrefix(file, "~/"); ok && s.home != "" {
		return filepath.Join(s.home, rest)
	}
	return file
}

// readJSON returns the value of a command's argument, which is JSON or @FILE.
func (s *Session) readJSON(command, argument string) (value.Value, error) {
	return readArgument(s, command, argument, load.JSON)
}

// readArgument parses a command's argument, or the file that it names with @.
func readArgument[T any](s *Session, command, argument string, parse func(name, text string) (T, error)) (none T, _ error) {
	if !strings.HasPrefix(argument, "@") {
		v, err := parse(command, argument)
		if placed, ok := errors.AsType[*diag.Error](err); ok {
			if _, statErr := os.Stat(s.expandHome(argument)); statErr == nil {
				placed.Hints = []string{"to read the file, write " + command + " @" + argument}
			}
		}
		return v, err
	}
	file, rest := s.splitFile(argument)
	if rest != "" {
		file = argument[1:]
	}
	text, err := textfile.Read(file)
	if err != nil {
		return none, err
	}
	return parse(file, text)
}
