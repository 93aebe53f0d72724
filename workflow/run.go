package workflow

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

const (
	// stepsPerState is what entering or retrying a state counts against the limit on work.
	stepsPerState = 40

	// mostScopes bounds the memory of the branches and iterations that wait, and of
	// those around them. AWS runs at most 10,000 children of one Map at once.
	mostScopes = 30_000
)

// A run is the state of one Run or Step.
type run struct {
	machine *Machine
	ctx     context.Context
	env     Env
	account Execution

	oneState bool    // it is a Step
	now      float64 // seconds of virtual time
	steps    int     // work done
	visits   int     // states entered
	scopes   int     // branches and iterations under way
	mapRuns  int     // distributed Maps started
	warned   map[warningKey]bool
	judged   map[*asl.State]bool // the tasks whose mocks were compared with their service's result
}

// A warningKey tells warnings apart, so that a loop gives each only once.
type warningKey struct {
	pointer string
	code    diag.Code
	start   int
}

// A thread runs states one after another.
type thread struct {
	run        *run
	line       *timeline
	branch     *Branch // kept only if someone hears the events or directs the run
	sleepUntil func(seconds float64) error
}

// Run evaluates the machine from its first state to its end. The Execution is
// never nil. The error is an [*Error], ctx's error or a [TaskFunc]'s.
func (m *Machine) Run(ctx context.Context, env Env) (*Execution, error) {
	if m.definition == nil {
		return new(Execution), errNotCompiled
	}
	scope := m.definition.Root
	if env.From != "" {
		if err := m.CheckState(env.From); err != nil {
			return new(Execution), err
		}
		s := m.definition.ByName[env.From]
		scope = &asl.Scope{Start: asl.Target{State: s}}
	}
	t := m.startAt(ctx, scope.Start.State, env, false)
	t.run.account.Warnings = env.Mocks.Strays(m)
	if env.From != "" {
		t.run.warnOfLaterState(scope.Start.State)
	}
	output, err := t.withTimeout().runScope(scope, env.Input, env.Vars)
	account := t.run.account
	account.Output = output
	account.HistoryEvents = t.line.history + 1
	account.Seconds = t.run.now
	return &account, t.line.reported(err)
}

// Step evaluates one state, with all its retries. No time limit applies. The
// Step is never nil, and the errors are those of [Machine.Run] and
// [Machine.CheckState].
func (m *Machine) Step(ctx context.Context, state string, env Env) (*Step, error) {
	step := &Step{State: state, Rule: -1}
	step.Err = m.CheckState(state)
	if step.Err != nil {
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
	s := m.definition.ByName[state]
	t := m.startAt(ctx, s, env, true)
	t.run.warnOfLaterState(s)
	v := t.newVisit()
	_, err := v.enter(s, env.Input, env.Vars)
	t.run.env.Progress.Started = true
	if step.Caught != nil {
		step.Caught.DiscardsInput = s.Catch[step.Caught.Catcher].Steps[0].DiscardsInput
	}
	step.Vars = v.nextVars
	step.Warnings = t.run.account.Warnings
	t.run.env.Progress.Seconds = t.run.now
	return step, t.line.reported(err)
}

// warnOfLaterState says so if a state is given its own input as that of the execution,
// although earlier states may have changed it.
func (r *run) warnOfLaterState(s *asl.State) {
	if r.env.Context.Kind() != value.KindNull || r.env.Progress.Started || s == s.Scope.Execution().Start.State {
		return
	}
	for _, read := range s.ReadsOf("Execution", "Input") {
		if read.Site.Source != "" {
			d := diag.New(diag.Suspect, diag.ContextField, "this is not the first state, yet $$.Execution.Input is taken to be its input",
				"give a whole context, in which Execution.Input is the execution's own input").In(read.Site, read.Span)
			d.State = s.Name
			r.warn(d)
		}
	}
}

// startAt is like start for a run that begins at s, which may be nil. A state inside a
// distributed Map runs as a part of that Map's first child.
func (m *Machine) startAt(ctx context.Context, s *asl.State, env Env, oneState bool) *thread {
	t := m.start(ctx, env, oneState)
	if s == nil {
		return t
	}
	if parent := s.Scope.Execution().Parent; parent != nil && env.Context.Kind() == value.KindNull {
		t.line = t.line.childOf(parent, execution.UUID(t.line.facts.Name, 1), 0)
	}
	return t
}

// Context returns the $$ that [Machine.Step] would give a state's first attempt.
func (m *Machine) Context(state string, env Env) (value.Value, error) {
	if err := m.CheckState(state); err != nil {
		return value.Value{}, err
	}
	if env.Progress != nil {
		env.Progress = new(*env.Progress) // the caller's stays as it is
	}
	s := m.definition.ByName[state]
	t := m.startAt(context.Background(), s, env, true)
	return t.contextFor(s, t.run.now, 0), nil
}

// start returns the outermost thread of a new run, whose sleep moves the clock.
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
	facts := execution.Start(env.Progress.Input, env.Start, env.Context)
	facts.Express = m.IsExpress()
	return &thread{run: r, line: &timeline{facts: facts, history: 1, unknownType: m.definition.Root.UnknownType}, sleepUntil: func(wake float64) error {
		r.now = wake
		return nil
	}}
}

// runScope follows the transitions of a machine, a branch or a processor, and returns its output.
func (t *thread) runScope(scope *asl.Scope, data, vars value.Value) (value.Value, error) {
	if scope.Start.Unknown != nil {
		return value.Value{}, inState(cmp.Or(scope.Parent, new(asl.State)), scope.Start.Unknown)
	}
	t.run.scopes++
	if t.run.scopes > mostScopes {
		return value.Value{}, limitError(scope.Parent, fmt.Sprintf("more than %d branches and iterations are under way at once", mostScopes))
	}
	defer func() { t.run.scopes-- }()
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
	r.steps += steps
	if r.steps <= r.machine.maxSteps {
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
	r.warned[key] = true
	r.account.Warnings = append(r.account.Warnings, d.WithHints())
}
