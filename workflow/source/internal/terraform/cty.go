package terraform

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// These bound a number, whose digits take more than linear time to read and write.
const (
	mostDigits      = 1000
	largestExponent = 1024 // of two
)

// An opaque is a term that cty carries through a function without looking at it.
type opaque struct{ term }

var opaqueType = sync.OnceValue(func() cty.Type { return cty.Capsule("value", reflect.TypeFor[opaque]()) })

// apply calls a function of cty, and gives the strings of the result the places of equal ones in the
// arguments. Those must be known, but for the values in a collection that the function only moves.
func (e *evaluation) apply(f function.Function, name string, at tree.Text, args []term, onlyMoves bool) term {
	x := exporter{e, map[string]text{}, onlyMoves}
	values, params := make([]cty.Value, len(args)), f.Params()
	for i, arg := range args {
		typ := cty.DynamicPseudoType
		if i < len(params) {
			typ = params[i].Type
		} else if rest := f.VarParam(); rest != nil {
			typ = rest.Type
		}
		if typ.IsPrimitiveType() {
			arg = e.convert(arg, typ, nil)
		}
		before := e.steps
		values[i] = x.export(arg)
		if typ.IsSetType() || name == "toset" {
			e.spend(at, product(e.steps-before, 2*stepsPerCall)) // cty sorts a set on each visit
		}
		if e.err != nil {
			return null(at)
		}
		if converted, err := convert.Convert(values[i], typ); err == nil { // or else Call says what is wrong
			values[i] = converted
		}
	}
	if !e.spend(at, stepsPerCall) {
		return null(at)
	}
	result, err := f.Call(values)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		e.refuse(at, name+" fails: "+display.Cut(reason, 200))
		return null(at)
	}
	return e.fromCty(result, at, x.originals)
}

// An exporter converts terms to the values of cty.
type exporter struct {
	*evaluation
	originals map[string]text // the strings that it met
	isShallow bool            // the values in a collection become opaque
}

func (x exporter) export(t term) cty.Value {
	defer x.leave()
	if !x.enter(t.place()) {
		return cty.DynamicVal
	}
	switch t := t.(type) {
	case scalar:
		if !t.IsNull() && t.Type() == cty.Number && !t.AsBigFloat().IsInt() {
			x.spend(t.at, stepsPerSlowJob)
		}
		return t.Value
	case text:
		x.spend(t.Text, len(t.S)/bytesPerSlowStep)
		x.originals[t.S] = t
		return cty.StringVal(t.S)
	case object:
		attributes := make(map[string]cty.Value, len(t.members))
		for _, m := range t.members {
			x.export(m.key)
			attributes[m.key.S] = x.element(m.value)
		}
		return cty.ObjectVal(attributes)
	case list:
		items := make([]cty.Value, len(t.items))
		for i, item := range t.items {
			items[i] = x.element(item)
		}
		if len(items) > 0 && !slices.ContainsFunc(items, func(v cty.Value) bool { return !v.Type().Equals(items[0].Type()) }) {
			return cty.ListVal(items)
		}
		x.spend(t.at, product(len(items), len(items))/4) // cty compares every two types to unify them
		return cty.TupleVal(items)
	}
	return cty.DynamicVal
}

func (x exporter) element(t term) cty.Value {
	x.spend(t.place(), 2+x.depth) // cty copies the path to each value that it walks
	if x.isShallow {
		return cty.CapsuleVal(opaqueType(), &opaque{t})
	}
	return x.export(t)
}

// fromCty converts a known value. A string that is among the originals gets its place from there.
func (e *evaluation) fromCty(v cty.Value, at tree.Text, originals map[string]text) term {
	switch typ := v.Type(); {
	case !e.spend(at, 2) || v.IsNull() || !v.IsKnown():
		return null(at)
	case typ == cty.String:
		if original, ok := originals[v.AsString()]; ok {
			return original
		}
		return plain(at, v.AsString())
	case typ == cty.Number:
		if !isModest(v) {
			e.abort(tree.PastLimit(at.At(0), fmt.Sprintf("the number is outside the limit of 2 to the power of ±%d", largestExponent)))
			return null(at)
		}
		return scalar{written{at}, v}
	case typ == cty.Bool:
		return scalar{written{at}, v}
	case typ.IsCapsuleType():
		return v.EncapsulatedValue().(*opaque).term
	case typ.IsObjectType(), typ.IsMapType():
		var members []member
		for key, value := range v.Elements() {
			members = append(members, member{e.text(e.fromCty(key, at, originals), at), e.fromCty(value, at, originals)})
		}
		return newObject(at, members)
	}
	var items []term
	for _, item := range v.Elements() {
		items = append(items, e.fromCty(item, at, originals))
	}
	return list{written: written{at}, items: items, isSet: v.Type().IsSetType()}
}

// isModest reports whether a number is within the limit.
func isModest(number cty.Value) bool {
	n := number.AsBigFloat()
	exponent := n.MantExp(nil)
	return !n.IsInf() && -largestExponent <= exponent && exponent <= largestExponent
}
