package terminal

import (
	"errors"
	"io"
	"strings"

	"github.com/chzyer/readline"

	"github.com/sfnx/sfnx/repl"
)

// An editor reads lines with readline, which calls it back to colour and complete them.
type editor struct {
	readline *readline.Instance
	keyboard *keyboard
	session  *repl.Session
	color    bool
}

func newEditor(session *repl.Session, color bool) (e *editor, err error) {
	e = &editor{keyboard: newKeyboard(readline.Stdin), session: session, color: color}
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin: e.keyboard, AutoComplete: noMenu{}, Listener: e, Painter: e, FuncGetWidth: screenWidth,
		HistoryLimit: 2 * mostHistory, DisableAutoSaveHistory: true, HistorySearchFold: true, EOFPrompt: "\n",
	})
	return e, err
}

func (e *editor) close() error { return errors.Join(e.keyboard.Close(), e.readline.Close()) }

func screenWidth() int {
	if width := readline.GetScreenWidth(); width > 0 {
		return width
	}
	return 80
}

// read returns what the user enters, which has several lines if a paste does.
// Ctrl-C gives readline.ErrInterrupt, and Ctrl-D gives io.EOF.
func (e *editor) read(prompt string) (string, error) {
	e.readline.SetPrompt(prompt)
	_, _ = io.WriteString(readline.Stdout, pasteOn)
	line, err := e.readline.Readline()
	_, _ = io.WriteString(readline.Stdout, pasteOff)
	return e.keyboard.expand(line), err
}

// remember lets Up and Ctrl-R find an entry.
func (e *editor) remember(entry string) {
	_ = e.readline.SaveHistory(entry) // it has no file to fail on
}

// Paint implements readline.Painter.
func (e *editor) Paint(line []rune, _ int) []rune {
	if !e.color {
		return line
	}
	text, entered := strings.CutSuffix(string(line), "\n")
	text = highlight(text, e.session.JSONataIn(text))
	if entered {
		text += "\n"
	}
	return []rune(text)
}

// noMenu keeps readline's own completion out of the way: it can only insert, and
// its menu crashes on a candidate wider than the terminal.
type noMenu struct{}

func (noMenu) Do([]rune, int) ([][]rune, int) { return nil, 0 }

// OnChange implements readline.Listener. At a Tab it writes as much as all the
// candidates share, and lists them if that adds nothing.
func (e *editor) OnChange(line []rune, cursor int, key rune) (newLine []rune, newCursor int, changed bool) {
	e.keyboard.lineEmpty.Store(len(line) == 0)
	if key != readline.CharTab {
		return nil, 0, false
	}
	before := string(line[:cursor])
	start, candidates := e.session.Complete(string(line), len(before))
	if len(candidates) == 0 {
		return nil, 0, false
	}
	if shared := commonPrefix(candidates); len(shared) > len(before)-start || len(candidates) == 1 {
		completed := []rune(before[:start] + shared)
		return append(completed, line[cursor:]...), len(completed), true
	}
	_, _ = io.WriteString(e.readline.Stdout(), listing(candidates, screenWidth()))
	return nil, 0, false
}
