package source

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/source/internal/terraform"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A Variant is a definition for one way to decide the conditions that only a deployment can.
type Variant struct {
	*Definition
	Premises []string // what was taken for granted, such as "var.fast is true"
	Doubtful bool     // the premises may contradict each other
}

// IsTerraform reports whether a file has the name of a Terraform configuration.
func IsTerraform(name string) bool { return terraform.IsConfig(name) }

// parseTerraform returns the machines of a configuration. The error is that of a file with none.
func (l *Loader) parseTerraform(f *file) (definitions []*Definition, _ error) {
	l.once.Do(func() { l.terraform = terraform.NewReader(cmp.Or[Files](l.Files, noFiles{}), l.Set) })
	reading := l.terraform.Read(f.Name, f.Text)
	for _, m := range reading.Machines {
		d := f.evaluated(m.Name, m.Common())
		d.Names, d.Reads = reading.Names, slices.Concat(m.Reads, reading.IdleWrappers)
		if len(m.Variants) > 1 || m.Variants[0].Premises != nil {
			for _, v := range m.Variants {
				d.Variants = append(d.Variants, Variant{f.evaluated(m.Name, v), v.Premises, v.IsDoubtful})
			}
		}
		definitions = append(definitions, d)
	}
	if len(definitions) > 0 {
		return definitions, nil
	}
	err := tree.Unsupported(f.at(0), ErrNoDefinition, "found no state machine definition",
		"name the file that has the resource or calls the module, or give check the folder")
	if reading.IdleWrappers != nil { // the caller needs to know that these modules are accounted for
		definitions = []*Definition{{Err: err, Names: reading.Names, Reads: reading.IdleWrappers, lookalike: true}}
	}
	return definitions, err
}

// evaluated builds a definition in which Terraform has filled in all that is known.
func (f *file) evaluated(name string, v terraform.Variant) *Definition {
	if v.Err != nil {
		return &Definition{Name: name, Err: v.Err}
	}
	b := f.newBuilder(false, nil)
	b.embedded = true
	b.values = nil // Terraform has filled them in
	b.only = v.Unknowns
	d := b.definition(name, v.Root)
	d.Express, d.UnknownType = v.Express, v.UnknownType
	return d
}

// planned returns the machines in the output of terraform show -json, and reports whether a document is that.
func (f *file) planned(document *tree.Node) (definitions []*Definition, isPlan bool) {
	machines, isPlan := terraform.InPlan(document)
	for _, m := range machines {
		if m.Definition == nil {
			message := "the definition of " + display.Cut(m.Address.S, 200) + " is known only after apply"
			err := tree.Unsupported(m.Address.At(0), ErrUnrendered, message, "check the configuration itself, or the state after apply")
			definitions = append(definitions, &Definition{Name: m.Address.S, Err: err})
			continue
		}
		b := f.newBuilder(false, nil)
		b.deployed = true
		definitions = append(definitions, f.withType(b.definition(m.Address.S, m.Definition), m.Type))
	}
	if isPlan { // the rest of it repeats the definitions, as they were or as they are written
		f.isTemplate = true
		f.accounted = append(f.accounted, document)
	}
	return definitions, isPlan
}
