package main

import (
	"slices"

	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// keep adds to a service the operations, errors and members that only an older version of it has.
func keep(s, old *table.Service) {
	done := pairs{}
	for _, was := range old.Operations {
		i := slices.IndexFunc(s.Operations, func(op table.Operation) bool { return op.Action == was.Action })
		if i < 0 {
			s.Operations = append(s.Operations, was)
			continue
		}
		op := &s.Operations[i]
		done.keepMembers(op.Input, was.Input)
		done.keepMembers(op.Output, was.Output)
		for _, name := range was.Errors {
			if !slices.ContainsFunc(op.Errors, func(n table.Name) bool { return n.Model == name.Model }) {
				op.Errors = append(op.Errors, name)
			}
		}
	}
}

// pairs holds the shapes that have been compared, each with its older version.
type pairs map[[2]*table.Shape]bool

func (done pairs) keepMembers(s, old *table.Shape) {
	pair := [2]*table.Shape{s, old}
	if s == old || s.Kind != old.Kind || done[pair] {
		return
	}
	done[pair] = true
	if s.Element != nil {
		done.keepMembers(s.Element, old.Element)
	}
	for _, was := range old.Members {
		if i := slices.IndexFunc(s.Members, func(m table.Member) bool { return m.Model == was.Model }); i >= 0 {
			done.keepMembers(s.Members[i].Shape, was.Shape)
		} else {
			was.Required = false
			s.Members = append(s.Members, was)
		}
	}
}
