package workflow

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/workflow/internal/services"
)

// An Integration describes for people what a Task's Resource takes, returns and throws.
type Integration struct {
	Name   string   // what follows "arn:aws:states:::"
	Others []string // the same call with another suffix, or of the other kind
	Source string   // the version and date of the models

	Parameters, Result, Errors Section
}

// A Section is one part of an [Integration].
type Section struct {
	Fields []Field  // of the parameters or the result, each followed by its own
	Names  []string // of the errors
	Note   string   // what else there is to know, if anything
}

// A Field is one key in an outline of a value.
type Field struct {
	Depth    int // 0 at the top
	Name     string
	Type     string // such as "list of objects"
	Required bool
	Folded   []string // the names of its own keys, if they do not follow it
}

// LookupIntegration describes the integration with a name such as lambda:invoke,
// s3:listObjectsV2 or aws-sdk:lambda:invoke, or with a whole ARN.
func LookupIntegration(name string) (*Integration, error) {
	in, err := services.Lookup(afterARN(name))
	if err != nil {
		return nil, err
	}
	d := &Integration{Name: in.Name, Others: in.OtherForms(), Source: services.Source()}
	d.Parameters.Fields = outline(in.Parameters)
	d.Result.Fields = outline(in.Result)
	d.Errors.Names = slices.Sorted(slices.Values(in.Errors))
	d.Parameters.Note, d.Result.Note, d.Errors.Note = in.Notes()
	for i, f := range d.Parameters.Fields {
		d.Parameters.Fields[i].Required = f.Required || f.Depth == 0 && slices.Contains(in.Insists, f.Name)
	}
	for i := range d.Result.Fields {
		d.Result.Fields[i].Required = false // a model does not prove that a key comes back
	}
	return d, nil
}

// A Listing holds the Names that can follow the Start of an integration's name.
type Listing = services.Listing

// ListIntegrations returns the actions of a service, given "SERVICE:", or the services, given "aws-sdk:".
func ListIntegrations(start string) ([]Listing, error) { return services.Listings(afterARN(start)) }

// afterARN returns the name of an integration, given that name or its whole ARN.
func afterARN(name string) string {
	if _, rest, ok := strings.Cut(name, ":states:::"); ok {
		return rest
	}
	return name
}

// An outline goes as deep as it can within these bounds, and always has the top level.
const (
	deepestOutline = 4
	mostFields     = 100
)

// outline lists the keys of a structure, each followed by its own.
func outline(t *services.Type) (fields []Field) {
	for levels := deepestOutline; levels > 0; levels-- {
		fields = appendFields(nil, t, 0, levels, map[uint64]bool{})
		if len(fields) <= mostFields {
			break
		}
	}
	return fields
}

// appendFields outlines a structure. One that is already shown is folded.
func appendFields(fields []Field, t *services.Type, depth, levels int, shown map[uint64]bool) []Field {
	shown[t.ID()] = true
	for _, m := range t.Members() {
		inner := m.Type
		for inner.Element() != nil {
			inner = inner.Element()
		}
		f := Field{Depth: depth, Name: m.Name, Type: m.Type.String(), Required: m.Required}
		if depth+1 < levels && !shown[inner.ID()] {
			fields = appendFields(append(fields, f), inner, depth+1, levels, shown)
		} else {
			f.Folded = inner.Names()
			fields = append(fields, f)
		}
	}
	return fields
}
