package repl

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/chzyer/readline"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

const (
	pasteOn, pasteOff = "\x1b[?2004h", "\x1b[?2004l"

	sample = `{"orderId": "A-1001", "customer": {"name": "Ada", "city": "Leeds"},
		"items": [{"sku": "pen", "price": 2.50, "qty": 4}, {"sku": "ink", "price": 12, "qty": 1}],
		"total": 22, "body": "{\"paid\": true}"}`
)

// A terminal is the line editor around a session. This is the only file that
// knows readline.
type terminal struct {
	*Session
	editor   *readline.Instance
	keyboard *keyboard
	history  history
	lines    []string // of the pending entry
}

// Interact runs a session on the process's terminal until the user leaves.
// History is kept in historyFile, unless that is empty. A session without an
// input gets a sample.
func Interact(ctx context.Context, s *Session, historyFile string) (err error) {
	t := &terminal{Session: s, keyboard: newKeyboard(readline.Stdin)}
	t.editor, err = readline.NewEx(&readline.Config{
		Stdin: t.keyboard, AutoComplete: noMenu{}, Listener: t, Painter: t, FuncGetWidth: screenWidth,
		HistoryLimit: 2 * mostHistory, DisableAutoSaveHistory: true, HistorySearchFold: true, EOFPrompt: "\n",
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.keyboard.Close(), t.editor.Close()) }()
	t.greet()
	if historyFile != "" {
		t.loadHistory(historyFile)
		defer t.history.close()
	}

	// While an entry runs, the terminal turns Ctrl-C into a signal.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	for !s.Done() && ctx.Err() == nil {
		line, err := t.readLine()
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			s.Cancel()
			t.lines = nil
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		default:
			t.run(ctx, t.keyboard.expand(line), interrupts)
		}
	}
	return ctx.Err()
}

func screenWidth() int {
	if width := readline.GetScreenWidth(); width > 0 {
		return width
	}
	return 80
}

func (t *terminal) greet() {
	if t.hasInput {
		t.out.Wrapped("", 0, "sfnx: type a path or a call. Tab completes, and :help lists the commands.")
		return
	}
	t.input, _ = value.Limits{}.ParseString(sample)
	t.out.Wrapped("", 0, "sfnx: $ is a sample order. Tab completes, and :help lists the commands. Try:")
	t.out.Println("  $.items[*].sku")
	t.out.Println("  States.Format('#{}', $.orderId)")
}

func (t *terminal) loadHistory(path string) {
	var entries []string
	var err error
	t.history, entries, err = openHistory(path)
	for _, entry := range entries {
		_ = t.editor.SaveHistory(entry) // it has no file to fail on
	}
	t.warnOfHistory(err)
}

func (t *terminal) warnOfHistory(err error) {
	if err != nil {
		t.err.Wrapped("", 0, "warning: history is not saved: "+err.Error())
	}
}

func (t *terminal) readLine() (string, error) {
	prompt := "sfnx> "
	if t.Pending() {
		prompt = "  ... "
	} else if t.at != "" {
		prompt = "sfnx " + display.Cut(display.Safe(t.at), screenWidth()/4) + "> "
	}
	t.editor.SetPrompt(t.out.Paint(render.Strong, prompt))
	_, _ = io.WriteString(readline.Stdout, pasteOn)
	defer io.WriteString(readline.Stdout, pasteOff) //nolint:errcheck // without a terminal there is no mode to restore
	return t.editor.Readline()
}

// run gives the session some lines, and cancels them at an interrupt.
func (t *terminal) run(ctx context.Context, text string, interrupts chan os.Signal) {
	select {
	case <-interrupts: // it came too late for the last entry
	default:
	}
	ctx, cancel := context.WithCancel(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-interrupts:
			cancel()
		case <-ctx.Done():
		}
	}()
	t.out.Columns = screenWidth()
	t.err.Columns = t.out.Columns
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		if ctx.Err() != nil {
			t.Cancel()
			t.lines = nil
			break
		}
		t.Line(ctx, line)
		t.lines = append(t.lines, line)
		if !t.Pending() {
			t.remember()
		}
	}
	cancel()
	<-watched
}

func (t *terminal) remember() {
	if entry := historyEntry(t.lines); entry != "" {
		_ = t.editor.SaveHistory(entry) // it has no file to fail on
		t.warnOfHistory(t.history.add(entry))
	}
	t.lines = nil
}

// Paint implements readline.Painter.
func (t *terminal) Paint(line []rune, _ int) []rune {
	if !t.out.Style {
		return line
	}
	text, entered := strings.CutSuffix(string(line), "\n")
	text = highlight(text)
	if entered {
		text += "\n"
	}
	return []rune(text)
}

// noMenu keeps readline's own completion out of the way: it can only insert, and
// its menu crashes on a candidate wider than the terminal.
type noMenu struct{}

func (noMenu) Do([]rune, int) ([][]rune, int) { return nil, 0 }

// OnChange implements readline.Listener, and does the completing.
func (t *terminal) OnChange(line []rune, cursor int, key rune) ([]rune, int, bool) {
	t.keyboard.lineEmpty.Store(len(line) == 0)
	if key != readline.CharTab {
		return nil, 0, false
	}
	before := string(line[:cursor])
	start, candidates := t.Complete(string(line), len(before))
	if len(candidates) == 0 {
		return nil, 0, false
	}
	if shared := commonPrefix(candidates); len(shared) > len(before)-start || len(candidates) == 1 {
		completed := []rune(before[:start] + shared)
		return append(completed, line[cursor:]...), len(completed), true
	}
	_, _ = io.WriteString(t.editor.Stdout(), listing(candidates, screenWidth()))
	return nil, 0, false
}
