package value

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
)

// FromGo converts a Go value as encoding/json would marshal it, within the
// default limits. A map's keys are sorted. The result shares nothing mutable
// with v.
func FromGo(v any) (Value, error) { return Limits{}.FromGo(v, nil) }

// FromGo is like the function [FromGo], within these limits. Of a
// map[string]any or []any it converts only the selected parts.
func (l Limits) FromGo(v any, selection *Selection) (Value, error) {
	c := converter{Limits: l.orDefaults()}
	return c.convert(v, selection, 0)
}

type converter struct {
	Limits
	size int // a lower bound on the JSON text so far
}

func (c *converter) convert(v any, selection *Selection, depth int) (out Value, err error) {
	before := c.size
	switch v := v.(type) {
	case nil:
	case Value:
		out = v
	case bool:
		out = Bool(v)
	case string:
		out = String(v)
	case int:
		out = Int(int64(v))
	case int64:
		out = Int(v)
	case float64:
		if out = Float(v); out.Kind() != KindNumber {
			err = fmt.Errorf("JSON has no number %v", v)
		}
	case []any:
		out, err = c.array(v, selection, depth+1)
	case map[string]any:
		out, err = c.object(v, selection, depth+1)
	default:
		var text []byte
		if text, err = json.Marshal(v); err == nil {
			out, err = c.ParseString(asString(text))
		}
	}
	if err != nil {
		return Value{}, err
	}
	c.size = before + out.Size()
	return out, c.check(depth + out.Depth())
}

func (c *converter) check(depth int) error {
	switch {
	case depth > c.Depth:
		return fmt.Errorf("%w: the value holds itself, or nests deeper than %d", ErrLimit, c.Depth)
	case c.size > c.Bytes:
		return fmt.Errorf("%w: the value is larger than %s", ErrLimit, wording.Bytes(c.Bytes))
	}
	return nil
}

func (c *converter) array(elements []any, selection *Selection, depth int) (_ Value, err error) {
	if err := c.check(depth); err != nil || elements == nil {
		return Value{}, err
	}
	var child *Selection
	if selection.narrows(KindArray) {
		child = selection.elements
	}
	array := newContainer(len(elements))
	for i := 0; i < len(elements) && !child.isEmpty(); i++ {
		if array.items[i], err = c.convert(elements[i], child, depth); err != nil {
			return Value{}, err
		}
	}
	return seal(KindArray, array, ""), nil
}

func (c *converter) object(members map[string]any, selection *Selection, depth int) (_ Value, err error) {
	if err := c.check(depth); err != nil || members == nil {
		return Value{}, err
	}
	var room [16]string
	keys, narrows := room[:0], selection.narrows(KindObject)
	for i := 0; narrows && i < len(selection.keys); i++ {
		if key := selection.keys[i].key.Text(); hasKey(members, key) {
			keys = append(keys, key)
		}
	}
	if !narrows || len(keys) < len(selection.keys) {
		keys = keys[:0]
		for key := range members {
			keys = append(keys, key)
		}
		slices.Sort(keys)
	}
	object := newContainer(2 * len(keys))
	for i, key := range keys {
		object.items[2*i] = String(key)
		var child *Selection
		if narrows {
			at := selection.find(object.items[2*i])
			if at < 0 || selection.keys[at].isEmpty() {
				continue
			}
			child = selection.keys[at].Selection
		}
		if object.items[2*i+1], err = c.convert(members[key], child, depth); err != nil {
			return Value{}, err
		}
	}
	object.indexKeys()
	return seal(KindObject, object, ""), nil
}

func hasKey(members map[string]any, key string) bool {
	_, ok := members[key]
	return ok
}

// ToGo returns v as nil, bool, string, []any, map[string]any or a number. An
// integer is an int64 and any other number a float64, unless digits would be
// lost: then it is a json.Number.
func (v Value) ToGo() any {
	switch v.Kind() {
	case KindBool:
		return v.Bool()
	case KindNumber:
		return v.goNumber()
	case KindString:
		return v.Text()
	case KindArray:
		elements := make([]any, v.Len())
		for i, element := range v.Elements() {
			elements[i] = element.ToGo()
		}
		return elements
	case KindObject:
		members := make(map[string]any, v.Len())
		for key, member := range v.Members() {
			members[key] = member.ToGo()
		}
		return members
	}
	return nil
}

func (v Value) goNumber() any {
	if n, ok := v.Int64(); ok {
		return n
	}
	text, f := v.literal(), v.Float64()
	const exactDigits = 15 // a float64 always holds this many
	short := len(text) <= exactDigits && !strings.ContainsAny(text, "eE")
	if short || !v.IsInteger() && !math.IsInf(f, 0) && sameNumber(text, strconv.FormatFloat(f, 'e', -1, 64)) {
		return f
	}
	return json.Number(text)
}
