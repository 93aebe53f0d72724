package render

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/display"
)

// A branch is a path or call, with those inside it.
type branch struct {
	explain.Part
	inner []*branch
}

// Explain writes the value of every path and call as a tree, up to any failure.
func (p Printer) Explain(e *explain.Evaluation) {
	var done []*branch
	for _, event := range e.Parts { // the inner ones come first
		first := len(done)
		for first > 0 && done[first-1].Depth > event.Depth {
			first--
		}
		done = append(done[:first], &branch{event, slices.Clone(done[first:])})
	}
	var write func(b *branch, lead, below string)
	write = func(b *branch, lead, below string) {
		text := b.Text()
		room := max(p.width()-display.Width(lead), 10)
		expr, outcome := display.Cut(display.Safe(text), room), p.Paint(Failure, "fails")
		under := below + "│ "
		if len(b.inner) == 0 {
			under = below + "  "
		}
		size := b.Value.Size()
		if b.Err == nil && b.IsNothing {
			outcome, size = "= "+p.Paint(Caution, "nothing"), len("nothing")
		} else if b.Err == nil {
			outcome = "= " + p.Paint(Text, Line(b.Value, max(room-4, 10)))
		}
		if display.Width(expr)+len(" = ")+min(size, room) <= room {
			p.Println(p.Paint(Faint, lead) + expr + " " + outcome)
		} else {
			p.Println(p.Paint(Faint, lead) + expr)
			p.Println(p.Paint(Faint, under) + outcome)
		}
		if b.Opinion != "" {
			p.Println(p.Paint(Faint, under+"("+b.Opinion+")"))
		}
		for i, inner := range b.inner {
			if i < len(b.inner)-1 {
				write(inner, below+"├─ ", below+"│  ")
			} else {
				write(inner, below+"└─ ", below+"   ")
			}
		}
	}
	for _, root := range done {
		if root.Pointer == "" {
			write(root, "", "")
			continue
		}
		p.Println(p.Paint(Key, display.Safe(root.Pointer)))
		write(root, "└─ ", "   ")
	}
}

// Problems writes an evaluation's warnings and errors, each problem once.
func (p Printer) Problems(e *explain.Evaluation) {
	failures := eval.Errors(e.Err)
	for _, warning := range e.Warnings[:min(len(e.Warnings), mostErrors)] {
		if !slices.ContainsFunc(failures, func(f *eval.Error) bool { return f.Site == warning.Site && f.Span == warning.Span }) {
			p.Warning(warning)
		}
	}
	if e.Err != nil {
		p.Error(e.Err)
	}
}

// Comparison writes a path's value in Step Functions beside that in common JSONPath.
func (p Printer) Comparison(c explain.Comparison) {
	t := table{Printer: p, indent: len("common JSONPath")}
	if failures := eval.Errors(c.Err); len(failures) > 0 {
		t.text("Step Functions", "fails: "+failures[0].Message)
	} else {
		t.value("Step Functions", c.Value)
	}
	switch {
	case c.CommonErr != nil:
		t.text("common JSONPath", "no answer: "+c.CommonErr.Error())
	case c.Matches == 0 && (c.Definite || c.Err != nil):
		t.text("common JSONPath", "selects nothing")
	default:
		t.value("common JSONPath", c.Common)
	}
	if c.Agree {
		p.Println("They agree.")
	} else {
		p.Detail(Caution, diag.Diagnostic{Hints: c.Hints})
	}
}
