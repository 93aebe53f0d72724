package jsonata

import (
	"cmp"
	"math"

	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

func (c *compiler) negation(o *op, e *syntax.Negation, at position) {
	operand := c.compile(e.Operand, at)
	o.run = func(r *run, in datum, s *scope) datum {
		d := r.eval(operand, in, s)
		r.needStructure(d)
		if d.isNothing() {
			return d
		} else if d.typ != numberType {
			return r.fail(operand.Span, "D1002", "only a number can be negated, but this is "+d.describe())
		}
		return number(-d.number())
	}
}

func (c *compiler) binary(o *op, e *syntax.Binary, at position) {
	left := c.compile(e.Left, at)
	if e.Op == syntax.Chain {
		c.chain(o, left, e.Right, at)
		return
	}
	right := c.compile(e.Right, at)
	if e.Op == syntax.And || e.Op == syntax.Or {
		decisive := e.Op == syntax.Or
		o.run = func(r *run, in datum, s *scope) datum {
			if r.isTrue(r.eval(left, in, s)) == decisive {
				return boolean(decisive)
			}
			return boolean(r.isTrue(r.eval(right, in, s)))
		}
		return
	}
	apply := operatorOf(e)
	o.run = func(r *run, in datum, s *scope) datum {
		a := r.eval(left, in, s)
		b := r.eval(right, in, s)
		r.at = o
		if r.unknowns && e.Op != syntax.Concat {
			r.needAll(a)
			r.needAll(b)
		}
		return apply(r, a, b)
	}
}

// An operator gives the value of a binary expression from those of its sides.
type operator func(r *run, a, b datum) datum

func operatorOf(e *syntax.Binary) operator {
	switch e.Op {
	case syntax.Add:
		return arithmetic(e, func(x, y float64) float64 { return x + y })
	case syntax.Subtract:
		return arithmetic(e, func(x, y float64) float64 { return x - y })
	case syntax.Multiply:
		return arithmetic(e, func(x, y float64) float64 { return x * y })
	case syntax.Divide:
		return arithmetic(e, func(x, y float64) float64 { return x / y })
	case syntax.Remainder:
		return arithmetic(e, remainder)
	case syntax.Equal, syntax.NotEqual:
		wanted := e.Op == syntax.Equal
		return func(r *run, a, b datum) datum {
			return boolean(!a.isNothing() && !b.isNothing() && r.equal(a, b) == wanted)
		}
	case syntax.Less:
		return ordering(e, -1, -1)
	case syntax.LessEqual:
		return ordering(e, -1, 0)
	case syntax.Greater:
		return ordering(e, 1, 1)
	case syntax.GreaterEqual:
		return ordering(e, 1, 0)
	case syntax.In:
		return (*run).isIn
	case syntax.Range:
		return span(e)
	default:
		return (*run).join
	}
}

func remainder(x, y float64) float64 {
	if a, b := int64(x), int64(y); x >= 0 && b > 0 && x < 1<<53 && float64(a) == x && float64(b) == y {
		return float64(a % b) // math.Mod is many times slower
	}
	return math.Mod(x, y)
}

const stringOperandHint = "& joins strings, and $number(…) reads a number from one"

func arithmetic(e *syntax.Binary, apply func(x, y float64) float64) operator {
	check := func(r *run, side datum, at syntax.Expr, code errorCode) float64 {
		n, hint := side.number(), ""
		switch {
		case side.isNothing():
		case side.typ != numberType:
			if side.typ == stringType {
				hint = stringOperandHint
			}
			r.fail(at.Range(), code, string(e.Op)+" needs a number, but this is "+side.describe(), hint)
		case !isFinite(n):
			r.fail(at.Range(), numberTooLarge, string(e.Op)+" cannot take "+numberText(side))
		}
		return n
	}
	return func(r *run, a, b datum) datum {
		x, y := check(r, a, e.Left, "T2001"), check(r, b, e.Right, "T2002")
		if a.isNothing() {
			return a
		} else if b.isNothing() {
			return b
		}
		return number(apply(x, y))
	}
}

// ordering returns the operator that holds if a comparison has one of two outcomes.
func ordering(e *syntax.Binary, one, other int) operator {
	return func(r *run, a, b datum) datum {
		switch {
		case a.typ&^(numberType|stringType) != 0:
			return r.fail(e.Left.Range(), "T2010", string(e.Op)+" needs a number or a string, but this is "+a.describe())
		case b.typ&^(numberType|stringType) != 0:
			return r.fail(e.Right.Range(), "T2010", string(e.Op)+" needs a number or a string, but this is "+b.describe())
		case a.isNothing():
			return a
		case b.isNothing():
			return b
		case a.typ != b.typ:
			return r.fail(e.Span, "T2009", string(e.Op)+" cannot compare "+a.describe()+" with "+b.describe(), "$number(…) reads a number from a string")
		case a.typ == numberType && (a.isNaN() || b.isNaN()):
			return boolean(false)
		}
		order := r.compare(a, b)
		return boolean(order == one || order == other)
	}
}

// compare orders two numbers or two strings. Integers of 64 bits compare exactly.
func (r *run) compare(a, b datum) int {
	if a.typ == stringType {
		r.spend((a.json.Size() + b.json.Size()) / (2 * bytesPerStep))
		return java.Compare(a.text(), b.text())
	}
	x, y := a.number(), b.number()
	if x == y && math.Abs(x) >= 1<<53 {
		i, exact := a.json.Int64()
		if j, alsoExact := b.json.Int64(); exact && alsoExact {
			return cmp.Compare(i, j)
		}
	}
	return cmp.Compare(x, y)
}

// equal compares at every depth. The order of keys does not count.
func (r *run) equal(a, b datum) bool {
	if a.typ != b.typ || !r.spend(1) {
		return false
	}
	switch a.typ {
	case numberType:
		return r.compare(a, b) == 0 && !a.isNaN()
	case functionType:
		return a.more == b.more
	case arrayType:
		if a.len() != b.len() {
			return false
		}
		for i := range a.len() {
			if !r.equal(a.at(i), b.at(i)) {
				return false
			}
		}
		return true
	case objectType:
		if a.more != nil && !r.descend() { // a transform can put an object inside itself
			return false
		} else if a.more != nil {
			defer r.ascend()
		}
		for key, member := range a.members() {
			if !r.spend(len(key)/4) || !r.equal(member, b.get(key)) {
				return false
			}
		}
		return a.object().Len() == b.object().Len()
	}
	return r.spend(a.json.Size()/(4*bytesPerStep)) && a.json.Equal(b.json)
}

func (r *run) isIn(wanted, among datum) datum {
	for i := 0; i < among.len() && r.spend(1); i++ {
		if r.equal(wanted, among.at(i)) {
			return boolean(true)
		}
	}
	return boolean(false)
}

// isTrue casts to a boolean, as a condition and $boolean do.
func (r *run) isTrue(d datum) bool {
	if d.isNothing() {
		return false
	}
	r.needStructure(d)
	if d.typ == stringType {
		r.needAll(d)
	}
	switch d.typ {
	case booleanType:
		return d.json.Bool()
	case numberType:
		return d.number() != 0 && !d.isNaN()
	case stringType:
		return d.json.Size() > len(`""`)
	case objectType:
		return d.object().Len() > 0
	case arrayType:
		for _, item := range d.items() {
			if !r.spend(1) || r.isTrue(item) {
				return true
			}
		}
	}
	return false
}

func (r *run) join(a, b datum) datum {
	left, right := r.stringOf(a), r.stringOf(b)
	if !r.fits(len(left)+len(right), mostBytes) {
		return datum{}
	}
	return r.derived(r.text(left+right), a, b)
}

// derived returns a string, which is unknown if one of the data that it was made from is.
func (r *run) derived(text datum, from ...datum) datum {
	for i := 0; r.unknowns && i < len(from) && !text.isNothing(); i++ {
		if p := r.placeholderIn(from[i]); p != "" {
			return fromJSON(p.Derive(text.text()))
		}
	}
	return text
}

// span is the operator .., which gives the integers from one to another.
func span(e *syntax.Binary) operator {
	const longest = 10_000_000 // JSONata's own limit, far past AWS's on memory
	isWhole := func(d datum) bool {
		return d.isNothing() || d.typ == numberType && d.number() == math.Trunc(d.number()) && isFinite(d.number())
	}
	return func(r *run, a, b datum) datum {
		switch count := b.number() - a.number() + 1; {
		case !isWhole(a):
			return r.fail(e.Left.Range(), "T2003", "a range needs an integer, but this is "+a.describe())
		case !isWhole(b):
			return r.fail(e.Right.Range(), "T2004", "a range needs an integer, but this is "+b.describe())
		case a.isNothing(), b.isNothing(), count < 1:
			return datum{}
		case count > longest:
			return r.fail(e.Span, "D2014", "a range cannot have more than 10,000,000 items, but this has "+value.Float(count).Text())
		default:
			return r.steppedRange(a.number(), 1, int(count), mostItems)
		}
	}
}

func (r *run) steppedRange(first, step float64, count, most int) datum {
	if !r.fits(count, most) {
		return datum{}
	}
	items := make([]datum, count)
	for i := range items {
		items[i] = number(first + float64(i)*step)
	}
	return r.sequence(items)
}
