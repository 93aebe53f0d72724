package workflow

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A Part is a piece of a machine that a run may reach. It is named by the event that
// reaches it: Entered for the state itself, or else RuleMatched, DefaultTaken or Caught.
type Part struct {
	State string
	Kind  EventKind
	Index int // of a rule or a catcher
}

// A Coverage records which parts of a machine its runs have reached. Give its Hear method
// as [Env].Events, for one run at a time.
type Coverage struct {
	models  []*asl.Definition // its machine's, and those of the coverages that were added
	reached map[Part]bool
}

// NewCoverage returns the coverage of a machine that has not run yet.
func NewCoverage(m *Machine) *Coverage {
	c := &Coverage{reached: map[Part]bool{}}
	if m.definition != nil {
		c.models = append(c.models, m.definition)
	}
	return c
}

// Hear takes the next event of a run.
func (c *Coverage) Hear(e Event) {
	switch e.Kind {
	case Entered, RuleMatched, DefaultTaken, Caught:
		c.reached[Part{e.State, e.Kind, e.Index}] = true
	}
}

// Reached reports whether a run has reached a part.
func (c *Coverage) Reached(p Part) bool { return c.reached[p] }

// Add adds what another coverage has reached, and returns how many of those parts are new.
// The other may be of another form of the machine, as when its placeholders have other
// values. States are then matched by name, and c gains those that only the other has.
func (c *Coverage) Add(other *Coverage) (gained int) {
	for _, model := range other.models {
		if !slices.Contains(c.models, model) {
			c.models = append(c.models, model)
		}
	}
	before := len(c.reached)
	maps.Copy(c.reached, other.reached)
	return len(c.reached) - before
}

// A Count says how many of some parts were reached.
type Count struct{ Reached, All int }

// Percent returns the share that was reached, from 0 to 100. It is 0 if there are no parts.
func (c Count) Percent() float64 { return float64(100*c.Reached) / float64(max(c.All, 1)) }

// Counts has a Count for each kind of part. A Default counts as a rule.
type Counts struct{ States, Rules, Catchers Count }

// Total returns the three counts together.
func (c Counts) Total() Count {
	return Count{c.States.Reached + c.Rules.Reached + c.Catchers.Reached, c.States.All + c.Rules.All + c.Catchers.All}
}

// String returns the percentage, rounded down to a tenth, and the three counts.
func (c Counts) String() string {
	total := c.Total()
	tenths := 1000 * total.Reached / max(total.All, 1)
	of := func(n Count, noun string) string {
		return strconv.Itoa(n.Reached) + " of " + wording.Count(n.All, noun)
	}
	return fmt.Sprintf("%g%% covered: %s, %s, %s", float64(tenths)/10, of(c.States, "state"), of(c.Rules, "rule"), of(c.Catchers, "catcher"))
}

// Counts returns how many parts were reached, those in branches and processors too.
func (c *Coverage) Counts() (counts Counts) {
	for p := range c.parts() {
		count := &counts.Rules
		switch p.Kind {
		case Entered:
			count = &counts.States
		case Caught:
			count = &counts.Catchers
		}
		count.All++
		if c.reached[p] {
			count.Reached++
		}
	}
	return counts
}

// Missed returns the parts that no run has reached: the states as they are written, each
// before its rules and catchers. A message names its part, as in `state "Review"`.
func (c *Coverage) Missed() (missed []diag.Diagnostic) {
	for p, s := range c.parts() {
		if !c.reached[p] {
			missed = append(missed, p.missedIn(s))
		}
	}
	return missed
}

func (p Part) missedIn(s *asl.State) diag.Diagnostic {
	const longestLabel = 100
	code, pointer, what := diag.UncoveredState, s.Pointer, "state "+wording.Quote(s.Name)
	switch p.Kind {
	case RuleMatched:
		code, pointer = diag.UncoveredRule, pointer+"/Choices/"+strconv.Itoa(p.Index)
		what = fmt.Sprintf("Choices[%d] of %s: %s", p.Index, what, display.Cut(s.Choices[p.Index].Describe(), longestLabel))
	case DefaultTaken:
		code, pointer, what = diag.UncoveredRule, s.Exit.Next.Pointer, "Default of "+what
	case Caught:
		code, pointer = diag.UncoveredCatcher, s.Catch[p.Index].Pointer
		what = fmt.Sprintf("Catch[%d] of %s: %s", p.Index, what, display.Cut(s.Catch[p.Index].Describe(), longestLabel))
	}
	d := diag.New(diag.Suspect, code, what).AtKey(pointer)
	d.State = s.Name
	return d
}

// parts yields each part once, with its state in the first model that has it.
func (c *Coverage) parts() iter.Seq2[Part, *asl.State] {
	return func(yield func(Part, *asl.State) bool) {
		seen := map[Part]bool{}
		for _, model := range c.models {
			for _, s := range model.States {
				for _, p := range partsOf(s) {
					if !seen[p] && !yield(p, s) {
						return
					}
					seen[p] = true
				}
			}
		}
	}
}

func partsOf(s *asl.State) []Part {
	parts := []Part{{s.Name, Entered, 0}}
	for i := range s.Choices {
		parts = append(parts, Part{s.Name, RuleMatched, i})
	}
	if s.HasDefault() {
		parts = append(parts, Part{s.Name, DefaultTaken, 0})
	}
	for i := range s.Catch {
		parts = append(parts, Part{s.Name, Caught, i})
	}
	return parts
}
