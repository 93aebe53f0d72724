package jsonata

import (
	"unsafe"

	"github.com/sfnx/sfnx/jsonata/syntax"
)

// This file holds every conversion to and from a datum's field more. What it points at must
// always agree with the datum's type, so other files make a new datum and never change a type.
// With an interface there, filters and sums take more than twice as long.

// moreOf returns what d points at if it has the given type, or else nil.
func moreOf[T any](d datum, typ syntax.Type) *T {
	if d.typ != typ {
		return nil
	}
	return (*T)(d.more)
}

func (d datum) float() *float64     { return moreOf[float64](d, numberType) }
func (d datum) list() *list         { return moreOf[list](d, arrayType) }
func (d datum) overlay() *overlay   { return moreOf[overlay](d, objectType) }
func (d datum) function() *function { return moreOf[function](d, functionType) }
func (d datum) miss() *miss         { return moreOf[miss](d, 0) }

func fromFloat(n float64) datum { return datum{typ: numberType, more: unsafe.Pointer(&n)} }

func fromList(l *list) datum { return datum{typ: arrayType, more: unsafe.Pointer(l)} }

func fromOverlay(o *overlay) datum {
	return datum{typ: objectType, marks: rich, more: unsafe.Pointer(o)}
}

func fromFunction(f *function) datum {
	return datum{typ: functionType, marks: rich, more: unsafe.Pointer(f)}
}

// because returns nothing, with d's record of what was searched, and with m as the reason.
func (d datum) because(m *miss) datum {
	d.typ, d.more = 0, unsafe.Pointer(m)
	return d
}

// parsed converts the text of a number once, for a datum that is read many times. It leaves any other as it is.
func (d datum) parsed() datum {
	if d.typ == numberType && d.more == nil {
		d.more = fromFloat(d.json.Float64()).more
	}
	return d
}
