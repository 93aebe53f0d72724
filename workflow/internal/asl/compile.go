package asl

import (
	"cmp"
	"slices"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// AWS's quotas on a definition.
const (
	LargestDefinition = 1 << 20
	longestName       = 80
	mostAssigned      = 50 // variables, in one Assign
	mostSeconds       = 99_999_999
)

// Options adjusts compilation.
type Options struct {
	Eval      eval.Config
	Express   bool
	StateName string // of a bare state
}

// A compiler is one round of compiling a definition. See intent.go for why there may be more.
type compiler struct {
	Options
	definition *Definition
	language   language // the machine's
	scopes     []*Scope
	labels     map[string]*State // the Map states, by Label
	strays     strays
	meant      intent                // what earlier rounds have learnt
	hasRespelt bool                  // this round has found a misspelt key
	suited     map[string]meantState // the states for which this round has found another type or language
	isTrial    bool                  // see [fields.suits]
	inHand
}

// inHand is the state being compiled.
type inHand struct {
	state    *State
	words    [stageCount]string // for the data at each stage
	settings Stage              // what its settings read
	negated  bool               // the rule in hand is inside an odd number of Nots
}

// IsState reports whether a value is one state, and not a machine or other data.
func IsState(v value.Value) bool {
	name, _ := v.Get("Type")
	_, next := v.Get("Next")
	_, end := v.Get("End")
	_, states := v.Get("States")
	return !states && (next || end || slices.Contains(types, Type(name.Text())))
}

// PastQuota returns the refusal of a definition that is too large for AWS.
func PastQuota() diag.Diagnostic {
	return diag.New(diag.Refused, diag.Limit, "the definition is larger than AWS's quota of "+wording.Bytes(LargestDefinition))
}

// Compile compiles a machine or a bare state, and collects every problem.
func Compile(definition value.Value, options Options) *Definition {
	d := compileAsMeant(definition, options, jsonPath{}, nil)
	if !d.Bare && d.isRefused() && len(d.States) > 0 {
		return asJSONata(d, definition, options)
	}
	// The inner states of a bare state take their language from a machine that is not given.
	// Take it to be the state's own, unless only the other one is accepted.
	if d.Bare && len(d.States) > 1 && d.States[0].IsJSONata() {
		if own := compileAsMeant(definition, options, jsonataLanguage{}, nil); !own.isRefused() || d.isRefused() {
			return own
		}
	}
	return d
}

func (d *Definition) isRefused() bool {
	return slices.ContainsFunc(d.Problems, func(problem diag.Diagnostic) bool { return problem.Kind == diag.Refused })
}

// compile makes one round. Usual is the language of a state if neither it nor the machine names one.
func compile(definition value.Value, options Options, usual language, meant intent) *compiler {
	d := &Definition{Root: &Scope{Express: options.Express}, Bare: IsState(definition), ByName: map[string]*State{}, options: options}
	c := &compiler{Options: options, definition: d, language: usual, labels: map[string]*State{}, meant: meant, suited: map[string]meantState{}}
	switch {
	case definition.Kind() != value.KindObject:
		c.refuse("", diag.FieldType, "a definition must be an object, but this is "+definition.Describe())
	case definition.Size() > LargestDefinition:
		c.report(PastQuota())
	case d.Bare:
		d.Root.anyVariables = true
		c.scopes = []*Scope{d.Root}
		s := c.compileState(d.Root, cmp.Or(options.StateName, execution.State), definition, "")
		d.Root.Start = Target{Name: s.Name, State: s}
	default:
		f := c.fields(definition, "", &d.Root.Start.Unknown)
		c.language = cmp.Or(meant.language, f.queryLanguage())
		oneOf(f.tolerant(), "Version", "1.0")
		d.Timeout = f.literal("TimeoutSeconds", integers(0, mostSeconds))
		f.scope(d.Root)
		f.done("a state machine")
	}
	c.link(slices.DeleteFunc(slices.Clone(c.scopes), func(scope *Scope) bool { return d.Bare && scope == d.Root }))
	c.checkVariables()
	c.pairStrays()
	return c
}

// queryLanguage returns the language that an object names, or else the machine's. It is
// nil if a placeholder decides it.
func (f *fields) queryLanguage() language {
	if name, ok := f.any("QueryLanguage"); ok && !f.known(name, f.at("QueryLanguage")) {
		return nil
	}
	switch oneOf(f, "QueryLanguage", "JSONPath", "JSONata") {
	case "JSONata":
		return jsonataLanguage{}
	case "JSONPath":
		if f.language == (jsonataLanguage{}) {
			f.refuse(f.at("QueryLanguage"), diag.FieldValue, "a JSONata machine cannot have JSONPath states")
		}
		return jsonPath{}
	}
	return f.language
}

// report records a problem of the state in hand.
func (c *compiler) report(d diag.Diagnostic) {
	if c.state != nil {
		d.State = c.state.Name
		if d.Kind == diag.Fails || d.Kind == diag.Suspect {
			c.state.Warnings = append(c.state.Warnings, d)
		}
	}
	c.definition.Problems = append(c.definition.Problems, d)
}

// refuse reports what AWS refuses, and blames a field's value. With refuseKey, its name is to blame.
func (c *compiler) refuse(pointer string, code diag.Code, message string, hints ...string) {
	c.report(diag.New(diag.Refused, code, message, hints...).At(pointer))
}

func (c *compiler) refuseKey(pointer string, code diag.Code, message string, hints ...string) {
	c.report(diag.New(diag.Refused, code, message, hints...).AtKey(pointer))
}

// doubt warns of what the specification or AWS's guide forbids, where no refusal
// by the service is on record.
func (c *compiler) doubt(pointer, message string, hints ...string) {
	c.report(diag.New(diag.Suspect, diag.Forbidden, message, hints...).AtKey(pointer))
}
