package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
)

// ErrSeveral is wrapped by the error of [Select] when a name is needed.
var ErrSeveral = errors.New("there are several state machines")

// Select returns the definition with the given name, or with the one Terraform address
// of which the name is a part. The name may be empty if there is only one definition, or
// if the file spells out only one and links to the others.
func Select(definitions []*Definition, name string) (*Definition, error) {
	definitions = slices.DeleteFunc(slices.Clone(definitions), func(d *Definition) bool { return d.lookalike || name == "" && !d.isHere() })
	if d := choose(definitions, name); d != nil {
		if d.Err != nil {
			return nil, d.Err
		}
		return d, nil
	}
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.Name
	}
	switch {
	case name == "":
		return nil, fmt.Errorf("%w: %s", ErrSeveral, display.Safe(strings.Join(names, ", ")))
	case slices.Equal(names, []string{""}):
		return nil, fmt.Errorf("there is no state machine %s; the only one has no name", wording.Quote(name))
	}
	hints := wording.Missing(name, slices.Values(names), len(names), "state machines")
	return nil, fmt.Errorf("there is no state machine %s; %s", wording.Quote(name), hints[0])
}

// choose returns the definition that a name singles out, or nil.
func choose(definitions []*Definition, name string) *Definition {
	only := func(fits func(*Definition) bool) *Definition {
		i := slices.IndexFunc(definitions, fits)
		if i < 0 || slices.ContainsFunc(definitions[i+1:], fits) {
			return nil
		}
		return definitions[i]
	}
	if name == "" {
		return only(func(d *Definition) bool { return len(definitions) == 1 || !d.isIndirect })
	}
	if i := slices.IndexFunc(definitions, func(d *Definition) bool { return d.Name == name }); i >= 0 {
		return definitions[i]
	}
	dots := strings.NewReplacer(`["`, ".", `"]`, "", "[", ".", "]", "")
	dotted := func(address string) string { return "." + dots.Replace(address) + "." }
	return cmp.Or(
		only(func(d *Definition) bool { return strings.HasSuffix(dotted(d.Name), dotted(name)) }),
		only(func(d *Definition) bool { return strings.Contains(dotted(d.Name), dotted(name)) }),
		only(func(d *Definition) bool { return d.Name == "" && d.Err != nil })) // a broken file, which may have the name
}
