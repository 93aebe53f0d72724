// Package terraform finds the state machines of a Terraform configuration, without
// Terraform, its providers or its state.
//
// [Reader.Read] evaluates as much as the files tell. A value keeps the place of each of its
// keys, scalars and pieces of text. What only a deployment knows is a typed unknown with
// its Terraform name, which operations pass along. A condition on one is tried both ways,
// so a [Machine] may have several variants. [InPlan] reads what terraform show -json prints.
package terraform

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// A Reader reads configurations, and parses each folder once. Goroutines may share one.
type Reader struct {
	files    tree.Files
	set      map[string]setting // by dotted name
	folders  sync.Map           // from a path to a func() *folder
	builtins map[string]builtin
	withheld int // of the steps that a Read may take
}

// NewReader returns a Reader. Set gives values to unknowns, by name.
func NewReader(files tree.Files, set map[string]string) *Reader {
	r := &Reader{files: files, set: map[string]setting{}, builtins: builtins()}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		r.set[dotted(name)] = setting{name, set[name]}
	}
	return r
}

// LimitSteps lowers the steps that a Read may take. It must be called before the first.
func (r *Reader) LimitSteps(steps int) { r.withheld = max(mostSteps-steps, 0) }

// A Machine is one instance of a state machine's resource, or one definition that a module is given.
type Machine struct {
	Name     string    // its address
	Variants []Variant // at least one, all different
	Reads    []string  // the files that functions read for it, and the folders of the modules that it is in
}

func (m Machine) isPastLimit() bool {
	return slices.ContainsFunc(m.Variants, func(v Variant) bool { return v.Err != nil && v.Err.Code == diag.Limit })
}

// lacksInput reports whether the definition depends on something that the files do not give.
func (m Machine) lacksInput() bool {
	return slices.ContainsFunc(m.Variants, func(v Variant) bool { return v.Err != nil && errors.Is(v.Err, tree.ErrUnrendered) })
}

// A Variant is a machine's definition for one way to decide the conditions.
type Variant struct {
	Root *tree.Node  // nil if there is an error
	Err  *diag.Error // why the definition cannot be had

	// Unknowns has the placeholders in the strings of Root, such as "${var.nap}". Any other ${ } is
	// plain text. One is true if, as an element of an array, it stands for any number of them.
	Unknowns map[string]bool

	Express     bool
	UnknownType value.Placeholder // what decides Express, if that is unknown

	Premises   []string // what was taken for granted, such as "var.fast is true"
	IsDoubtful bool     // the premises may contradict each other

	choices      []choice
	isRecognized bool   // an argument of a module turned out to be this definition
	fingerprint  string // the same in two variants only if they are the same
}

// A Reading is what one file comes to.
type Reading struct {
	Machines []Machine // of the file, and of the local modules that it calls
	Names    []string  // of the unknowns that the user may give values to

	// IdleWrappers has the folders of the modules that need a caller to give them a definition,
	// and of which the file makes no machine, as with count = 0.
	IdleWrappers []string
}

// Read evaluates one file. Its folder is taken for the root module.
func (r *Reader) Read(name, content string) Reading {
	if c := cluesIn(content); !c.declaresMachine && !c.callsModule {
		return Reading{}
	}
	root, own := r.folderWith(name, content)
	j := r.newJob(root, r.withheld)
	machines := j.inSource(nil, root, own)
	if j.steps > mostSteps && !slices.ContainsFunc(machines, Machine.isPastLimit) { // the search for more was cut short
		machines = append(machines, Machine{Variants: []Variant{{Err: tooManySteps(own.Whole().At(0))}}})
	}
	return Reading{machines, slices.Sorted(maps.Keys(j.names)), r.wrappersAmong(j.idle)}
}

// wrappersAmong returns the paths of the modules that have a machine whose definition cannot be
// had without a caller. The search has a budget of its own, since it must not cause a finding.
func (r *Reader) wrappersAmong(modules []*folder) (paths []string) {
	steps := r.withheld
	for _, f := range modules {
		alone := r.newJob(f, steps)
		if slices.ContainsFunc(f.sources, func(s *source) bool { return slices.ContainsFunc(alone.inSource(nil, f, s), Machine.lacksInput) }) {
			paths = append(paths, f.path)
		}
		steps = alone.steps
		if steps > mostSteps {
			break
		}
	}
	return paths
}

// A step is the call of a local module.
type step struct {
	call   *block
	callee *folder
}

// inSource returns the machines of a file in the module that a route of calls leads to.
func (j *job) inSource(route []step, f *folder, s *source) (machines []Machine) {
	if isOverride(s.Name) || isValues(s.Name) || !j.mayHold(f, s, map[*folder]bool{}) {
		return nil
	}
	blocks, err := s.blocks()
	if err != nil && s.clues().mentionsMachine {
		return []Machine{{Name: addressOf(route, ""), Variants: []Variant{{Err: err}}, Reads: foldersOf(route)}}
	}
	j.steps += len(blocks)
	for _, b := range blocks {
		if merged := f.block(b.address); merged != nil && merged.label.At(0) == b.label.At(0) { // it is no duplicate, so overrides apply
			b = merged
		}
		switch template := b.attributes["template_body"]; {
		case b.isMachine():
			machines = append(machines, j.find(route, b, func(i instance) { i.resource(b) })...)
		case b.kind == "module":
			machines = append(machines, j.inCall(route, f, b)...)
		case template != nil && strings.Contains(template.allText(), cloudFormationType):
			machines = append(machines, j.find(route, b, func(i instance) {
				i.cannotTell(template.name, "this CloudFormation template has a state machine, and sfnx does not read one inside Terraform", "save the template in a file of its own")
			})...)
		}
		if len(machines) > 0 && j.steps > mostSteps {
			break
		}
	}
	return machines
}

// inCall returns the machines of the module that a block calls, or else the definitions among its arguments.
func (j *job) inCall(route []step, f *folder, call *block) (machines []Machine) {
	if callee := j.callee(f, call); callee != nil && j.folderMayHold(callee, map[*folder]bool{}) {
		j.steps += stepsPerSlowJob
		isCycle := callee.path == j.root.path || slices.ContainsFunc(route, func(s step) bool { return s.callee == callee })
		if isCycle || j.steps > mostSteps {
			return j.find(route, call, func(i instance) { i.reject(call.attributes["source"].source(), "the module calls itself") })
		}
		for _, s := range callee.sources {
			machines = append(machines, j.inSource(append(slices.Clip(route), step{call, callee}), callee, s)...)
		}
		if len(machines) == 0 && !slices.Contains(j.idle, callee) {
			j.idle = append(j.idle, callee)
		}
	}
	if len(machines) > 0 {
		return machines
	}
	return j.inArguments(route, call)
}

// addressOf returns the address of something in the module that a route leads to, without the keys of instances.
func addressOf(route []step, address string) string {
	for _, s := range slices.Backward(route) {
		address = s.call.address + "." + address
	}
	return strings.TrimSuffix(address, ".")
}

func foldersOf(route []step) (paths []string) {
	for _, s := range route {
		paths = append(paths, s.callee.path)
	}
	return paths
}
