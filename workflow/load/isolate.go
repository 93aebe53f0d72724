package load

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
)

// Isolated is all that one state needs to fail by itself as it failed in a run.
type Isolated struct {
	State         string
	Input         value.Value
	Vars, Context value.Value // the parts that it reads, or null
	Mocks         value.Value // an object, with a list of outcomes under each name
	Seed          *int64      // nil unless it draws random numbers

	// Unfilled, if set, names a placeholder in that data. JSON can give it only as text, with
	// which the state does not fail in the same way.
	Unfilled string
}

// Isolate takes a failed run again to find what its failed state was given. It tries that on
// the state alone, and returns nil if the failure does not repeat, as when the whole
// execution timed out. For a Map that had too many failures, the state is the last that failed.
func (m *Machine) Isolate(ctx context.Context, p *Past, err error) *Isolated {
	failure := origin(err)
	if failure == nil || failure.Code == diag.Limit {
		return nil
	}
	visits := visitLog{state: m.Model().ByName[failure.State], open: map[int]*visit{}, failed: map[*workflow.Error]*visit{}}
	if visits.state == nil {
		return nil
	}
	_, err = m.Machine.Run(ctx, p.again(visits.hear))
	v := visits.failed[origin(err)]
	if v == nil {
		return nil
	}
	return m.IsolateVisit(ctx, v.given(visits.state), p.env.Start, failure)
}

// IsolateVisit is like Isolate, for a caller that knows all that the failed state was given,
// and when the execution started.
func (m *Machine) IsolateVisit(ctx context.Context, given Isolated, start time.Time, failure *workflow.Error) *Isolated {
	alone := narrowed(given, m.Model().ByName[given.State])
	data := value.Array(alone.Input, alone.Vars, alone.Context, alone.Mocks)
	if data.Size() > value.DefaultMaxBytes || !m.repeats(ctx, alone, data, start, failure) {
		return nil
	}
	if unknown, ok := errors.AsType[value.Placeholder](data.RequireAll()); ok {
		if asText, err := JSON("", data.String()); err != nil || !m.repeats(ctx, alone, asText, start, failure) {
			alone.Unfilled = unknown.Name()
		}
	}
	return alone
}

// origin returns the failure of the innermost state that an error stands for, or nil.
func origin(err error) *workflow.Error {
	failure, _ := errors.AsType[*workflow.Error](err)
	if failure != nil && failure.Code == diag.Tolerance {
		return cmp.Or(origin(failure.Unwrap()), failure)
	}
	return failure
}

// repeats reports whether the state fails in the same way, given an array of its input, variables,
// context and mocks. If it draws random numbers, that is with some seed, which is then set.
func (m *Machine) repeats(ctx context.Context, alone *Isolated, data value.Value, start time.Time, failure *workflow.Error) bool {
	mocks, err := workflow.ParseMocks(data.Index(3), "")
	if err != nil {
		return false
	}
	env := workflow.Env{Input: data.Index(0), Vars: data.Index(1), Context: data.Index(2), Mocks: mocks}
	if env.Context.Kind() == value.KindNull { // else that has the time
		env.Start = start
	}
	var ok bool
	alone.Seed, ok = rerun.FindSeed(func(_ int64, random rand.Source) bool {
		env.Rand = random
		_, err := m.Machine.Step(ctx, alone.State, env)
		again := origin(err)
		return again != nil && again.Name == failure.Name && again.State == failure.State &&
			again.Code == failure.Code && again.Pointer == failure.Pointer && again.Span == failure.Span
	})
	return ok
}

// A visitLog keeps the visits to one state that are under way, and those that failed.
type visitLog struct {
	state  *asl.State
	open   map[int]*visit
	failed map[*workflow.Error]*visit
}

// A visit is what a state was given, from its entry on.
type visit struct {
	input, vars, context value.Value
	outcomes             []value.Value // of its attempts, as mocks
	items                *value.Value  // the outcome of its ItemReader
	answered             bool          // the attempt in hand has its outcome
}

func (l *visitLog) hear(e workflow.Event) {
	if e.State != l.state.Name {
		return
	}
	switch v := l.open[e.Visit]; e.Kind {
	case workflow.Entered:
		l.open[e.Visit] = &visit{vars: e.Value, context: e.Context}
	case workflow.Staged:
		v.stage(e.Stage, e.Value)
	case workflow.TaskCalled, workflow.BranchesStarted:
		v.answered = false
	case workflow.AttemptEnded:
		if failure := e.Attempt.Err; failure != nil && !v.answered && (failure.Pointer == "" || failure.State != e.State || failure.Code == diag.Tolerance) {
			v.answer(thrown(failure))
		}
	case workflow.Failed:
		if failure := origin(e.Err); failure != nil && failure.State == e.State {
			l.failed[failure] = v
			if v.items == nil && failure.Pointer == "" { // only a reader can throw before there are items
				v.items = new(thrown(failure))
			}
		}
		delete(l.open, e.Visit)
	case workflow.Exited:
		delete(l.open, e.Visit)
	}
}

func (v *visit) stage(stage workflow.Stage, data value.Value) {
	switch stage {
	case workflow.Input:
		v.input = data
	case workflow.AfterItemsPath:
		v.items = new(value.Object().With("Return", data))
	case workflow.Result:
		v.answer(value.Object().With("Return", data))
	}
}

// answer notes the outcome of the attempt in hand.
func (v *visit) answer(outcome value.Value) {
	v.outcomes = append(v.outcomes, outcome)
	v.answered = true
}

func thrown(e *workflow.Error) value.Value { return throw(e.Name, e.Cause, e.Cause != "") }

func (v *visit) given(s *asl.State) Isolated {
	alone := Isolated{State: s.Name, Input: v.input, Vars: v.vars, Context: v.context, Mocks: value.Object()}
	if len(v.outcomes) > 0 && s.Type.Retries() {
		alone.Mocks = alone.Mocks.With(s.Name, value.Array(rerun.Shortest(v.outcomes)...))
	}
	if s.Map != nil && s.Map.Reader != nil && v.items != nil {
		alone.Mocks = alone.Mocks.With(s.Name+asl.ReaderSuffix, value.Array(*v.items))
	}
	return alone
}

// narrowed keeps only the variables and the parts of the context that a state reads.
func narrowed(given Isolated, s *asl.State) *Isolated {
	alone := &Isolated{State: given.State, Input: given.Input, Mocks: given.Mocks}
	for _, e := range s.Exprs {
		for _, read := range e.Reads {
			if read.Variable == "" {
				alone.Context = withRead(alone.Context, given.Context, read.Keys)
			} else if variable, ok := given.Vars.Get(read.Variable); ok {
				alone.Vars = alone.Vars.With(read.Variable, variable)
			}
		}
	}
	return alone
}

// withRead returns part of a context with what some keys lead to in the whole one. If they
// lead nowhere, that is the last value on their way. A Map sets its item itself.
func withRead(part, whole value.Value, keys []string) value.Value {
	if len(keys) > 1 && slices.Equal(keys[:2], []string{"Map", "Item"}) {
		return part
	}
	for ; len(keys) > 0; keys = keys[:len(keys)-1] {
		if field, ok := execution.Get(whole, keys...); ok {
			return execution.Set(part, field, keys...)
		}
	}
	return whole
}
