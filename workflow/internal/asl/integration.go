package asl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/services"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// This file holds a task against the table of services. Since the table grows old, only
// what no later version can make right is refused; the rest is suspect.

// integration finds a task's Resource in the table, and checks it and the task's parameters.
// A bare state is not checked, so that any word can stand for its Resource.
func (f *fields) integration(r *Resource) {
	arn, ok := f.object.Get("Resource")
	if !ok || arn.Kind() != value.KindString || f.state.language.isComputed(arn) {
		return
	}
	var problem *diag.Diagnostic
	r.Integration, problem = findIntegration(arn)
	if f.definition.Bare {
		return
	}
	if problem != nil {
		f.report(problem.At(f.at("Resource")))
	}
	if r.Integration == nil {
		return
	}
	field := f.state.language.payloadField()
	if given, ok := f.object.Get(field); ok {
		f.parameters(given, r.Integration.Parameters, f.at(field), r.Integration.Insists)
	} else if f.lacks("Parameters", "Arguments") {
		f.noteAbsence(field)
		f.refuse(f.at("Resource"), diag.Parameter, "a task that calls "+r.Integration.Name+" must have "+field,
			"sfnx help "+r.Integration.Name+" lists them")
	}
}

// findIntegration returns what an ARN names, or else what is wrong with it. Both are nil for
// a function, an activity, or a name with a placeholder in it.
func findIntegration(arn value.Value) (*services.Integration, *diag.Diagnostic) {
	holes := arn.Holes()
	parts := strings.SplitN(knownText(arn), ":", 6) // arn, partition, service, region, account, name
	const example = "for example arn:aws:states:::lambda:invoke; a deployment can fill in a placeholder such as ${FunctionArn}"
	isWhole := len(parts) == 6 && parts[0] == "arn"
	switch {
	case len(holes) == 0 && !isWhole:
		return nil, new(diag.New(diag.Refused, diag.Resource, "a Resource must be an ARN, but this is "+arn.Describe(), example))
	case !isWhole, len(holes) > 0 && (parts[2] != "states" || holes[len(holes)-1].End > len(arn.Text())-len(parts[5])),
		parts[2] == "states" && strings.HasPrefix(parts[5], "activity:"), parts[2] == "lambda" && strings.HasPrefix(parts[5], "function:"):
		return nil, nil
	case strings.HasPrefix(parts[5], "stateMachine:"):
		return nil, new(diag.New(diag.Suspect, diag.Resource, "a task cannot call a state machine by its ARN",
			"call arn:aws:states:::states:startExecution, with this as its StateMachineArn"))
	case parts[2] != "states" || !strings.Contains(parts[5], ":"):
		return nil, new(diag.New(diag.Suspect, diag.Resource, "this ARN names no function, activity or service integration", example))
	}
	return services.Find(parts[5])
}

// parameters checks the names in a part of a task's parameters.
func (f *fields) parameters(given value.Value, model *services.Type, pointer string, insists []string) {
	for i, element := range given.Elements() {
		if model.Kind() == services.List {
			f.parameters(element, model.Element(), pointer+"/"+strconv.Itoa(i), nil)
		}
	}
	if given.Kind() != value.KindObject || model.Kind() != services.Structure && model.Kind() != services.Map {
		return
	}
	present := map[string]bool{}
	for key, inner := range given.Members() {
		name := f.state.language.key(key)
		switch member, known := model.Member(name); {
		case given.UnknownKey(key) != "":
		case model.Kind() == services.Map:
			f.parameters(inner, model.Element(), Join(pointer, key), nil)
		case known:
			present[member.Name] = true
			f.parameters(inner, member.Type, Join(pointer, key), nil)
		default:
			present[f.unknownParameter(key, inner, model, Join(pointer, key))] = true
		}
	}
	for _, member := range model.Members() {
		message := f.state.Resource.Integration.Name + " requires " + member.Name
		switch {
		case present[member.Name] || given.RequireStructure() != nil:
		case slices.Contains(insists, member.Name):
			f.refuseKey(pointer, diag.Parameter, message)
		case member.Required:
			f.report(diag.New(diag.Suspect, diag.Parameter, message+" here", fromTable()).AtKey(pointer))
		}
	}
}

// unknownParameter reports a key that a structure lacks, and returns the name that was meant, if any.
// If the mistake is one that fails every call, it also sets the Resource's Misnamed.
func (f *fields) unknownParameter(key string, given value.Value, model *services.Type, pointer string) (meant string) {
	r := &f.state.Resource
	name := f.state.language.key(key)
	names := model.Names()
	d := diag.New(diag.Suspect, diag.Parameter, r.Integration.Name+" has no parameter "+wording.Quote(name)+" here",
		wording.Missing(name, slices.Values(names), len(names), "parameters")[0]).AtKey(pointer)
	switch {
	case !model.Misspelt(name):
		d = d.WithHints(fromTable())
	case name == key && !f.holdsExpression(given):
		d.Kind = diag.Refused
	default: // AWS looks at the name of a computed value only when it runs the task
		d.Kind = diag.Fails
		r.Misnamed = &diag.Error{Name: eval.Runtime, Diagnostic: d,
			Cause: "The Parameters could not be used to start the Task: [The field " + strconv.Quote(name) + " is not supported by Step Functions]"}
	}
	f.report(d)
	meant, _ = wording.Nearest(name, slices.Values(names))
	return meant
}

// holdsExpression reports whether any part of a piece of a template is computed.
func (f *fields) holdsExpression(v value.Value) bool {
	for key := range v.Keys() {
		if f.state.language.key(key) != key {
			return true
		}
	}
	for i := range v.Len() {
		if f.holdsExpression(v.Index(i)) {
			return true
		}
	}
	return f.state.language.isComputed(v)
}

func fromTable() string { return "sfnx knows the parameters from " + services.Source() }

// HasModelledResult reports whether a task's result is the one that its integration describes.
// A job that is handed the token may instead answer by a callback, with anything.
func (s *State) HasModelledResult() bool {
	in := s.Resource.Integration
	return in != nil && in.Result != nil && (s.Resource.Pattern != Job || !s.MayPassToken())
}

// Result returns the shape of a task's result, of which there may be a sample.
func (shapes *Shapes) Result(sample *shape.Sample) shape.Shape {
	in := shapes.State.Resource.Integration
	from := shapes.MadeBy("the sample result")
	outline := shape.Outline{Of: from.What, Sample: sample}
	if shapes.State.HasModelledResult() {
		from = shapes.MadeBy("the result of " + in.Name)
		outline.Of = from.What
		outline.Integration = in
		outline.Model = in.Result
		outline.Settled = in.Settled
	}
	return shape.Expect(outline, from)
}
