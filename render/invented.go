package render

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/invent"
)

// Invented writes what was made up for a run.
func (p Printer) Invented(d invent.Data) {
	if d.Input == nil && d.Mocks.Len() == 0 && len(d.Set) == 0 {
		p.Println("Nothing was made up.")
	} else {
		p.madeUp(d)
	}
	for _, doubt := range d.Doubts {
		p.Problem(Caution, "may be a bug", doubt, diag.Diagnostic{})
	}
	if d.Spent {
		p.Println("The search stopped at its limit on work, so the run may lack something.")
	}
}

func (p Printer) madeUp(d invent.Data) {
	p.Println(p.Paint(Caution, "Made up:"))
	t := table{Printer: p, margin: "  ", indent: len("input")}
	for name := range d.Mocks.Keys() {
		t.indent = min(max(t.indent, display.Width("mock "+name)), 24)
	}
	if d.Input != nil {
		t.text("input", d.Input.String())
	}
	for name, mock := range d.Mocks.Members() {
		t.text("mock "+display.Safe(name), mock.String())
	}
	for _, name := range slices.Sorted(maps.Keys(d.Set)) {
		t.text("set", name+"="+d.Set[name])
	}
}
