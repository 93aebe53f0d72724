package check_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/testkit"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/check"
)

// machines makes definitions in which each state leads to later ones. Catchers and
// Choice rules have nothing that can fail, so a finding is about the whole state.
type machines struct {
	testkit.Generator
	states int
}

func (g *machines) path() string {
	return g.Pick("$", "$", "$.a", "$.a", "$.b", "$.a.b", "$[0]", "$[1].a", "$.Error", "$v", "$v.a")
}

func (g *machines) template() string {
	call := fmt.Sprintf(g.Pick("%s", "%s", "States.Array(%s)", "States.ArrayPartition(%s, 1)", "States.ArrayGetItem(%s, 0)"), g.path())
	return g.Pick(`{"a": {"b": 1}}`, `{"a": [{"a": 1}, {"b": 2}]}`, `{"b": "x"}`, `{"a.$": "`+call+`"}`, `{"a": 1, "b.$": "`+call+`"}`)
}

func (g *machines) sometimes(field, text string) string {
	if g.IntN(3) > 0 {
		return ""
	}
	return fmt.Sprintf(`, %q: %s`, field, text)
}

func (g *machines) scope(depth int) string {
	first, n := g.states, 2+g.IntN(4)
	g.states += n + 1
	var states []string
	for i := first; i < first+n; i++ {
		next, later := fmt.Sprintf(`"S%d"`, i+1), fmt.Sprintf(`"S%d"`, i+1+g.IntN(first+n-i))
		resultPath := func() string { return g.sometimes("ResultPath", g.Pick(`null`, `"$.a"`, `"$.b.a"`)) }
		common := `"Next": ` + next + g.sometimes("InputPath", `"`+g.path()+`"`) + resultPath()
		if depth == 0 {
			common += g.sometimes("Assign", `{"v": `+g.template()+`}`)
		}
		catch := `, "Catch": [{"ErrorEquals": ["Busy"], "Next": ` + later + g.sometimes("ResultPath", "null") + `}]`
		var state string
		switch kind := g.IntN(7 - 2*min(depth, 1)); kind {
		case 0, 1:
			state = `"Type": "Pass", "Parameters": ` + g.template() + `, ` + common
		case 2, 3:
			state = `"Type": "Task", "Resource": "r", ` + common + g.sometimes("ResultSelector", g.template()) + catch
		case 4:
			state = `"Type": "Choice", "Default": ` + next + `, "Choices": [{"Variable": "` + g.path() + `", "IsPresent": true, "Next": ` + later + `}]`
		case 5:
			state = `"Type": "Parallel", "Branches": [` + g.scope(depth+1) + `], ` + common
		default:
			state = `"Type": "Map", "ItemsPath": "$.a", "ItemProcessor": ` + g.scope(depth+1) + `, ` + common
		}
		states = append(states, fmt.Sprintf(`"S%d": {%s}`, i, state))
	}
	return fmt.Sprintf(`{"StartAt": "S%d", "States": {%s, "S%d": {"Type": "Succeed"}}}`, first, strings.Join(states, ", "), first+n)
}

func TestAStateThatFailsNeverSucceeds(t *testing.T) {
	g, confirmed := &machines{Generator: testkit.NewGenerator(4)}, 0
	document := func() value.Value {
		v, err := value.Parse([]byte(g.Pick(`{"a": [{"a": {"b": 1}, "b": {}}], "b": {}}`, `{"a": {"a": 1, "b": [1]}}`, `[1, {"a": 2}]`, g.Document(3))))
		require.NoError(t, err)
		return v
	}
	for range 1500 {
		text := g.scope(0)
		definition, err := value.Parse([]byte(text))
		require.NoError(t, err)
		m, err := workflow.Compile(definition, &workflow.Config{Eval: eval.Config{Strict: true}})
		if err != nil { // $v is assigned nowhere
			continue
		}
		fails := map[string]string{}
		for _, f := range check.File(text, check.Options{}).Findings {
			if f.Kind == check.Fails {
				fails[f.State] = f.Message
			}
		}
		for range 10 {
			var steps []*workflow.Step
			_, _ = m.Run(t.Context(), workflow.Env{Input: document(), Trace: func(s *workflow.Step) { steps = append(steps, s) },
				Tasks: func(context.Context, workflow.Call) (value.Value, error) {
					if g.IntN(3) == 0 {
						return value.Value{}, &workflow.Error{Name: "Busy"}
					}
					return document(), nil
				}})
			for _, step := range steps {
				if why, ok := fails[step.State]; ok && step.Caught == nil {
					require.Error(t, step.Err, "%s: %s\n%s", step.State, why, text)
					confirmed++
				}
			}
		}
	}
	assert.Greater(t, confirmed, 1000)
}
