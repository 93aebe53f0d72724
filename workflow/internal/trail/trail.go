// Package trail keeps the data of every state that a run visits, and follows a part of
// it back to where it came from.
//
// A [Trail] is made from the runner's events. [Point.Origins] traces a value to the
// input or the result that brought it, and [Trail.Explain] says why a read found nothing.
package trail

import (
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A Trail is the record of one run, or of steps that follow each other.
type Trail struct {
	Visits []*Visit // in the order entered

	definition *asl.Definition
	latest     map[*workflow.Branch]*Visit
	stages     int // so far
	fields     *Fields
	spare      int // the bytes of results that finished iterations may still keep
}

// mostKept bounds the bytes of results that a trail keeps of the iterations that have
// succeeded. A Map may have thousands, and what a later state reads is rarely lost in one.
const mostKept = 4 << 20

// Fields remembers the lineage of a machine's fields. Its zero value is ready to use.
type Fields struct {
	Hops  int // that its trails have taken to trace parts back, as a measure of their work
	known map[*asl.Expr]fieldLineage
}

type fieldLineage struct {
	source lineage.Source
	uses   []lineage.Use
}

// A Visit is the record of one state, from its entry to its exit.
type Visit struct {
	*asl.State
	asl.Frame[value.Value] // of its last attempt, without the context

	Exit   *asl.Exit // the one taken, or else the usual one
	Left   bool      // by that exit
	Err    error     // that ended it
	Caught error     // that a catcher took
	Calls  []int     // the numbers of its attempts, among all the calls of that task
	Index  int       // of its branch or iteration

	trail            *Trail
	previous, parent *Visit         // in its own scope, and around it
	lasts            map[int]*Visit // the last of each branch or iteration
	assigned         value.Value
	order            [assignment + 1]int // in which the data reached each stage, from 1
}

// assignment is a stage of this package's own. Its data is an object of the variables that a visit sets.
const assignment = asl.Output + 1

// New returns an empty trail of a machine. Trails that are used in turn may share their Fields.
func New(m *workflow.Machine, fields *Fields) *Trail {
	return &Trail{definition: m.Model(), latest: map[*workflow.Branch]*Visit{}, fields: fields, spare: mostKept}
}

// Reset empties the trail for another run of its machine.
func (t *Trail) Reset() {
	t.Visits = nil
	t.spare = mostKept
	clear(t.latest)
}

// Hear takes the next event. Give it as workflow.Env.Events.
func (t *Trail) Hear(e workflow.Event) {
	v := t.latest[e.Branch]
	switch e.Kind {
	case workflow.Entered:
		t.enter(e)
	case workflow.Staged:
		t.stages++
		v.Data[e.Stage], v.order[e.Stage] = e.Value, t.stages
	case workflow.TaskCalled:
		v.Calls = append(v.Calls, e.Index)
	case workflow.Assigned:
		t.stages++
		v.assigned, v.order[assignment] = e.Value, t.stages
	case workflow.RuleMatched:
		v.Exit = &v.Choices[e.Index].Exit
	case workflow.Caught:
		v.Exit, v.Caught = &v.Catch[e.Index].Exit, e.Err
	case workflow.Exited:
		v.Left = true
		if e.Next == "" && v.parent != nil && v.parent.Type == asl.Map {
			t.endIteration(v)
		}
	case workflow.Failed:
		v.Err = e.Err
	default:
	}
}

func (t *Trail) enter(e workflow.Event) {
	s := t.definition.ByName[e.State]
	v := &Visit{State: s, Exit: &s.Exit, trail: t, previous: t.latest[e.Branch]}
	v.Vars = e.Value
	if e.Branch != nil {
		v.parent, v.Index = t.latest[e.Branch.Outer], e.Branch.Index
		if v.parent.lasts == nil {
			v.parent.lasts = map[int]*Visit{}
		}
		v.parent.lasts[v.Index] = v
	}
	t.latest[e.Branch] = v
	t.Visits = append(t.Visits, v)
}

// endIteration lets go of an iteration's data, once the trail has kept enough.
func (t *Trail) endIteration(last *Visit) {
	for v := last; v != nil; v = v.previous {
		t.spare -= v.Data[asl.Result].Size()
		if t.spare < 0 {
			v.Frame, v.assigned, v.order = asl.Frame[value.Value]{}, value.Value{}, [assignment + 1]int{}
		}
	}
}

// Reached reports whether the data got to a stage.
func (v *Visit) Reached(stage asl.Stage) bool { return v.order[stage] > 0 }

// A Use is a value that a visit reads.
type Use struct {
	lineage.Use
	Points []Point // where the value may be
	Other  *Use    // the value that its Peer refers to
}

// Uses returns the values that the state's fields read, as far as the data got.
func (v *Visit) Uses() (uses []Use) {
	for _, e := range v.Exprs {
		if !v.Reached(e.From) {
			continue
		}
		for _, use := range v.trail.fields.of(e).uses {
			uses = append(uses, v.locate(use, e.From))
		}
	}
	if v.Map != nil && v.Map.Reader == nil { // without a field for them, its items are the data itself
		if items := (Point{v, asl.AfterItemsPath, nil}).step(); items.Expr == nil && v.Reached(items.From) {
			uses = append(uses, Use{Use: lineage.Use{Want: lineage.Want{Types: shape.Array}}, Points: []Point{{v, items.From, nil}}})
		}
	}
	return uses
}

// locate finds what a use refers to. Data is the stage that its field applies to.
func (v *Visit) locate(use lineage.Use, data asl.Stage) Use {
	located := Use{Use: use, Points: v.points(use.Refs, data, 0)}
	if use.Peer != nil {
		located.Other = new(v.locate(lineage.Use{Refs: use.Peer.Refs}, data))
	}
	return located
}

// Source returns where a field's value comes from.
func (f *Fields) Source(e *asl.Expr) lineage.Source { return f.of(e).source }

func (f *Fields) of(e *asl.Expr) fieldLineage {
	known, ok := f.known[e]
	if ok {
		return known
	}
	if f.known == nil {
		f.known = map[*asl.Expr]fieldLineage{}
	}
	known.source, known.uses = e.Lineage()
	f.known[e] = known
	return known
}
