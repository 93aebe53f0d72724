package load

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/source"
)

// Data parses the text of a file or an argument as JSON or YAML. The error is a
// *diag.Error, placed under the given name.
func Data(name, text string) (source.Data, error) {
	v, err := JSON(name, text)
	if err != nil && isYAML(name, text) {
		return source.ParseYAML(name, text)
	}
	return source.Data{Value: v}, err
}

// isYAML reports whether text that is not JSON was meant as YAML. Most broken JSON is
// valid YAML of another meaning, so in brackets it takes a first key without quotes.
func isYAML(name, text string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json":
		return false
	case ".yaml", ".yml":
		return true
	}
	return yamlStart().MatchString(text)
}

// Mocks reads layers of mocks, of which a later one wins for the states that it names.
// TestCase picks from each MockConfigFile among them. A mistake in YAML is a *diag.Error.
func (o *Options) Mocks(testCase string, layers ...source.Data) (all *workflow.Mocks, _ error) {
	for i, picked := range CasesOf(testCase, layers) {
		mocks, err := workflow.ParseMocks(layers[i].Value, picked)
		if mistake, ok := errors.AsType[*workflow.MockError](err); ok {
			if d := layers[i].Locate(diag.New(diag.Refused, diag.Mock, err.Error()).At(mistake.Pointer)); d.File != nil {
				d.Pointer = "" // the message names the mock
				return nil, &diag.Error{Diagnostic: d, Err: err}
			}
		}
		if err != nil {
			return nil, advise(err, workflow.ErrSeveralCases, o.Advice.Case)
		}
		all = mocks.Over(all)
	}
	return all, nil
}

// CasesOf returns the test case that applies to each layer of mocks. If none is a
// MockConfigFile it goes to them all, so that it is refused.
func CasesOf(testCase string, layers []source.Data) []string {
	hasCases := func(d source.Data) bool { return workflow.IsMockConfigFile(d.Value) }
	cases := make([]string, len(layers))
	for i, layer := range layers {
		if hasCases(layer) || !slices.ContainsFunc(layers, hasCases) {
			cases[i] = testCase
		}
	}
	return cases
}

// yamlStart matches text that has a key in YAML's style, in brackets or not.
var yamlStart = lazy.Regexp(`^\s*(?:[\[{\s]*\{\s*(?:#|[^"{}\[\]:,]+:\s)|[^\s\[{/](?s:.*):\s|\w:\s)`)
