package render

import (
	"cmp"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow"
)

// serviceColumns is the width of help on a service in a file or a pipe.
const serviceColumns = 80

// serviceHelp explains an integration, or lists what can follow a name that ends in a colon.
func (p Printer) serviceHelp(name string) error {
	p.Columns = cmp.Or(p.Columns, serviceColumns)
	if strings.HasSuffix(name, ":") {
		return p.listings(name)
	}
	in, err := workflow.LookupIntegration(name)
	if err != nil {
		return err
	}
	p.Println(p.Paint(Strong, "arn:aws:states:::"+in.Name))
	if len(in.Others) > 0 {
		p.Wrapped("  also ", len("  also "), strings.Join(in.Others, ", "))
	}
	p.section("Parameters", in.Parameters)
	p.section("Result", in.Result)
	p.section("Errors", in.Errors)
	p.Println("")
	p.Println(p.Paint(Faint, "The models are from "+in.Source+"."))
	return nil
}

func (p Printer) listings(start string) error {
	listings, err := workflow.ListIntegrations(start)
	for i, listing := range listings {
		if i > 0 {
			p.Println("")
		}
		p.Println(p.Paint(Strong, "arn:aws:states:::"+listing.Start))
		p.Wrapped("  ", 2, strings.Join(listing.Names, " "))
	}
	return err
}

func (p Printer) section(title string, s workflow.Section) {
	p.Println("")
	p.Println(p.Paint(Strong, title))
	p.fields(s.Fields)
	for _, text := range []string{strings.Join(s.Names, " "), s.Note} {
		if text != "" {
			p.Wrapped("  ", 2, text)
		}
	}
}

// fields writes a line for each field. The types are aligned, except after a very long name.
func (p Printer) fields(fields []workflow.Field) {
	labels, column := make([]string, len(fields)), 0
	for i, f := range fields {
		labels[i] = strings.Repeat("  ", f.Depth+1) + f.Name + "  "
		if len(labels[i]) <= p.Columns/2 {
			column = max(column, len(labels[i]))
		}
	}
	for i, f := range fields {
		label, about := labels[i]+strings.Repeat(" ", max(column-len(labels[i]), 0)), f.Type
		if f.Required {
			about += ", required"
		}
		if len(f.Folded) > 0 {
			about = display.Cut(about+": "+strings.Join(f.Folded, " "), max(p.Columns-len(label), len(about)+2))
		}
		p.Println(label + p.Paint(Faint, about))
	}
}
