package trail

import (
	"iter"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
)

// A Point is a part of the data at one stage of a visit. The data need not have that part.
type Point struct {
	*Visit
	Stage asl.Stage
	Path  lineage.Path
}

// Value returns the part, if the data has it.
func (p Point) Value() (value.Value, bool) {
	v, made := p.Path.Follow(p.data())
	return v, made == len(p.Path)
}

// data returns all the data at the point's stage.
func (p Point) data() value.Value {
	if p.Stage == assignment {
		return p.assigned
	}
	return p.Data[p.Stage]
}

func (p Point) at(stage asl.Stage, path ...lineage.Move) Point { return Point{p.Visit, stage, path} }

// element returns the path that leads into an element of an array, and on from there.
func element(i int, rest lineage.Path) lineage.Path {
	return append(lineage.Path{{Kind: lineage.Index, Index: i}}, rest...)
}

// mostHops bounds the work of tracing one part.
const mostHops = 10_000

// Origins returns the points at which the part came into the run, the likeliest first. Their
// stages are those of the execution's input, a task's result, a catcher's error or an
// ItemReader's items. There are none if the definition makes the part, or drops it.
func (p Point) Origins() []Point {
	return slices.DeleteFunc(p.ends(), func(end Point) bool { return !end.isOrigin() })
}

// Ingredients returns the values from which an expression computed the part, if one did.
func (p Point) Ingredients() (uses []Use) {
	for _, end := range p.ends() {
		uses = append(uses, end.reads()...)
	}
	return uses
}

// Conditions returns the values by which expressions chose the part over others, on its way to p.
func (p Point) Conditions() (uses []Use) {
	for at := range p.way() {
		uses = append(uses, at.reads()...)
	}
	return slices.DeleteFunc(uses, func(use Use) bool { return !use.Chooses })
}

// reads returns what the expression that gave the part reads, if one gave it.
func (p Point) reads() (uses []Use) {
	step := p.step()
	if p.isOrigin() || step == nil || step.Expr == nil {
		return nil
	}
	part := step.Expr.Pointer + p.Path.Pointer() + "/"
	for _, use := range p.trail.fields.of(step.Expr).uses {
		if use.Site.Pointer != "" && strings.HasPrefix(part, strings.TrimSuffix(use.Site.Pointer, ".$")+"/") {
			uses = append(uses, p.locate(use, step.Expr.From))
		}
	}
	return uses
}

// Taker returns the visit that took the part from the data that states hand on. That is
// p's own, unless the part came to it through a variable or the execution's input.
func (p Point) Taker() *Visit {
	taker, later := p.Visit, p
	for at, isEnd := range p.way() {
		// Only a read of $$ goes from the middle of one visit straight to the input of another.
		viaContext := at.Stage == asl.Input && at.Visit != later.Visit && later.Stage != asl.Input
		if at.Stage == assignment || viaContext {
			taker = at.Visit
		}
		if isEnd {
			break
		}
		later = at
	}
	return taker
}

// ends returns the points past which the part cannot be followed back.
func (p Point) ends() (ends []Point) {
	for at, isEnd := range p.way() {
		if isEnd {
			ends = append(ends, at)
		}
	}
	return ends
}

// way iterates over p and the points from which the part comes, following each source to its end in turn.
func (p Point) way() iter.Seq2[Point, bool] {
	return func(yield func(_ Point, isEnd bool) bool) {
		for pending, hops := []Point{p}, 0; len(pending) > 0 && hops < mostHops; hops++ {
			at := pending[len(pending)-1]
			sources := at.sources()
			at.trail.fields.Hops++
			if !yield(at, len(sources) == 0) {
				return
			}
			slices.Reverse(sources)
			pending = append(pending[:len(pending)-1], sources...)
		}
	}
}

// isOrigin reports whether the data at p comes from outside the definition.
func (p Point) isOrigin() bool {
	switch p.Stage {
	case asl.Input:
		return p.previous == nil && p.parent == nil
	case asl.Result:
		return p.Type == asl.Task
	case asl.AfterItemsPath:
		return p.Map.Reader != nil
	default:
		return p.Stage == asl.ErrorOutput
	}
}

// step returns the step that gave the data at p, or nil for a state's input and an error.
func (p Point) step() *asl.Step {
	gave := func(step asl.Step) bool {
		return step.To == p.Stage && p.Stage != asl.Input || step.Op == asl.Assign && p.Stage == assignment
	}
	for _, steps := range [][]asl.Step{p.Exit.Steps, p.Steps} {
		if i := slices.IndexFunc(steps, gave); i >= 0 {
			return &steps[i]
		}
	}
	return nil
}

// sources returns the points, one step earlier, from which the part is taken.
func (p Point) sources() []Point {
	step := p.step()
	i, rest, inElement := p.Path.CutElement()
	switch {
	case p.isOrigin():
	case p.Stage == asl.Input:
		return []Point{p.beforeEntry()}
	case step == nil:
	case step.Op == asl.Fork || step.Op == asl.Iterate:
		if end := p.lasts[i]; inElement && end != nil && end.Left {
			return []Point{{end, asl.Output, rest}}
		}
		if step.Op == asl.Iterate && len(p.Path) > 0 && p.Path[0].Kind == lineage.Length {
			return []Point{p.at(asl.AfterItemsPath, p.Path...)}
		}
	case step.Op == asl.Batch:
		return p.inBatch(rest)
	case step.Op == asl.SelectItems && step.Expr == nil:
		return []Point{p.at(asl.AfterItemsPath, p.Path...)}
	case step.Op == asl.SelectItems:
		if inElement {
			return p.through(step.Expr, step.From, rest, i)
		}
	case step.Expr == nil:
		return []Point{p.at(step.From, p.Path...)}
	default:
		return p.through(step.Expr, step.From, p.Path, 0)
	}
	return nil
}

// beforeEntry returns the point from which a part of a state's input is handed to it.
func (p Point) beforeEntry() Point {
	switch {
	case p.previous != nil:
		return Point{p.previous, asl.Output, p.Path}
	case p.parent.Type == asl.Parallel:
		return Point{p.parent, p.parent.Steps[len(p.parent.Steps)-1].From, p.Path}
	case p.parent.Map.Batcher != nil:
		return Point{p.parent, asl.AfterItemBatcher, element(p.Index, p.Path)}
	}
	return Point{p.parent, asl.AfterItemSelector, element(p.Index, p.Path)}
}

// inBatch returns the sources of a part of a batch. The first batch stands for all.
func (p Point) inBatch(path lineage.Path) []Point {
	if rest, ok := path.CutPrefix(lineage.Path{{Key: "Items"}}); ok {
		return []Point{p.at(asl.AfterItemSelector, rest...)}
	}
	if rest, ok := path.CutPrefix(lineage.Path{{Key: "BatchInput"}}); ok && p.Map.Batcher.Input != nil {
		return p.through(p.Map.Batcher.Input, p.Map.Batcher.Input.From, rest, 0)
	}
	return nil
}

// through returns the points from which a field takes a part of its value.
func (v *Visit) through(e *asl.Expr, data asl.Stage, path lineage.Path, item int) []Point {
	return v.points(v.trail.fields.of(e).source(path), data, item)
}

// points finds what a field refers to. Data is the stage that the field applies to, and
// item the index of $$.Map.Item.
func (v *Visit) points(refs []lineage.Ref, data asl.Stage, item int) (points []Point) {
	for _, ref := range refs {
		switch ref.Root {
		case lineage.Data:
			points = append(points, Point{v, data, ref.Path})
		case lineage.Input:
			points = append(points, Point{v, asl.Input, ref.Path})
		case lineage.Vars:
			points = append(points, v.inVariable(ref.Path)...)
		case lineage.Context:
			if rest, ok := ref.Path.CutPrefix(lineage.Path{{Key: "Execution"}, {Key: "Input"}}); ok {
				points = append(points, Point{v.first(), asl.Input, rest})
			} else if rest, ok := ref.Path.CutPrefix(lineage.Path{{Key: "Map"}, {Key: "Item"}, {Key: "Value"}}); ok && v.Reached(asl.AfterItemsPath) {
				points = append(points, Point{v, asl.AfterItemsPath, element(item, rest)})
			}
		}
	}
	return points
}

// earlier returns the visit before v whose variables it sees, or nil.
func (v *Visit) earlier() *Visit {
	for v.previous == nil && v.parent != nil {
		v = v.parent
	}
	return v.previous
}

// first returns the visit with which the execution that v is part of began.
func (v *Visit) first() *Visit {
	for {
		switch {
		case v.previous != nil:
			v = v.previous
		case v.parent != nil && v.Scope.Execution() != v.Scope:
			v = v.parent
		default:
			return v
		}
	}
}

// inVariable returns the point at which a variable that v sees was set, if it was. The path
// starts with the variable's name.
func (v *Visit) inVariable(path lineage.Path) []Point {
	for v = v.earlier(); v != nil; v = v.earlier() {
		if path[:1].In(v.assigned) {
			return []Point{{v, assignment, path}}
		}
	}
	return nil
}
