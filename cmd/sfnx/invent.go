package main

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/invent"
	"github.com/sfnx/sfnx/workflow/load"
)

// givenIn returns what the flags leave no room to invent. The clock and the random numbers
// are fixed, so that the same data is made up each time.
func (m *machineFlags) givenIn(env workflow.Env) invent.Given {
	if !env.Start.IsZero() {
		env.Start = execution.FixedTime()
	}
	return invent.Given{Env: env, HasInput: m.hasInput, Seed: m.seed, Recompile: m.options.Recompiler(m.file, m.text)}
}

// withInvented returns the machine and the env of the run for which some data was made up.
func (m *machineFlags) withInvented(machine *load.Machine, env workflow.Env, d invent.Data) (_ *load.Machine, _ workflow.Env, err error) {
	env = d.Env(m.givenIn(env))
	if len(d.Set) > 0 {
		machine, err = m.options.Open(m.file, m.text, d.Set)
	}
	return machine, env, err
}

func inventedReport(d invent.Data) value.Value {
	var r, set report
	if d.Input != nil {
		r.set("input", *d.Input)
	}
	r.set("mocks", d.Mocks)
	for _, name := range slices.Sorted(maps.Keys(d.Set)) {
		set.set(name, value.String(d.Set[name]))
	}
	r.set("set", set.object())
	if len(d.Doubts) > 0 {
		r.set("doubts", list(d.Doubts, value.String))
	}
	return r.object()
}
