package intrinsics

import (
	"fmt"
	"math"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// CheckCount returns a [*Problem] unless f takes n arguments.
func (f *Func) CheckCount(n int) error {
	fewest, most := 0, len(f.Params)
	for i := range f.Params {
		if p := &f.Params[i]; p.Variadic {
			most = math.MaxInt
		} else if !p.Optional {
			fewest++
		}
	}
	if fewest <= n && n <= most {
		return nil
	}
	wanted := wording.Count(fewest, "argument")
	if most == math.MaxInt {
		wanted = "at least " + wanted
	} else if most > fewest {
		wanted = fmt.Sprintf("%d to %d arguments", fewest, most)
	}
	return &Problem{Arg: -1, Code: diag.ArgumentCount, Message: fmt.Sprintf("%s takes %s, but got %d", f.Name, wanted, n), Hint: "write " + f.Signature()}
}

// CheckType returns a [*Problem] unless argument i can be of type t.
func (f *Func) CheckType(i int, t Type) error {
	if f.Param(i).Type.Overlaps(t) {
		return nil
	}
	return f.wrongType(i, t.phrase())
}

func (f *Func) wrongType(i int, found string) *Problem {
	p := f.Param(i)
	message := fmt.Sprintf("%s wants %s as argument %d (%s), but got %s", f.Name, p.Type.phrase(), i+1, p.Name, found)
	return &Problem{Arg: i, Code: diag.ArgumentType, Message: message}
}

// CheckArg returns an error unless argument i suits its parameter. The error is a
// value.Placeholder if the function needs more of the argument than is known.
func (f *Func) CheckArg(c *Call, i int) error {
	p, arg := f.Param(i), c.Args[i]
	if !arg.IsKnown() {
		if err := p.require(arg); err != nil {
			return err
		}
	}
	if !p.Type.Overlaps(TypeOf(arg.Kind())) {
		return f.wrongType(i, arg.Describe()).with("", p.typeHint(arg))
	}
	if p.Type == Integer && !fitsInt32(math.Trunc(arg.Float64())) {
		return c.ArgErrorf(i, "%s wants a 32-bit integer as argument %d (%s), but got %s", f.Name, i+1, p.Name, arg.Describe())
	}
	if p.Check != nil {
		return p.Check(c, i)
	}
	return nil
}

func fitsInt32(f float64) bool { return math.MinInt32 <= f && f <= math.MaxInt32 }

// require returns the placeholder, if any, without which the function cannot use arg.
func (p *Param) require(arg value.Value) error {
	switch {
	case p.Needs == NeedsNothing:
		return nil
	case p.Needs == NeedsStructure, !p.Type.Overlaps(TypeOf(arg.Kind())): // a wrong type stays wrong
		return arg.RequireStructure()
	}
	return arg.RequireAll()
}

// typeHint says how to turn arg into what the parameter takes.
func (p *Param) typeHint(arg value.Value) string {
	if arg.Kind() == value.KindString {
		if parsed, err := (value.Limits{}).ParseString(arg.Text()); err == nil && p.Type.Overlaps(TypeOf(parsed.Kind())) {
			return "the string holds " + parsed.Kind().Describe() + "; convert it with States.StringToJson"
		}
	}
	if arg.Kind() == value.KindNull {
		return ""
	}
	return p.TypeHint
}

// stringifyHint is the TypeHint of a parameter that takes any text.
const stringifyHint = "States.JsonToString turns any value into a string"
