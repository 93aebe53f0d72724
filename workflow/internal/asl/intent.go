package asl

import (
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// This file sees to it that one mistake gives one problem. Where the compiler can tell
// what was meant, it refuses the mistake, and then compiles the definition again as it was
// meant. So what only follows from the mistake goes away, and other mistakes are still found.

const (
	languageField = "QueryLanguage"

	// mostRounds bounds how often a definition is compiled. Each round sees past one more
	// level of mistakes, such as a misspelt Next below a misspelt Catch.
	mostRounds = 5
)

// An intent is what earlier rounds found that a definition means. Its keys are pointers.
type intent struct {
	language  language                     // of the machine, whatever it names; or nil
	spellings map[string]map[string]string // for each object, the key that is written for a field
	states    map[string]meantState
}

// A meantState is the type and language that a state's fields suit.
type meantState struct {
	Type
	language language
	cause    diag.Diagnostic
}

// compileAsMeant compiles a definition until a round learns nothing more of what it means.
func compileAsMeant(definition value.Value, options Options, usual, meant language) *Definition {
	known := intent{meant, map[string]map[string]string{}, map[string]meantState{}}
	for round := 1; ; round++ {
		c := compile(definition, options, usual, known)
		switch {
		case round == mostRounds, !c.hasRespelt && len(c.suited) == 0:
			return c.definition
		case !c.hasRespelt: // else a misspelling may be why a state's fields did not suit it
			maps.Copy(known.states, c.suited)
		}
	}
}

// respell returns an object with its misspelt keys corrected.
func respell(object value.Value, spellings map[string]string) value.Value {
	meant := make(map[string]string, len(spellings))
	for field, written := range spellings {
		meant[written] = field
	}
	members := make([]value.Member, 0, object.Len())
	for key, v := range object.Members() {
		if field, ok := meant[key]; ok {
			key = field
		}
		members = append(members, value.Member{Key: key, Value: v})
	}
	return value.Object(members...)
}

// learnSpelling reports whether an unknown key stands for a field that the object lacks, and
// if so notes that for the next round.
func (f *fields) learnSpelling(key string) bool {
	if f.isTrial || f.object.RequireStructure() != nil || f.foreignHint(key) != "" {
		return false
	}
	field := f.meantField(key)
	if field == "" || f.has(field) || f.meant.spellings[f.pointer][field] != "" {
		return false
	}
	if f.meant.spellings[f.pointer] == nil {
		f.meant.spellings[f.pointer] = map[string]string{}
	}
	f.meant.spellings[f.pointer][field] = key
	f.hasRespelt = true
	return true
}

// meantField returns the field that an unknown key is a slip for, or "".
func (f *fields) meantField(key string) string {
	base, computed := strings.CutSuffix(key, ".$")
	if computed && slices.Contains(f.allowed, base+"Path") {
		return base + "Path"
	}
	if field, ok := wording.Nearest(key, slices.Values(f.allowed)); ok && !computed {
		return field
	}
	if i := slices.IndexFunc(f.lacking, func(name string) bool { return strings.HasPrefix(key, name) }); i >= 0 {
		return f.lacking[i] // as for NextState or ResourceArn
	}
	return ""
}

// isQueryField reports whether a key is a field of one query language only.
func isQueryField(key string) bool {
	return jsonPath{}.foreignHint(key) != "" || jsonataLanguage{}.foreignHint(key) != ""
}

// learnState looks for another language or type that suits all the fields of the state in hand,
// given the problems that it has as it is written.
func (f *fields) learnState(problems []diag.Diagnostic) {
	s := f.state
	problems = slices.DeleteFunc(slices.Clone(problems), func(d diag.Diagnostic) bool { return d.State != s.Name || !isMisfit(d) })
	if _, known := f.meant.states[s.Pointer]; known || len(problems) == 0 || len(f.spellings) > 0 || s.Unknown != nil {
		return
	}
	stranger := slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Code == diag.UnknownField })
	cause := problems[max(stranger, 0)]
	if !s.IsJSONata() && f.suits(s.Type, jsonataLanguage{}) && holdsJSONata(f.object) {
		cause.Hints = []string{`the state is written in JSONata; give it "QueryLanguage": "JSONata"`}
		f.suited[s.Pointer] = meantState{s.Type, jsonataLanguage{}, cause}
		return
	}
	for _, t := range types {
		if stranger < 0 || t == s.Type || !f.suits(t, s.language) {
			continue
		}
		if len(problems) > 1 {
			cause = diag.New(diag.Refused, diag.FieldValue, "the Type is "+string(s.Type)+", but the fields are those of a "+string(t)+" state").At(f.at("Type"))
			cause = cause.WithHints("did you mean " + string(t) + "?")
		} else if len(cause.Hints) == 0 {
			cause = cause.WithHints("remove it, or make this a " + string(t) + " state")
		}
		f.suited[s.Pointer] = meantState{t, s.language, cause}
		return
	}
}

// isMisfit reports whether a problem is that the fields of an object do not suit it.
func isMisfit(d diag.Diagnostic) bool {
	return d.Code == diag.UnknownField || d.Code == diag.MissingField || d.Code == diag.FieldType
}

// suits reports whether the fields of the state in hand would be accepted with a type and a
// language. It looks at no expression and no inner state.
func (f *fields) suits(t Type, l language) bool {
	s := &State{Type: t, Scope: new(Scope), language: l}
	trial := &compiler{definition: new(Definition), labels: map[string]*State{}, isTrial: true, inHand: inHand{state: s}}
	fields := trial.fields(f.object, "", &s.Unknown)
	fields.allowed = append(fields.allowed, "Type", languageField)
	fields.stateFields(s)
	fields.done("")
	return !slices.ContainsFunc(trial.definition.Problems, isMisfit)
}

func holdsJSONata(v value.Value) bool { return strings.Contains(v.String(), `"{%`) }

// asJSONata returns a refused machine compiled as JSONata, with one refusal for not saying so,
// if that explains its problems. Otherwise it returns the machine as it is.
func asJSONata(d *Definition, definition value.Value, options Options) *Definition {
	isOnLanguage := func(p diag.Diagnostic) bool {
		return p.Kind == diag.Refused && strings.HasSuffix(p.Pointer, "/"+languageField)
	}
	named, isNamed := definition.Get(languageField)
	if named.Text() == "JSONata" || !named.IsKnown() || !holdsJSONata(definition) && !slices.ContainsFunc(d.Problems, isOnLanguage) {
		return d
	}
	other := compileAsMeant(definition, options, jsonPath{}, jsonataLanguage{})
	cured, caused := refusalsOnlyOf(d, other), refusalsOnlyOf(other, d)
	caused = slices.DeleteFunc(caused, func(p diag.Diagnostic) bool { return !isMisfit(p) && p.Code != diag.Variable && !isOnLanguage(p) })
	switch {
	case len(caused) > 0 && len(caused) >= len(cured):
		return d
	case slices.ContainsFunc(d.Problems, isOnLanguage) && slices.ContainsFunc(other.Problems, isOnLanguage):
		return other // the field is misplaced or has a wrong value, which is the cause
	case !slices.ContainsFunc(cured, isMisfit):
		return d
	}
	cause := cured[slices.IndexFunc(cured, isMisfit)]
	cause.Hints = []string{`the machine is written in JSONata; put "QueryLanguage": "JSONata" beside its StartAt`}
	if isNamed {
		cause = diag.New(diag.Refused, diag.FieldValue, "the QueryLanguage is JSONPath, but the states are written in JSONata", "did you mean JSONata?").At("/" + languageField)
	}
	other.Problems = slices.Insert(other.Problems, 0, cause)
	return other
}

// refusalsOnlyOf returns the refusals that one compilation of a definition has and another has not.
func refusalsOnlyOf(d, other *Definition) []diag.Diagnostic {
	shared := map[[2]string]bool{}
	for _, p := range other.Problems {
		shared[[2]string{p.Pointer, string(p.Code)}] = true
	}
	return slices.DeleteFunc(slices.Clone(d.Problems), func(p diag.Diagnostic) bool {
		return p.Kind != diag.Refused || shared[[2]string{p.Pointer, string(p.Code)}]
	})
}
