package history_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/history"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/load"
)

type object = map[string]any

// A recorder stands in for AWS. It runs a machine with a context, a clock and random numbers of
// its own, takes a random time for each state, and writes the run's events as a history.
type recorder struct {
	random *rand.Rand
	answer func(state string, input value.Value) value.Value // an outcome, as in a mock

	events []object
	now    float64
	tracks map[*workflow.Branch]*track
	fault  int // the id of the latest event that led to a failure
	tokens int
}

// A track is what the recorder keeps of one branch or iteration.
type track struct {
	last, entry int // ids of events
	inner       int // the last event of its latest inner track
	output      value.Value
	assigned    object
}

const (
	recordedARN = "arn:aws:states:eu-west-1:000011112222:execution:Orders:night_42"
	tokenStart  = "secret/token+"
)

func recordedStart() time.Time { return time.Date(2031, time.May, 6, 7, 8, 9, 0, time.UTC) }

func record(t testing.TB, m *load.Machine, input value.Value, seed uint64, answer func(string, value.Value) value.Value) []object {
	t.Helper()
	r := &recorder{random: rand.New(rand.NewPCG(seed, 1)), answer: answer, tracks: map[*workflow.Branch]*track{nil: {}}}
	r.write(0, "ExecutionStarted", object{"input": input.String(), "roleArn": "arn:aws:iam::000011112222:role/orders"})
	run, err := m.Machine.Run(t.Context(), workflow.Env{Input: input, Start: recordedStart(), Rand: rand.NewPCG(seed, 2),
		Events: r.hear, Director: r})
	r.now = run.Seconds
	switch failures := workflow.Errors(err); {
	case err == nil:
		r.write(r.tracks[nil].last, "ExecutionSucceeded", object{"output": run.Output.String()})
	case strings.HasPrefix(failures[0].Cause, "the execution ran past"):
		r.write(0, "ExecutionTimedOut", object{})
	default:
		require.False(t, failures[0].NoAnswer(), err)
		r.write(r.fault, "ExecutionFailed", object{"error": failures[0].Name, "cause": failures[0].Cause})
	}
	return r.events
}

func (r *recorder) write(previous int, kind string, details object) (id int) {
	id = len(r.events) + 1
	at := recordedStart().Add(time.Duration(r.now * float64(time.Second))).Round(time.Millisecond)
	r.events = append(r.events, object{"id": id, "previousEventId": previous, "type": kind, "timestamp": at.Format(time.RFC3339Nano), "someEventDetails": details})
	return id
}

func (r *recorder) hear(e workflow.Event) {
	r.now = e.Seconds
	t, kind := r.tracks[e.Branch], string(e.Type)+"State"
	switch e.Kind {
	case workflow.Staged:
		if t.output = e.Value; e.Stage == workflow.Input {
			t.last = r.write(t.last, kind+"Entered", object{"name": e.State, "input": e.Value.String()})
			t.entry, t.inner, t.assigned = t.last, t.last, object{}
		}
	case workflow.Assigned:
		for name, v := range e.Value.Members() {
			t.assigned[name] = v.String()
		}
	case workflow.BranchesStarted:
		t.last = r.write(t.inner, kind+"Started", object{"length": t.output.Len()})
		t.inner = t.last
	case workflow.IterationStarted:
		t.last = r.write(t.inner, "MapIterationStarted", object{"name": e.State, "index": e.Index})
	case workflow.BranchesEnded:
		t.last = r.write(t.inner, kind+map[bool]string{true: "Failed", false: "Succeeded"}[t.inner == r.fault], nil)
	case workflow.EvaluationFailed:
		failure := workflow.Errors(e.Err)[0]
		cause := fmt.Sprintf("An error occurred while executing the state '%s' (entered at the event id #%d). %s", e.State, t.entry, failure.Cause)
		t.last = r.write(0, "EvaluationFailed", object{"state": e.State, "error": failure.Name, "cause": cause})
		t.inner, r.fault = t.last, t.last
	case workflow.Exited:
		t.last = r.write(t.last, kind+"Exited", object{"name": e.State, "output": t.output.String(), "assignedVariables": t.assigned})
	default:
	}
}

func (r *recorder) Enter(s workflow.Scene) error {
	if b := s.Branch(); r.tracks[b] == nil {
		r.tracks[b] = &track{last: r.tracks[b.Outer].last}
	}
	return s.Sleep(float64(r.random.IntN(3)*r.random.IntN(20)) / 1000)
}

func (r *recorder) Pause(s workflow.Scene, seconds, _ float64) error {
	return s.Sleep(seconds + float64(r.random.IntN(90))/1000)
}

func (r *recorder) Leave(s workflow.Scene, failure *workflow.Error) {
	b := s.Branch()
	t := r.tracks[b]
	if failure != nil && failure.Name == "States.Runtime" && failure.State != s.State().Name {
		return // it ends the execution at once
	} else if failure != nil {
		r.fault = t.last
	}
	if b == nil || failure == nil && s.Next() != "" {
		return
	}
	r.tracks[b.Outer].inner = t.last
	if b.Type == workflow.Map && (failure == nil || failure.Name != "States.Runtime") {
		r.write(t.last, "MapIteration"+map[bool]string{true: "Succeeded", false: "Failed"}[failure == nil], object{"name": b.State, "index": b.Index})
	}
}

func (r *recorder) Take(s workflow.Scene, step *asl.Step) (value.Value, error) {
	env, t := s.Env(), r.tracks[s.Branch()]
	env.Context = execution.Set(env.Context, value.String(recordedARN), "Execution", "Id")
	env.Context = execution.Set(env.Context, value.String("night_42"), "Execution", "Name")
	if _, ok := execution.Get(env.Context, "Task", "Token"); ok {
		r.tokens++
		env.Context = execution.Set(env.Context, value.String(fmt.Sprintf("%s%d==", tokenStart, r.tokens)), "Task", "Token")
	}
	if step.Op != asl.Call {
		return s.Take(step)
	}
	r.now = s.Now()
	scheduled := object{"parameters": env.Data[step.From].String()}
	scheduled["resource"] = s.State().Resource.ARN
	if _, integration, ok := strings.Cut(s.State().Resource.ARN, ":::"); ok {
		scheduled["resourceType"], scheduled["resource"], _ = strings.Cut(integration, ":")
	}
	if limit := s.State().Timeout; limit != nil {
		scheduled["timeoutInSeconds"] = limit.Raw.Float64()
	}
	t.last = r.write(r.write(t.last, "TaskScheduled", scheduled), "TaskStarted", nil)
	outcome := r.answer(s.State().Name, env.Data[step.From])
	if _, ok := outcome.Get("Seconds"); !ok {
		outcome = outcome.With("Seconds", value.Float(float64(r.random.IntN(3)*r.random.IntN(900))/1000))
	}
	began := s.Now()
	result, err := s.Answer(step, outcome)
	r.now = s.Now()
	switch failures := workflow.Errors(err); {
	case err == nil:
		t.last = r.write(t.last, "TaskSucceeded", object{"output": result.String()})
	case failures == nil || strings.HasPrefix(failures[0].Cause, "the execution ran past"):
		r.write(max(r.fault, 1), "TaskStateAborted", nil)
	case failures[0].Name == asl.Timeout && r.now > began:
		t.last = r.write(t.last, "TaskTimedOut", object{"error": asl.Timeout})
	default:
		t.last = r.write(t.last, "TaskFailed", object{"error": failures[0].Name, "cause": failures[0].Cause})
	}
	return result, err
}

func text(t testing.TB, v any) string {
	t.Helper()
	data, err := json.Marshal(v, json.Deterministic(true))
	require.NoError(t, err)
	return string(data)
}

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse([]byte(text))
	require.NoError(t, err)
	return v
}

func compile(t testing.TB, definition string) *load.Machine {
	t.Helper()
	m, err := load.Options{}.Open("m.json", definition, nil)
	require.NoError(t, err, definition)
	return m
}

func replay(t testing.TB, definition string, events []object, options history.Options) *history.Replay {
	t.Helper()
	h, err := history.Read(strings.NewReader(text(t, object{"events": events})), "")
	require.NoError(t, err, definition)
	r, err := h.Replay(t.Context(), compile(t, definition), options)
	require.NoError(t, err)
	return r
}
