package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
)

// mockFlags are --mocks and --case.
type mockFlags struct{ mocks, testCase string }

// add declares the flags. What says what the command takes the mocks for.
func (m *mockFlags) add(cmd *cobra.Command, what string) {
	cmd.Flags().StringVar(&m.mocks, "mocks", "", what+", as `JSON` or @FILE")
	cmd.Flags().StringVar(&m.testCase, "case", "", "the `NAME` of a test case in a MockConfigFile")
}

// read returns the mocks, or nil if none are given.
func (m *mockFlags) read(a *app, cmd *cobra.Command) (*workflow.Mocks, error) {
	if !cmd.Flags().Changed("mocks") {
		if cmd.Flags().Changed("case") {
			return nil, usageError(cmd, "--case needs --mocks")
		}
		return nil, nil
	}
	given, err := a.readJSON("mocks", m.mocks)
	if err != nil {
		return nil, err
	}
	options := load.Options{Advice: load.Advice{Case: "pick one with --case"}}
	mocks, err := options.Mocks(given, m.testCase)
	if err != nil {
		return nil, fmt.Errorf("--mocks: %w", err)
	}
	return mocks, nil
}
