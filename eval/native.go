package eval

import (
	"context"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/ohler55/ojg/jp"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// EvalGo evaluates the program on Go values, as if [value.FromGo] had converted
// them, and returns what [value.Value.ToGo] does. Of maps and slices it converts
// only the parts that the program reads. A nil context object means {}.
func (p *Program) EvalGo(ctx context.Context, input, contextObject any) (any, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if contextObject == nil {
		contextObject = emptyObject
	}
	r := p.start(ctx, &Env{})
	defer r.finish()
	r.native = &[2]any{input, contextObject}
	v, err := r.evaluate(&p.root)
	return v.ToGo(), err
}

// convertNative takes the leading steps of n's path in the Go value itself. It
// returns the first step left, and as much of that step's value as the rest read.
func (r *run) convertNative(n *node) (first int, _ value.Value, _ error) {
	p, part := &n.path, r.native[n.path.root]
	if !slices.ContainsFunc(p.steps, filtersByRoot) { // a filter's $ may read any of the document
		if first, part = pick(p.steps, part); first < len(p.steps) {
			part = trim(&p.steps[first], part)
		}
	}
	var selection *value.Selection
	if first < len(p.steps) {
		selection = new(value.Selection)
		p.selectInto(selection, first, false)
	}
	v, err := r.limits.document().FromGo(part, selection)
	if err != nil {
		at := parser.Path{Root: p.root, Steps: p.steps[:first]}
		return 0, value.Value{}, fmt.Errorf("converting the Go value at %s: %w", display.Cut(at.String(), 100), err)
	}
	return first, v, nil
}

func filtersByRoot(step parser.Step) (reads bool) {
	parser.Inspect(&step, func(node parser.Node) bool {
		path, ok := node.(*parser.Path)
		reads = reads || ok && path.Root == parser.Input
		return true
	})
	return reads
}

// nativeLength gives the length of a Go slice without converting it.
func (r *run) nativeLength(n *node) (value.Value, bool) {
	if len(n.children) != 1 || n.call.Relation != intrinsics.LengthOfArray || len(n.path.steps) > 0 || !n.children[0].path.plain {
		return value.Value{}, false
	}
	p := &n.children[0].path
	taken, part := pick(p.steps, r.native[p.root])
	if taken < len(p.steps) || containerKind(part) != reflect.Slice {
		return value.Value{}, false
	}
	return value.Int(int64(reflect.ValueOf(part).Len())), true
}

// pick takes keys and indexes for as long as they lead somewhere.
func pick(steps []parser.Step, v any) (taken int, _ any) {
	for ; taken < len(steps) && steps[taken].Definite(); taken++ {
		next, ok := child(&steps[taken], v)
		if !ok {
			break
		}
		v = next
	}
	return taken, v
}

func child(s *parser.Step, v any) (any, bool) {
	if members, ok := v.(map[string]any); ok && s.Kind == parser.KeyStep {
		next, ok := members[s.Key] // the commonest case, for which jp would allocate
		return next, ok
	}
	switch kind := containerKind(v); {
	case kind == reflect.Map && s.Kind == parser.KeyStep:
		return jp.C(s.Key).FirstFound(v)
	case kind == reflect.Slice && s.Kind == parser.IndexStep && s.Index >= 0:
		return elementOf(v, s.Index)
	case kind == reflect.Slice && s.Kind == parser.FromEndStep && s.Index > 0:
		return elementOf(v, -s.Index)
	}
	return nil, false
}

// elementOf returns a slice's element, or a pointer to it if a copy might marshal
// differently. A negative index counts from the end.
func elementOf(slice any, i int) (any, bool) {
	v := reflect.ValueOf(slice)
	if !needsAddress(v.Type().Elem()) {
		return jp.N(i).FirstFound(slice)
	}
	if i < 0 {
		i += v.Len()
	}
	if i < 0 || i >= v.Len() {
		return nil, false
	}
	return v.Index(i).Addr().Interface(), true
}

// needsAddress reports whether t, or a part of it, may have a marshaling method with a
// pointer receiver, as big.Int has. encoding/json calls those in place, but not on a copy.
func needsAddress(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface, reflect.Pointer:
		return false
	case reflect.Struct, reflect.Array:
		return true
	}
	return reflect.PointerTo(t).NumMethod() > t.NumMethod()
}

// containerKind returns Map or Slice if encoding/json would write v member by
// member. A struct is not entered, since jp does not read its tags.
func containerKind(v any) reflect.Kind {
	switch v.(type) {
	case nil, json.Marshaler, encoding.TextMarshaler:
		return reflect.Invalid
	}
	switch t := reflect.TypeOf(v); {
	case t.Kind() == reflect.Map && t.Key() == reflect.TypeFor[string]():
		return reflect.Map
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8 && !reflect.ValueOf(v).IsNil():
		return reflect.Slice
	}
	return reflect.Invalid
}

// trim drops the elements that a slice step cannot reach.
func trim(s *parser.Step, v any) any {
	elements, ok := v.([]any)
	if !ok || s.Kind != parser.SliceStep || s.Descend || !s.Slice.HasTo || s.Slice.To < 1 || s.Slice.From < 0 {
		return v
	}
	return elements[:min(s.Slice.To, len(elements))]
}
