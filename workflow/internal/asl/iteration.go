package asl

import (
	"cmp"
	"math"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/shape"
)

// An Iteration holds the fields that only a Map state has.
type Iteration struct {
	Distributed                      bool
	MaxConcurrency                   *Expr
	ToleratedCount, ToleratedPercent *Expr

	Reader, Writer *Service
	MaxItems       *Expr
	Batcher        *Batcher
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
	return diag.New(diag.Fails, diag.Items, message, cmp.Or(hint, "say where the array is with ItemsPath")).AtKey(s.Pointer)
}

// A Service is an ItemReader or a ResultWriter.
type Service struct {
	Resource   Resource
	Parameters *Expr
}

// A Batcher is an ItemBatcher.
type Batcher struct{ MaxItems, MaxBytes, Input *Expr }

func (f *fields) iteration(s *State) {
	m := new(Iteration)
	s.Map = m
	f.get("Label", value.KindString)
	f.require("ItemProcessor", "Iterator")
	f.exclusive("ItemProcessor", "Iterator")
	m.MaxConcurrency = f.setting("MaxConcurrency", integers(0, math.MaxInt32))
	m.ToleratedCount = f.setting("ToleratedFailureCount", integers(0, math.MaxInt64))
	m.ToleratedPercent = f.setting("ToleratedFailurePercentage", decimals(0, 100))
	if reader := f.child("ItemReader"); reader != nil {
		reader.require("Resource")
		if config := reader.child("ReaderConfig"); config != nil {
			m.MaxItems = config.setting("MaxItems", integers(0, math.MaxInt32)) // its other fields concern the file, which is mocked
		}
		m.Reader = reader.service("ItemReader")
	}
	if batcher := f.child("ItemBatcher"); batcher != nil {
		m.Batcher = batcher.batcher()
	}
	if writer := f.child("ResultWriter"); writer != nil {
		writer.any("WriterConfig")
		m.Writer = writer.service("ResultWriter")
	}
	for _, name := range []string{"ItemProcessor", "Iterator"} {
		if processor := f.child(name); processor != nil {
			processor.processor(s, name)
		}
	}
	if m.Distributed && s.Scope.Express {
		f.doubt(s.Pointer, notExpress)
	}
	for _, name := range []string{"ItemReader", "ItemBatcher", "ResultWriter", "ToleratedFailureCount", "ToleratedFailureCountPath",
		"ToleratedFailurePercentage", "ToleratedFailurePercentagePath"} {
		if f.has(name) && !m.Distributed && s.Unknown == nil {
			f.doubt(f.at(name), "AWS's guide has "+name+" only for a distributed Map", `set the processor's "ProcessorConfig": {"Mode": "DISTRIBUTED", "ExecutionType": "STANDARD"}`)
		}
	}
}

func (f *fields) service(what string) *Service {
	defer f.done(what)
	return &Service{Resource: f.resource(), Parameters: f.payload(f.state.language.payloadField())}
}

func (f *fields) batcher() *Batcher {
	b := &Batcher{
		MaxItems: f.setting("MaxItemsPerBatch", integers(1, math.MaxInt32)),
		MaxBytes: f.setting("MaxInputBytesPerBatch", integers(1, 256<<10)),
		Input:    f.expr("BatchInput", template, f.settings),
	}
	f.done("ItemBatcher")
	if b.MaxItems == nil && b.MaxBytes == nil {
		f.doubt(f.pointer, "the specification wants MaxItemsPerBatch or MaxInputBytesPerBatch in an ItemBatcher")
	}
	return b
}

func (f *fields) processor(s *State, what string) {
	express := s.Scope.Express
	if config := f.child("ProcessorConfig"); config != nil {
		s.Map.Distributed = oneOf(config, "Mode", "INLINE", "DISTRIBUTED") == "DISTRIBUTED"
		executionType := oneOf(config.noting(new(*diag.Error)), "ExecutionType", "STANDARD", "EXPRESS")
		config.done("ProcessorConfig")
		if s.Map.Distributed {
			express = executionType == "EXPRESS"
		}
		if s.Map.Distributed && config.lacks("ExecutionType") {
			f.doubt(config.pointer, "AWS's guide wants an ExecutionType, STANDARD or EXPRESS, for a distributed Map")
		}
	}
	f.innerScope(s, express, what)
}
