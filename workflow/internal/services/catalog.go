package services

import (
	"archive/zip"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// packed is the table. It derives from botocore's models; see NOTICE.
//
//go:embed table.zip
var packed string

// A catalog is the table's index.
type catalog struct {
	source   string
	names    []string                   // of the services as an ARN has them, sorted
	services map[string]func() *service // each unpacks its service once
	aliases  map[string]string          // from botocore's name of a service, less hyphens, to the ARN's
}

var index = sync.OnceValue(func() *catalog {
	archive := must(zip.NewReader(strings.NewReader(packed), int64(len(packed))))
	c := &catalog{source: archive.Comment, services: map[string]func() *service{}, aliases: map[string]string{}}
	for _, file := range archive.File {
		c.names = append(c.names, file.Name)
		c.aliases[strings.ReplaceAll(file.Comment, "-", "")] = file.Name
		c.services[file.Name] = sync.OnceValue(func() *service {
			return &service{Service: must(table.Read(file)), types: map[typeKey]*Type{}}
		})
	}
	return c
})

// must is for reading the embedded table, all of which the tests read.
func must[T any](v T, err error) T {
	if err != nil {
		panic("the table of services is damaged: " + err.Error())
	}
	return v
}

// Source names the models that the table was made from, with their date.
func Source() string { return index().source }

// A dialect is how one kind of integration spells a service's names.
type dialect uint8

const (
	sdk dialect = iota
	optimized
)

// spell returns the usual spelling of a name, and the other one.
func (d dialect) spell(name table.Name) (usual, other string) {
	if d == sdk {
		return name.SDK, name.Model
	}
	return name.Model, name.SDK
}

// A service makes the types of its operations as they are asked for.
type service struct {
	*table.Service
	mu    sync.Mutex
	types map[typeKey]*Type
}

type typeKey struct {
	shape   *table.Shape
	dialect dialect
}

func (s *service) operation(action string) (table.Operation, bool) {
	i, ok := slices.BinarySearchFunc(s.Operations, action, func(op table.Operation, action string) int {
		return strings.Compare(op.Action, action)
	})
	if !ok {
		return table.Operation{}, false
	}
	return s.Operations[i], true
}

func (s *service) actions() []string {
	actions := make([]string, len(s.Operations))
	for i, op := range s.Operations {
		actions[i] = op.Action
	}
	return actions
}

// signature returns the types of an operation's input and output.
func (s *service) signature(op table.Operation, d dialect) (input, output *Type) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.typeOf(op.Input, d), s.typeOf(op.Output, d)
}

func (s *service) typeOf(shape *table.Shape, d dialect) *Type {
	switch kind := Kind(shape.Kind); {
	case kind == Open, kind == Timestamp && d == optimized: // some of those give text, and some a number
		return nil
	case kind == List, kind == Map:
		return collection(kind, s.typeOf(shape.Element, d))
	case kind != Structure:
		return scalar(kind)
	}
	if t := s.types[typeKey{shape, d}]; t != nil {
		return t
	}
	t := &Type{kind: Structure, id: identity(s.Prefix, shape.Number, d), isUnion: shape.IsUnion}
	s.types[typeKey{shape, d}] = t
	for _, m := range shape.Members {
		name, alias := d.spell(m.Name)
		if !m.Either {
			alias = ""
		}
		t.members = append(t.members, Member{Name: name, Type: s.typeOf(m.Shape, d), Required: m.Required, alias: alias})
	}
	return t
}
