package repl

import (
	"context"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
)

// listedCommands is how many of the commands get a line in the list, so that it fits 24 rows.
const listedCommands = 20

func (s *Session) help(_ context.Context, topic string) error {
	if c := findCommand(":" + strings.TrimPrefix(topic, ":")); c != nil {
		s.describe(*c)
		return nil
	}
	if topic != "" {
		return s.out.Help(topic)
	}
	s.listCommands()
	return nil
}

// listCommands fits 24 rows. Where a command would not fit its row, it leaves out the arguments.
func (s *Session) listCommands() {
	const wholeWidth, nameWidth = 80, len(":context ")
	isNarrow, lead := s.out.Columns > 0 && s.out.Columns < wholeWidth, ":help NAME tells more."
	if !isNarrow {
		s.out.Println("Type a path, a call or {% JSONata %}, or paste any part of a definition.")
		lead = "Tab completes."
	}
	for _, c := range commands()[:listedCommands] {
		c.doc, _, _ = strings.Cut(c.doc, ". ")
		if isNarrow {
			s.out.Println(s.out.Paint(render.Keyword, padded(c.name, nameWidth)) + display.Cut(c.doc, max(s.out.Columns-nameWidth, 1)))
		} else {
			s.describe(c)
		}
	}
	s.out.Wrapped("", 0, lead+" There are also "+strings.Join(commandNames()[listedCommands:], " ")+".")
}

func (s *Session) describe(c command) {
	const column = 32
	usage := strings.TrimRight("  "+s.out.Paint(render.Keyword, c.name)+" "+c.usage, " ")
	if width := len(strings.TrimRight("  "+c.name+" "+c.usage, " ")); s.out.Columns == 0 || s.out.Columns >= 72 {
		s.out.Wrapped(usage+strings.Repeat(" ", column-width), column, c.doc)
	} else {
		s.out.Println(usage)
		s.out.Wrapped("      ", 6, c.doc)
	}
}

func (s *Session) functions(context.Context, string) error {
	s.out.Functions()
	return nil
}
