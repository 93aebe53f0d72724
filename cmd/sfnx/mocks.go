package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// mockFlags are --mocks and --case.
type mockFlags struct {
	mocks    []string
	testCase string
}

// add declares the flags. What says what the command takes the mocks for.
func (m *mockFlags) add(cmd *cobra.Command, what string) {
	cmd.Flags().StringArrayVar(&m.mocks, "mocks", nil, what+", as `JSON`, YAML or @FILE; a later one wins for the states that it names")
	cmd.Flags().StringVar(&m.testCase, "case", "", "the `NAME` of a test case in a MockConfigFile")
}

// read returns the mocks, or nil if none are given.
func (m *mockFlags) read(a *app, cmd *cobra.Command) (_ *workflow.Mocks, err error) {
	if len(m.mocks) == 0 && cmd.Flags().Changed("case") {
		return nil, usageError(cmd, "--case needs --mocks")
	}
	layers := make([]source.Data, len(m.mocks))
	for i, given := range m.mocks {
		if layers[i], err = readFlag(a, "mocks", given, load.Data); err != nil {
			return nil, err
		}
	}
	options := load.Options{Advice: load.Advice{Case: "pick one with --case"}}
	mocks, err := options.Mocks(m.testCase, layers...)
	if _, placed := errors.AsType[*diag.Error](err); err != nil && !placed {
		err = fmt.Errorf("--mocks: %w", err)
	}
	return mocks, err
}
