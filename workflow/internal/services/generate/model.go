package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/services/table"
)

// readModels reads the newest model of each of botocore's services.
func readModels(botocore fs.FS) (services []*table.Service, _ error) {
	folders, err := fs.ReadDir(botocore, "data")
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		versions, err := fs.Glob(botocore, path.Join("data", folder.Name(), "*", "service-2.json*"))
		if err != nil {
			return nil, err
		}
		if len(versions) == 0 {
			continue
		}
		newest := slices.Max(versions)
		s, err := readModel(botocore, newest)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", newest, err)
		}
		if s.Folder = folder.Name(); len(s.Operations) > 0 {
			services = append(services, s)
		}
	}
	if len(services) == 0 {
		return nil, errors.New("there are no models under data")
	}
	return services, nil
}

// readFile unpacks a file if it is gzipped, as some builds of botocore have their models.
func readFile(botocore fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(botocore, name)
	if err != nil || !strings.HasSuffix(name, ".gz") {
		return data, err
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func readModel(botocore fs.FS, name string) (*table.Service, error) {
	data, err := readFile(botocore, name)
	if err != nil {
		return nil, err
	}
	document, err := value.Parse(data)
	if err != nil {
		return nil, err
	}
	id := text(document, "metadata", "serviceId")
	if id == "" {
		return nil, errors.New("the model has no serviceId")
	}
	m := model{prefix: errorPrefix(id), declared: get(document, "shapes"), made: map[string]*table.Shape{}}
	return m.service(get(document, "operations")), m.err
}

// get follows keys into objects, and gives null where one is missing.
func get(v value.Value, keys ...string) value.Value {
	for _, key := range keys {
		v, _ = v.Get(key)
	}
	return v
}

// text is get for a string, and gives "" where there is none.
func text(v value.Value, keys ...string) string {
	if v = get(v, keys...); v.Kind() != value.KindString {
		return ""
	}
	return v.Text()
}

// A model converts one service from botocore's form.
type model struct {
	prefix   string
	declared value.Value // the shapes, by name
	made     map[string]*table.Shape
	err      error
}

func (m *model) service(operations value.Value) *table.Service {
	s := &table.Service{Prefix: m.prefix}
	for name, declared := range operations.Members() {
		input, output := text(declared, "input", "shape"), text(declared, "output", "shape")
		if m.streamsEvents(input) || m.streamsEvents(output) { // Step Functions does not offer these
			continue
		}
		op := table.Operation{Action: actionName(name), Input: m.shape(input), Output: m.shape(output)}
		for _, thrown := range get(declared, "errors").Elements() {
			if name := errorName(text(thrown, "shape")); !slices.Contains(op.Errors, name) {
				op.Errors = append(op.Errors, name)
			}
		}
		s.Operations = append(s.Operations, op)
	}
	return s
}

func (m *model) streamsEvents(structure string) bool {
	for _, member := range get(m.declared, structure, "members").Members() {
		if get(m.declared, text(member, "shape"), "eventstream").Bool() {
			return true
		}
	}
	return false
}

// shape converts the shape of that name. No name stands for an empty structure.
func (m *model) shape(name string) *table.Shape {
	if name == "" {
		return &table.Shape{Kind: table.Structure}
	}
	if s := m.made[name]; s != nil {
		return s
	}
	s, declared := new(table.Shape), get(m.declared, name)
	m.made[name] = s
	switch kind := text(declared, "type"); kind {
	case "structure":
		if !get(declared, "document").Bool() {
			s.Kind, s.IsUnion = table.Structure, get(declared, "union").Bool()
			s.Members = m.members(m.prefix+"."+name, declared)
		}
	case "list":
		s.Kind, s.Element = table.List, m.shape(text(declared, "member", "shape"))
	case "map":
		s.Kind, s.Element = table.Map, m.shape(text(declared, "value", "shape"))
	case "string", "blob":
		s.Kind = table.String
	case "integer", "long", "float", "double":
		s.Kind = table.Number
	case "boolean":
		s.Kind = table.Boolean
	case "timestamp":
		s.Kind = table.Timestamp
	default:
		m.err = fmt.Errorf("the shape %s has the unknown type %q", name, kind)
	}
	return s
}

func (m *model) members(structure string, declared value.Value) (members []table.Member) {
	added := additions(structure)
	required := map[string]bool{}
	for _, name := range get(declared, "required").Elements() {
		required[name.Text()] = added == nil
	}
	for name, member := range get(declared, "members").Members() {
		members = append(members, table.Member{
			Name:     memberName(structure, name),
			Shape:    m.shape(text(member, "shape")),
			Required: required[name] && !get(member, "idempotencyToken").Bool(), // the SDK makes up a token
		})
	}
	for _, name := range added {
		members = append(members, table.Member{Name: memberName(structure, name), Shape: &table.Shape{Kind: table.String}})
	}
	return members
}
