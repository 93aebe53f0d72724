// Package parser reads Step Functions expressions, which are paths and
// intrinsic calls, into syntax trees.
//
// Start with [Parse], or [ParseReference] for fields such as ResultPath. Every
// node knows its byte range in the source, [Inspect] walks a tree, and a node's
// String method prints text that parses to the same tree. The parser checks
// syntax only: which functions exist is package eval's concern.
package parser

import (
	"slices"

	"github.com/sfnx/sfnx/diag"
)

// A Span is the byte range [Start, End) of the source.
type Span = diag.Span

// A Node is a [*Call], [*Path], [*Literal], [*Unknown], [*Step] or [*Term].
type Node interface {
	Range() Span
	String() string
}

// An Expr is a [*Call], [*Path], [*Literal] or [*Unknown].
type Expr interface {
	Node
	appendTo(dst []byte) []byte
}

// A Call applies an intrinsic function.
type Call struct {
	Span
	Name  string // such as "States.Format"; it starts at Span.Start
	Args  []Expr
	Steps []Step // path steps after the closing parenthesis, which AWS refuses
}

// A Root is where a path starts.
type Root uint8

// The roots of paths.
const (
	Input    Root = iota // $
	Context              // $$
	Variable             // $name
	Current              // @, in a filter
)

// A Path selects from a document.
type Path struct {
	Span
	Root      Root
	Reference bool   // it came from ParseReference, where backslashes escape
	Name      string // of a Variable, without the $
	Steps     []Step
}

// Definite reports whether the path names one value. Any other path gives an
// array of its matches.
func (p *Path) Definite() bool {
	for i := range p.Steps {
		if !p.Steps[i].Definite() {
			return false
		}
	}
	return true
}

// A StepKind says which form a [Step] has, and so which of its fields is set.
type StepKind uint8

// The forms of step.
const (
	KeyStep      StepKind = iota // .name or ['name']: Key
	KeysStep                     // ['a','b']: Keys
	IndexStep                    // [2]: Index
	FromEndStep                  // [(@.length-1)]: Index, the number subtracted
	IndexesStep                  // [0,2]: Indexes
	SliceStep                    // [1:3]: Slice
	WildcardStep                 // .* or [*]
	FilterStep                   // [?(...)]: Filter
)

// A Step is one part of a path.
type Step struct {
	Span
	Kind    StepKind
	Descend bool // it follows ..
	Dotted  bool // it is written without brackets

	Key     string
	Keys    []string
	Index   int
	Indexes []int
	Slice   *Slice
	Filter  []Term // terms joined by && and by ||, which binds less tightly
}

// Definite reports whether the step selects one value.
func (s *Step) Definite() bool { return !s.Kind.FansOut() && !s.Descend }

// FansOut reports whether a step of this form can select any number of values.
func (k StepKind) FansOut() bool { return k > FromEndStep }

// A Slice is the bounds of [From:To:Stride]. It has From, To or both.
type Slice struct {
	From, To, Stride          int
	HasFrom, HasTo, HasStride bool
}

// A Term is one test of a filter: @.a, !@.a or a comparison.
type Term struct {
	Span
	Or    bool // it follows || and not &&
	Not   bool // it starts with !
	Left  Expr // a *Path or *Literal
	Op    string
	Right Expr // nil, as Op is empty, in a test for presence

	// Opens and Closes count the parentheses before and after the term. AWS
	// drops them, so they group nothing. It reads !(@.a == 1) as a comparison
	// whose left side is the Word "!(@.a".
	Opens, Closes int
}

// A LiteralKind says how a [Literal] is written.
type LiteralKind uint8

// The forms of literal. The last two occur only in filters, where numbers,
// booleans, null and double-quoted strings are all words.
const (
	String  LiteralKind = iota // 'text'
	Number                     // -1.5e3
	Boolean                    // true or false
	Null                       // null
	Word                       // bare text
	Regexp                     // /text/ or /text/i
)

// A Literal is a constant.
type Literal struct {
	Span
	Kind LiteralKind
	Raw  string // as written
	Text string // without quotes and escapes, or slashes and flag

	Holes []Span // the placeholders in a String, as ranges of the source
}

// An Unknown is a path, or a whole expression, whose syntax a placeholder decides.
// Only [Options.Parse] with holes gives one.
type Unknown struct {
	Span
	Raw  string // as written
	Hole Span   // the placeholder
}

// Inspect calls visit for node and, if that returns true, for each node inside
// it in source order.
func Inspect(node Node, visit func(Node) bool) {
	if !visit(node) {
		return
	}
	var steps []Step
	switch node := node.(type) {
	case *Call:
		for _, arg := range node.Args {
			Inspect(arg, visit)
		}
		steps = node.Steps
	case *Path:
		steps = node.Steps
	case *Step:
		for i := range node.Filter {
			Inspect(&node.Filter[i], visit)
		}
	case *Term:
		Inspect(node.Left, visit)
		if node.Right != nil {
			Inspect(node.Right, visit)
		}
	}
	for i := range steps {
		Inspect(&steps[i], visit)
	}
}

// Clone returns a copy of a tree that shares nothing with it.
func Clone(tree Expr) Expr {
	switch tree := tree.(type) {
	case *Call:
		call := *tree
		call.Args, call.Steps = slices.Clone(tree.Args), cloneSteps(tree.Steps)
		for i, arg := range call.Args {
			call.Args[i] = Clone(arg)
		}
		return &call
	case *Path:
		path := *tree
		path.Steps = cloneSteps(tree.Steps)
		return &path
	case *Literal:
		literal := *tree
		literal.Holes = slices.Clone(tree.Holes)
		return &literal
	case *Unknown:
		return new(*tree)
	}
	return nil
}

func cloneSteps(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i := range steps {
		s := &steps[i]
		s.Keys, s.Indexes, s.Filter = slices.Clone(s.Keys), slices.Clone(s.Indexes), slices.Clone(s.Filter)
		if s.Slice != nil {
			s.Slice = new(*s.Slice)
		}
		for k := range s.Filter {
			s.Filter[k].Left, s.Filter[k].Right = Clone(s.Filter[k].Left), Clone(s.Filter[k].Right)
		}
	}
	return steps
}
