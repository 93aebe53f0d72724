package asl

import (
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/services"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// describeMissingKey words the failure to find a key in a variant. Where is the path up to it.
func describeMissingKey(where, key string, at *shape.Variant) (message string, hints []string) {
	message = where + " has no key " + wording.Quote(key) + ": it is "
	keys, closed := at.Keys()
	keys = slices.DeleteFunc(keys, func(other string) bool { return other == key }) // other routes have it
	switch outline := at.Outline(); {
	case closed:
		return message + at.Origin.What, append(wording.Missing(key, slices.Values(keys), len(keys), "keys"), at.Origin.Fix)
	case outline == nil:
		return message + at.Describe(), []string{at.Origin.Fix}
	case at.Likely()&shape.Object == 0:
		return message + at.Describe(), []string{notAnObjectHint(where, key, outline), at.Origin.Fix}
	default:
		expected := outline.Keys()
		keys = append(expected, slices.DeleteFunc(keys, func(added string) bool { return slices.Contains(expected, added) })...)
		lies, doubt := whereKeyLies(where, key, keys, outline)
		return message + outline.Describe() + lies, append(wording.Missing(key, slices.Values(keys), len(keys), "keys"), at.Origin.Fix, doubt)
	}
}

// whereKeyLies returns a clause that says where in a service's result a key is to be had, and
// a hint if the table of services may be out of date on it. Either may be empty.
func whereKeyLies(where, key string, keys []string, outline *shape.Outline) (clause, doubt string) {
	if outline.IsSampled() {
		return "", ""
	}
	if !outline.Excludes(key) {
		doubt = "sfnx knows the keys from " + services.Source()
	}
	_, isSlip := wording.Nearest(key, slices.Values(keys))
	switch holder := outline.Model.Holder(key); {
	case holder != "":
		clause = "; that key is at " + where + "." + holder + "." + key
	case outline.Whole != nil && outline.Whole.Answer != "" && !isSlip:
		clause = "; " + answerer(outline.Whole) + " answer is under " + where + "." + outline.Whole.Answer
	}
	return clause, doubt
}

func answerer(in *services.Integration) string {
	switch {
	case strings.Contains(in.Name, "lambda:"):
		return "the function's"
	case strings.Contains(in.Name, "Execution"):
		return "the child's"
	}
	return "the"
}

func notAnObjectHint(where, key string, outline *shape.Outline) string {
	switch _, ofElement := outline.Model.Element().Member(key); {
	case ofElement:
		return "each element has that key: read " + where + "[0]." + key + ", or " + where + "[*]." + key + " for all"
	case outline.Model.Kind() != services.String:
		return ""
	case strings.Contains(outline.Of, "startExecution.sync"):
		return "with .sync:2 in place of .sync, the child's Input and Output are JSON and not text"
	}
	return "if the text is JSON, States.StringToJson reads it, or $parse in JSONata"
}
