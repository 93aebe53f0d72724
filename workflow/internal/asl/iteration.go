package asl

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// An Iteration holds the fields that only a Map state has.
type Iteration struct {
	Distributed                      bool
	MaxConcurrency                   *Expr
	ToleratedCount, ToleratedPercent *Expr

	Label   value.Value // a string, or null
	Reader  *Reader
	Writer  *Writer
	Batcher *Batcher
}

// Iterates returns the types that can be the items.
func (m *Iteration) Iterates() shape.Types {
	if m.Distributed {
		return shape.Array | shape.Object
	}
	return shape.Array
}

// NotItems words the failure of a GetItems step on something that a Map cannot iterate.
func (s *State) NotItems(step *Step, found, hint string) diag.Diagnostic {
	message := "a Map state needs an array, but gets " + found
	if step.Expr != nil {
		return step.Expr.Blame(diag.Items, message, hint)
	}
	return diag.New(diag.Fails, diag.Items, message, cmp.Or(hint, "say where the array is with "+step.Field)).AtKey(s.Pointer)
}

// ItemsError returns the failure of a GetItems step that finds a value which the Map cannot iterate.
func (s *State) ItemsError(step *Step, found value.Value) error {
	return s.language.notItems(s, step, found)
}

// A Batcher is an ItemBatcher.
type Batcher struct{ MaxItems, MaxBytes, Input *Expr }

func (f *fields) iteration(s *State) {
	m := new(Iteration)
	s.Map = m
	m.Label = f.label()
	f.require("ItemProcessor", "Iterator")
	f.exclusive("ItemProcessor", "Iterator")
	m.MaxConcurrency = f.limit("MaxConcurrency", integers(0, math.MaxInt32))
	m.ToleratedCount = f.limit("ToleratedFailureCount", integers(0, math.MaxInt64))
	m.ToleratedPercent = f.limit("ToleratedFailurePercentage", decimals(0, 100))
	if reader := f.child("ItemReader"); reader != nil {
		m.Reader = reader.reader()
	}
	if batcher := f.child("ItemBatcher"); batcher != nil {
		m.Batcher = batcher.batcher()
	}
	if writer := f.child("ResultWriter"); writer != nil {
		m.Writer = writer.writer()
	}
	for _, name := range []string{"ItemProcessor", "Iterator"} {
		if processor := f.child(name); processor != nil {
			processor.processor(s, name)
		}
	}
	if m.Distributed && s.Scope.Express {
		f.refuseKey(s.Pointer, diag.Express, "an Express workflow cannot have a distributed Map", "use a Standard workflow, whose Map may have Express children")
	}
	for _, name := range []string{"ItemReader", "ItemBatcher", "ResultWriter", "ToleratedFailureCount", "ToleratedFailureCountPath",
		"ToleratedFailurePercentage", "ToleratedFailurePercentagePath"} {
		if f.has(name) && !m.Distributed && s.Unknown == nil {
			f.doubt(f.at(name), "AWS's guide has "+name+" only for a distributed Map", `set the processor's "ProcessorConfig": {"Mode": "DISTRIBUTED", "ExecutionType": "STANDARD"}`)
		}
	}
}

// limit compiles one of a Map state's numeric settings, which AWS does not let read $$.
func (f *fields) limit(name string, domain *Domain) *Expr {
	e := f.setting(name, domain)
	if e != nil && !e.IsLiteral() && strings.HasPrefix(strings.TrimSpace(knownText(e.Raw)), "$$") {
		f.refuse(e.Pointer, diag.FieldValue, e.Field+" cannot read $$", "copy the number into the input or a variable in an earlier state")
	}
	return e
}

// label returns the name that a Map state has in the ARNs of its children.
func (f *fields) label() value.Value {
	const longest, special = 40, "?*<>{}[]:;,\\|^~$#%&`\""
	v, ok := f.get("Label", value.KindString)
	if !ok {
		return value.Value{}
	}
	label, known := v.Text(), knownText(v)
	forbidden := strings.IndexFunc(known, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(special, r)
	})
	switch n := utf8.RuneCountInString(known); {
	case f.labels[label] != nil:
		f.refuse(f.at("Label"), diag.FieldValue, "state "+wording.Quote(f.labels[label].Name)+" has the same Label")
	case n > longest:
		f.refuse(f.at("Label"), diag.FieldValue, fmt.Sprintf("a Label may have %d characters, but this has %d", longest, n))
	case forbidden >= 0:
		r, _ := utf8.DecodeRuneInString(known[forbidden:])
		f.refuse(f.at("Label"), diag.FieldValue, "a Label cannot hold "+wording.Quote(string(r)), "use letters, digits, - and _")
	}
	f.labels[label] = f.state
	return v
}

func (f *fields) batcher() *Batcher {
	b := &Batcher{
		MaxItems: f.limit("MaxItemsPerBatch", integers(1, math.MaxInt32)),
		MaxBytes: f.limit("MaxInputBytesPerBatch", integers(1, 256<<10)),
		Input:    f.expr("BatchInput", template, f.settings),
	}
	f.done("ItemBatcher")
	if b.MaxItems == nil && b.MaxBytes == nil {
		f.doubt(f.pointer, "the specification wants MaxItemsPerBatch or MaxInputBytesPerBatch in an ItemBatcher")
	}
	return b
}

func (f *fields) processor(s *State, what string) {
	scope := &Scope{Express: s.Scope.Express}
	if config := f.child("ProcessorConfig"); config != nil {
		s.Map.Distributed = oneOf(config, "Mode", "INLINE", "DISTRIBUTED") == "DISTRIBUTED"
		executionType := oneOf(config.noting(&scope.UnknownType), "ExecutionType", "STANDARD", "EXPRESS")
		config.done("ProcessorConfig")
		if s.Map.Distributed {
			scope.Express = executionType == "EXPRESS"
			config.require("ExecutionType")
		} else if executionType != "" && s.Unknown == nil {
			f.refuseKey(config.at("ExecutionType"), diag.ConflictingFields, "only a distributed Map has an ExecutionType", `remove it, or set "Mode": "DISTRIBUTED"`)
		}
	}
	f.innerScope(s, scope, what)
}
