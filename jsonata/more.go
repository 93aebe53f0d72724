package jsonata

import (
	"unsafe"

	"github.com/sfnx/sfnx/jsonata/syntax"
)

// This file holds every conversion to and from a datum's field more. What it points at must
// always agree with the datum's type.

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

// because returns d, which is nothing, with the reason for that.
func (d datum) because(m *miss) datum {
	d.more = unsafe.Pointer(m)
	return d
}

// parsed returns d, ready to be used as a number many times if it is one.
func (d datum) parsed() datum {
	if d.typ == numberType && d.more == nil {
		d.more = fromFloat(d.json.Float64()).more
	}
	return d
}
