package trail

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
)

// A drop is a step after which the data no longer has what it had at a point.
type drop struct {
	Point
	by   *Visit
	step *asl.Step
}

// These bound a look back: the parts that are followed at once, and how much longer than
// the path that failed each may get.
const (
	mostFollowed = 64
	mostGrowth   = 8
)

// lookBack returns the latest point before start that passes a test, with the step that
// left it behind. It follows the part under the name that each step gives it, and also
// under its own name in whatever a step replaces.
func lookBack(start Point, had func(Point) bool) (_ drop, found bool) {
	for pending := start.before(); len(pending) > 0; {
		slices.SortStableFunc(pending, func(a, b drop) int {
			return cmp.Or(cmp.Compare(b.order[b.Stage], a.order[a.Stage]), cmp.Compare(len(a.Path), len(b.Path)))
		})
		latest := pending[0]
		if latest.step != nil && had(latest.Point) {
			return latest, true
		}
		pending = slices.Delete(pending, 0, 1)
		for _, earlier := range latest.before() {
			isPending := slices.ContainsFunc(pending, func(d drop) bool {
				return d.Visit == earlier.Visit && d.Stage == earlier.Stage && slices.Equal(d.Path, earlier.Path)
			})
			if !isPending && len(pending) < mostFollowed && len(earlier.Path) <= len(start.Path)+mostGrowth {
				pending = append(pending, earlier)
			}
		}
	}
	return drop{}, false
}

// before returns the points one step earlier. Those that the step replaces come first, and
// have it as their step; those that it only hands on have none.
func (p Point) before() (earlier []drop) {
	step, by := p.step(), p.Visit
	var replaced []Point
	switch {
	case p.Stage == asl.Input && p.previous == nil && p.parent != nil && p.parent.Type == asl.Map:
		by = p.parent
		step = Point{by, asl.AfterItemSelector, nil}.step()
		replaced = []Point{{by, asl.AfterItemsPath, element(p.Index, p.Path)}, {by, step.From, p.Path}}
		if step.Expr == nil {
			step, replaced = Point{by, asl.AfterItemsPath, nil}.step(), replaced[1:]
		}
	case p.Stage == assignment:
		replaced = p.inVariable(p.Path)
	case step != nil:
		for _, stage := range step.Replaces {
			replaced = append(replaced, p.at(stage, p.Path...))
		}
	}
	for _, point := range replaced {
		if point.Reached(point.Stage) {
			earlier = append(earlier, drop{point, by, step})
		}
	}
	for _, point := range p.sources() {
		earlier = append(earlier, drop{Point: point})
	}
	return earlier
}

// missingKey returns the point up to the first key that the data lacks, if a key is what it lacks.
func (p Point) missingKey() (_ Point, ok bool) {
	_, made := p.Path.Follow(p.data())
	if made == len(p.Path) || p.Path[made].Kind != lineage.Key {
		return p, false
	}
	return p.at(p.Stage, p.Path[:made+1]...), true
}
