package render

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/invent"
)

// Invented writes what was made up for a run.
func (p Printer) Invented(d invent.Data) {
	if d.Spent {
		defer p.Println("The search stopped at its limit on work, so the run may lack something.")
	}
	if d.Input == nil && d.Mocks.Len() == 0 && len(d.Set) == 0 {
		p.Println("Nothing had to be made up.")
		return
	}
	p.Println(p.Paint(Caution, "Made up:"))
	t := table{Printer: p, margin: "  ", indent: len("input")}
	for name := range d.Mocks.Keys() {
		t.indent = min(max(t.indent, display.Width("mock "+name)), 24)
	}
	if d.Input != nil {
		t.value("input", *d.Input)
	}
	for name, mock := range d.Mocks.Members() {
		t.value("mock "+display.Safe(name), mock)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Set)) {
		t.text("set", name+"="+d.Set[name])
	}
}
