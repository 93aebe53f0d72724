package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
)

// A command is declared once: help and completion read this too.
type command struct {
	name, usage string
	doc         string // up to its first full stop, it fits one line of the list
	run         func(s *Session, ctx context.Context, argument string) error
}

func commands() []command {
	return []command{
		{":input", "[JSON|@FILE]", "show or set the input, $", (*Session).setInput},
		{":context", "[JSON|@FILE|default]", "show or set the context object, $$", (*Session).setContext},
		{":result", "[JSON|@FILE|off]", "show or set JSONata's $states.result", (*Session).setResult},
		{":let", "NAME = EXPR", "set $NAME to an expression's value, or to JSON", (*Session).let},
		{":explain", "EXPR", "show the value of every nested call and path", (*Session).explain},
		{":compare", "PATH", "show a path here and in common JSONPath", (*Session).compare},
		{":full", "", "show all of the last value, $_", (*Session).full},
		{":copy", "", "print the last expression, escaped for JSON", (*Session).copy},
		{":save", "FILE [NAME]", "keep the last expression, state or run as a test", (*Session).save},
		{":strict", "[on|off]", "give AWS's answer, or allow sfnx's extensions", (*Session).setStrict},
		{":seed", "[N|off]", "make random values repeat, and fix the clock", (*Session).setSeed},
		{":load", "FILE [MACHINE]", "load a state machine, to step through it", (*Session).load},
		{":set", "NAME=VALUE", "fill the placeholder ${NAME}", (*Session).setPlaceholder},
		{":mock", "[STATE] [JSON|@FILE]", "show, set or invent the outcomes of tasks. :mock STATE throw NAME[=CAUSE] throws, " +
			":mock @FILE CASE picks a test case, and :mock invent makes up those that are missing.", (*Session).mock},
		{":next", "", "evaluate the next state, and move on", (*Session).next},
		{":state", "NAME", "evaluate this state, and move on", (*Session).state},
		{":run", "[STATE]", "go on to the end, or up to this state", (*Session).run},
		{":back", "", "undo the last :next, :state, :run or :replay", (*Session).back},
		{":replay", "FILE [EXECUTION]", "replay a history, up to the state that fails", (*Session).replay},
		{":help", "[NAME]", "explain a :command, a function or a resource", (*Session).help},
		{":vars", "", "show the variables", (*Session).showVars},
		{":error-output", "[JSON|@FILE]", "show or set JSONata's $states.errorOutput", (*Session).setErrorOutput},
		{":functions", "", "list the functions", (*Session).functions},
		{":quit", "", "leave, as Ctrl-D does", (*Session).leave},
	}
}

func findCommand(name string) *command {
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

func splitCommand(line string) (name, argument string) {
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

func isCommand(line string) bool {
	name, _ := splitCommand(strings.TrimSpace(line))
	return strings.HasPrefix(name, ":") && findCommand(name) != nil
}

func (s *Session) command(ctx context.Context, line string) error {
	name, argument := splitCommand(line)
	if name == ":q" || name == ":exit" {
		name = ":quit"
	}
	c := findCommand(name)
	switch {
	case c == nil:
		hint := cmp.Or(wording.Hint(name, commandNames()), ":help lists the commands")
		return fmt.Errorf("there is no command %s; %s", display.Cut(name, 40), hint)
	case argument == "" && c.usage != "" && c.usage[0] != '[', argument != "" && c.usage == "":
		return c.misused()
	}
	err := c.run(s, ctx, argument)
	if errors.Is(err, errUsage) {
		return c.misused()
	}
	return err
}

var errUsage = errors.New("bad usage")

func (c *command) misused() error {
	return errors.New("write " + strings.TrimSpace(c.name+" "+c.usage))
}

func (s *Session) leave(context.Context, string) error {
	s.quit = true
	return nil
}

// likeLet matches an assignment that is neither HCL nor an expression, and captures its name.
var likeLet = lazy.Regexp(`^(?:(?:let +\$?|\$)(\w+) *= |(\w+) *= *(?:\$[.$\w]|States\.|\{%))`)

// meantAsCommand returns an error if an entry can only be a command in the wrong form.
func meantAsCommand(entry string) error {
	if name := ":" + entry; findCommand(name) != nil || name == ":exit" {
		return errors.New("commands start with a colon: " + strings.Replace(name, "exit", "quit", 1))
	}
	if match := likeLet().FindStringSubmatch(entry); match != nil && !isJSONata(entry) {
		return errors.New("to set a variable, write :let " + match[1] + match[2] + " = EXPR")
	}
	return nil
}
