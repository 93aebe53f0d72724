package services

import "strings"

// String names the type for people, as in "list of objects".
func (t *Type) String() string { return t.noun("") }

// noun names the type with an ending, which is "s" for a plural.
func (t *Type) noun(ending string) string {
	switch t.Kind() {
	case List:
		return "list" + ending + " of " + t.Element().noun("s")
	case Map:
		return "map" + ending + " of " + t.Element().noun("s")
	case Structure:
		if t.IsUnion() {
			return "union" + ending
		}
		return "object" + ending
	case String:
		return "string" + ending
	case Number:
		return "number" + ending
	case Boolean:
		return "boolean" + ending
	case Timestamp:
		return "timestamp" + ending
	default:
		return "any JSON"
	}
}

// Notes returns what the types and the list of errors do not say, in sentences. Each may be empty.
func (in *Integration) Notes() (parameters, result, errors string) {
	switch {
	case in.Parameters == nil:
		parameters = "Not known."
	case len(in.Parameters.Members()) == 0:
		parameters = "None, but AWS wants the field all the same: give {}."
	}
	switch {
	case strings.HasSuffix(in.Name, string(callback)):
		result = "Whatever the callback sends."
	case in.Result == nil:
		result = "Not known."
	case !in.Settled:
		result = "The keys are inferred, and there may be others."
	case len(in.Result.Members()) == 0:
		result = "An empty object."
	case in.AnswerIsText:
		result = "The answer is under " + in.Answer + ", as JSON text."
	case in.Answer != "":
		result = "The answer is under " + in.Answer + "."
	}
	switch {
	case in.ownErrors:
		errors = "What it calls may also fail with a name of its own."
	case len(in.Errors) == 0 && in.ErrorPrefix != "":
		errors = "They start with " + in.ErrorPrefix + ", as in " + in.ErrorPrefix + ".403."
	case len(in.Errors) == 0:
		errors = "Not known."
	}
	return parameters, result, errors
}
