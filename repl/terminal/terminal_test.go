package terminal

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/value"
)

const (
	up, left                          = "\x1b[A", "\x1b[D"
	ctrlA, ctrlC, ctrlL, ctrlR, ctrlU = "\x01", "\x03", "\x0c", "\x12", "\x15"
)

// A user sits at a REPL on an emulated terminal of 30 columns and 5 rows.
type user struct {
	*emulator
	t       *testing.T
	keys    io.Writer
	resized func()
}

func sit(t *testing.T, o repl.Options, historyFile string) *user {
	t.Helper()
	input, err := value.Parse([]byte(`{"id": 7, "name": "Ada", "note": "a note that is longer than a row", "名前": "太郎", "a b": 1}`))
	require.NoError(t, err)
	in, keys := io.Pipe()
	u := &user{emulator: &emulator{columns: 30, height: 5, dumb: o.Dumb, rows: []row{{}}}, t: t, keys: keys}
	o.Input, o.Out, o.Err, o.Columns = &input, u, u, u.columns
	nothing := func() error { return nil }
	d := device{in: in, out: u, size: u.size, onResize: func(call func()) { u.resized = call }, makeRaw: nothing, exitRaw: nothing}
	done := make(chan error)
	go func() { done <- runOn(context.WithoutCancel(t.Context()), d, o, historyFile) }()
	t.Cleanup(func() {
		assert.NoError(t, keys.Close())
		assert.NoError(t, <-done)
	})
	u.sees("sfnx> |")
	return u
}

// types sends each key by itself.
func (u *user) types(keys string) *user {
	for _, key := range keys {
		u.sends(string(key))
	}
	return u
}

func (u *user) sends(keys string) *user {
	_, err := io.WriteString(u.keys, keys)
	require.NoError(u.t, err)
	return u
}

// sees waits until the scrollback and the screen hold just these rows after the greeting.
func (u *user) sees(rows ...string) {
	u.t.Helper()
	require.EventuallyWithT(u.t, func(t *assert.CollectT) {
		_, text, _ := strings.Cut(u.String(), "commands.\n")
		assert.Equal(t, strings.Join(rows, "\n"), text)
	}, 10*time.Second, time.Millisecond)
}

func TestThePreviewFollowsTheLineAndLeavesNothing(t *testing.T) {
	u := sit(t, repl.Options{}, "")
	u.types("$.note").sees("sfnx> $.note|", `= "a note that is longer tha…`)
	u.types(ctrlU+"States.MathAdd($.id, 1").sees("sfnx> States.MathAdd($.id, 1|", "…ates.MathAdd(a, ‹b: number›)", "so far: 8")
	u.types("0)").sees("sfnx> States.MathAdd($.id, 10)", "|", "= 17")
	u.types("\r$.id"+ctrlC).sees("sfnx> States.MathAdd($.id, 10)", "17", "sfnx> $.id^C", "sfnx> |")
	u.types("$.id"+ctrlL).sees("sfnx> States.MathAdd($.id, 10)", "17", "sfnx> $.id^C", "", "", "sfnx> $.id|", "= 7")
}

func TestWideCharactersWrap(t *testing.T) {
	u := sit(t, repl.Options{}, "")
	u.types("{% '日本語日本語日本語x😀名前' %}").sees("sfnx> {% '日本語日本語日本語x", "😀名前' %}|", `= "日本語日本語日本語x😀名前"`)
	u.sends(strings.Repeat(left, 8)).types("\x7f").sees("sfnx> {% '日本語日本語日本|x😀", "名前' %}", `= "日本語日本語日本x😀名前"`)
	u.types("\r").sees("sfnx> {% '日本語日本語日本x😀", "名前' %}", `"日本語日本語日本x😀名前"`, "sfnx> |")
}

func TestALineTallerThanTheScreenScrollsInPlace(t *testing.T) {
	u, row := sit(t, repl.Options{}, ""), strings.Repeat("x", 30)
	u.types("#"+row[:23]+strings.Repeat(row, 6)+"end").sees(row, row, row, row, "end|")
	u.types(ctrlA).sees("sfnx> |#"+row[:23], row, row, row, row)
	u.types("\r").sees("sfnx> #"+row[:23], row, row, row, row, row, row, "end", "sfnx> |")
}

func TestAResizeRedraws(t *testing.T) {
	u := sit(t, repl.Options{}, "")
	u.types("$states.input.note & '!'").sees("sfnx> $states.input.note & '!'", "|", `= "a note that is longer tha…`)
	u.resize(100)
	u.resized()
	u.sees("sfnx> $states.input.note & '!'|", `= "a note that is longer than a row!"`)
	u.resize(20)
	u.resized()
	u.sees("sfnx> $states.input.", "note & '!'|", `= "a note that is …`)
}

func TestTab(t *testing.T) {
	u := sit(t, repl.Options{}, "")
	u.types("base\t").sees("sfnx> States.Base64|", "Tab: States.Base64Encode( St…")
	u.types(ctrlU+"$.a\t").sees("sfnx> $['a b']|", "= 1")
	u.types(ctrlU+"$.名 ").sends(left).types("\t").sees("sfnx> $.名前|", `= "太郎"`)
	u.types(ctrlU+"\x0b$.n\t").sees("sfnx> $.n", `.name  string  "Ada"`, `.note  string  "a note that …`, "sfnx> $.n|", "Tab: .name .note")
}

func TestHistoryIsRecalledAndSearched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	require.NoError(t, os.WriteFile(path, []byte("$.name\n$.id\n"), 0o600))
	u := sit(t, repl.Options{}, path)
	u.sends(up).sees("sfnx> $.id|", "= 7")
	u.types(ctrlR+"NAx").sees("no match 'NAx': $.|name", `= "Ada"`)
	u.types("\x7f").sees("search 'NA': $.|name", `= "Ada"`)
	u.types(ctrlC).sees("sfnx> $.id|", "= 7")
	u.types(ctrlR+"na\r").sees("sfnx> $.name", `"Ada"`, "sfnx> |")
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "$.name\n$.id\n$.name\n", string(saved))
}

func TestAPasteIsPreviewedOnlyAtItsEnd(t *testing.T) {
	u := sit(t, repl.Options{}, "")
	u.sends(pasteStart+"$states.input.id + 1 + 1"+pasteEnd).sees("sfnx> $states.input.id + 1 + 1", "|", "= 9")
	assert.NotContains(t, u.output(), "= 7")
	u.types(ctrlU).sends(pasteStart + "$.id\r$.name" + pasteEnd).sees("sfnx> <paste 1: 2 lines>|")
	u.types("\r").sees("sfnx> <paste 1: 2 lines>", "7", `"Ada"`, "sfnx> |")
}

func TestHomeEndAndWordKeys(t *testing.T) {
	u := sit(t, repl.Options{}, "")
	u.types("$.name").sends("\x1b[1~").sees("sfnx> |$.name", `= "Ada"`)
	u.sends("\x1b[4~").sees("sfnx> $.name|", `= "Ada"`)
	u.sends("\x1b[1;5D").sees("sfnx> $.|name", `= "Ada"`)
}

func TestAnUnboundControlKeyDoesNothing(t *testing.T) {
	sit(t, repl.Options{}, "").types("$.i\x0f\x18d").sees("sfnx> $.id|", "= 7")
}

func TestColourIsOptional(t *testing.T) {
	for _, color := range []bool{true, false} {
		u := sit(t, repl.Options{Color: color}, "")
		u.types("$.id").sees("sfnx> $.id|", "= 7")
		assert.Equal(t, color, strings.Contains(colourNames.Replace(u.output()), "<key:$><key:.id>"))
		assert.Equal(t, color, strings.Contains(u.output(), "\x1b[2m= 7"))
		assert.Equal(t, color, strings.Contains(u.output(), "\x1b[0m"))
	}
}

func TestADumbTerminalGetsOneRowAndNoPreview(t *testing.T) {
	u := sit(t, repl.Options{Dumb: true}, "")
	u.types("$.na\t" + ctrlL).sends(left).sees("sfnx> $.nam|e")
	u.types("\rStates.ArrayLength(States.Array())").sees("sfnx> $.name", `"Ada"`, "es.Array())|")
	u.types("\r").sees("sfnx> $.name", `"Ada"`, "sfnx> States.ArrayLength(State", "s.Array())", "0", "sfnx> |")
}
