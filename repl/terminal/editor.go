package terminal

import (
	"errors"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/repl"
)

// An editor reads lines. Readline decodes the keys, edits the line and searches the history.
// It reports each change, and the editor completes, colours and previews the line.
type editor struct {
	readline *readline.Instance
	keyboard *keyboard
	style    render.Style

	// Keys, pauses and resizes come from three goroutines. They use the session and the
	// screen only with the lock, and only while a line is being read.
	mu      sync.Mutex
	session *repl.Session
	screen  screen
	prompt  string // "" unless a line is being read
	line    string
	cursor  int // a byte offset
	search  search
	stale   bool // the screen does not show the latest change
}

func newEditor(session *repl.Session, d device, o repl.Options) (e *editor, err error) {
	e = &editor{session: session, screen: screen{device: d, dumb: o.Dumb}, style: render.Style(o.Color)}
	e.keyboard = newKeyboard(d.in, func() { e.update(func() {}) })
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin: e.keyboard, FuncFilterInputRune: e.beforeKey, Listener: e, AutoComplete: noMenu{},
		HistoryLimit: 2 * mostHistory, DisableAutoSaveHistory: true, HistorySearchFold: true,
		FuncMakeRaw: d.makeRaw, FuncExitRaw: d.exitRaw,
		FuncOnWidthChanged: func(func()) { d.onResize(func() { e.update(func() { e.stale = true }) }) },

		// Readline draws nothing, but does not search without a width.
		Stdout: io.Discard, FuncIsTerminal: func() bool { return false }, FuncGetWidth: func() int { return defaultColumns },
	})
	return e, err
}

func (e *editor) close() error { return errors.Join(e.keyboard.Close(), e.readline.Close()) }

// read returns what the user enters, which has several lines if a paste does.
// Ctrl-C gives readline.ErrInterrupt, and Ctrl-D gives io.EOF.
func (e *editor) read(prompt string) (string, error) {
	e.mu.Lock()
	e.prompt = prompt
	e.screen.setMode(pasteOn)
	e.mu.Unlock()

	line, err := e.readline.Readline()

	e.mu.Lock()
	defer e.mu.Unlock()
	entered := e.paint(prompt, line)
	if errors.Is(err, readline.ErrInterrupt) {
		entered += "^C"
	}
	e.screen.setMode(pasteOff)
	e.screen.print(entered)
	e.prompt, e.line, e.cursor, e.search = "", "", 0, search{}
	return e.keyboard.expand(line), err
}

// remember lets Up and Ctrl-R find an entry.
func (e *editor) remember(entry string) {
	_ = e.readline.SaveHistory(entry) // it has no file to fail on
}

// update makes a change, if a line is being read. It draws the result unless more keys
// are waiting, so a paste is drawn and previewed only at its end.
func (e *editor) update(change func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.prompt == "" {
		return
	}
	change()
	if e.stale && !e.keyboard.busy.Load() {
		e.draw()
	}
}

func (e *editor) draw() {
	prompt := e.search.prompt(e.prompt, e.line)
	p := picture{plain: prompt + e.line, colored: e.paint(prompt, e.line), cursor: len(prompt) + e.cursor}
	if !e.screen.dumb && !e.keyboard.holdsPaste(e.line) {
		columns, _ := e.screen.size()
		p.under = e.session.Preview(e.line, e.cursor, columns-1)
	}
	e.screen.draw(p)
	e.stale = false
}

func (e *editor) paint(prompt, line string) string {
	if e.style {
		line = highlight(line, e.session.JSONataIn(line))
	}
	return e.style.Paint(render.Strong, prompt) + line
}

// beforeKey sees each key before readline does, and may replace it.
func (e *editor) beforeKey(key rune) (_ rune, handle bool) {
	const bound = "\x00\x01\x02\x03\x04\x05\x06\x08\t\n\x0b\x0c\r\x0e\x10\x12\x13\x14\x15\x17\x19\x7f" // readline's control keys
	switch {
	case key == readline.CharCtrlZ: // the shell is about to have the screen
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.prompt != "" {
			e.screen.setMode(pasteOff)
			e.screen.print(e.paint(e.prompt, e.line))
		}
	case key == readline.MetaTranspose, display.Safe(string(key)) != string(key) && !strings.ContainsRune(bound, key):
		return readline.CharBell, true // readline would put it in the line
	}
	return key, true
}

// OnChange implements readline.Listener. It is called after each key, and with 0 before the first.
func (e *editor) OnChange(line []rune, cursor int, key rune) (newLine []rune, newCursor int, changed bool) {
	e.keyboard.lineEmpty.Store(len(line) == 0)
	e.update(func() {
		if key == readline.CharEnter || key == readline.CharCtrlJ || key == readline.CharInterrupt && !e.search.on {
			return // the line is over, and read draws it
		}
		e.line, e.cursor, e.stale = string(line), len(string(line[:cursor])), true
		e.search.follow(key)
		switch key {
		case readline.CharCtrlZ:
			e.screen.setMode(pasteOn)
		case readline.CharCtrlL:
			e.screen.clear()
		case readline.CharTab:
			e.complete()
			newLine, newCursor, changed = []rune(e.line), utf8.RuneCountInString(e.line[:e.cursor]), true
		}
	})
	return newLine, newCursor, changed
}

// complete writes as much as all the candidates share, and lists them if that adds nothing.
func (e *editor) complete() {
	start, candidates := e.session.Complete(e.line, e.cursor)
	if len(candidates) == 0 {
		return
	}
	if shared := commonPrefix(candidates); len(shared) > e.cursor-start || len(candidates) == 1 {
		e.line, e.cursor = e.line[:start]+shared+e.line[e.cursor:], start+len(shared)
		return
	}
	columns, _ := e.screen.size()
	e.screen.print(append([]string{e.paint(e.prompt, e.line)}, e.session.List(candidates, columns-1)...)...)
}

// commonPrefix returns the whole characters that all the candidates start with.
func commonPrefix(candidates []repl.Candidate) string {
	prefix := candidates[0].Text
	for _, c := range candidates {
		for !strings.HasPrefix(c.Text, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}

// noMenu keeps readline's own completion out of the way: it can only insert, and
// its menu crashes on a candidate wider than the terminal.
type noMenu struct{}

func (noMenu) Do([]rune, int) ([][]rune, int) { return nil, 0 }
