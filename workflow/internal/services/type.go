package services

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// A Kind is a sort of type.
type Kind uint8

// The kinds.
const (
	Open      = Kind(table.Document) // any JSON
	Structure = Kind(table.Structure)
	Map       = Kind(table.Map)
	List      = Kind(table.List)
	String    = Kind(table.String)
	Number    = Kind(table.Number)
	Boolean   = Kind(table.Boolean)
	Timestamp = Kind(table.Timestamp) // ISO 8601 text
)

// A Type says what a value may hold. It never changes, and may lead back to
// itself. A nil *Type is Open.
type Type struct {
	kind    Kind
	id      uint64
	members []Member
	element *Type
	isUnion bool
}

// A Member is a key that a structure may have.
type Member struct {
	Name     string
	Type     *Type
	Required bool
	alias    string // another spelling that AWS may take
}

// Kind returns the sort of the type.
func (t *Type) Kind() Kind {
	if t == nil {
		return Open
	}
	return t.kind
}

// ID returns a number that is the same in every run, and tells types apart.
func (t *Type) ID() uint64 {
	if t == nil {
		return 0
	}
	return t.id
}

// Members returns the members of a structure in the model's order. The caller must not change them.
func (t *Type) Members() []Member {
	if t == nil {
		return nil
	}
	return slices.Clip(t.members)
}

// Member finds a member of a structure by its name, or by another spelling that AWS may take.
func (t *Type) Member(name string) (found Member, ok bool) {
	for _, m := range t.Members() {
		if m.Name == name {
			return m, true
		}
		if m.alias == name && name != "" {
			found, ok = m, true
		}
	}
	return found, ok
}

// Element returns the type of a list's items or a map's values.
func (t *Type) Element() *Type {
	if t == nil {
		return nil
	}
	return t.element
}

// IsUnion reports whether the type is a structure that holds just one of its members.
func (t *Type) IsUnion() bool { return t != nil && t.isUnion }

// identity hashes the parts that make a type what it is.
func identity(parts ...any) uint64 {
	h := fnv.New64a()
	fmt.Fprintln(h, parts...)
	return h.Sum64()
}

func scalar(kind Kind) *Type { return &Type{kind: kind, id: uint64(kind)} }

func collection(kind Kind, element *Type) *Type {
	return &Type{kind: kind, id: identity(kind, element.ID()), element: element}
}

func structure(members ...Member) *Type {
	t := &Type{kind: Structure, id: uint64(Structure), members: members}
	for _, m := range members {
		t.id = identity(t.id, m.Name, m.Type.ID(), m.Required)
	}
	return t
}

func optional(name string, t *Type) Member { return Member{Name: name, Type: t} }
func required(name string, t *Type) Member { return Member{Name: name, Type: t, Required: true} }

// with returns a structure in which the given members replace those of the same name, or follow the rest.
func (t *Type) with(members ...Member) *Type {
	all := slices.Clone(t.Members())
	for _, m := range members {
		if i := slices.IndexFunc(all, func(old Member) bool { return old.Name == m.Name }); i >= 0 {
			all[i] = m
		} else {
			all = append(all, m)
		}
	}
	return structure(all...)
}

// at returns the type of a member, or nil.
func (t *Type) at(name string) *Type {
	m, _ := t.Member(name)
	return m.Type
}
