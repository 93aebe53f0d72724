package check_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/check"
)

var rounds = flag.Int("machines", 2000, "how many machines each property is tried on")

// A trial is one run of a generated machine.
type trial struct {
	definition string
	findings   []check.Finding
	route      workflow.Route
}

// trials checks random machines, and runs each several times on random data.
func trials(t *testing.T, closed bool, judge func(trial)) {
	t.Helper()
	g := &machines{Generator: testkit.NewGenerator(4), closed: closed}
	parse := func(text string) value.Value {
		v, err := value.Parse([]byte(text))
		require.NoError(t, err, text)
		return v
	}
	document := func() value.Value {
		return parse(g.Pick(`{"a": [{"a": {"b": 1}, "b": {}}], "b": {}}`, `{"a": {"a": 1, "b": [1]}, "b": "x"}`, `[1, {"a": 2}]`, g.Document(3)))
	}
	tasks := func(context.Context, workflow.Call) (value.Value, error) {
		if g.IntN(3) == 0 {
			return value.Value{}, &workflow.Error{Name: "Busy", Cause: "later"}
		}
		return document(), nil
	}
	for range *rounds {
		g.states = 0
		text := g.scope(0)
		m, err := workflow.Compile(parse(text), &workflow.Config{Eval: eval.Config{Limits: eval.Limits{Steps: 5000}}})
		if err != nil { // $v is assigned nowhere
			continue
		}
		findings := check.File(text, check.Options{}).Findings
		for _, f := range findings {
			for _, echo := range f.Echoes {
				findings = append(findings, check.Finding{Diagnostic: echo})
			}
		}
		for range 6 {
			one := trial{definition: text, findings: findings}
			_, _ = m.Run(t.Context(), workflow.Env{Input: document(), Tasks: tasks, Events: one.route.Hear})
			judge(one)
		}
	}
}

// ownFailure returns the error of a visit, if one of its state's own fields is to blame.
func ownFailure(step *workflow.Step) *workflow.Error {
	if e, ok := errors.AsType[*workflow.Error](step.Err); ok && e.State == step.State && e.Kind == diag.Fails {
		return e
	}
	return nil
}

// foretells reports whether a finding is about the expression, and the error, of a failure.
func foretells(f check.Finding, e *workflow.Error) bool {
	name := eval.Runtime
	if f.Code == diag.ResultPath || strings.HasSuffix(f.Pointer, "/ItemsPath") && f.Code != diag.Items && e.Code == diag.MissingPath {
		name = "States.ReferencePathConflict"
	}
	if strings.HasPrefix(f.Source, "{%") {
		name = jsonata.QueryEvaluationError
	}
	return f.Pointer == e.Pointer && e.Name == name && (f.Code == e.Code || f.Code == diag.MissingPath || f.Code == diag.ContextField)
}

// isEvaluatedIn reports whether a visit that did not fail must have evaluated a field.
func isEvaluatedIn(step *workflow.Step, pointer string) bool {
	_, field, _ := strings.Cut(pointer+"/", "/States/"+step.State+"/")
	switch {
	case strings.HasPrefix(field, "ItemSelector/"): // there may be no items
		return false
	case step.Caught != nil:
		return strings.HasPrefix(field, "Catch/") || strings.HasPrefix(field, "InputPath/") || strings.HasPrefix(field, "Parameters/")
	case strings.HasPrefix(field, "Choices/"):
		return strings.HasPrefix(field, fmt.Sprintf("Choices/%d/Assign/", step.Rule)) || strings.HasPrefix(field, fmt.Sprintf("Choices/%d/Output/", step.Rule)) ||
			field == "Choices/0/Variable/" || field == "Choices/0/Condition/"
	}
	return !strings.HasPrefix(field, "Catch/") && (step.Rule < 0 || !strings.HasPrefix(field, "Assign/"))
}

func TestWhatIsSaidToFailFailsThatWay(t *testing.T) {
	confirmed, inJSONata := map[diag.Code]int{}, 0
	trials(t, false, func(one trial) {
		for _, step := range one.route.Steps {
			for _, f := range one.findings {
				if f.Kind != diag.Fails || f.State != step.State || f.Code == diag.EndlessLoop {
					continue
				}
				require.False(t, step.Err == nil && isEvaluatedIn(step, f.Pointer), "%s did not fail in\n%s", f, one.definition)
				if e := ownFailure(step); e != nil && foretells(f, e) && f.Span == e.Span {
					if confirmed[f.Code]++; e.Name == jsonata.QueryEvaluationError {
						inJSONata++
					}
				}
			}
		}
	})
	assert.Greater(t, inJSONata, 100)
	for _, code := range []diag.Code{diag.MissingPath, diag.ContextField, diag.ArgumentType, diag.ResultPath, diag.SelectedType, diag.Items} {
		assert.Greater(t, confirmed[code], 20, code)
	}
}

func TestAFailureOnDataOfKnownShapeIsReported(t *testing.T) {
	failures := 0
	trials(t, true, func(one trial) {
		for _, step := range one.route.Steps {
			// A string of unknown text may or may not be a numeral or a timestamp.
			if e := ownFailure(step); e != nil && (e.Code != diag.SelectedType || step.Type != workflow.Wait || !strings.Contains(e.Message, "is the string")) {
				failures++
				reported := slices.ContainsFunc(one.findings, func(f check.Finding) bool { return foretells(f, e) })
				require.True(t, reported, "%v was not reported in\n%s", e, one.definition)
			}
		}
	})
	assert.Greater(t, failures, 1000)
}
