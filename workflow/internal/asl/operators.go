package asl

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// A test is the kind of question that an operator asks.
type test uint8

const (
	compares test = iota // the only kind whose operand can be a path
	matches
	hasType
	isPresent
)

// An operator is one of the comparisons of a Choice rule.
type operator struct {
	test   test
	domain *Domain // what the subject must be, to match
	holds  [3]bool // of compares, by the order of subject and operand: below, equal, above
}

// operators returns the 39 operators by name.
var operators = sync.OnceValue(func() map[string]operator {
	equals := operator{compares, boolean, [3]bool{1: true}}
	all := map[string]operator{
		"BooleanEquals":     equals,
		"BooleanEqualsPath": equals,
		"StringMatches":     {test: matches, domain: text},
		"IsPresent":         {test: isPresent},
		"IsNull":            {test: hasType, domain: &Domain{kind: value.KindNull}},
		"IsBoolean":         {test: hasType, domain: boolean},
	}
	for name, domain := range map[string]*Domain{"String": text, "Numeric": anyNumber, "Timestamp": timestamp} {
		all["Is"+name] = operator{test: hasType, domain: domain}
		for relation, holds := range map[string][3]bool{
			"Equals": {false, true, false}, "LessThan": {true, false, false}, "GreaterThan": {false, false, true},
			"LessThanEquals": {true, true, false}, "GreaterThanEquals": {false, true, true},
		} {
			all[name+relation] = operator{compares, domain, holds}
			all[name+relation+"Path"] = all[name+relation]
		}
	}
	return all
})

// literals returns what a literal operand must be.
func (o *operator) literals() *Domain {
	if o.test == hasType || o.test == isPresent {
		return boolean
	}
	return o.domain
}

// require returns the placeholder, if any, on which the answer for a subject depends.
func (o *operator) require(subject value.Value) error {
	switch {
	case subject.Kind() != value.KindString:
		return nil
	case o.domain.kind != value.KindString, o.test == hasType && o.domain == text: // only its type matters
		return subject.RequireStructure()
	}
	return subject.RequireAll()
}

// fits reports whether the operator is about values such as v.
func (o *operator) fits(v value.Value) bool {
	return v.Kind() == o.domain.kind && (!o.domain.timestamp || o.domain.rule(v) == "")
}

// orders reports whether the operator is one of the four that ask which value is the greater.
func (o *operator) orders() bool { return o.holds[0] != o.holds[2] }

// operandTypes returns the types that a path may select as the operand, and a rule
// that says so. Any other type fails the state.
func (o *operator) operandTypes() (_ shape.Types, rule string) {
	if o.orders() && o.domain.kind == value.KindString {
		return shape.String, "must be a string"
	}
	return shape.Any &^ shape.Null, "must not be null"
}

// apply tests a value that is present. One of the wrong type does not match, and is no error.
func (o *operator) apply(v, operand value.Value) (bool, error) {
	if o.orders() && o.domain == anyNumber && operand.Kind() != value.KindNumber {
		operand = value.Int(0) // golden case "in a numeric ordering an operand that is no number counts as 0"
	}
	var order int
	switch {
	case o.test == isPresent:
		return operand.Bool(), nil
	case o.test == hasType:
		return o.fits(v) == operand.Bool(), nil
	case !o.fits(v) || !o.fits(operand):
		return false, nil
	case o.test == matches:
		return matchesPattern(v.Text(), operand.Text())
	case o.domain == boolean:
		return v.Bool() == operand.Bool(), nil
	case o.domain == anyNumber:
		order = cmp.Compare(v.Float64(), operand.Float64())
	case o.domain == text:
		order = java.Compare(v.Text(), operand.Text())
	default:
		a, _ := ParseTime(v.Text())
		b, _ := ParseTime(operand.Text())
		order = a.Compare(b)
	}
	return o.holds[order+1], nil
}

// mayGive reports whether the operator can give an outcome on a variant. On a value
// that is absent, all but IsPresent fail, and so give neither.
func (o *operator) mayGive(outcome bool, v *shape.Variant, operand value.Value) bool {
	if o.test == isPresent {
		return outcome == operand.Bool() && v.MayBe(shape.Any) || outcome != operand.Bool() && v.MayBe(shape.Absent)
	}
	if known, ok := v.Constant(); ok {
		holds, err := o.apply(known, operand)
		return err != nil || holds == outcome
	}
	own := shape.TypeOf(o.domain.kind)
	switch {
	case o.test != hasType:
		return v.MayBe(own) || !outcome && v.MayBe(shape.Any)
	case outcome == operand.Bool():
		return v.MayBe(own)
	}
	return v.MayBe(shape.Any&^own) || o.domain.timestamp && v.MayBe(own)
}

// matchesPattern applies a StringMatches pattern, in which * stands for any text.
func matchesPattern(s, pattern string) (bool, error) {
	var pieces []string
	var piece []byte
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '*':
			pieces, piece = append(pieces, string(piece)), piece[:0]
		case c != '\\':
			piece = append(piece, c)
		case i+1 < len(pattern) && (pattern[i+1] == '*' || pattern[i+1] == '\\'):
			i++
			piece = append(piece, pattern[i])
		default:
			return false, errors.New(`in a StringMatches pattern a backslash must be followed by * or \`)
		}
	}
	if pieces == nil {
		return s == string(piece), nil
	}
	s, ok := strings.CutPrefix(s, pieces[0])
	for i := 1; ok && i < len(pieces); i++ {
		_, s, ok = strings.Cut(s, pieces[i])
	}
	return ok && strings.HasSuffix(s, string(piece)), nil
}
