package main

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// A report is a JSON object being built, for --json.
type report []value.Member

func (r *report) set(key string, v value.Value) { *r = append(*r, value.Member{Key: key, Value: v}) }
func (r *report) number(key string, n int)      { r.set(key, value.Int(int64(n))) }
func (r *report) object() value.Value           { return value.Object(*r...) }

// text sets a key unless the text is empty.
func (r *report) text(key, s string) {
	if s != "" {
		r.set(key, value.String(s))
	}
}

// list returns the array of what f makes of each item.
func list[T any](items []T, f func(T) value.Value) value.Value {
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = f(item)
	}
	return value.Array(values...)
}

func (r *report) failure(name, specName, cause string, d diag.Diagnostic) {
	r.text("status", "FAILED")
	if name == eval.InvalidDefinition && d.Message != "" {
		r.text("status", "INVALID")
	}
	r.text("error", name)
	r.text("specError", specName)
	r.text("cause", cause)
	r.text("pointer", d.Pointer)
	if d.Source != "" {
		r.set("span", value.Array(value.Int(int64(d.Span.Start)), value.Int(int64(d.Span.End))))
	}
	if len(d.Hints) > 0 {
		r.set("hints", list(d.Hints, value.String))
	}
}

func warningText(d diag.Diagnostic) value.Value {
	d.File = nil // a report gives the place by its pointer
	return value.String(strings.Join(append([]string{d.String()}, d.Hints...), "; "))
}

func (a *app) printReport(r report) {
	// Values share their parts, so a trace or a stage can be far larger than any result.
	var omitted []string
	r = slices.DeleteFunc(r, func(m value.Member) bool {
		if m.Value.Size() > 2*value.DefaultMaxBytes {
			omitted = append(omitted, m.Key)
		}
		return slices.Contains(omitted, m.Key)
	})
	if len(omitted) > 0 {
		r.set("omitted", list(omitted, value.String))
	}
	out := a.out
	out.Style = render.Style(false)
	out.Value(r.object())
}
