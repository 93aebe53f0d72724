package conformance_test

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/conformance"
)

// countedFS counts how often each file is opened.
type countedFS struct {
	fs.FS
	opened map[string]int
}

func (c countedFS) Open(name string) (fs.File, error) {
	c.opened[name]++
	return c.FS.Open(name)
}

func TestANamedFileIsReadOnce(t *testing.T) {
	golden := func(file string, want int) *fstest.MapFile {
		one := fmt.Sprintf("-- input --\n@%s\n-- expr --\n$\n-- want --\n%d\n", file, want)
		return &fstest.MapFile{Data: []byte("-- case a --\n" + one + "-- case b --\n" + one)}
	}
	fsys := countedFS{fstest.MapFS{
		"in.json": {Data: []byte("1")}, "a.txtar": golden("in.json", 1), "sub/b.txtar": golden("../in.json", 1),
		"sub/in.json": {Data: []byte("2")}, "sub/c.txtar": golden("in.json", 2),
	}, map[string]int{}}
	files, err := conformance.LoadFS(fsys)
	require.NoError(t, err)
	assert.Equal(t, 1, fsys.opened["in.json"])
	for _, f := range files {
		assert.Empty(t, f.Cases[1].Check(t.Context(), nil).Failure)
	}
}

// chain returns a case for each state of a machine, whose states all have mocks.
func chain(t *testing.T, length int) []*conformance.Case {
	t.Helper()
	var states, mocks, cases strings.Builder
	for i := range length {
		fmt.Fprintf(&states, `"S%d": {"Type": "Task", "Resource": "arn:aws:lambda:us-east-1:123456789012:function:f", "Next": "S%d"},`, i, i+1)
		fmt.Fprintf(&mocks, `"S%d": {"Return": %[1]d},`, i)
		fmt.Fprintf(&cases, "-- case %d --\n-- state --\nS%[1]d\n-- want --\n%[1]d\n", i)
	}
	const layout = "-- machine --\n" + `{"StartAt": "S0", "States": {%s "S%d": {"Type": "Succeed"}}}` + "\n-- mocks --\n" + `{%s "Stray": {"Return": 0}}` + "\n%s"
	parsed, err := conformance.Parse("a.txtar", fmt.Sprintf(layout, &states, length, &mocks, &cases), nil)
	require.NoError(t, err)
	return parsed
}

func TestCasesShareTheirMachine(t *testing.T) {
	allocations := func(length int) float64 {
		return testing.AllocsPerRun(1, func() {
			for _, c := range chain(t, length) {
				require.Empty(t, c.Check(t.Context(), nil).Failure)
			}
		})
	}
	assert.Less(t, allocations(200), 5*allocations(50))
}

func TestCasesMayBeCheckedAtOnce(t *testing.T) {
	var wg sync.WaitGroup
	for _, c := range chain(t, 20) {
		wg.Go(func() {
			r := c.Check(t.Context(), nil)
			assert.Empty(t, r.Failure)
			assert.Len(t, r.Warnings, 1)
		})
	}
	wg.Wait()
}

func TestAChangedCaseIsCompiledAgain(t *testing.T) {
	c, other := chain(t, 1)[0], chain(t, 2)[1]
	require.Empty(t, c.Check(t.Context(), nil).Failure)
	c.Definition, c.Mocks, c.State = other.Definition, other.Mocks, other.State
	outcome, err := conformance.Evaluate(t.Context(), c)
	require.NoError(t, err)
	assert.Equal(t, "1", outcome.Output.String())
}
