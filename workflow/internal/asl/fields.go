package asl

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// Join returns the JSON Pointer of a key below another pointer.
func Join(pointer, key string) string { return string(jsontext.Pointer(pointer).AppendToken(key)) }

// fields reads one object of a definition.
type fields struct {
	*compiler
	*reading
	unknown **diag.Error // gets the first placeholder that stands where a value must be known
}

// A reading remembers which fields of an object were asked for, so that the rest can be refused.
type reading struct {
	object    value.Value
	pointer   string
	allowed   []string
	lacking   []string          // the required fields that are absent
	spellings map[string]string // the key that is written for each misspelt field
}

func (c *compiler) fields(object value.Value, pointer string, unknown **diag.Error) *fields {
	r := &reading{object: object, pointer: pointer, allowed: append(make([]string, 0, 24), "Comment")}
	r.spellings = maps.Clone(c.meant.spellings[pointer])
	if len(r.spellings) > 0 {
		r.object = respell(object, r.spellings)
	}
	return &fields{c, r, unknown}
}

// noting returns a reader of the same object that notes placeholders elsewhere.
func (f *fields) noting(unknown **diag.Error) *fields { return &fields{f.compiler, f.reading, unknown} }

// tolerant returns a reader of the same object for fields whose value no run needs, so
// that a placeholder in them stops nothing.
func (f *fields) tolerant() *fields { return f.noting(new(*diag.Error)) }

// note records a placeholder that stands where a value must be known, unless an earlier one does.
func (f *fields) note(pointer string, unknown error) {
	if *f.unknown == nil {
		*f.unknown = Undecided(pointer, unknown)
	}
}

func isUnknownString(v value.Value) bool { return v.Kind() == value.KindString && !v.IsKnown() }

// knownText returns a string's text with an x in place of each placeholder.
func knownText(v value.Value) (known string) {
	text, end := v.Text(), 0
	for _, hole := range v.Holes() {
		known, end = known+text[end:hole.Start]+"x", hole.End
	}
	return known + text[end:]
}

// known reports whether v can be taken as it is written, and otherwise notes its placeholder.
func (f *fields) known(v value.Value, pointer string) bool {
	if isUnknownString(v) {
		f.note(pointer, v.RequireAll())
	}
	return !isUnknownString(v)
}

// expect reports whether v is of the given kind. Any other is refused, unless it is a placeholder.
func (f *fields) expect(v value.Value, kind value.Kind, what, pointer string) bool {
	if v.Kind() != kind && f.known(v, pointer) {
		f.refuse(pointer, diag.FieldType, what+" must be "+kind.Describe()+", but is "+v.Describe())
	}
	return v.Kind() == kind
}

// at returns a field's pointer, with its name as it is written.
func (f *fields) at(name string) string { return Join(f.pointer, cmp.Or(f.spellings[name], name)) }

func (f *fields) has(name string) bool {
	_, ok := f.object.Get(name)
	return ok && name != ""
}

// any marks a field as one that the object may have, and returns it, whatever its kind.
func (f *fields) any(name string) (value.Value, bool) {
	if name == "" {
		return value.Value{}, false
	}
	f.allowed = append(f.allowed, name)
	return f.object.Get(name)
}

// get is like any, but refuses a value of another kind.
func (f *fields) get(name string, kind value.Kind) (value.Value, bool) {
	v, ok := f.any(name)
	return v, ok && (v.Kind() == kind || f.expect(v, kind, name, f.at(name)))
}

// lacks reports whether the object surely has none of the named fields.
func (f *fields) lacks(names ...string) bool {
	return !slices.ContainsFunc(names, f.has) && f.object.RequireStructure() == nil
}

// require refuses the object unless it has one of the named fields.
func (f *fields) require(names ...string) {
	switch {
	case !f.lacks(names...):
	case len(names) == 1:
		f.refuseAbsence("the field "+names[0]+" is required", names...)
	default:
		f.refuseAbsence("one of the fields "+strings.Join(names, ", ")+" is required", names...)
	}
}

// exclusive refuses a second one of the named fields.
func (f *fields) exclusive(names ...string) {
	first := ""
	for _, name := range names {
		switch {
		case !f.has(name) || f.object.UnknownKey(name) != "": // a deployment may take an unknown key out
		case f.spellings[name] != "": // it is refused anyway, and may be meant as another field
		case first == "":
			first = name
		default:
			f.refuseKey(f.at(name), diag.ConflictingFields, first+" and "+name+" cannot both be given")
			return
		}
	}
}

// oneOf returns a field that must be one of the given words, or "". For a word that is
// misspelt, it returns the one that was meant.
func oneOf[Word ~string](f *fields, name string, words ...Word) Word {
	v, ok := f.get(name, value.KindString)
	if !ok || !f.known(v, f.at(name)) {
		return ""
	}
	if slices.Contains(words, Word(v.Text())) {
		return Word(v.Text())
	}
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	f.refuse(f.at(name), diag.FieldValue, name+" must be one of "+strings.Join(names, ", ")+", but is "+v.Describe(), wording.Hint(v.Text(), names))
	meant, _ := wording.Nearest(v.Text(), slices.Values(names))
	return Word(meant)
}

// child returns a field that must be an object, or nil.
func (f *fields) child(name string) *fields {
	if v, ok := f.get(name, value.KindObject); ok {
		return f.fields(v, f.at(name), f.unknown)
	}
	return nil
}

// list iterates over a field that must be an array of objects. It yields nil in place
// of an entry, or the whole list, that is a placeholder or is refused.
func (f *fields) list(name string) iter.Seq[*fields] {
	array, ok := f.get(name, value.KindArray)
	return func(yield func(*fields) bool) {
		if !ok && f.has(name) && !yield(nil) {
			return
		}
		for i, element := range array.Elements() {
			var entry *fields
			if pointer := f.at(name) + "/" + strconv.Itoa(i); f.expect(element, value.KindObject, "each entry of "+name, pointer) {
				entry = f.fields(element, pointer, f.unknown)
			}
			if !yield(entry) {
				return
			}
		}
	}
}

func (f *fields) nonEmpty(name string) {
	if v, _ := f.object.Get(name); v.Kind() == value.KindArray && v.Len() == 0 {
		f.refuse(f.at(name), diag.FieldValue, name+" must not be empty")
	}
}
