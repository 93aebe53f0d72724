// Package intrinsics declares the 18 States.* functions of Step Functions.
//
// A [Func] holds a function's signature, documentation, examples and body.
// Argument checks, help, completion and the reference page all read it. To add
// a function of your own, declare one and pass it in eval.Config.
package intrinsics

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
)

var builtin = []*Func{
	&format, &stringToJSON, &jsonToString,
	&array, &arrayPartition, &arrayContains, &arrayRange, &arrayGetItem, &arrayLength, &arrayUnique,
	&base64Encode, &base64Decode, &hash, &jsonMerge, &mathRandom, &mathAdd, &stringSplit, &uuid,
}

// All returns the built-in functions.
func All() []Func {
	all := make([]Func, len(builtin))
	for i, f := range builtin {
		all[i] = f.clone()
	}
	return all
}

// Names returns the names of the built-in functions.
func Names() []string {
	names := make([]string, len(builtin))
	for i, f := range builtin {
		names[i] = f.Name
	}
	return names
}

// Lookup returns the built-in function with exactly this name.
func Lookup(name string) (Func, bool) {
	if i := slices.IndexFunc(builtin, func(f *Func) bool { return f.Name == name }); i >= 0 {
		return builtin[i].clone(), true
	}
	return Func{}, false
}

// clone keeps a caller's changes from reaching the functions that programs run.
func (f *Func) clone() Func {
	clone := *f
	clone.Params = slices.Clone(f.Params)
	return clone
}

// A Func declares a function. Treat the Notes, Examples and JSONata of a built-in one as read-only.
type Func struct {
	Name     string
	Doc      string // one sentence
	Params   []Param
	Returns  Type
	Notes    []string // limits and oddities
	Examples []Example
	JSONata  Twin // only a built-in function has one

	// What is known of the result without running the function.
	Random   bool     // it may differ from call to call
	Elements Type     // of an array that it returns
	Relation Relation // to its arguments

	// IndexHint, if set, says why an array that the function returned for these
	// arguments may be shorter than its caller expects. It may return "".
	IndexHint func(args []value.Value) string

	// Run computes the result. The arguments are already checked against Params.
	// It may be called from many goroutines, and must not keep c or c.Args.
	Run func(c *Call) (value.Value, error)
}

// A Relation is how a function's result is made of its arguments.
type Relation uint8

// The relations. The array or the text is the first argument.
const (
	Unrelated Relation = iota
	ArrayOfArguments
	LengthOfArray
	ElementOfArray // or null
	ChunksOfArray
	ElementsOfArray // some of them
	SearchOfArray   // whether it has the second argument
	MergeOfObjects
	JSONInText
	TextInBase64
	PiecesOfText // the second argument has the separators
)

// A Need is how much of an argument must be known, and not a placeholder, for a
// function to run.
type Need uint8

// The needs.
const (
	NeedsAll       Need = iota
	NeedsStructure      // its type and keys; the values inside it are only passed along
	NeedsNothing        // it is only passed along, or copied into text
)

// A Param declares one parameter. Optional ones come last, and only the very
// last may be variadic.
type Param struct {
	Name     string
	Type     Type
	Optional bool
	Variadic bool // it takes any number of arguments, or none

	Raw        bool // a string literal arrives with its backslashes
	LengthOnly bool // of an array, Run reads only the length
	Needs      Need

	OnAWS    Type   // what AWS takes, if Check lets an extension take more
	TypeHint string // what to do about an argument of the wrong type

	// Check, if set, vets argument i once its type is known to be right. It may
	// read c.Args[i] and len(c.Args) but no other argument, so that a literal can
	// be vetted when compiling.
	Check func(c *Call, i int) error
}

// An Example is an expression and its value, for the documentation.
type Example struct {
	Expr  string
	Input string // JSON, if Expr reads any
	Want  string // JSON
}

// A Twin tells how to write a function in JSONata, for the documentation.
type Twin struct {
	Form        string // in terms of the function's parameters
	Differences []string
	Expr        string // the function's first example, without {% %}
	Want        string // what Expr gives, if that differs from the example
}

// JSONataExample returns the first example of a built-in function, written in JSONata.
func (f *Func) JSONataExample() Example {
	first := f.Examples[0]
	return Example{Expr: "{% " + f.JSONata.Expr + " %}", Input: first.Input, Want: cmp.Or(f.JSONata.Want, first.Want)}
}

// A Type is a set of JSON types.
type Type uint8

// The types, which combine with |. Any is also what the zero Type means.
const (
	Null    Type = 1 << value.KindNull
	Boolean Type = 1 << value.KindBool
	Number  Type = 1 << value.KindNumber
	String  Type = 1 << value.KindString
	Array   Type = 1 << value.KindArray
	Object  Type = 1 << value.KindObject
	Any          = Null | Boolean | Number | String | Array | Object

	// Integer is a Number that fits in 32 bits once its fraction is cut off.
	Integer = Number | 1<<7
)

// TypeOf returns the type of values of a kind.
func TypeOf(k value.Kind) Type { return 1 << k }

// Overlaps reports whether some value has both types.
func (t Type) Overlaps(u Type) bool { return t == 0 || u == 0 || t&u&Any != 0 }

// String returns a name such as "integer" or "number|string".
func (t Type) String() string {
	switch t {
	case 0, Any:
		return "any"
	case Integer:
		return "integer"
	}
	return t.join(value.Kind.String, "|")
}

func (t Type) phrase() string {
	if t == Any&^Null {
		return "a value other than null"
	}
	return t.join(value.Kind.Describe, " or ")
}

func (t Type) join(name func(value.Kind) string, separator string) string {
	var names []string
	for k := value.KindNull; k <= value.KindObject; k++ {
		if t&TypeOf(k) != 0 {
			names = append(names, name(k))
		}
	}
	return strings.Join(names, separator)
}

// Signature returns a line such as "States.MathRandom(start, end[, seed])".
func (f *Func) Signature() string {
	var b strings.Builder
	for i, p := range f.Params {
		name := p.Name
		if i > 0 {
			name = ", " + name
		}
		switch {
		case p.Variadic:
			name += "..."
		case p.Optional:
			name = "[" + name + "]"
		}
		b.WriteString(name)
	}
	return f.Name + "(" + b.String() + ")"
}

// Param returns the parameter that takes argument i of a call whose number of
// arguments [Func.CheckCount] accepts.
func (f *Func) Param(i int) *Param { return &f.Params[min(i, len(f.Params)-1)] }
