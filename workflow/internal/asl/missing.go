package asl

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/services"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// unassignedHint goes with a read of a variable that some Assign in reach sets, but not before the read.
const unassignedHint = "a state does not see its own Assign, and after an error only the catcher's Assign runs"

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
		keys = slices.Concat(outline.Keys(), slices.DeleteFunc(keys, outline.Has))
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
	nearest, _ := wording.Nearest(key, slices.Values(keys))
	switch holder, in := outline.Model.Holder(key), outline.Integration; {
	case holder != "":
		clause = "; that key is at " + where + "." + holder + "." + key
	case outline.IsResult() && in.Answer != "" && nearest != in.Answer:
		clause = "; " + answerer(in) + " answer is under " + where + "." + in.Answer
	default:
		if list := outline.Model.ListHolder(key); list != "" {
			clause = "; that key is in each element of " + where + "." + list
		}
	}
	return clause, doubt
}

// answerer says whose answer a result holds, as in "the function's".
func answerer(in *services.Integration) string {
	return cmp.Or(map[string]string{"Payload": "the function's", "Output": "the child's"}[in.Answer], "the")
}

func notAnObjectHint(where, key string, outline *shape.Outline) string {
	switch _, ofElement := outline.Model.Element().Member(key); {
	case ofElement:
		return "each element has that key: read " + where + "[0]." + key + ", or " + where + "[*]." + key + " for all"
	case outline.Model.Kind() != services.String:
		return ""
	case outline.Integration.AnswerIsText && !outline.Integration.SDK:
		return "with .sync:2 in place of .sync, the child's Input and Output are JSON and not text"
	}
	return "if the text is JSON, States.StringToJson reads it, or $parse in JSONata"
}
