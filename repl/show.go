package repl

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// A long value is cut on a terminal.
const (
	mostLines   = 40
	linesPerRow = 4 // that one string may wrap over
)

func (s *Session) show(v value.Value) {
	s.shown = &v
	if s.out.Columns == 0 {
		s.out.Value(v)
		return
	}
	n, cut := 0, false
	for line := range s.out.Lines(v, linesPerRow*s.out.Columns) {
		if n++; n > mostLines {
			cut = true
			break
		}
		s.out.Println(line)
		cut = cut || strings.Contains(line, "…") && len(line) >= linesPerRow*s.out.Columns/2
	}
	if cut {
		s.out.Println(s.out.Paint(render.Faint, fmt.Sprintf("… :full shows all %d bytes", v.Size())))
	}
}

func (s *Session) full(ctx context.Context, _ string) error {
	if s.shown == nil {
		return errors.New("there is no value yet")
	}
	if s.out.Columns == 0 {
		s.out.Value(*s.shown)
		return nil
	}
	for line := range s.out.Lines(*s.shown, 0) {
		s.out.Println(line)
		if ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

// confirm tells someone at a terminal what a command did.
func (s *Session) confirm(format string, args ...any) {
	if s.out.Columns > 0 {
		s.out.Wrapped("", 0, fmt.Sprintf(format, args...))
	}
}
