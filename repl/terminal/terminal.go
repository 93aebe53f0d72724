// Package terminal puts a [repl.Session] on the process's terminal, with line
// editing, colour, completion, history and a live preview. Start with [Run].
//
// It is the only package that links the line editor, and the only one that reads the
// keyboard or handles signals. What a line means is package repl's concern.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/chzyer/readline"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/value"
)

const sample = `{"orderId": "A-1001", "customer": {"name": "Ada", "city": "Leeds"},
	"items": [{"sku": "pen", "price": 2.50, "qty": 4}, {"sku": "ink", "price": 12, "qty": 1}],
	"total": 22, "body": "{\"paid\": true}"}`

// A terminal carries lines from the editor to the session and the history.
type terminal struct {
	device
	session  *repl.Session
	editor   *editor
	out, err render.Printer
	history  history
}

// Run runs a session until the user leaves. History is kept in historyFile, unless
// that is empty. If the options have no input, $ is a sample order.
func Run(ctx context.Context, o repl.Options, historyFile string) error {
	d := processDevice()
	signal.Notify(d.interrupts, os.Interrupt)
	defer signal.Stop(d.interrupts)
	return runOn(ctx, d, o, historyFile)
}

func runOn(ctx context.Context, d device, o repl.Options, historyFile string) (err error) {
	hasSample := o.Input == nil
	if hasSample {
		input, _ := value.Limits{}.ParseString(sample) // it is valid
		o.Input = &input
	}
	t := &terminal{
		device:  d,
		session: repl.New(o),
		out:     render.Printer{W: cmp.Or(o.Out, io.Discard), Columns: o.Columns, Style: render.Style(o.Color)},
		err:     render.Printer{W: cmp.Or(o.Err, io.Discard), Columns: o.Columns, Style: render.Style(o.Color)},
	}
	if t.editor, err = newEditor(t.session, d, o); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.editor.close()) }()
	t.greet(hasSample)
	if historyFile != "" {
		t.loadHistory(historyFile)
	}
	return t.loop(ctx)
}

func (t *terminal) loop(ctx context.Context) error {
	for !t.session.Done() && ctx.Err() == nil {
		text, err := t.editor.read(t.prompt())
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			t.session.Cancel()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		default:
			t.run(ctx, text)
		}
	}
	return ctx.Err()
}

func (t *terminal) greet(hasSample bool) {
	if !hasSample {
		t.out.Wrapped("", 0, "sfnx: type a path, a call or {% JSONata %}. Tab completes, and :help lists the commands.")
		return
	}
	t.out.Wrapped("", 0, "sfnx: $ is a sample order. Tab completes, and :help lists the commands. Try:")
	t.out.Println("  $.items[*].sku")
	t.out.Println("  States.Format('#{}', $.orderId)")
}

func (t *terminal) loadHistory(path string) {
	var entries []string
	var err error
	t.history, entries, err = openHistory(path)
	for _, entry := range entries {
		t.editor.remember(entry)
	}
	t.warnOfHistory(err)
}

func (t *terminal) warnOfHistory(err error) {
	if err != nil {
		t.err.Wrapped("", 0, "warning: history is not saved: "+err.Error())
	}
}

func (t *terminal) prompt() string {
	columns, _ := t.size()
	switch state := t.session.NextState(); {
	case t.session.Pending():
		return "  ... "
	case state != "":
		return "sfnx " + display.Cut(display.Safe(state), columns/4) + "> "
	}
	return "sfnx> "
}

// run gives the session some lines, and cancels them at an interrupt.
func (t *terminal) run(ctx context.Context, text string) {
	select {
	case <-t.interrupts: // it came too late for the last entry
	default:
	}
	ctx, cancel := context.WithCancel(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-t.interrupts:
			cancel()
		case <-ctx.Done():
		}
	}()
	t.err.Columns, _ = t.size() // the window may have been resized
	t.session.SetColumns(t.err.Columns)
	for _, entry := range t.session.Enter(ctx, text) {
		t.remember(entry)
	}
	cancel()
	<-watched
}

// remember adds an entry that has run to the history.
func (t *terminal) remember(text string) {
	if entry := historyEntry(strings.Split(text, "\n")); entry != "" {
		t.editor.remember(entry)
		t.warnOfHistory(t.history.add(entry))
	}
}
