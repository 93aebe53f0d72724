// Package render writes values, diagnostics and runs for people. The command
// line, the REPL and golden files share it.
//
// Start with a [Printer], which needs only a writer: [Printer.Value] writes a result, and
// [Printer.Error] and [Printer.WorkflowProblems] a failure with its excerpt and hints.
// A Printer escapes the control characters in users' text, but for what is given to
// [Printer.Println].
package render

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// A Printer writes to one stream. It leaves write errors to the stream's owner.
type Printer struct {
	W       io.Writer
	Columns int // 0 if W is not a terminal
	Style
}

func (p Printer) width() int { return cmp.Or(p.Columns, display.DefaultColumns) }

// Println writes a line that is already safe.
func (p Printer) Println(line string) { _, _ = io.WriteString(p.W, line+"\n") }

// Textf writes a line that may hold users' text.
func (p Printer) Textf(format string, args ...any) {
	p.Println(display.Safe(fmt.Sprintf(format, args...)))
}

// Wrapped writes a paragraph. On a terminal it breaks between words, and indents
// the later lines as far as the lead, which may be coloured.
func (p Printer) Wrapped(lead string, indent int, text string) {
	if p.Columns == 0 {
		p.Println(lead + display.Safe(text))
		return
	}
	line, used := lead, indent
	for i, word := range strings.Split(display.Safe(text), " ") {
		width := display.Width(word)
		if i > 0 && used+1+width > p.Columns && (indent+width <= p.Columns || used > p.Columns) {
			p.Println(line)
			line, used = strings.Repeat(" ", indent), indent
		} else if i > 0 {
			line, used = line+" ", used+1
		}
		line, used = line+word, used+width
	}
	p.Println(line)
}

// Value writes v indented on a terminal, and compact elsewhere.
func (p Printer) Value(v value.Value) {
	if p.Columns == 0 {
		p.Println(display.Safe(v.String()))
		return
	}
	for line := range p.Lines(v, 0) {
		p.Println(line)
	}
}

// Problem writes a headline, and under it a diagnostic's excerpt and hints.
func (p Printer) Problem(color Color, label, headline string, d diag.Diagnostic) {
	first := Printer{W: new(strings.Builder), Columns: p.Columns}
	first.Wrapped("", 0, label+": "+headline)
	rest := strings.TrimPrefix(fmt.Sprint(first.W), label)
	_, _ = io.WriteString(p.W, p.Paint(color, label)+rest)
	p.Detail(color, d)
}

// Detail writes a diagnostic's excerpt and hints.
func (p Printer) Detail(color Color, d diag.Diagnostic) {
	if at := d.Excerpt(); at != nil && at.Text != "" {
		line, carets := display.Excerpt(at.Text, at.Start, at.End, p.width()-2)
		p.Println("  " + line)
		p.Println("  " + p.Paint(color, carets))
	}
	for _, hint := range d.Hints {
		p.Wrapped("  "+p.Paint(Strong, "hint:")+" ", len("  hint: "), hint)
	}
}

// mostErrors is how many errors or warnings of one job are shown.
const mostErrors = 50

// Warning writes a warning.
func (p Printer) Warning(d diag.Diagnostic) { p.Problem(Caution, "warning", d.String(), d) }

// Error writes an error, and each *diag.Error in it with its detail.
func (p Printer) Error(err error) {
	failures := diag.All[*diag.Error](err)
	for _, failure := range failures[:min(len(failures), mostErrors)] {
		p.Problem(Failure, "error", failure.Error(), failure.Diagnostic)
	}
	if len(failures) == 0 {
		p.Problem(Failure, "error", err.Error(), diag.Diagnostic{})
	}
}

// Finding writes a finding of a check, which has its place in a file.
func (p Printer) Finding(d diag.Diagnostic) {
	color, state := Failure, ""
	if d.Kind == diag.Suspect {
		color = Caution
	}
	if d.State != "" {
		state = "state " + wording.Quote(d.State) + ": "
	}
	p.Println(p.Paint(Strong, display.Safe(d.File.String()+":")) + " " + p.Paint(color, string(d.Kind)) + ": " +
		display.Safe(state+d.Message) + " " + p.Paint(Faint, "["+string(d.Code)+"]"))
	p.Detail(color, d)
}
