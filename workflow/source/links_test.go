package source_test

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/source"
)

// folder is the source.Files of one folder in memory.
type folder map[string]string

func (f folder) ReadFile(name string) (string, error) {
	if text, ok := f[filepath.ToSlash(name)]; ok {
		return text, nil
	}
	return "", fs.ErrNotExist
}

func (f folder) ReadDir(string) ([]string, error) { return slices.Sorted(maps.Keys(f)), nil }

func (f folder) parse() ([]*source.Definition, error) {
	return (&source.Loader{Files: f}).Parse("main.yml", f["main.yml"])
}

const service = "stepFunctions: {stateMachines: {m: {definition: {StartAt: A, States: {A: {Type: Pass, End: true, Result: %s}}}}}}\n"

func TestReadsHasOnlyWhatMachinesNeed(t *testing.T) {
	definitions, err := folder{
		"main.yml": fmt.Sprintf(service, "${file(./a.yml)}") + "functions: ${file(c.yml)}\n",
		"a.yml":    "x: ${file(b.yml)}", "b.yml": "1", "c.yml": "{}",
	}.parse()
	require.NoError(t, err)
	assert.Equal(t, []string{"a.yml", "b.yml"}, definitions[0].Reads)
}

func TestWhatMultipliesIsRefused(t *testing.T) {
	doubling, chain := folder{"main.yml": fmt.Sprintf(service, "${file(0.yml)}"), "60.yml": "x"}, folder{"main.yml": fmt.Sprintf(service, "${file(0.yml)}")}
	text := maps.Clone(doubling)
	for i := range 60 {
		doubling[fmt.Sprint(i, ".yml")] = fmt.Sprintf("[${file(%d.yml)}, ${file(%[1]d.yml)}]", i+1)
		text[fmt.Sprint(i, ".yml")] = fmt.Sprintf("${file(%d.yml)}${file(%[1]d.yml)}", i+1)
	}
	for i := range 5000 {
		chain[fmt.Sprint(i, ".yml")] = fmt.Sprintf("${file(%d.yml)}", i+1)
	}
	loops := `{"M${a}": {Type: "AWS::Serverless::StateMachine"}}`
	for range 20 {
		loops = `{"Fn::ForEach::L": [a, [1, 2, 3, 4], ` + loops + `]}`
	}
	for name, files := range map[string]folder{
		"values": doubling, "text": text, "a chain": chain,
		"loops":  {"main.yml": "Resources: " + loops},
		"a name": {"main.yml": fmt.Sprintf(service, "${self:${self:a}}") + "a: x${self:x${self:a}}\n"},
	} {
		definitions, _ := files.parse()
		require.NotEmpty(t, definitions, name)
		require.NotNil(t, definitions[0].Err, name)
		assert.ErrorIs(t, definitions[0].Err, value.ErrLimit, name)
	}
}

// FuzzLinks takes a template and two files that it may link to. Each place must be in one of them.
func FuzzLinks(f *testing.F) {
	const include = `{Name: "AWS::Include", Parameters: {Location: a.yml}}`
	f.Add(fmt.Sprintf(service, `"${file(a.yml):k.0, self:x}"`)+"x: {y: 1}", "k: [{<<: ${file(b.json)}}, 'q${file(b.json):n}']", `{"n": "${self:x}"}`)
	f.Add("service: s\nresources: [${file(a.yml)}]\nstepFunctions: ${file(${self:f})}\nf: b.json", "Resources: {}", `{"stateMachines": {"m": {"definition": "{}"}}}`)
	f.Add("Resources: {Fn::Transform: "+include+"}", `M: {Type: "AWS::Serverless::StateMachine", Properties: {DefinitionUri: b.json, DefinitionSubstitutions: {n: 1}}}`,
		`{"StartAt": "${m}", "States": ${n}}`)
	f.Add(`Resources: {"Fn::ForEach::L": [I, [a-b, !Ref P], {"M&{I}": {Type: "AWS::StepFunctions::StateMachine", Properties: {Definition: {StartAt: !Sub "${I}${J}", Fn::Transform: `+
		include+`}}}}]}`, "States: {A: !Ref I}", "")
	f.Fuzz(func(t *testing.T, main, a, b string) {
		files := folder{"main.yml": main, "a.yml": a, "b.json": b}
		definitions, _ := files.parse()
		for _, d := range definitions {
			places := append(slices.Clone(d.Warnings), diag.Diagnostic{}.At("/States/A/Result"), diag.Diagnostic{}.AtKey("/StartAt"))
			if d.Err != nil {
				places = []diag.Diagnostic{d.Err.Diagnostic}
			}
			for _, place := range places {
				if place.File == nil {
					place = d.Locate(place)
				}
				at := place.File
				require.True(t, at.Text == files[at.Name] && 0 <= at.Start && at.Start <= at.End && at.End <= len(at.Text), "%s %v", at.Name, at.Span)
				require.NotContains(t, place.String(), "\n")
			}
		}
	})
}
