package services

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// JudgeResult says why the integration could never return a value, as a clause, and
// gives the nearest value that it could. The clause is "" if the value only lacks
// keys, or has some that a newer model may know.
func (in *Integration) JudgeResult(v value.Value) (why string, right value.Value) {
	if !in.Settled || !v.IsKnown() {
		return "", v
	}
	t := in.Result
	keys := slices.Collect(v.Keys())
	var m mender
	switch {
	case v.Kind() != value.KindObject:
		m.note("it is " + v.Describe() + ", and the result is an object")
		return m.why, in.holding(v)
	case len(keys) == 0 || slices.ContainsFunc(keys, t.has): // it is meant as a whole result, so mend it below
	case in.Answer != "" && !slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, in.Answer) }):
		m.note("the answer belongs under " + wording.Quote(in.Answer))
		return m.why, in.holding(v)
	case !slices.ContainsFunc(keys, func(key string) bool { return t.respell(key) != "" || t.Holder(key) != "" }):
		m.note("it has none of the result's keys")
		return m.why, in.holding(v)
	}
	right = m.mend(m.lower(v, in), t, "$")
	return m.why, right
}

// holding returns a result that has the given answer, or that is empty if there is no place for one.
func (in *Integration) holding(answer value.Value) value.Value {
	if in.Answer == "" {
		return value.Object()
	}
	if in.AnswerIsText {
		answer = value.String(answer.String())
	}
	return value.Object().With(in.Answer, answer)
}

// A mender corrects a result, and remembers the first fault.
type mender struct{ why string }

func (m *mender) note(why string) { m.why = cmp.Or(m.why, why) }

// lower moves the keys of a result that belong one level down.
func (m *mender) lower(v value.Value, in *Integration) value.Value {
	under := map[string][]value.Member{} // by holder; those that stay are under ""
	for key, member := range v.Members() {
		holder := in.holder(key)
		if holder != "" {
			m.note(wording.Quote(key) + " belongs under " + wording.Quote(holder))
		}
		under[holder] = append(under[holder], value.Member{Key: key, Value: member})
	}
	v = value.Object(under[""]...)
	for _, holder := range in.Result.Names() {
		if moved := under[holder]; moved != nil {
			inner, _ := v.Get(holder)
			for key, member := range inner.Members() {
				moved = append(moved, value.Member{Key: key, Value: member})
			}
			v = v.With(holder, value.Object(moved...))
		}
	}
	return v
}

// holder returns the member of the result that a key at its top belongs under, or "".
func (in *Integration) holder(key string) string {
	switch t := in.Result; {
	case t.has(key), t.respell(key) != "":
		return ""
	case t.Misspelt(key) && !in.AnswerIsText:
		return in.Answer
	default:
		return t.Holder(key)
	}
}

// mend corrects the value at a path.
func (m *mender) mend(v value.Value, t *Type, path string) value.Value {
	switch kind := v.Kind(); {
	case t.Kind() == String && (kind == value.KindObject || kind == value.KindArray):
		m.note(path + " is " + v.Describe() + ", where AWS gives text")
		return value.String(v.String())
	case t.Kind() == List && kind == value.KindArray:
		items := make([]value.Value, v.Len())
		for i, item := range v.Elements() {
			items[i] = m.mend(item, t.Element(), path+"["+strconv.Itoa(i)+"]")
		}
		return value.Array(items...)
	case t.Kind() == Map && kind == value.KindObject:
		values := make([]value.Value, 0, v.Len())
		for key, member := range v.Members() {
			values = append(values, m.mend(member, t.Element(), path+"."+key))
		}
		return v.WithValues(values)
	case t.Kind() == Structure && kind == value.KindObject:
		return m.mendStructure(v, t, path)
	case t.Kind() == List && kind != value.KindNull:
		m.note(path + " is " + v.Describe() + ", where AWS gives an array")
		return value.Array(m.mend(v, t.Element(), path))
	case t.Kind() == Structure && kind == value.KindString && t.has("S"): // one of DynamoDB's values
		m.note(path + " is " + v.Describe() + ", where AWS gives an object that names the type")
		return value.Object().With("S", v)
	case (t.Kind() == Structure || t.Kind() == Map) && kind != value.KindNull:
		m.note(path + " is " + v.Describe() + ", where AWS gives an object")
		return value.Object()
	}
	return v
}

func (m *mender) mendStructure(v value.Value, t *Type, path string) value.Value {
	members := make([]value.Member, 0, v.Len())
	for key, member := range v.Members() {
		if !t.has(key) && t.Misspelt(key) {
			right := t.respell(key)
			if right == "" {
				m.note(path + " has the key " + wording.Quote(key) + ", but AWS's keys start with a capital")
				continue
			}
			m.note(path + " has the key " + wording.Quote(key) + ", which AWS spells " + wording.Quote(right))
			key = right
		}
		members = append(members, value.Member{Key: key, Value: m.mend(member, t.at(key), path+"."+key)})
	}
	return value.Object(members...)
}
