package terminal

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/repl"
)

const (
	// In bracketed paste mode, the terminal puts a marker on each side of a paste.
	pasteOn, pasteOff    = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"

	deleteKey = "\x1b[3~"

	// A longer paste would fill the screen, so it is held back, and a short label
	// is edited in its place.
	longestTyped = 400

	// Without bracketed paste, a paste is a burst, and ends with a pause.
	burstPause = 40 * time.Millisecond
	pastePause = 2 * time.Second // ends a bracketed paste that lost its end marker
)

// A keyboard stands between the terminal and the line editor, and keeps from the
// editor what it handles badly.
type keyboard struct {
	chunks    chan []byte
	closed    chan struct{}
	unread    []byte // from the terminal
	ready     []byte // for the editor
	lineEmpty atomic.Bool

	busy    atomic.Bool // the editor has been given keys, and has not yet asked for more
	onPause func()      // called when it has asked, and there are none

	mu     sync.Mutex
	pastes []string // those held back: a label, its text, the next label, and so on
}

func newKeyboard(terminal io.Reader, onPause func()) *keyboard {
	k := &keyboard{chunks: make(chan []byte), closed: make(chan struct{}), onPause: onPause}
	go func() {
		defer close(k.chunks)
		buf := make([]byte, 64<<10)
		for {
			n, err := terminal.Read(buf)
			select {
			case k.chunks <- bytes.Clone(buf[:n]):
			case <-k.closed:
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return k
}

// Close ends the editor's reading. It must be called only once.
func (k *keyboard) Close() error {
	close(k.closed)
	return nil
}

// more adds the terminal's next bytes to unread, and reports whether any came.
// It waits no longer than pause, unless that is 0.
func (k *keyboard) more(pause time.Duration) bool {
	var timeout <-chan time.Time
	if pause > 0 {
		timeout = time.After(pause)
	}
	select {
	case chunk, ok := <-k.chunks:
		k.unread = append(k.unread, chunk...)
		return ok
	case <-timeout:
	case <-k.closed:
	}
	return false
}

func (k *keyboard) Read(p []byte) (int, error) {
	for len(k.ready) == 0 {
		if len(k.unread) == 0 {
			k.busy.Store(false)
			k.onPause()
			if !k.more(0) {
				return 0, io.EOF
			}
		}
		k.translate()
	}
	k.busy.Store(true)
	n := copy(p, k.ready)
	k.ready = k.ready[n:]
	return n, nil
}

// translate moves one paste, or the keys up to one, from unread to ready.
func (k *keyboard) translate() {
	for k.endsInMarker() {
		if !k.more(burstPause) {
			break
		}
	}
	keys, _, _ := bytes.Cut(k.unread, []byte(pasteStart))
	switch {
	case len(keys) == 0 && len(k.unread) > 0: // a bracketed paste
		for searched := 0; !bytes.Contains(k.unread[searched:], []byte(pasteEnd)); {
			searched = max(len(k.unread)-len(pasteEnd), 0)
			if !k.more(pastePause) {
				break
			}
		}
		text, rest, _ := bytes.Cut(k.unread[len(pasteStart):], []byte(pasteEnd))
		k.ready, k.unread = k.paste(text), rest
	case (len(keys) > longestTyped || isBlock(keys)) && !bytes.ContainsFunc(keys, isEditingKey): // a paste without markers
		for k.more(burstPause) {
		}
		end := bytes.IndexFunc(k.unread, isEditingKey)
		if end < 0 {
			end = len(k.unread)
		}
		text := bytes.TrimRight(k.unread[:end], "\r\n")
		k.ready = k.paste(text)
		if len(text) < end {
			k.ready = append(k.ready, '\r')
		}
		k.unread = k.unread[end:]
	default:
		k.unread = k.unread[len(keys):]
		if string(keys) != deleteKey || !k.lineEmpty.Load() { // the editor would take that for the end of input
			k.ready = []byte(respell(string(keys)))
		}
	}
}

// respell writes keys in the forms that the editor knows.
func respell(keys string) string {
	return strings.NewReplacer(
		"\x00", "", // it would end the input
		"\x1b[1~", "\x1b[H", "\x1b[4~", "\x1b[F", // Home and End, as tmux and the Linux console send them
		"\x1b[1;5D", "\x1bb", "\x1b[1;5C", "\x1bf", // Ctrl-Left and Ctrl-Right move by words
	).Replace(keys)
}

// endsInMarker reports whether a read may have cut the start of a paste in two.
func (k *keyboard) endsInMarker() bool {
	tail := k.unread[max(bytes.LastIndexByte(k.unread, pasteStart[0]), 0):]
	return len(tail) > 0 && len(tail) < len(pasteStart) && strings.HasPrefix(pasteStart, string(tail))
}

// isBlock reports whether keys that came at once are lines of a definition, which must stay together.
func isBlock(keys []byte) bool {
	lines := strings.FieldsFunc(string(keys), func(r rune) bool { return r == '\r' || r == '\n' })
	return len(lines) > 1 && slices.ContainsFunc(lines[:len(lines)-1], repl.StartsBlock)
}

func isEditingKey(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' || r == 0x7F }

// paste returns what the editor should show of pasted text.
func (k *keyboard) paste(pasted []byte) []byte {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(pasted))
	text, endedLine := strings.TrimRight(text, "\n"), strings.HasSuffix(text, "\n")
	if indented := strings.TrimLeft(text, "\t"); len(text) <= longestTyped && display.Safe(indented) == indented {
		return []byte(indented)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	size := wording.Count(len(text), "byte")
	if lines := strings.Count(text, "\n") + 1; lines > 1 {
		size = wording.Count(lines, "line")
	}
	label := fmt.Sprintf("<paste %d: %s>", len(k.pastes)/2+1, size)
	if endedLine { // so that what is typed next is not glued on
		text += "\n"
	}
	k.pastes = append(k.pastes, label, text)
	return []byte(label)
}

// holdsPaste reports whether a line has the label of a paste.
func (k *keyboard) holdsPaste(line string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	for i := 0; i < len(k.pastes); i += 2 {
		if strings.Contains(line, k.pastes[i]) {
			return true
		}
	}
	return false
}

// expand puts back the pastes that a line's labels stand for.
func (k *keyboard) expand(line string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return strings.NewReplacer(k.pastes...).Replace(line)
}
