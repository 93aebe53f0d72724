package jsonata

import (
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// A Func describes a built-in function. Its checks, its help and the reference page all
// come from this one declaration.
type Func struct {
	Name      string // with its $
	Params    string // their names, with commas between
	Signature string // in JSONata's notation
	Doc       string
	Example   Example
	AWSOnly   bool
	Varies    bool // it reads the clock, or draws a random number

	run   func(call) datum
	needs needs
	arity int // how many arguments $map and its like give it, if not one for each parameter
}

// An Example is an expression with its value as JSON. Tests check each.
type Example struct{ Expr, Want string }

// needs says which unusual arguments a function takes.
type needs uint8

const (
	takesNothing  needs = 1 << iota // it runs even if its first argument is nothing
	takesUnknowns                   // it does not look at the text of placeholders
)

// A Topic is a group of functions.
type Topic struct {
	Name  string
	Funcs []Func
}

// Topics returns every built-in function, in groups.
func Topics() []Topic {
	return []Topic{
		{"Strings", stringFuncs()}, {"Patterns", patternFuncs()}, {"Encodings", encodingFuncs()}, {"Numbers", numberFuncs()},
		{"Arrays", arrayFuncs()}, {"Objects", objectFuncs()}, {"Functions of functions", higherFuncs()}, {"Times", timeFuncs()},
		{"Tests and errors", logicFuncs()},
	}
}

// Lookup returns the function of a name, such as "$count".
func Lookup(name string) (_ Func, ok bool) {
	if f := builtins()[strings.TrimPrefix(name, "$")].function(); f != nil && strings.HasPrefix(name, "$") {
		return *f.declared, true
	}
	return Func{}, false
}

// Names returns the names of the functions, sorted.
func Names() []string { return builtins().names() }

// Types returns the types of the parameters and the result.
func (f *Func) Types() *syntax.Signature {
	signature, _ := syntax.ParseSignature(f.Signature)
	return signature
}

// PassesNothing reports whether the function gives nothing if its first argument is nothing.
func (f *Func) PassesNothing() bool { return f.needs&takesNothing == 0 }

// Usage returns the function's name with its parameters, as in $pad(text, width, [filler]).
func (f *Func) Usage() string {
	names := f.paramNames()
	for i, p := range f.Types().Params {
		if p.Optional {
			names[i] = "[" + names[i] + "]"
		} else if p.Repeats {
			names[i] += "…"
		}
	}
	return f.Name + "(" + strings.Join(names, ", ") + ")"
}

func (f *Func) paramNames() []string { return strings.Fields(strings.ReplaceAll(f.Params, ",", "")) }

// A library holds functions by their names without the $.
type library map[string]datum

var builtins = sync.OnceValue(func() library {
	all := library{}
	for _, topic := range Topics() {
		for i := range topic.Funcs {
			all[topic.Funcs[i].Name[1:]] = topic.Funcs[i].function()
		}
	}
	return all
})

func (l library) names() (names []string) {
	for name := range l {
		names = append(names, "$"+name)
	}
	slices.Sort(names)
	return names
}

// hint returns advice for a name that the library lacks, or "".
func (l library) hint(name string) string {
	if name == "eval" {
		return "AWS has no $eval; $parse reads JSON"
	}
	return wording.Hint("$"+name, l.names())
}

func (f *Func) function() datum {
	params, arity := f.paramNames(), f.arity
	if arity == 0 {
		arity = len(params)
	}
	return fromFunction(&function{name: f.Name, params: params, arity: arity, signature: f.Types(), declared: f, body: func(c call) datum {
		if f.needs&takesNothing == 0 && c.args[0].isNothing() {
			return c.args[0]
		}
		for i := range c.args {
			if arg := &c.args[i]; arg.typ == stringType {
				c.spend(arg.json.Size() / bytesPerStep)
			} else if !arg.isNothing() && f.needs&takesUnknowns == 0 { // then it reads the whole argument
				c.spend(arg.json.Size() / (2 * bytesPerStep))
			}
			if c.unknowns && f.needs&takesUnknowns == 0 {
				c.needAll(c.args[i])
			}
		}
		if c.err != nil {
			return datum{}
		}
		return f.run(c)
	}})
}

// textOr returns an optional argument that is a string, or else its default.
func (c call) textOr(i int, otherwise string) string {
	if c.args[i].isNothing() {
		return otherwise
	}
	return c.args[i].text()
}

// intOr returns an optional argument that is a number, without its fraction, or else its default.
func (c call) intOr(i, otherwise int) int {
	if c.args[i].isNothing() {
		return otherwise
	}
	return c.args[i].int()
}

func (c call) texts(all []string) datum {
	if !c.fits(len(all), mostItems) || !c.affords(len(all)) {
		return datum{}
	}
	array := value.ArrayFunc(len(all), func(i int) value.Value { return c.text(all[i]).json })
	if !c.spend(stepsPerItem * (len(all) + 1)) {
		return datum{}
	}
	return fromJSON(array)
}
