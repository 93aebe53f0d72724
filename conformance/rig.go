package conformance

import (
	"reflect"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// A setup is the fields of a case that its machine and mocks are made from.
type setup struct {
	definition, mocks, extraMocks value.Value
	mockCase                      string
	options                       compileOptions
}

type compileOptions struct {
	bareState           string
	express, extensions bool
}

func (c *Case) setup() setup {
	s := setup{c.Definition, c.Mocks, c.ExtraMocks, c.MockCase, compileOptions{express: c.Express, extensions: c.Extensions}}
	if workflow.IsState(c.Definition) {
		s.options.bareState = c.State
	}
	return s
}

// A compiler compiles one machine when it is first called. Goroutines may share it.
type compiler func() (*load.Machine, error)

func (s setup) compiler() compiler {
	return sync.OnceValues(func() (*load.Machine, error) {
		o := loadOptions()
		o.State, o.Express, o.Eval.Extensions = s.options.bareState, s.options.express, s.options.extensions
		return o.Compile(&source.Definition{Value: s.definition})
	})
}

// A rig is a machine with its mocks. Goroutines may share it.
type rig struct {
	setup      setup
	machine    compiler
	mocks      *workflow.Mocks
	strayMocks func() []diag.Diagnostic // the warnings of mocks that name no state
}

func newRig(s setup, machine compiler, mocks *workflow.Mocks) *rig {
	return &rig{s, machine, mocks, sync.OnceValue(func() []diag.Diagnostic {
		m, err := machine()
		if err != nil {
			return nil
		}
		return mocks.Strays(m.Machine)
	})}
}

// currentRig returns the rig that the case was read with, or a new one if a caller
// made or changed the case.
func (c *Case) currentRig() (*rig, error) {
	s := c.setup()
	if c.rig != nil && reflect.DeepEqual(c.rig.setup, s) { // this compares values by address
		return c.rig, nil
	}
	var given []source.Data
	for _, layer := range []value.Value{c.Mocks, c.ExtraMocks} {
		if layer.Kind() != value.KindNull {
			given = append(given, source.Data{Value: layer})
		}
	}
	mocks, err := loadOptions().Mocks(c.MockCase, given...)
	return newRig(s, s.compiler(), mocks), err
}
