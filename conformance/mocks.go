package conformance

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// parseMocks reads the JSON or YAML of a section of mocks.
func (p *reader) parseMocks(s *section) (err error) {
	s.mocks, err = p.cache.mockData.try(p.origin(s), func() (source.Data, error) {
		text, err := p.content(s)
		if err != nil {
			return source.Data{}, err
		}
		data, err := load.Data(p.nameOf(s), text)
		return data, p.mocksError(s, err)
	})
	s.value = s.mocks.Value
	return err
}

// mocksError returns an error, which may be nil, at its line in a section of mocks.
func (p *reader) mocksError(s *section, err error) error {
	if placed, ok := errors.AsType[*diag.Error](err); ok {
		line, column := placed.File.Position()
		return p.errorIn(s, line, column, strings.ReplaceAll(words(placed.Diagnostic), "\n", "; "))
	}
	if err != nil {
		return p.errorf(s.first, "in %s: %v", s.name, err)
	}
	return nil
}

// addMocks makes a case one of the users of each of its sections of mocks.
func (p *reader) addMocks(g *group, sections []*section) error {
	given := make([]source.Data, len(sections))
	for i, s := range sections {
		given[i] = s.mocks
	}
	for i, testCase := range load.CasesOf(g.MockCase, given) {
		s := sections[i]
		mocks, err := p.cache.mocks.try(mocksKey{p.origin(s), testCase}, func() (*workflow.Mocks, error) {
			return loadOptions().Mocks(testCase, s.mocks)
		})
		if err != nil {
			return p.mocksError(s, err)
		}
		g.mockUsers = append(g.mockUsers, p.mockUsers.get(mocksUse{s, testCase}, func() *mockUsers { return newMockUsers(s.line, mocks) }))
	}
	return nil
}

// A mocksUse is a section of mocks, with the test case that is picked from it.
type mocksUse struct {
	section  *section
	testCase string
}

// mockUsers are the cases that share a section of mocks, perhaps among several machines.
type mockUsers struct {
	line   int
	mocks  *workflow.Mocks
	rigs   map[*rig]bool
	strays func() []diag.Diagnostic // the warnings of mocks that name a state in none of them
}

func newMockUsers(line int, mocks *workflow.Mocks) *mockUsers {
	u := &mockUsers{line: line, mocks: mocks, rigs: map[*rig]bool{}}
	u.strays = sync.OnceValue(func() []diag.Diagnostic {
		var machines []*workflow.Machine
		for r := range u.rigs {
			m, err := r.machine()
			if err != nil { // it may have any state
				return nil
			}
			if !slices.Contains(machines, m.Machine) {
				machines = append(machines, m.Machine)
			}
		}
		return mocks.Strays(machines...)
	})
	return u
}

// layerOf returns the index of the case's last section of mocks that names a state, or -1.
func (c *Case) layerOf(state string) int {
	for i, users := range slices.Backward(c.mockUsers) {
		if users.mocks.Has(state) {
			return i
		}
	}
	return -1
}
