package conformance

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// A Coverage records what cases reach of their machines. Its zero value is ready, for one goroutine.
type Coverage struct {
	homes memo[machineID, machineID] // the one spelling of each that counts
	forms memo[formKey, *form]
	order []*form // as first run
}

// A machineID tells one machine from another, whatever options its cases have.
type machineID struct {
	file      string
	line      int // of its section, if it stands in a golden file
	name      string
	bareState string
}

// A form is a machine as it is compiled under one set of options.
type form struct {
	first    *Case // the first that ran it
	home     machineID
	machine  *workflow.Machine
	coverage *workflow.Coverage
}

type formKey struct {
	home    machineID
	machine *workflow.Machine
}

// An origin is where a case's definition was read.
type origin struct {
	definition *source.Definition
	file       string // as [reader.nameOf] gives it
	onDisk     bool
}

// Check is like [Case.Check] with sfnx as the evaluator, and records what the case reaches,
// whether it passes or not. It records nothing for an expression, a template, a definition
// that is refused, or a case that was not read from a golden file.
func (cov *Coverage) Check(ctx context.Context, c *Case) Result {
	if rig, _ := c.currentRig(); c.rig == nil || rig != c.rig {
		return c.Check(ctx, nil)
	}
	m, err := c.rig.machine()
	if err != nil {
		return c.Check(ctx, nil)
	}
	id := c.machineID()
	home := cov.homes.get(id, func() machineID {
		if c.origin.onDisk {
			id.file = realPath(id.file)
		}
		return id
	})
	f := cov.forms.get(formKey{home, m.Machine}, func() *form {
		cov.order = append(cov.order, &form{c, home, m.Machine, workflow.NewCoverage(m.Machine)})
		return cov.order[len(cov.order)-1]
	})
	return c.check(ctx, true, func(ctx context.Context, c *Case) (Outcome, error) { return evaluateWorkflow(ctx, c, f.coverage.Hear) })
}

func (c *Case) machineID() machineID {
	id := machineID{c.origin.file, 0, c.origin.definition.Name, c.rig.setup.options.bareState}
	if !strings.HasPrefix(c.subject.text, "@") {
		id.file, id.line = c.File, c.subject.line
	}
	return id
}

// realPath returns the same path for all that lead to one file.
func realPath(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, path)
}

// A Covered is one machine, with what all its cases have reached.
type Covered struct {
	*workflow.Coverage
	Machine *workflow.Machine // as its first case has it

	File   string // that its cases name, or the golden file in which it stands
	Line   int    // of its section, or 0 if it is in a file of its own
	Name   string // among the machines of a template or a module
	Misses []Miss // as in [workflow.Coverage.Missed]
}

// A Miss is a part that no case has reached, with the line on which it is written.
type Miss struct {
	Code                    diag.Code
	State, Pointer, Message string
	File                    string
	Line                    int
}

// Machines returns each machine that a case has run, in the order of their files, lines and names.
func (cov *Coverage) Machines() (machines []Covered) {
	byHome := map[machineID][]*form{}
	for _, f := range cov.order {
		byHome[f.home] = append(byHome[f.home], f)
	}
	for _, f := range cov.order {
		if forms := byHome[f.home]; forms[0] == f {
			machines = append(machines, merge(forms))
		}
	}
	slices.SortStableFunc(machines, func(a, b Covered) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return machines
}

// merge adds up the forms of one machine. A missed part is placed by the first form that has it.
func merge(forms []*form) Covered {
	id, machine := forms[0].first.machineID(), forms[0].machine
	all := Covered{Coverage: workflow.NewCoverage(machine), Machine: machine, File: id.file, Line: id.line, Name: id.name}
	placers := map[string]*Case{} // by pointer
	for _, f := range forms {
		all.Add(f.coverage)
		for _, d := range f.coverage.Missed() {
			placers[d.Pointer] = cmp.Or(placers[d.Pointer], f.first)
		}
	}
	for _, d := range all.Missed() {
		all.Misses = append(all.Misses, placers[d.Pointer].place(d))
	}
	return all
}

// place finds a part of the case's definition in the file where it is written.
func (c *Case) place(d diag.Diagnostic) Miss {
	at := c.origin.definition.Locate(d).File
	miss := Miss{d.Code, d.State, d.Pointer, d.Message, at.Name, 1 + strings.Count(at.Text[:at.Start], "\n")}
	if at.Name == c.origin.file && !strings.HasPrefix(c.subject.text, "@") {
		miss.File, miss.Line = c.File, c.subject.first+miss.Line-1
	}
	return miss
}
