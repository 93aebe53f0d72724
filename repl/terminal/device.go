package terminal

import (
	"io"
	"os"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

// The size of a terminal that does not tell its own.
const defaultColumns, defaultRows = 80, 24

// A device is the terminal itself. Tests give an emulated one.
type device struct {
	in               io.Reader
	out              io.Writer
	size             func() (columns, rows int)
	onResize         func(call func())
	makeRaw, exitRaw func() error
	interrupts       chan os.Signal // while an entry runs, the terminal turns Ctrl-C into a signal
}

func processDevice() device {
	raw := new(readline.RawMode)
	return device{
		in: readline.Stdin, out: os.Stdout, onResize: readline.DefaultOnWidthChanged,
		makeRaw: raw.Enter, exitRaw: raw.Exit, interrupts: make(chan os.Signal, 1),
		size: func() (columns, rows int) {
			if columns, rows, _ = term.GetSize(int(os.Stdout.Fd())); columns <= 0 {
				columns = defaultColumns
			}
			if rows <= 0 {
				rows = defaultRows
			}
			return columns, rows
		},
	}
}
