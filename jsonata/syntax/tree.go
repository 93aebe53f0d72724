// Package syntax reads JSONata 2.0.6 into syntax trees.
//
// Start with [Parse]. Every node knows its byte range in the source. The package
// checks only the grammar; package jsonata refuses what AWS adds to that.
package syntax

import (
	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
)

// A Span is a byte range of the source.
type Span = diag.Span

// An Expr is a pointer to one of the node types of this package.
type Expr interface {
	Range() Span
	expr()
}

type (
	// A Literal is a string, a number, true, false or null. A string that holds a
	// placeholder is a value.Unknown.
	Literal struct {
		Span
		Value value.Value
	}

	// An Unknown is a placeholder outside a string.
	Unknown struct {
		Span
		Placeholder value.Placeholder
	}

	// A Regexp is /Pattern/Flags.
	Regexp struct {
		Span
		Pattern, Flags string
	}

	// A Variable is $Name. The context item $ has the name "", and $$ the name "$".
	Variable struct {
		Span
		Name string
	}

	// A Name selects a member of an object. It is always a step of a [Path].
	Name struct {
		Span
		Key string
	}

	// A Wildcard is * or, if Deep, **.
	Wildcard struct {
		Span
		Deep bool
	}

	// A Parent is %, the object from which the context item was selected.
	Parent struct{ Span }

	// A Path applies each step to every item that the step before it gave.
	Path struct {
		Span
		Steps     []*Step
		KeepArray bool    // a step ends in [], so one item is still an array
		Group     *Object // applied to the result, if there is one
	}

	// A Filter is Operand[Test][Test]…, for an operand that is no path.
	Filter struct {
		Span
		Operand Expr
		Tests   []Expr
	}

	// A KeepArray is Operand[], for an operand that is no path.
	KeepArray struct {
		Span
		Operand Expr
	}

	// A Group is Operand{…}, for an operand that is no path.
	Group struct {
		Span
		Operand Expr
		By      *Object
	}

	// An Array is [Elements].
	Array struct {
		Span
		Elements []Expr
	}

	// An Object is {Key: Value, …}.
	Object struct {
		Span
		Pairs []Pair
	}

	// A Block is (Exprs), separated by semicolons.
	Block struct {
		Span
		Exprs []Expr
	}

	// A Negation is -Operand.
	Negation struct {
		Span
		Operand Expr
	}

	// A Binary is Left Op Right.
	Binary struct {
		Span
		Op          Operator
		Left, Right Expr
	}

	// A Condition is If ? Then : Else. Else may be nil.
	Condition struct {
		Span
		If, Then, Else Expr
	}

	// A Bind is Variable := Value.
	Bind struct {
		Span
		Variable *Variable
		Value    Expr
	}

	// A Call is Func(Args). If an argument is a [Blank], it gives a function of those.
	Call struct {
		Span
		Func Expr
		Args []Expr
	}

	// A Blank is a ? in place of an argument.
	Blank struct{ Span }

	// A Lambda is function(Params)<Signature>{Body}. Signature may be nil.
	Lambda struct {
		Span
		Params    []*Variable
		Signature *Signature
		Body      Expr
	}

	// A Transform is |Pattern|Update, Delete|. Delete may be nil.
	Transform struct {
		Span
		Pattern, Update, Delete Expr
	}
)

// A Pair is one member of an [Object].
type Pair struct{ Key, Value Expr }

// A Step is one step of a [Path]. It has either Expr or Order.
type Step struct {
	Span
	Expr   Expr
	Order  []SortTerm // ^(…), which sorts all the items so far
	Focus  *Variable  // @$name, which binds the item and keeps the context as it was
	Index  *Variable  // #$name, which binds the item's position
	Stages []Stage
}

// IsBare reports whether the step has no filter, binding or sort.
func (s *Step) IsBare() bool {
	return s.Stages == nil && s.Focus == nil && s.Index == nil && s.Order == nil
}

// LeadingKeys returns the variable that the path starts with, or "", and the names that
// follow it. Every step before the last of those names is bare.
func (p *Path) LeadingKeys() (variable string, keys []string) {
	first, ok := p.Steps[0].Expr.(*Variable)
	if !ok {
		return "", nil
	}
	for i, step := range p.Steps[1:] {
		name, ok := step.Expr.(*Name)
		if !ok || !p.Steps[i].IsBare() {
			break
		}
		keys = append(keys, name.Key)
	}
	return first.Name, keys
}

// A SortTerm is one key of a sort.
type SortTerm struct {
	Key        Expr
	Descending bool
}

// A Stage follows a step. It is either [Test], or a #Index that comes after a test.
type Stage struct {
	Test  Expr
	Index *Variable
}

// An Operator is a binary operator, as written.
type Operator string

// The operators.
const (
	Add          Operator = "+"
	Subtract     Operator = "-"
	Multiply     Operator = "*"
	Divide       Operator = "/"
	Remainder    Operator = "%"
	Equal        Operator = "="
	NotEqual     Operator = "!="
	Less         Operator = "<"
	LessEqual    Operator = "<="
	Greater      Operator = ">"
	GreaterEqual Operator = ">="
	In           Operator = "in"
	And          Operator = "and"
	Or           Operator = "or"
	Concat       Operator = "&"
	Range        Operator = ".." // only as an element of an [Array]
	Chain        Operator = "~>"
)

func (*Literal) expr()   {}
func (*Unknown) expr()   {}
func (*Regexp) expr()    {}
func (*Variable) expr()  {}
func (*Name) expr()      {}
func (*Wildcard) expr()  {}
func (*Parent) expr()    {}
func (*Path) expr()      {}
func (*Filter) expr()    {}
func (*KeepArray) expr() {}
func (*Group) expr()     {}
func (*Array) expr()     {}
func (*Object) expr()    {}
func (*Block) expr()     {}
func (*Negation) expr()  {}
func (*Binary) expr()    {}
func (*Condition) expr() {}
func (*Bind) expr()      {}
func (*Call) expr()      {}
func (*Blank) expr()     {}
func (*Lambda) expr()    {}
func (*Transform) expr() {}
