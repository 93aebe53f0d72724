package workflow

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

const (
	stepsPerState  = 40
	expressSeconds = 5 * 60
	expressLimit   = "five minutes, the longest that an Express execution lasts"
	yearSeconds    = 365 * 24 * 60 * 60
)

// A run is the state of one Run or Step.
type run struct {
	machine *Machine
	ctx     context.Context
	env     Env
	account Execution

	oneState bool
	now      float64 // seconds of virtual time
	steps    int     // work done
	visits   int
	lanes    int // coroutines alive
	warned   map[warningKey]bool
}

type warningKey struct {
	pointer string
	code    diag.Code
	start   int
}

// A timeline is one execution on AWS: the run itself, or a child of a
// distributed Map.
type timeline struct {
	facts   execution.Facts
	context value.Value // $$, before the fields that follow the state
	child   bool
	history int // its events so far
}

// A thread runs states one after another.
type thread struct {
	run        *run
	line       *timeline
	branch     *Branch // kept only if someone hears the events
	sleepUntil func(seconds float64) error
}

// Run evaluates the machine from its first state to its end. The Execution is
// never nil. The error is an [*Error], ctx's error or a [TaskFunc]'s.
func (m *Machine) Run(ctx context.Context, env Env) (*Execution, error) {
	t := m.start(ctx, env, false)
	t.run.account.Warnings = env.Mocks.strays(m.definition)
	output, err := t.withTimeout().runScope(m.definition.Root, env.Input, env.Vars)
	account := t.run.account
	account.Output, account.HistoryEvents, account.Seconds = output, t.line.history+1, t.run.now
	return &account, err
}

// withTimeout returns t with the limit on the whole execution's time.
func (t *thread) withTimeout() *thread {
	seconds, limit := float64(yearSeconds), "a year, the longest that an execution lasts"
	if t.run.machine.IsExpress() {
		seconds, limit = expressSeconds, expressLimit
	}
	own := t.run.machine.definition.Timeout
	switch {
	case own == nil:
	case !own.Raw.IsKnown(): // it matters only once time passes
		waitless := *t
		waitless.sleepUntil = func(float64) error { return asl.Undecided(own.Pointer, own.Raw.RequireAll()) }
		return &waitless
	case 0 < own.Raw.Float64() && own.Raw.Float64() <= seconds:
		seconds, limit = own.Raw.Float64(), "its TimeoutSeconds, "+own.Raw.Text()
	}
	return t.limited(seconds, limit)
}

// Step evaluates one state, with all its retries. No time limit applies. The
// Step is never nil, and the errors are those of [Machine.Run] and
// [Machine.CheckState].
func (m *Machine) Step(ctx context.Context, state string, env Env) (*Step, error) {
	step := &Step{State: state, Rule: -1}
	if step.Err = m.CheckState(state); step.Err != nil {
		return step, step.Err
	}
	others := env.Events
	env.Events = func(e Event) {
		if e.Visit == 0 {
			step.hear(e)
		}
		if others != nil {
			others(e)
		}
	}
	t, s := m.start(ctx, env, true), m.definition.ByName[state]
	v := t.newVisit()
	_, err := v.enter(s, env.Input, env.Vars)
	if step.Caught != nil {
		step.Caught.DiscardsInput = s.Catch[step.Caught.Catcher].Steps[0].DiscardsInput
	}
	step.Vars, step.Warnings, t.run.env.Progress.Seconds = v.nextVars, t.run.account.Warnings, t.run.now
	return step, err
}

// Context returns the $$ that [Machine.Step] would give a state's first attempt.
func (m *Machine) Context(state string, env Env) (value.Value, error) {
	if err := m.CheckState(state); err != nil {
		return value.Value{}, err
	}
	if env.Progress != nil {
		env.Progress = new(*env.Progress) // the caller's stays as it is
	}
	t := m.start(context.Background(), env, true)
	return t.contextFor(m.definition.ByName[state], t.run.now, 0), nil
}

func (m *Machine) start(ctx context.Context, env Env, oneState bool) *thread {
	if env.Progress == nil || !oneState {
		env.Progress = &Progress{Input: env.Input}
	}
	if env.Progress.Calls == nil {
		env.Progress.Calls = map[string]int{}
	}
	if env.Start.IsZero() {
		started, _ := execution.Get(env.Context, "Execution", "StartTime")
		var ok bool
		if env.Start, ok = asl.ParseTime(started.Text()); !ok {
			env.Start = execution.FixedTime()
		}
	}
	r := &run{machine: m, ctx: ctx, env: env, oneState: oneState, now: env.Progress.Seconds}
	facts := execution.Facts{Machine: execution.Machine, Name: execution.Name, Input: env.Progress.Input, Start: env.Start}
	facts.Express = m.IsExpress()
	return &thread{run: r, line: r.newTimeline(facts), sleepUntil: func(wake float64) error {
		r.now = wake
		return nil
	}}
}

func (r *run) newTimeline(facts execution.Facts) *timeline {
	return &timeline{facts: facts, context: r.env.Context, history: 1}
}

// contextFor returns $$ for one attempt of a state entered at the given time.
func (t *thread) contextFor(s *asl.State, entered float64, retries int) value.Value {
	facts, given := t.line.facts, t.run.env.Context
	if t.line.context.Kind() == value.KindNull {
		t.line.context = facts.Update(value.Value{}, execution.PerExecution)
	}
	facts.Place, facts.State, facts.Entered, facts.RetryCount = s.Place(false), s.Name, t.run.timeAt(entered), retries
	switch count, counted := execution.Get(given, "State", "RetryCount"); {
	case given.Kind() == value.KindNull:
		return facts.Update(t.line.context, execution.PerAttempt)
	case !t.run.oneState:
		facts.Token = execution.When(s.Resource.Pattern == asl.Callback)
		return facts.Refresh(given)
	case counted && retries > 0:
		return execution.Set(given, value.Int(int64(count.Float64())+int64(retries)), "State", "RetryCount")
	}
	return given
}

func (r *run) timeAt(seconds float64) time.Time {
	return r.env.Start.Add(time.Duration(min(seconds, math.MaxInt64/2e9) * 1e9))
}

// runScope follows the transitions of a machine, a branch or a processor, and returns its output.
func (t *thread) runScope(scope *asl.Scope, data, vars value.Value) (value.Value, error) {
	if scope.Start.Unknown != nil {
		return value.Value{}, inState(cmp.Or(scope.Parent, new(asl.State)), scope.Start.Unknown)
	}
	v := t.newVisit()
	for s := scope.Start.State; s != nil; data, vars = v.env.Data[asl.Output], v.nextVars {
		var err error
		if s, err = v.enter(s, data, vars); err != nil {
			return value.Value{}, err
		}
	}
	return data, nil
}

// spend counts work that is not an expression's, and reports a limit or a
// cancellation.
func (r *run) spend(s *asl.State, steps int) error {
	if r.steps += steps; r.steps <= r.machine.maxSteps {
		return r.ctx.Err()
	}
	return limitError(s, fmt.Sprintf("the run takes more than the limit of %d steps: it loops without end, or is too large for a dry run", r.machine.maxSteps))
}

// warn keeps the first warning of each place.
func (r *run) warn(d diag.Diagnostic) {
	key := warningKey{d.Pointer, d.Code, d.Span.Start}
	if r.warned[key] {
		return
	}
	if r.warned == nil {
		r.warned = map[warningKey]bool{}
	}
	r.warned[key], r.account.Warnings = true, append(r.account.Warnings, d.WithHints())
}
