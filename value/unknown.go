package value

import (
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
)

// A Placeholder is text that a deployment will replace, as written: "${Queue}".
// As an error, it says that an answer depends on that text.
type Placeholder string

// Name returns what stands between the braces, by which users give it a value.
func (p Placeholder) Name() string {
	_, inner, _ := strings.Cut(strings.TrimSuffix(string(p), "}"), "{")
	if strings.HasPrefix(string(p), "{{") {
		inner = strings.TrimSuffix(inner[1:], "}")
	}
	return strings.TrimSpace(inner)
}

func (p Placeholder) Error() string {
	return "the answer depends on " + display.Cut(string(p), 200) + ", which has no value"
}

// An unknown is what the Value of an unknown string points at.
type unknown struct {
	shown    Value // a string
	holes    []diag.Span
	cause    Placeholder // the first
	anyType  bool
	optional bool // as an element, it may be left out
}

// Unknown returns a string with a placeholder at each of the holes, which are in
// order. If one hole is all of the text, the value may turn out to have any type.
//
// An unknown prints, converts and compares as its text, so it can be passed along
// like any string. Code whose answer would rest on that text must first ask
// [Value.RequireStructure] or [Value.RequireAll].
func Unknown(text string, holes ...diag.Span) Value {
	outside := func(hole diag.Span) bool { return hole.Start < 0 || hole.End <= hole.Start || hole.End > len(text) }
	if len(holes) == 0 || slices.ContainsFunc(holes, outside) {
		return String(text)
	}
	first := Placeholder(text[holes[0].Start:holes[0].End])
	return unknownString(&unknown{String(text), slices.Clone(holes), first, len(first) == len(text), false})
}

// Derive returns an unknown string whose text was computed from p.
func (p Placeholder) Derive(text string) Value {
	return unknownString(&unknown{shown: String(text), cause: p})
}

// Optional returns an unknown string that a deployment may also leave out, so that an
// array which holds it has no known length. Any other value comes back as it is.
func (v Value) Optional() Value {
	u := v.unknown()
	if u == nil {
		return v
	}
	optional := *u
	optional.optional = true
	return unknownString(&optional)
}

// Holes returns where the placeholders are in a string that [Unknown] made.
func (v Value) Holes() []diag.Span {
	if u := v.unknown(); u != nil {
		return slices.Clone(u.holes)
	}
	return nil
}

// WithUnknownKeys returns an object like v in which the given keys are unknown: each
// may turn out to be any other key, or any number of them.
func (v Value) WithUnknownKeys(keys map[string]Placeholder) Value {
	if len(keys) == 0 || v.Kind() != KindObject {
		return v
	}
	c := &container{items: slices.Clone(intact(v.container().items))}
	c.indexKeysWith(maps.Clone(keys))
	return seal(KindObject, c, "")
}

// UnknownKey returns the placeholder that makes an object's key unknown, or "".
func (v Value) UnknownKey(key string) Placeholder { return v.unknownKeys()[key] }

func (v Value) unknownKeys() map[string]Placeholder {
	if v.IsKnown() || v.Kind() != KindObject || v.container().index == nil {
		return nil
	}
	return v.container().index.unknown
}

// IsKnown reports, in constant time, whether v holds no unknown at any depth.
func (v Value) IsKnown() bool { return v.meta&unknownFlag == 0 }

// RequireStructure returns a [Placeholder] unless v's type is known, with an object's
// keys or an array's length. The values inside it may still be unknown.
func (v Value) RequireStructure() error {
	if v.IsKnown() {
		return nil
	}
	for _, element := range v.itemsOf(KindArray) {
		if u := element.unknown(); u != nil && u.optional {
			return u.cause
		}
	}
	if u := v.unknown(); u != nil && u.anyType {
		return u.cause
	}
	if keys := v.unknownKeys(); len(keys) > 0 {
		return keys[slices.Min(slices.Collect(maps.Keys(keys)))]
	}
	return nil
}

// RequireAll returns a [Placeholder] unless v is known at every depth.
func (v Value) RequireAll() error {
	if v.IsKnown() {
		return nil
	}
	if u := v.unknown(); u != nil {
		return u.cause
	}
	err := v.RequireStructure()
	for i := 0; err == nil && i < v.Len(); i++ {
		err = v.Index(i).RequireAll()
	}
	return err
}
