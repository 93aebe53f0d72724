package terraform

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A Planned is a state machine in a plan or a state.
type Planned struct {
	Address    tree.Text
	Definition *tree.Node // a string, or nil if it is known only after apply
	Type       *tree.Node // it may be nil
}

// InPlan returns the machines in the output of terraform show -json, and reports whether a document is that.
func InPlan(document *tree.Node) (machines []Planned, isPlan bool) {
	root := cmp.Or(document.Get("planned_values"), document.Get("values")).Get("root_module")
	if root == nil || document.Get("format_version") == nil {
		return nil, false
	}
	root.Search(map[*tree.Node]bool{}, func(n *tree.Node) bool {
		if address := n.Get("address"); address != nil && n.TextAt("mode") == "managed" && slices.Contains(machineTypes(), n.TextAt("type")) {
			m := Planned{Address: address.Text, Type: cmp.Or(n.Get("values", "type"), n.Get("values", "state_machine_type"))}
			for _, name := range []string{"definition", "definition_string"} {
				if definition := n.Get("values", name); definition.Is(value.KindString) {
					m.Definition = definition
				}
			}
			machines = append(machines, m)
		}
		return false
	})
	return machines, true
}
